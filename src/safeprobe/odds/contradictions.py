"""Why no layout fits."""

import numpy as np

from ..game.cells import Cell, cells_where, neighbours
from ..game.position import COVERED, FLAGGED, Position, total_for
from ..game.wording import counted, listed, named_numbers, spans
from ..kernels.base.codes import BLANK_CELL
from ..kernels.solver.frontier import FITS
from .solver import QUICK_LIMIT, graph_of, ruled_out, solve

_MOST_TRIES = 400


def needed(cells: np.ndarray, mines: int | None, clues: list[Cell], erased: int) -> list[Cell]:
    """Erase clues from `cells`, in order, while no layout fits without them, and return those that are left."""
    size, tries = len(clues), 0
    while size and tries < _MOST_TRIES:
        size, kept = (size + 1) // 2, []
        for start in range(0, len(clues), size):
            chunk = clues[start : start + size]
            places = tuple(np.transpose(chunk))
            before, cells[places], tries = cells[places], erased, tries + 1
            if tries > _MOST_TRIES or not ruled_out(cells, mines, QUICK_LIMIT):
                cells[places] = before
                kept += chunk
        clues, size = kept, size if size > 1 else 0
    return clues


def fitting_totals(cells: np.ndarray, mines: int) -> list[int]:
    graph = graph_of(cells, mines)
    reachable = {0: 1}  # By node: a bit for each number of mines on the way to it.
    for layer in graph.layers:
        for source, target, placed in layer.tolist():
            reachable[target] = reachable.get(target, 0) | reachable[source] << placed
    totals = 0
    for inside in range(graph.interior + 1):
        totals |= reachable[max(reachable)] << inside
    return [mines - graph.mines_left + total for total in range(totals.bit_length()) if totals >> total & 1]


def total_if_remaining(position: Position) -> int | None:
    """The true total, if the position's count fits only as the mines not yet flagged."""
    if position.mines is None:
        return None
    total = position.mines + int(np.count_nonzero(position.cells == FLAGGED))
    if total == position.mines or not ruled_out(position.cells, position.mines, QUICK_LIMIT):
        return None
    return total if solve(position.cells, total, QUICK_LIMIT).with_total == FITS else None


def why_the_total_fails(position: Position) -> str:
    stated = total_for("Counting", position.mines)
    totals = spans(fitting_totals(position.cells, stated))
    sentence = f"No layout fits a total of {counted(stated, 'mine')}; the totals that would fit are {totals}."
    if total := total_if_remaining(position):
        flags = counted(total - stated, "flag")
        sentence += f" If yours counts the mines that remain beside {flags}, give the total, mines={total}."
    return f"{sentence} Don't guess a total: if it isn't known, as for a piece of a larger board, use mines='unknown'."


def why_nothing_fits(position: Position) -> str:
    cells = position.cells.copy()
    if not ruled_out(cells, None):
        return why_the_total_fails(position)
    numbers = needed(cells, None, cells_where(cells >= 0), BLANK_CELL)
    near = sorted({cell for number in numbers for cell in neighbours(number, cells.shape) if cells[cell] == FLAGGED})
    flags = needed(cells, None, near, COVERED)
    fault = "can't be satisfied" if len(numbers) == 1 else "can't be satisfied together"
    given = f", given the flag{'s' * (len(flags) > 1)} at {listed(flags)}" if flags else ""
    return f"No layout fits: {named_numbers(cells, numbers)} {fault}{given}."
