"""A game one probe at a time, each with its reason."""

from collections.abc import Iterator

import numpy as np

import safeprobe as sp
from safeprobe.board import Cell, neighbours
from safeprobe.drawing import board_svg
from safeprobe.kernels.view import BLANK_CELL
from safeprobe.layouts import numbers_of
from safeprobe.proofs import Prover
from safeprobe.solver import ruled_out

from .examples import drawn_odds, drawn_reason


def _open(cells: np.ndarray, numbers: np.ndarray, probe: Cell) -> None:
    waiting = [probe]
    while waiting:
        cell = waiting.pop()
        if cells[cell] == sp.COVERED:
            cells[cell] = numbers[cell]
            waiting += [] if numbers[cell] else neighbours(cell, cells.shape)


def _needs_no_count(odds: sp.Analysis, cell: Cell) -> bool:
    cells = odds.position.cells.copy()
    cells[cell] = BLANK_CELL if cell in odds.proved_mines else sp.FLAGGED
    return ruled_out(cells, None)


def _next_move(odds: sp.Analysis, logic: str) -> sp.Explanation | None:
    """The easiest deduction that the logic allows."""
    position, proved = odds.position, sorted(odds.proved_safe) + sorted(odds.proved_mines)
    for weaker in sp.LOGICS[: sp.LOGICS.index(logic) + 1]:
        if weaker.endswith("+count") and not logic.endswith("+count"):
            continue
        if weaker == "complete":
            allowed = (cell for cell in proved if logic.endswith("+count") or _needs_no_count(odds, cell))
            return next(map(odds.explain, allowed), None)
        prover = Prover(position, weaker)
        if any(map(prover.prove, proved)):
            return odds.explain(next(iter(prover.settled)))
    return None


def moves(layout: np.ndarray, first_click: Cell, logic: str) -> Iterator[tuple[str, str]]:
    """A sentence and a drawing for each step."""
    cells, numbers, mines = np.full(layout.shape, sp.COVERED, np.int8), numbers_of(layout), int(layout.sum())
    if layout[first_click]:
        yield (
            f"Lost: the first click, {first_click}, is a mine.",
            board_svg(cells, layout=layout, targets=[first_click]),
        )
        return
    _open(cells, numbers, first_click)
    yield f"The first click is {first_click}.", board_svg(cells, targets=[first_click])
    while (cells < 0).sum() > mines:
        odds = sp.analyse(sp.Position(cells=cells, mines=mines))
        reason = _next_move(odds, logic)
        if reason is None:
            yield f"Stuck: {logic} logic settles nothing more. These are the mine chances.", drawn_odds(odds)
            return
        yield str(reason), drawn_reason(reason)
        if reason.cell in odds.proved_mines:
            cells[reason.cell] = sp.FLAGGED
        else:
            _open(cells, numbers, reason.cell)
    yield "Won: every safe cell is open.", board_svg(cells, layout=layout)
