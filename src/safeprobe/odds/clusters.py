"""Exact counts within one cluster of the frontier, by running Python's integers along the solver's graph.

A polynomial here is an array of counts, by the number of mines above the fewest possible.
"""

import functools
from collections import defaultdict
from math import comb, log2
from typing import NamedTuple, TypeAlias

import numpy as np

from .graph import WORK_AN_EDGE, Edge, Graph

Polynomial: TypeAlias = np.ndarray
ByNode: TypeAlias = dict[int, Polynomial]

# Beside the integers' digits.
_BYTES_A_NODE = 200
_BYTES_AN_INTEGER = 40
_BITS_A_BYTE = 7.5  # Python keeps 30 bits in four bytes.


class Cost(NamedTuple):
    work: int
    bytes: int


class Cluster:
    """A run of boxes between two nodes through which every path goes. Only the total ties it to the others."""

    def __init__(self, graph: Graph, boxes: range) -> None:
        self.graph = graph
        self.boxes = boxes
        self.start = graph.edges(boxes[0])[0].source
        self.end = graph.edges(boxes[-1])[0].target
        self.fewest = graph.fewest[self.end] - graph.fewest[self.start]
        self._earlier_spread = graph.most[self.start] - graph.fewest[self.start]

    def _terms(self, node: int) -> int:
        """The length of a node's polynomial. The graph's figures include the clusters before this one."""
        spread = self.graph.most[node] - self.graph.fewest[node]
        return spread - self._earlier_spread + 1

    def _landing(self, edge: Edge) -> slice:
        """Where the polynomial of an edge's source lies in that of its target."""
        shift = self.graph.fewest[edge.source] + edge.mines - self.graph.fewest[edge.target]
        return slice(shift, shift + self._terms(edge.source))

    def cost(self) -> Cost:
        """Of counting. The bits of a count are bounded by those of the number of assignments that reach its layer."""
        work = 0
        total_bytes = 0
        bits = 0.0
        shares = {self.start: 1.0}  # By node, of that number, which itself would overflow a float.
        for box in self.boxes:
            size = self.graph.box_sizes[box]
            reaching: dict[int, float] = defaultdict(float)
            for edge in self.graph.edges(box):
                work += WORK_AN_EDGE + self._terms(edge.source)
                reaching[edge.target] += shares[edge.source] * comb(size, edge.mines)
            growth = sum(reaching.values())
            shares = {node: share / growth for node, share in reaching.items()}
            bits += log2(growth)
            bytes_a_term = _BYTES_AN_INTEGER + int(bits / _BITS_A_BYTE)
            total_bytes += sum(_BYTES_A_NODE + self._terms(node) * bytes_a_term for node in shares)
        return Cost(work, total_bytes)

    def _ways_after(self, box: int, before: ByNode, with_given_mine: bool = False) -> ByNode:
        """The ways to reach the layer after a box; or only those with a mine on one given cell of it."""
        size = self.graph.box_sizes[box]
        after: ByNode = {}
        for edge in self.graph.edges(box):
            choices = comb(size, edge.mines)
            if with_given_mine:
                choices = choices * edge.mines // size
            if edge.target not in after:
                after[edge.target] = np.zeros(self._terms(edge.target), object)
            after[edge.target][self._landing(edge)] += choices * before[edge.source]
        return after

    @functools.cached_property
    def _ways_to(self) -> ByNode:
        layer = {self.start: np.ones(1, object)}
        ways = dict(layer)
        for box in self.boxes:
            layer = self._ways_after(box, layer)
            ways |= layer
        return ways

    @property
    def arrangements(self) -> Polynomial:
        return self._ways_to[self.end]

    def arrangements_with_mine(self, mined_box: int) -> Polynomial:
        """Those with a mine on one given cell of a box."""
        layer = {self.start: np.ones(1, object)}
        for box in self.boxes:
            layer = self._ways_after(box, layer, with_given_mine=box == mined_box)
        return layer[self.end]

    def layouts_with_mine(self, outside: Polynomial) -> dict[int, int]:
        """By box, the layouts with a mine on one given cell of it. `outside` has the ways to finish from the end."""
        layouts = dict.fromkeys(self.boxes, 0)
        after = {self.end: outside}  # The ways to finish from each node.
        for box in reversed(self.boxes):
            size = self.graph.box_sizes[box]
            before: ByNode = {}
            for edge in self.graph.edges(box):
                finishing = comb(size, edge.mines) * after[edge.target][self._landing(edge)]
                before[edge.source] = before.get(edge.source, 0) + finishing
                if edge.mines:
                    through = self._ways_to[edge.source].dot(finishing)
                    layouts[box] += through * edge.mines // size
            after = before
        return layouts


def clusters_of(graph: Graph) -> list[Cluster]:
    clusters = []
    first = 0
    for box in graph.boxes:
        targets = {edge.target for edge in graph.edges(box)}
        if len(targets) == 1:
            clusters.append(Cluster(graph, range(first, box + 1)))
            first = box + 1
    return clusters
