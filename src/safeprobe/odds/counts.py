"""Exact layout counts for a whole position: its clusters and its interior, tied together by the total.

The frontier's polynomial is the product of its clusters'. A term's index, `extra`, is its mines above the fewest.
"""

from fractions import Fraction
from math import comb
from typing import NamedTuple

import numpy as np

from ..kernels.solver.entries import INTERIOR
from .clusters import Cluster, Polynomial, clusters_of
from .graph import EXACT_LIMIT, Graph, too_hard_to_count

MAX_EXACT_BYTES = 1_000_000_000


class Case(NamedTuple):
    """The layouts in which a cluster of frontier cells holds so many mines."""

    mines: int
    arrangements: int  # Of those mines within the cluster.
    layouts: int
    chance: Fraction  # That the cell in question is a mine, in this case.


def _quotient(product: Polynomial, factor: Polynomial) -> Polynomial:
    """By long division, from the lowest power up."""
    rest = product.copy()
    quotient = np.zeros(len(product) - len(factor) + 1, object)
    for power in range(len(quotient)):
        quotient[power] = rest[power] // factor[0]
        rest[power : power + len(factor)] -= quotient[power] * factor
    return quotient


def _refuse_if_too_costly(clusters: list[Cluster]) -> None:
    costs = [cluster.cost() for cluster in clusters]
    work = sum(cost.work for cost in costs)
    total_bytes = sum(cost.bytes for cost in costs)
    if work > EXACT_LIMIT or total_bytes > MAX_EXACT_BYTES:
        raise too_hard_to_count()


def _cases(fewest: int, arrangements: Polynomial, finishes: Polynomial, chances: list[Fraction]) -> list[Case]:
    cases = []
    for extra, count in enumerate(arrangements):
        layouts = count * finishes[extra]
        if layouts:
            cases.append(Case(mines=fewest + extra, arrangements=count, layouts=layouts, chance=chances[extra]))
    return cases


class Counts:
    """With a density in place of the total, layouts are weighted by it, and only the chances mean anything."""

    def __init__(self, graph: Graph, density: Fraction | None = None) -> None:
        self._graph = graph
        self._density = density
        clusters = clusters_of(graph)
        _refuse_if_too_costly(clusters)
        self.cluster_of = {box: cluster for cluster in clusters for box in cluster.boxes}

        self._frontier = np.ones(1, object)
        for cluster in clusters:
            self._frontier = np.convolve(self._frontier, cluster.arrangements)
        self._fewest = graph.fewest[graph.end]
        most_inside = graph.mines_left - self._fewest
        self._inside = [most_inside - extra for extra in range(len(self._frontier))]  # The interior's mines.
        self._fills = np.array(self._list_fills(), object)
        self.layouts = int(self._frontier.dot(self._fills))

        self._outside_memo: dict[tuple[int, ...], Polynomial] = {}
        self._chance_memo: dict[int, Fraction] = {}

    def _list_fills(self) -> list[int]:
        """The ways to fill the interior beside one arrangement of the frontier; or that arrangement's weight."""
        if self._density is None:
            return [comb(self._graph.interior, mines) if mines >= 0 else 0 for mines in self._inside]
        mine_weight = self._density.numerator
        safe_weight = self._density.denominator - self._density.numerator
        terms = len(self._frontier)
        return [mine_weight**extra * safe_weight ** (terms - extra) for extra in range(terms)]

    def _outside(self, cluster: Cluster) -> Polynomial:
        """The ways to finish one arrangement of a cluster, by its mines."""
        own = cluster.arrangements
        key = tuple(own)
        if key not in self._outside_memo:
            others = _quotient(self._frontier, own)
            finishes = [others.dot(self._fills[extra : extra + len(others)]) for extra in range(len(own))]
            self._outside_memo[key] = np.array(finishes, object)
        return self._outside_memo[key]

    def _interior_chance(self) -> Fraction:
        if self._density is not None:
            return self._density
        layouts = self._frontier * self._fills
        mines_in_all_layouts = layouts.dot(np.array(self._inside, object))
        return Fraction(mines_in_all_layouts, self.layouts * self._graph.interior)

    def _cluster_chances(self, cluster: Cluster) -> dict[int, Fraction]:
        with_mine = cluster.layouts_with_mine(self._outside(cluster))
        return {box: Fraction(layouts, self.layouts) for box, layouts in with_mine.items()}

    def chance(self, box: int) -> Fraction:
        """That any one cell of a box, or of the INTERIOR, is a mine."""
        if box not in self._chance_memo:
            if box == INTERIOR:
                self._chance_memo[box] = self._interior_chance()
            else:
                self._chance_memo |= self._cluster_chances(self.cluster_of[box])
        return self._chance_memo[box]

    def cases(self, box: int) -> list[Case]:
        """By the mines in the box's cluster; for the interior, by those on the whole frontier."""
        if box == INTERIOR:
            chances = [Fraction(mines, self._graph.interior) for mines in self._inside]
            return _cases(self._fewest, self._frontier, self._fills, chances)
        cluster = self.cluster_of[box]
        pairs = zip(cluster.arrangements_with_mine(box), cluster.arrangements, strict=True)
        chances = [Fraction(with_mine, count) if count else Fraction(0) for with_mine, count in pairs]
        return _cases(cluster.fewest, cluster.arrangements, self._outside(cluster), chances)
