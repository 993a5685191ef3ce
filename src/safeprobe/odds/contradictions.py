"""Why no layout fits."""

from collections import defaultdict

import numpy as np

from ..game.cells import Cell, cells_where, neighbours
from ..game.position import COVERED, FLAGGED, Position, total_for
from ..game.wording import counted, listed, named_numbers, spans
from ..kernels.base.codes import BLANK_CELL
from ..kernels.solver.frontier import FITS
from .graph import graph_of
from .solver import QUICK_LIMIT, ruled_out, solve

_MOST_TRIES = 400


def _erase_if_needless(cells: np.ndarray, mines: int | None, clues: list[Cell], erased: int) -> bool:
    """Erase some clues from `cells`, if even without them no layout fits."""
    rows, columns = np.transpose(clues)
    before = cells[rows, columns]
    cells[rows, columns] = erased
    if ruled_out(cells, mines, QUICK_LIMIT):
        return True
    cells[rows, columns] = before
    return False


def needed_clues(cells: np.ndarray, mines: int | None, clues: list[Cell], erased: int) -> list[Cell]:
    """Erase clues from `cells`, in order, while no layout fits without them, and return those that are left.

    They are tried by halves, then by quarters, and so on down to one at a time. An erased cell holds `erased`.
    """
    chunk_size = len(clues)
    tries = 0
    while clues and tries < _MOST_TRIES:
        chunk_size = (chunk_size + 1) // 2
        kept = []
        for start in range(0, len(clues), chunk_size):
            chunk = clues[start : start + chunk_size]
            tries += 1
            if tries > _MOST_TRIES or not _erase_if_needless(cells, mines, chunk, erased):
                kept += chunk
        clues = kept
        if chunk_size == 1:
            break
    return clues


def fitting_totals(cells: np.ndarray, mines: int) -> list[int]:
    """The totals that the numbers allow. A set of counts is an integer here, with bit n set if n is among them."""
    graph = graph_of(cells, mines)
    on_the_way: dict[int, int] = defaultdict(int)  # By node: the counts of mines with which it can be reached.
    on_the_way[0] = 1 << 0
    for edges in graph.box_edges:
        for source, target, placed in edges.tolist():
            on_the_way[target] |= on_the_way[source] << placed
    with_interior = 0
    for inside in range(graph.interior + 1):
        with_interior |= on_the_way[graph.end] << inside
    settled_mines = mines - graph.mines_left
    counts = range(with_interior.bit_length())
    return [settled_mines + count for count in counts if with_interior & (1 << count)]


def total_if_remaining(position: Position) -> int | None:
    """The true total, if the position's count fits only as the mines not yet flagged."""
    flags = int(np.count_nonzero(position.cells == FLAGGED))
    if position.mines is None or flags == 0:
        return None
    if not ruled_out(position.cells, position.mines, QUICK_LIMIT):
        return None
    total = position.mines + flags
    solution = solve(position.cells, total, QUICK_LIMIT)
    return total if solution.with_total == FITS else None


def _why_the_total_fails(position: Position) -> str:
    stated = total_for("Counting", position.mines)
    totals = spans(fitting_totals(position.cells, stated))
    sentences = [f"No layout fits a total of {counted(stated, 'mine')}; the totals that would fit are {totals}."]
    total = total_if_remaining(position)
    if total is not None:
        flags = counted(total - stated, "flag")
        sentences.append(f"If yours counts the mines that remain beside {flags}, give the total, mines={total}.")
    sentences.append("Don't guess a total: if it isn't known, as for a piece of a larger board, use mines='unknown'.")
    return " ".join(sentences)


def _why_the_numbers_fail(position: Position) -> str:
    cells = position.cells.copy()
    numbers = needed_clues(cells, mines=None, clues=cells_where(cells >= 0), erased=BLANK_CELL)
    near = {cell for number in numbers for cell in neighbours(number, cells.shape)}
    near_flags = sorted(cell for cell in near if cells[cell] == FLAGGED)
    flags = needed_clues(cells, mines=None, clues=near_flags, erased=COVERED)

    sentence = f"No layout fits: {named_numbers(cells, numbers)} can't be satisfied"
    if len(numbers) != 1:
        sentence += " together"
    if flags:
        noun = "flag" if len(flags) == 1 else "flags"
        sentence += f", given the {noun} at {listed(flags)}"
    return f"{sentence}."


def why_nothing_fits(position: Position) -> str:
    if ruled_out(position.cells, mines=None):
        why = _why_the_numbers_fail(position)
    else:
        why = _why_the_total_fails(position)
    if not position.assumed:
        return why
    meanings = listed(f"{symbol!r} as {meaning}" for symbol, meaning in position.assumed)
    return f"{why} The board was read with {meanings}; if that is wrong, say so with legend=."
