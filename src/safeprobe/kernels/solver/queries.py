"""Entries that answer a question about a single position."""

import numpy as np

from ..base.codes import COVERED_CELL
from ..base.grid import index_of, slot
from ..base.jit import compiled, entry
from ..base.memory import Struct
from .endgame import MAX_LAYOUTS, Endgame, list_layouts, search
from .frontier import (
    BY_COLUMNS,
    CAN_BE_MINE,
    CAN_BE_SAFE,
    FEWEST_CELLS_FIRST,
    FITS,
    PLAY_LIMIT,
    TOO_HARD,
    Frontier,
    box_of,
    build,
)
from .view import FLAG, UNSETTLED, apply_single, load_view
from .weights import chance_of, options_of, weigh, weigh_by_density

INTERIOR, SETTLED = -1, -2  # In place of a box. Settled cells are the open ones and those that `single` proves.
_FIRST_LIMIT = 1 << 14


class Searcher(Struct):
    frontier: Frontier
    endgame: Endgame


@compiled
def _build_in_best_order(frontier: Frontier, limit: int) -> int:
    """No one order suits every shape, so try each under a low limit before any under a high one."""
    frontier.limit = min(_FIRST_LIMIT, limit)
    while True:
        for order in range(FEWEST_CELLS_FIRST, BY_COLUMNS + 1):
            frontier.order = order
            status = build(frontier)
            if status != TOO_HARD:
                frontier.limit = limit
                return status
        if frontier.limit == limit:
            return TOO_HARD
        frontier.limit = min(8 * frontier.limit, limit)


@entry
def solve_position(
    frontier: Frontier,
    cells: np.ndarray,
    prior: tuple[int, float],
    limit: int,
    answers: tuple[np.ndarray, np.ndarray, np.ndarray],
) -> tuple[int, int]:
    """The status of the numbers alone, and with the total. Fills in each covered cell's chance, options and box.

    The prior is the total and 0; or, if there is no total, anything and a density.
    """
    view, (mines, density), (chances, options, boxes) = frontier.position, prior, answers
    load_view(view, cells, mines)
    apply_single(view)
    by_numbers = _build_in_best_order(frontier, limit)
    if by_numbers != FITS:
        return by_numbers, by_numbers
    with_total = weigh_by_density(frontier, density) if density else weigh(frontier, True)
    if with_total != FITS:
        return by_numbers, with_total
    for row in range(view.height):
        for column in range(view.width):
            cell, at = slot(view.width, row, column), (row, column)
            if view.state[cell] == UNSETTLED:
                chance, can_be, box = chance_of(frontier, cell), options_of(frontier, cell), box_of(frontier, cell)
            else:
                chance, can_be, box = np.nan, CAN_BE_MINE if view.state[cell] == FLAG else CAN_BE_SAFE, SETTLED
            if cells[at] < 0 and (can_be == CAN_BE_MINE or can_be == CAN_BE_SAFE):
                chance = 1.0 if can_be == CAN_BE_MINE else 0.0
            chances[at], options[at], boxes[at] = chance, can_be * (cells[at] == COVERED_CELL), box
    return by_numbers, with_total


@entry
def play_perfectly(
    searcher: Searcher, cells: np.ndarray, mines: int, steps: int, margin: int, wins_from: np.ndarray
) -> tuple[int, int, int, bool]:
    """The layouts that perfect play wins (or -1), those that fit, a best probe (or -1), and whether steps were left.

    While steps last, `wins_from` gets each cell's wins if they are within `margin` of the best, and otherwise -1.
    """
    for index in range(len(wins_from)):
        wins_from[index] = -1
    frontier, endgame = searcher.frontier, searcher.endgame
    load_view(frontier.position, cells, mines)
    solved = _build_in_best_order(frontier, PLAY_LIMIT) == FITS and weigh(frontier, True) == FITS
    if not (solved and list_layouts(endgame, frontier, MAX_LAYOUTS, steps)):
        return -1, 0, -1, False
    wins = search(endgame, 0, -1)
    if endgame.steps_left < 0:
        return -1, 0, -1, False
    best = endgame.best_cell if endgame.best_cell < 0 else index_of(cells.shape[1], endgame.best_cell)
    if margin:
        for index in range(endgame.cell_count):
            bar = max(wins - margin, 0)
            found = search(endgame, bar, index)
            if found > bar and endgame.steps_left >= 0:
                wins_from[index_of(cells.shape[1], endgame.cells[index])] = found
    return wins, endgame.layout_count, best, endgame.steps_left >= 0
