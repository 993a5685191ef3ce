"""What a strategy knows, and how it asks "what if?". There is no layout here, or in anything that this imports."""

import math

from numba import types

from ..base.grid import MAX_CELLS, SLOTS, board_slots
from ..base.jit import compiled, inlined
from ..base.memory import Struct, array
from ..solver.endgame import Endgame
from ..solver.frontier import FITS, Frontier
from ..solver.view import HIDDEN, UNSETTLED, SolverView, conceal, reveal, settle, unsettle
from ..solver.weights import chance_of, solve

SHORTLIST = 8
TIE = 1e-9  # Equal chances can differ in their last bits.

# What `deep` adds to `lookahead`, a bit each.
DEAD_CELLS, WIDER_COIN_TOSSES, THIRD_MOVE = 1, 2, 4
ALL_IDEAS = DEAD_CELLS | WIDER_COIN_TOSSES | THIRD_MOVE


class Mind(Struct):
    endgame: Endgame
    ideas: int  # Those in use: none for `lookahead`.
    left_out: int  # Those that `deep` is to do without, to measure their worth.
    win_chance: float  # Under perfect play, if the latest guess was searched to the end; otherwise -1.
    tie_stream: int
    log_layouts: float
    least_chance: float
    thorough: int  # Work out the merit even of cells that can't be the best.
    count: int
    unsettled_count: int
    cells = array(types.int32, MAX_CELLS + 1)  # The cells still in the running.
    unsettled = array(types.int32, MAX_CELLS + 1)
    chance = array(types.float64, SLOTS)
    score = array(types.float64, SLOTS)
    merit = array(types.float64, SLOTS)
    inside = array(types.uint8, SLOTS)
    rivals = array(types.int64, SHORTLIST)  # Guesses that get a third move of search,
    next_moves = array(types.int64, SHORTLIST)  # and the second moves tried after one of them.
    next_ranks = array(types.float64, SHORTLIST)
    next_risks = array(types.float64, SHORTLIST)
    supposed = array(types.int32, 16)  # The cells of a supposition.


@compiled
def list_unsettled(mind: Mind, view: SolverView) -> None:
    count = 0
    for cell in board_slots(view.width, view.height):
        mind.cells[count] = mind.unsettled[count] = cell
        count += view.state[cell] == UNSETTLED
    mind.count = mind.unsettled_count = count


@compiled
def note_chances(mind: Mind, frontier: Frontier) -> None:
    """Copy a solved position's odds, since each supposition overwrites the solver's."""
    mind.log_layouts, mind.least_chance = frontier.log_layouts, 1.0
    for index in range(mind.count):
        cell = mind.cells[index]
        mind.chance[cell], mind.inside[cell] = chance_of(frontier, cell), frontier.group_of[cell] == 0
        mind.least_chance = min(mind.least_chance, mind.chance[cell])


@inlined
def solved_chance(mind: Mind, frontier: Frontier, chances: bool) -> float:
    """Solve the supposed position, and return how likely it is; 0 also if it is past the work limit."""
    return math.exp(frontier.log_layouts - mind.log_layouts) if solve(frontier, chances) == FITS else 0.0


@inlined
def suppose_showing(view: SolverView, cell: int, new_mines: int) -> int:
    """Take a cell to be safe, with so many unflagged mines around it. Returns its number, for `take_back`."""
    number = new_mines + HIDDEN - view.missing[cell]
    settle(view, cell, 0)
    reveal(view, cell, number)
    return number


@inlined
def take_back(view: SolverView, cell: int, number: int) -> None:
    conceal(view, cell, number)
    unsettle(view, cell)


@compiled
def far_from_numbers(mind: Mind, view: SolverView, cell: int) -> bool:
    """Such cells differ only in how many unsettled neighbours they have."""
    far = mind.inside[cell] != 0
    for direction in range(8):
        if view.around[cell] >> direction & 1:
            far &= mind.inside[cell + view.offsets[direction]] != 0
    return far
