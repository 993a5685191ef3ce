"""Entries that answer a question about a single position."""

from typing import NamedTuple

import numpy as np

from ..base.codes import COVERED_CELL
from ..base.grid import NO_CELL, index_of, slot
from ..base.jit import compiled, entry, inlined
from ..base.memory import Struct
from .build import build
from .endgame import ANY_CELL, MAX_LAYOUTS, Endgame, search
from .frontier import CAN_BE_MINE, CAN_BE_SAFE, FITS, NO_BOX, PLAY_LIMIT, TOO_HARD, Frontier, box_of
from .layouts import list_layouts
from .pending import BY_COLUMNS, BY_ROWS, FEWEST_CELLS_FIRST
from .view import FLAG, UNSETTLED, apply_single, load_view
from .weights import chance_of, options_of, weigh, weigh_by_density

# In place of a box.
INTERIOR = NO_BOX
SETTLED = -2  # The open cells, the flags, and those that `single` proves.

NOT_COVERED = 0  # In place of a cell's options.
NO_DENSITY = 0.0
UNKNOWN_WINS = -1

_FIRST_LIMIT = 1 << 14
_LIMIT_GROWTH = 8


@compiled
def _build_in_best_order(frontier: Frontier, limit: int) -> int:
    """No one order suits every shape, so try each under a low limit before any under a high one."""
    frontier.limit = min(_FIRST_LIMIT, limit)
    while True:
        for order in (FEWEST_CELLS_FIRST, BY_ROWS, BY_COLUMNS):
            frontier.pending.order = order
            status = build(frontier)
            if status != TOO_HARD:
                frontier.limit = limit
                return status
        if frontier.limit == limit:
            return TOO_HARD
        frontier.limit = min(_LIMIT_GROWTH * frontier.limit, limit)


@compiled
def solve_afresh(frontier: Frontier, cells: np.ndarray, mines: int, limit: int) -> int:
    """Load a position's cells, and find the chances, by the same graph as `solve_position`."""
    load_view(frontier.position, cells, mines)
    apply_single(frontier.position)
    status = _build_in_best_order(frontier, limit)
    if status != FITS:
        return status
    return weigh(frontier, chances=True)


class _Answer(NamedTuple):
    chance: float
    options: int
    box: int


@inlined
def _answer_for(frontier: Frontier, cell: int) -> _Answer:
    """For a cell that is not open. A proved cell has a chance of exactly 0 or 1."""
    state = frontier.position.state[cell]
    if state == UNSETTLED:
        options = options_of(frontier, cell)
        box = box_of(frontier, cell)
    else:
        options = CAN_BE_MINE if state == FLAG else CAN_BE_SAFE
        box = SETTLED
    if options == CAN_BE_MINE:
        return _Answer(chance=1.0, options=options, box=box)
    if options == CAN_BE_SAFE:
        return _Answer(chance=0.0, options=options, box=box)
    return _Answer(chance=chance_of(frontier, cell), options=options, box=box)


@entry
def solve_position(
    frontier: Frontier,
    cells: np.ndarray,
    mines: int,
    density: float,
    limit: int,
    chances: np.ndarray,
    options: np.ndarray,
    boxes: np.ndarray,
) -> tuple[int, int]:
    """The status of the numbers alone, and with the total. If both are FITS, the last three arrays are filled in.

    A density other than NO_DENSITY stands in for the total, and `mines` is then of no account.
    """
    view = frontier.position
    load_view(view, cells, mines)
    apply_single(view)
    by_numbers = _build_in_best_order(frontier, limit)
    if by_numbers != FITS:
        return by_numbers, by_numbers
    if density == NO_DENSITY:
        with_total = weigh(frontier, chances=True)
    else:
        with_total = weigh_by_density(frontier, density)
    if with_total != FITS:
        return by_numbers, with_total

    for row in range(view.height):
        for column in range(view.width):
            shown = cells[row, column]
            if shown >= 0:
                answer = _Answer(chance=np.nan, options=NOT_COVERED, box=SETTLED)
            else:
                answer = _answer_for(frontier, slot(view.width, row, column))
            chances[row, column] = answer.chance
            options[row, column] = answer.options if shown == COVERED_CELL else NOT_COVERED
            boxes[row, column] = answer.box
    return by_numbers, with_total


class PerfectPlayMemory(Struct):
    frontier: Frontier
    endgame: Endgame


class PerfectPlay(NamedTuple):
    wins: int  # The layouts that it wins, or UNKNOWN_WINS if it is out of reach.
    layouts: int  # Those that fit.
    best: int  # A best probe, by its index in reading order, or NO_CELL.
    whole: bool  # Did the steps last for all that was asked?


@inlined
def _out_of_reach() -> tuple[int, int, int, bool]:
    return PerfectPlay(wins=UNKNOWN_WINS, layouts=0, best=NO_CELL, whole=False)[:]


@inlined
def _search_each_cell(endgame: Endgame, width: int, bar: int, wins_from: np.ndarray) -> None:
    """While the steps last, note the wins of each first probe that passes the bar."""
    for index in range(endgame.cell_count):
        wins = search(endgame, bar, only=index)
        if wins > bar and endgame.steps_left >= 0:
            wins_from[index_of(width, endgame.cells[index])] = wins


@entry
def play_perfectly(
    memory: PerfectPlayMemory, cells: np.ndarray, mines: int, steps: int, margin: int, wins_from: np.ndarray
) -> tuple[int, int, int, bool]:
    """Returns the fields of a `PerfectPlay`.

    `wins_from` gets the wins of each first probe that is less than `margin` short of the best, or UNKNOWN_WINS.
    """
    frontier = memory.frontier
    endgame = memory.endgame
    width = cells.shape[1]
    for index in range(len(wins_from)):
        wins_from[index] = UNKNOWN_WINS

    load_view(frontier.position, cells, mines)
    if _build_in_best_order(frontier, PLAY_LIMIT) != FITS or weigh(frontier, chances=True) != FITS:
        return _out_of_reach()
    if not list_layouts(endgame, frontier, MAX_LAYOUTS, steps):
        return _out_of_reach()
    wins = search(endgame, bar=0, only=ANY_CELL)
    if endgame.steps_left < 0:
        return _out_of_reach()

    best = NO_CELL if endgame.best_cell == NO_CELL else index_of(width, endgame.best_cell)
    if margin:
        _search_each_cell(endgame, width, bar=max(wins - margin, 0), wins_from=wins_from)
    return PerfectPlay(wins=wins, layouts=endgame.layout_count, best=best, whole=endgame.steps_left >= 0)[:]
