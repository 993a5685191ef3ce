"""What a strategy knows. There is no layout here, or in anything that this imports.

It can also ask "what if?": it changes the view, solves it, and changes it back.
"""

import math

from numba import types

from ..base.grid import MAX_CELLS, NO_CELL, SLOTS, board_slots
from ..base.instructions import bit_count
from ..base.jit import compiled, inlined, wide
from ..base.memory import Struct, array
from ..solver.endgame import Endgame
from ..solver.frontier import FITS, TOO_HARD, Frontier, box_of
from ..solver.view import HIDDEN, UNSETTLED, SolverView, conceal, reveal, settle, unsettle
from ..solver.weights import chance_of, solve

UNKNOWN_CHANCE = -1.0
TIE = 1e-9  # Equal chances can differ in their last bits.

# What `deep` adds to `lookahead`, a bit each.
NO_IDEAS = 0
DEAD_CELLS = 1
WIDER_COIN_TOSSES = 2
THIRD_MOVE = 4
COSTS_BY_DENSITY = 8
CHAINS = 16
REGIONS = 32
ALL_IDEAS = DEAD_CELLS | WIDER_COIN_TOSSES | THIRD_MOVE | COSTS_BY_DENSITY | CHAINS | REGIONS

# The grounds of a guess: how the strategy came to it.
GIVEN_UP = 0  # There is no guess, since the position is past the solver's work limit.
BY_RANK = 1  # The strategy doesn't look ahead.
BY_ENDGAME = 2  # The position was searched to the end.
BY_COIN_TOSS = 3  # All of the cell's risk seems unavoidable.
BY_MERIT = 4  # No cell that was tried has more.
BY_THIRD_MOVE = 5  # The favourite has more merit, but lost in the deeper search.
BY_CREDITED_SAFETY = 6  # No cell that was tried has any merit.
BY_REGION = 7  # The cell's region was searched to the end, by itself.

ENDGAME_LAYOUTS = 1000
ENDGAME_STEPS = 2_000_000
RIVALS = 5  # Guesses that get a third move of search,
NEXT_GUESSES = 2  # and the second guesses that are tried after each of them.

DIRECTIONS = 8


class Knowledge(Struct):
    """Arrays of SLOTS are by cell, and hold only for the cells that were unsettled at the latest guess."""

    endgame: Endgame
    region: Frontier  # One part of the position, by itself.

    # Set by the caller.
    tie_stream: int
    left_out: int  # The ideas that `deep` is to do without, to measure their worth.
    thorough: int  # Work out the merit even of cells that can't be chosen. The guess stays the same.

    # The position, before any supposition.
    log_layouts: float
    least_chance: float
    cost_scale: float  # See `outlook`.
    unsettled_count: int
    unsettled = array(types.int32, MAX_CELLS + 1)
    chance = array(types.float64, SLOTS)  # Of a mine.
    is_interior = array(types.uint8, SLOTS)

    # The cells still in the running, and what is thought of them.
    ideas: int  # Those in use.
    candidate_count: int
    candidates = array(types.int32, MAX_CELLS + 1)
    rank = array(types.float64, SLOTS)  # For a strategy that doesn't look ahead. The lowest is guessed.
    unavoidable_risk = array(types.float64, SLOTS)  # The part of `chance` that must be run sooner or later.
    credited_safety = array(types.float64, SLOTS)  # The chance of no mine, with credit for that part.
    merit = array(types.float64, SLOTS)  # The promise, with the same credit; NaN if the cell wasn't tried.
    deeper_merit = array(types.float64, SLOTS)  # With a third move; NaN if the cell wasn't a rival.

    # The pattern in hand: see `coin_tosses`.
    pattern_size: int
    witness_count: int
    pattern = array(types.int32, MAX_CELLS)
    witnesses = array(types.int32, MAX_CELLS)

    # For finding `chains` and `regions`.
    reached = array(types.int32, MAX_CELLS)
    side = array(types.int8, SLOTS)
    surplus = array(types.int8, SLOTS)  # Of the chain's cells around it, by their sides.
    in_a_region = array(types.uint8, SLOTS)

    # The search in hand: see `third_move`.
    rivals = array(types.int64, RIVALS)
    next_moves = array(types.int64, NEXT_GUESSES)
    next_ranks = array(types.float64, NEXT_GUESSES)
    next_risks = array(types.float64, NEXT_GUESSES)

    # An account of the latest guess.
    grounds: int
    win_chance: float  # Under perfect play, if the position was searched to the end; otherwise UNKNOWN_CHANCE.
    unsolved: int  # How many suppositions were past the solver's work limit.
    favourite: int  # The cell of most merit, or NO_CELL.
    toss_size: int
    toss = array(types.int32, MAX_CELLS)  # The pattern that forced a coin toss, if one did.


@compiled
def start_afresh(known: Knowledge, view: SolverView) -> None:
    """Forget the last guess, and make every unsettled cell a candidate."""
    known.win_chance = UNKNOWN_CHANCE
    known.unsolved = 0
    known.favourite = NO_CELL
    known.toss_size = 0
    count = 0
    for cell in board_slots(view.width, view.height):
        # Written always, and kept only if unsettled. An `if` here makes Beginner games of `random` a sixth slower.
        known.unsettled[count] = cell
        known.candidates[count] = cell
        count += view.state[cell] == UNSETTLED
    known.unsettled_count = count
    known.candidate_count = count


@compiled
def note_chances(known: Knowledge, frontier: Frontier) -> None:
    """Copy a solved position's odds, since each supposition overwrites the solver's."""
    known.log_layouts = frontier.log_layouts
    known.least_chance = 1.0
    for index in range(known.unsettled_count):
        cell = known.unsettled[index]
        known.chance[cell] = chance_of(frontier, cell)
        known.is_interior[cell] = box_of(frontier, cell) < 0
        known.least_chance = min(known.least_chance, known.chance[cell])


@inlined
def unsettled_neighbours(view: SolverView, cell: int) -> int:
    """How many it has. A cell with few is sheltered: its number is the likelier to settle them."""
    return bit_count(wide(view.around[cell]))


@compiled
def far_from_numbers(known: Knowledge, view: SolverView, cell: int) -> bool:
    """Are it and its unsettled neighbours all interior? Such cells differ only in how many of those they have."""
    if not known.is_interior[cell]:
        return False
    for direction in range(DIRECTIONS):
        near = cell + view.offsets[direction]
        if view.state[near] == UNSETTLED and not known.is_interior[near]:
            return False
    return True


@inlined
def suppose_showing(view: SolverView, cell: int, new_mines: int) -> int:
    """Take a cell to be safe, with so many unflagged mines around it. Returns its number, for `take_back`."""
    flags = HIDDEN - view.missing[cell]
    number = flags + new_mines
    settle(view, cell, mine=0)
    reveal(view, cell, number)
    return number


@inlined
def take_back(view: SolverView, cell: int, number: int) -> None:
    conceal(view, cell, number)
    unsettle(view, cell)


@inlined
def chance_of_supposition(known: Knowledge, frontier: Frontier, with_odds: bool) -> float:
    """Solve the supposed position, and return how likely it is; 0 also if it is past the work limit.

    `with_odds` leaves each cell's chance in the frontier too.
    """
    if frontier.cramped:  # This call's result will be thrown away, so let it end soon.
        return 0.0
    status = solve(frontier, with_odds)
    if status == FITS:
        return math.exp(frontier.log_layouts - known.log_layouts)
    if status == TOO_HARD:
        known.unsolved += 1
    return 0.0
