"""The frontier solver, as Python sees it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..game.cells import Cell
from ..game.position import FLAGGED, Position
from ..kernels.base.codes import BLANK_CELL
from ..kernels.base.limits import WorkLimitError
from ..kernels.base.memory import Size
from ..kernels.solver.frontier import ANALYSIS_LIMIT, NO_FIT, TOO_HARD, Frontier
from ..kernels.solver.queries import solve_position

QUICK_LIMIT = 1 << 16  # For questions that are asked many times over, and can be left unanswered.
EXACT_LIMIT = 120_000_000  # Roughly, operations on large integers.
WORK_AN_EDGE = 40  # Python's overhead, in such operations.


class Solution(NamedTuple):
    by_numbers: int  # FITS, NO_FIT or TOO_HARD.
    with_total: int
    chances: np.ndarray
    options: np.ndarray
    boxes: np.ndarray


class Edge(NamedTuple):
    source: int
    target: int
    mines: int


class Graph(NamedTuple):
    """The paths that satisfy the numbers: see `kernels.frontier`."""

    layers: list[np.ndarray]  # A row for each edge: millions of Python tuples would fill the memory.
    box_sizes: list[int]
    fewest: list[int]  # By node.
    most: list[int]
    interior: int
    mines_left: int

    def edges(self, box: int) -> list[Edge]:
        return list(map(Edge._make, self.layers[box].tolist()))


def _solve_in(frontier: Frontier, cells: np.ndarray, mines: int | None, limit: int, density: float = 0.5) -> Solution:
    answers = np.empty(cells.shape), np.empty(cells.shape, np.uint8), np.empty(cells.shape, np.int32)
    # A copy is writable, whatever `cells` is; numba would compile a second time for a read-only array.
    prior = (0, density) if mines is None else (mines, 0.0)
    return Solution(*solve_position(frontier, cells.copy(), prior, limit, answers), *answers)


def solve(cells: np.ndarray, mines: int | None, limit: int = ANALYSIS_LIMIT, density: float = 0.5) -> Solution:
    """The density stands in for a total that is None."""
    return Frontier.run(Size(cells.size), _solve_in, cells, mines, limit, density)


def too_hard() -> WorkLimitError:
    return WorkLimitError(
        f"This position is past the solver's work limit of {ANALYSIS_LIMIT:,} partial assignments: "
        "too many of its numbers depend on each other at once."
    )


def ruled_out(cells: np.ndarray, mines: int | None, limit: int = ANALYSIS_LIMIT) -> bool:
    """Is it certain that no layout fits? With no total, only the numbers count."""
    solution = solve(cells, -1 if mines is None else mines, limit)
    return (solution.by_numbers if mines is None else solution.with_total) == NO_FIT


def supposing(position: Position, mines: Mapping[Cell, bool]) -> np.ndarray:
    """The position's cells, with some covered ones taken to be mines (True) or safe (False)."""
    cells = position.cells.copy()
    for cell, mine in mines.items():
        cells[cell] = FLAGGED if mine else BLANK_CELL
    return cells


def could_be(position: Position, mines: Mapping[Cell, bool], counting: bool = True) -> bool:
    """Might a layout fit with these cells so? Without `counting`, the total is left out of account."""
    return not ruled_out(supposing(position, mines), position.mines if counting else None)


def _graph_in(frontier: Frontier, cells: np.ndarray, mines: int) -> Graph | None:
    if _solve_in(frontier, cells, mines, ANALYSIS_LIMIT).by_numbers == TOO_HARD:
        return None
    nodes, boxes, edges = frontier.node_count, frontier.box_count, frontier.edge_count
    first_edge = np.append(frontier.first_edge[: nodes - 1], edges)
    live = np.flatnonzero(frontier.alive[frontier.edge_to[:edges]])
    if WORK_AN_EDGE * len(live) > EXACT_LIMIT:
        raise too_hard_to_count()
    sources = np.searchsorted(first_edge, live, side="right") - 1
    rows = np.stack([sources, frontier.edge_to[live], frontier.edge_mines[live]], axis=1, dtype=np.int32)
    starts = np.searchsorted(sources, frontier.first_node[: boxes + 1]).tolist()
    return Graph(
        [rows[starts[box] : starts[box + 1]] for box in range(boxes)],
        frontier.box_size[:boxes].tolist(),
        frontier.fewest[:nodes].tolist(),
        frontier.most[:nodes].tolist(),
        frontier.position.unsettled - frontier.cell_count,
        frontier.position.mines_left,
    )


def graph_of(cells: np.ndarray, mines: int) -> Graph:
    """For cells whose numbers fit each other."""
    graph = Frontier.run(Size(cells.size), _graph_in, cells, mines)
    if graph is None:
        raise too_hard()
    return graph


def too_hard_to_count() -> WorkLimitError:
    return WorkLimitError("Exact counts for this position are past the work limit; its probability map still holds.")
