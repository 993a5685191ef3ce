"""The frontier solver, as Python sees it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..game.cells import Cell
from ..game.position import FLAGGED, Position
from ..kernels.base.codes import BLANK_CELL
from ..kernels.base.limits import WorkLimitError
from ..kernels.base.memory import Size
from ..kernels.solver.entries import NO_DENSITY, solve_position
from ..kernels.solver.frontier import ANALYSIS_LIMIT, NO_FIT, Frontier

QUICK_LIMIT = 1 << 16  # For questions that are asked many times over, and can be left unanswered.
EVEN_DENSITY = 0.5  # For when only the proofs are wanted, which are the same at any density.
_IMPOSSIBLE_TOTAL = -1  # No path has it, so the solver stops before it weighs any.


class Solution(NamedTuple):
    """Each status is FITS, NO_FIT or TOO_HARD. The arrays, by cell, mean something only if both are FITS."""

    by_numbers: int
    with_total: int
    chances: np.ndarray
    options: np.ndarray
    boxes: np.ndarray


def solve_in(
    frontier: Frontier, cells: np.ndarray, mines: int | None, limit: int, density: float = EVEN_DENSITY
) -> Solution:
    """As `solve`, in memory that the caller has, and where the graph is left."""
    chances = np.empty(cells.shape)
    options = np.empty(cells.shape, np.uint8)
    boxes = np.empty(cells.shape, np.int32)
    by_numbers, with_total = solve_position(
        frontier,
        cells.copy(),  # A copy is writable; numba would compile a second time for a read-only array.
        mines=0 if mines is None else mines,
        density=density if mines is None else NO_DENSITY,
        limit=limit,
        chances=chances,
        options=options,
        boxes=boxes,
    )
    return Solution(by_numbers, with_total, chances, options, boxes)


def solve(cells: np.ndarray, mines: int | None, limit: int = ANALYSIS_LIMIT, density: float = EVEN_DENSITY) -> Solution:
    """The density stands in for a total that is None."""
    return Frontier.run(Size(cells.size), solve_in, cells, mines, limit, density)


def too_hard() -> WorkLimitError:
    return WorkLimitError(
        f"This position is past the solver's work limit of {ANALYSIS_LIMIT:,} partial assignments: "
        "too many of its numbers depend on each other at once."
    )


def ruled_out(cells: np.ndarray, mines: int | None, limit: int = ANALYSIS_LIMIT) -> bool:
    """Is it certain that no layout fits? With no total, only the numbers count."""
    if mines is None:
        return solve(cells, _IMPOSSIBLE_TOTAL, limit).by_numbers == NO_FIT
    return solve(cells, mines, limit).with_total == NO_FIT


def supposing(position: Position, mines: Mapping[Cell, bool]) -> np.ndarray:
    """The position's cells, with some covered ones taken to be mines (True) or safe (False)."""
    cells = position.cells.copy()
    for cell, mine in mines.items():
        cells[cell] = FLAGGED if mine else BLANK_CELL
    return cells


def could_be(position: Position, mines: Mapping[Cell, bool], counting: bool = True) -> bool:
    """Might a layout fit with these cells so? Without `counting`, the total is left out of account."""
    total = position.mines if counting else None
    return not ruled_out(supposing(position, mines), total)
