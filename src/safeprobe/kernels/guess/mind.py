"""What a strategy knows. There is no layout here, or in anything that this imports."""

from numba import types

from ..base.grid import MAX_CELLS, NO_CELL, SLOTS, board_slots
from ..base.jit import compiled
from ..base.memory import Struct, array
from ..solver.endgame import Endgame
from ..solver.frontier import Frontier, box_of
from ..solver.view import UNSETTLED, SolverView
from ..solver.weights import chance_of

UNKNOWN_CHANCE = -1.0
TIE = 1e-9  # Equal chances can differ in their last bits.

# What `deep` adds to `lookahead`, a bit each.
NO_IDEAS = 0
DEAD_CELLS = 1
WIDER_COIN_TOSSES = 2
THIRD_MOVE = 4
ALL_IDEAS = DEAD_CELLS | WIDER_COIN_TOSSES | THIRD_MOVE

# The grounds of a guess: how the strategy came to it.
GIVEN_UP = 0  # There is no guess, since the position is past the solver's work limit.
BY_RANK = 1  # The strategy doesn't look ahead.
BY_ENDGAME = 2  # The position was searched to the end.
BY_COIN_TOSS = 3  # All of the cell's risk seems unavoidable.
BY_MERIT = 4  # No cell that was tried has more.
BY_THIRD_MOVE = 5  # The favourite has more merit, but lost in the deeper search.
BY_CREDITED_SAFETY = 6  # No cell that was tried has any merit.

RIVALS = 3  # Guesses that get a third move of search,
NEXT_GUESSES = 2  # and the second guesses that are tried after each of them.
_PATTERN_CELLS = 4
_WITNESSES = 6


class Mind(Struct):
    """Arrays of SLOTS are by cell, and hold only for the cells that were unsettled at the latest guess."""

    endgame: Endgame

    # Set by the caller.
    tie_stream: int
    left_out: int  # The ideas that `deep` is to do without, to measure their worth.
    thorough: int  # Work out the merit even of cells that can't be chosen. The guess stays the same.

    # The position, before any supposition.
    log_layouts: float
    least_chance: float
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
    pattern = array(types.int32, _PATTERN_CELLS)
    witnesses = array(types.int32, _WITNESSES)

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
    toss_top_left: int  # The corners of the pattern that forced a coin toss, or NO_CELL.
    toss_bottom_right: int


@compiled
def start_afresh(mind: Mind, view: SolverView) -> None:
    """Forget the last guess, and make every unsettled cell a candidate."""
    mind.win_chance = UNKNOWN_CHANCE
    mind.unsolved = 0
    mind.favourite = NO_CELL
    mind.toss_top_left = NO_CELL
    mind.toss_bottom_right = NO_CELL
    count = 0
    for cell in board_slots(view.width, view.height):
        # Written always, and kept only if unsettled. An `if` here makes Beginner games of `random` a sixth slower.
        mind.unsettled[count] = cell
        mind.candidates[count] = cell
        count += view.state[cell] == UNSETTLED
    mind.unsettled_count = count
    mind.candidate_count = count


@compiled
def note_chances(mind: Mind, frontier: Frontier) -> None:
    """Copy a solved position's odds, since each supposition overwrites the solver's."""
    mind.log_layouts = frontier.log_layouts
    mind.least_chance = 1.0
    for index in range(mind.unsettled_count):
        cell = mind.unsettled[index]
        mind.chance[cell] = chance_of(frontier, cell)
        mind.is_interior[cell] = box_of(frontier, cell) < 0
        mind.least_chance = min(mind.least_chance, mind.chance[cell])
