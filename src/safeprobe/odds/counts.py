"""Exact layout counts, by running Python's integers along the frontier solver's graph.

A polynomial here is an array of counts, by the number of mines above the fewest possible.
"""

import functools
from collections import defaultdict, deque
from collections.abc import Iterator
from fractions import Fraction
from math import comb, log2
from typing import NamedTuple

import numpy as np

from ..kernels.solver.queries import INTERIOR
from .solver import EXACT_LIMIT, WORK_AN_EDGE, Edge, Graph, too_hard_to_count

MAX_EXACT_BYTES = 1_000_000_000
_BYTES_A_NODE, _BYTES_AN_INTEGER = 200, 40  # Beside the integers' digits.


class Cost(NamedTuple):
    work: int
    memory: int


class Case(NamedTuple):
    """The layouts in which a cluster of frontier cells holds so many mines."""

    mines: int
    arrangements: int  # Of those mines within the cluster.
    layouts: int
    chance: Fraction  # That the cell in question is a mine, in this case.


def _quotient(product: np.ndarray, factor: np.ndarray) -> np.ndarray:
    rest, quotient = product.copy(), np.zeros(len(product) - len(factor) + 1, object)
    for power in range(len(quotient)):
        quotient[power] = rest[power] // factor[0]
        rest[power : power + len(factor)] -= quotient[power] * factor
    return quotient


class Cluster:
    """A run of boxes between two nodes through which every path goes. Only the total ties it to the others."""

    def __init__(self, graph: Graph, boxes: range) -> None:
        self.graph, self.boxes = graph, boxes
        self.start, self.end = graph.edges(boxes[0])[0].source, graph.edges(boxes[-1])[0].target
        self.fewest = graph.fewest[self.end] - graph.fewest[self.start]

    def span(self, node: int) -> int:
        most, fewest = self.graph.most, self.graph.fewest
        return most[node] - fewest[node] - (most[self.start] - fewest[self.start]) + 1

    def cost(self) -> Cost:
        """Of `ways`. The bits of a count are bounded by those of the number of assignments that reach its layer."""
        work = memory = 0
        reaching, bits = {self.start: 1.0}, 0.0  # As shares of that number, which would overflow a float.
        for box in self.boxes:
            earlier, reaching = reaching, defaultdict(float)
            for edge in self.graph.edges(box):
                work += WORK_AN_EDGE + self.span(edge.source)
                reaching[edge.target] += earlier[edge.source] * comb(self.graph.box_sizes[box], edge.mines)
            growth = sum(reaching.values())
            reaching, bits = {node: share / growth for node, share in reaching.items()}, bits + log2(growth)
            memory += sum(_BYTES_A_NODE + self.span(node) * (_BYTES_AN_INTEGER + int(bits / 7.5)) for node in reaching)
        return Cost(work, memory)

    def _landing(self, edge: Edge) -> slice:
        shift = self.graph.fewest[edge.source] + edge.mines - self.graph.fewest[edge.target]
        return slice(shift, shift + self.span(edge.source))

    def forward(self, mined_box: int | None = None) -> Iterator[dict[int, np.ndarray]]:
        """Layer by layer, the ways to reach each node; or only those with a mine on one given cell of `mined_box`."""
        ways = {self.start: np.ones(1, object)}
        yield ways
        for box in self.boxes:
            size, earlier, ways = self.graph.box_sizes[box], ways, {}
            for edge in self.graph.edges(box):
                if edge.target not in ways:
                    ways[edge.target] = np.zeros(self.span(edge.target), object)
                choices = comb(size, edge.mines) * (edge.mines if box == mined_box else size) // size
                ways[edge.target][self._landing(edge)] += choices * earlier[edge.source]
            yield ways

    @functools.cached_property
    def ways(self) -> dict[int, np.ndarray]:
        return {node: ways for layer in self.forward() for node, ways in layer.items()}

    def mine_weights(self, outside: np.ndarray) -> dict[int, int]:
        """For each box, the layouts with a mine on one given cell of it."""
        onward, weights = {self.end: outside}, dict.fromkeys(self.boxes, 0)
        for box in reversed(self.boxes):
            size, earlier = self.graph.box_sizes[box], dict[int, np.ndarray]()
            for edge in self.graph.edges(box):
                finishing = comb(size, edge.mines) * onward[edge.target][self._landing(edge)]
                earlier[edge.source] = earlier.get(edge.source, 0) + finishing
                weights[box] += edge.mines and edge.mines * self.ways[edge.source].dot(finishing) // size
            onward = earlier
        return weights


class Counts:
    """With a density in place of the total, layouts are weighted by it, and only the chances mean anything."""

    def __init__(self, graph: Graph, density: Fraction | None = None) -> None:
        self.density = density
        self.graph, self.clusters, first = graph, list[Cluster](), 0
        for box in range(len(graph.layers)):
            if len({edge.target for edge in graph.edges(box)}) == 1:
                self.clusters.append(Cluster(graph, range(first, box + 1)))
                first = box + 1
        costs = [cluster.cost() for cluster in self.clusters]
        if sum(cost.work for cost in costs) > EXACT_LIMIT or sum(cost.memory for cost in costs) > MAX_EXACT_BYTES:
            raise too_hard_to_count()
        self.cluster_of = [cluster for cluster in self.clusters for _ in cluster.boxes]
        self.frontier = functools.reduce(np.convolve, (c.ways[c.end] for c in self.clusters), np.ones(1, object))
        self.inside = [graph.mines_left - graph.fewest[-1] - extra for extra in range(len(self.frontier))]
        if density is None:
            fills = [comb(graph.interior, mines) if mines >= 0 else 0 for mines in self.inside]
        else:
            mined, safe = density.numerator, density.denominator - density.numerator
            fills = [mined**extra * safe ** (len(self.inside) - extra) for extra in range(len(self.inside))]
        self.fills = np.array(fills, object)
        self.layouts = int(self.frontier.dot(self.fills))
        self._outside: dict[tuple[int, ...], np.ndarray] = {}
        self._chances: dict[int, Fraction] = {}

    def outside(self, cluster: Cluster) -> np.ndarray:
        """The ways to finish one arrangement of a cluster, by its mines."""
        own = cluster.ways[cluster.end]
        if tuple(own) not in self._outside:
            others = _quotient(self.frontier, own)
            finishes = [others.dot(self.fills[extra : extra + len(others)]) for extra in range(len(own))]
            self._outside[tuple(own)] = np.array(finishes, object)
        return self._outside[tuple(own)]

    def chance(self, box: int) -> Fraction:
        if box == INTERIOR and self.density is not None:
            return self.density
        if box not in self._chances and box == INTERIOR:
            mines = (self.frontier * self.fills).dot(np.array(self.inside, object))
            self._chances[box] = Fraction(mines, self.layouts * self.graph.interior)
        elif box not in self._chances:
            weights = self.cluster_of[box].mine_weights(self.outside(self.cluster_of[box]))
            self._chances |= {other: Fraction(weight, self.layouts) for other, weight in weights.items()}
        return self._chances[box]

    def cases(self, box: int) -> list[Case]:
        """By the mines in the box's cluster; for the interior, by those on the whole frontier."""
        if box == INTERIOR:
            fewest, ways, finishes = self.graph.fewest[-1], self.frontier, self.fills
            chances = [Fraction(mines, self.graph.interior) for mines in self.inside]
        else:
            cluster = self.cluster_of[box]
            fewest, ways, finishes = cluster.fewest, cluster.ways[cluster.end], self.outside(cluster)
            mined = deque(cluster.forward(box), maxlen=1)[0][cluster.end]
            chances = [Fraction(some, every or 1) for some, every in zip(mined, ways, strict=True)]
        cases = [Case(fewest + extra, n, n * finishes[extra], chances[extra]) for extra, n in enumerate(ways)]
        return [case for case in cases if case.layouts]
