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

TIE = 1e-9  # Equal chances can differ in their last bits.


class Mind(Struct):
    endgame: Endgame
    tie_stream: int
    log_layouts: float
    least_chance: float
    thorough: int  # Work out the merit even of cells that can't be the best.
    count: int
    cells = array(types.int32, MAX_CELLS + 1)  # The cells still in the running.
    chance = array(types.float64, SLOTS)
    score = array(types.float64, SLOTS)
    merit = array(types.float64, SLOTS)
    inside = array(types.uint8, SLOTS)
    supposed = array(types.int32, 16)  # The cells of a supposition.
    far_cell = array(types.int32, 9)  # By its unsettled neighbours: a cell far from the numbers that has its score.


@compiled
def list_unsettled(mind: Mind, view: SolverView) -> None:
    count = 0
    for cell in board_slots(view.width, view.height):
        mind.cells[count] = cell
        count += view.state[cell] == UNSETTLED
    mind.count = count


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


@compiled
def chance_of_showing(mind: Mind, frontier: Frontier, cell: int, new_mines: int, chances: bool) -> float:
    """The chance that a cell is safe and has so many unflagged mines around it. The solver is left on that case."""
    view = frontier.position
    number = new_mines + HIDDEN - view.missing[cell]
    settle(view, cell, 0)
    reveal(view, cell, number)
    chance = solved_chance(mind, frontier, chances)
    conceal(view, cell, number)
    unsettle(view, cell)
    return chance


@compiled
def far_from_numbers(mind: Mind, view: SolverView, cell: int) -> bool:
    """Such cells differ only in how many unsettled neighbours they have."""
    far = mind.inside[cell] != 0
    for direction in range(8):
        if view.around[cell] >> direction & 1:
            far &= mind.inside[cell + view.offsets[direction]] != 0
    return far
