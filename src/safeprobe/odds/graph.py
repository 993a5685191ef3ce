"""A copy of the frontier solver's graph, for exact arithmetic in Python. `kernels.solver.frontier` explains it."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..kernels.base.limits import WorkLimitError
from ..kernels.base.memory import Size
from ..kernels.solver.frontier import ANALYSIS_LIMIT, TOO_HARD, Frontier
from .solver import solve_in, too_hard

EXACT_LIMIT = 120_000_000  # Roughly, operations on large integers.
WORK_AN_EDGE = 40  # Python's overhead, in such operations.


class Edge(NamedTuple):
    source: int
    target: int
    mines: int


class Graph(NamedTuple):
    """It has only the edges that lead to the end, which is the last node."""

    box_edges: list[np.ndarray]  # A row for each edge: millions of Python tuples would fill the memory.
    box_sizes: list[int]
    fewest: list[int]  # By node: the mines on the way to it.
    most: list[int]
    interior: int
    mines_left: int

    @property
    def boxes(self) -> range:
        return range(len(self.box_sizes))

    @property
    def end(self) -> int:
        return len(self.fewest) - 1

    def edges(self, box: int) -> list[Edge]:
        return list(map(Edge._make, self.box_edges[box].tolist()))


def too_hard_to_count() -> WorkLimitError:
    return WorkLimitError("Exact counts for this position are past the work limit; its probability map still holds.")


def _living_edges_by_box(frontier: Frontier) -> list[np.ndarray]:
    targets = frontier.edge_to[: frontier.edge_count]
    living = np.flatnonzero(frontier.alive[targets])
    if WORK_AN_EDGE * len(living) > EXACT_LIMIT:
        raise too_hard_to_count()

    # The edges lie in the order of their sources, and the nodes in the order of their layers.
    first_edges = frontier.first_edge[: frontier.node_count - 1]  # The end has none.
    sources = np.searchsorted(first_edges, living, side="right") - 1
    rows = np.stack([sources, targets[living], frontier.edge_mines[living]], axis=1, dtype=np.int32)
    first_nodes = frontier.first_node[: frontier.box_count + 1]
    first_rows = np.searchsorted(sources, first_nodes).tolist()
    return [rows[start:stop] for start, stop in pairwise(first_rows)]


def _graph_in(frontier: Frontier, cells: np.ndarray, mines: int) -> Graph | None:
    """None if it is too hard. An error here would keep `Frontier.run` from trying again with more room."""
    if solve_in(frontier, cells, mines, ANALYSIS_LIMIT).by_numbers == TOO_HARD:
        return None
    return Graph(
        box_edges=_living_edges_by_box(frontier),
        box_sizes=frontier.box_size[: frontier.box_count].tolist(),
        fewest=frontier.fewest[: frontier.node_count].tolist(),
        most=frontier.most[: frontier.node_count].tolist(),
        interior=frontier.position.unsettled - frontier.cell_count,
        mines_left=frontier.position.mines_left,
    )


def graph_of(cells: np.ndarray, mines: int) -> Graph:
    """For cells whose numbers fit each other."""
    graph = Frontier.run(Size(cells.size), _graph_in, cells, mines)
    if graph is None:
        raise too_hard()
    return graph
