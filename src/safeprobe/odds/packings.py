"""Counting as players do: the facts that share no cell, and hold the most mines or the most safe cells."""

from collections import deque
from typing import NamedTuple

from ..game.cells import Cell
from ..player import Cells
from .facts import Fact, Facts

_MOST_PACKINGS = 300_000  # To try in one proof. Past that, the reason is left to a stronger logic.


class Packing(NamedTuple):
    """Facts that share no cell."""

    facts: tuple[Fact, ...] = ()
    held: int = 0  # The mines in them; or the safe cells, where those are being counted.
    size: int = 0

    def plus(self, fact: Fact, of_mines: bool) -> "Packing":
        gain = fact.mines if of_mines else fact.safe_cells
        return Packing((*self.facts, fact), self.held + gain, self.size + len(fact.cells))

    def is_as_good_as(self, other: "Packing") -> bool:
        if self.held != other.held:
            return self.held > other.held
        return self.size <= other.size


def _along_the_frontier(facts: Facts) -> list[Cell]:
    """The facts' cells, in an order that keeps those of each fact close together."""
    order = []
    placed: set[Cell] = set()
    for start in sorted(facts.frontier()):
        queue = deque([start])
        while queue:
            cell = queue.popleft()
            if cell in placed:
                continue
            placed.add(cell)
            order.append(cell)
            near = {other for fact in facts.overlapping([cell]) for other in fact.cells}
            queue.extend(sorted(near))
    return order


def _best_of_each(options: list[tuple[Cells, Packing]]) -> dict[Cells, Packing]:
    best: dict[Cells, Packing] = {}
    for taken, packing in options:
        if taken not in best or packing.is_as_good_as(best[taken]):
            best[taken] = packing
    return best


class Packer:
    """All its searches share one allowance of work."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._tries_left = _MOST_PACKINGS

    def best(self, of_mines: bool) -> Packing:
        """The packing that holds the most, in as few cells as can be; an empty one if the allowance runs out.

        Go along the frontier, and at each cell add one of the facts that start there, or none. Packings that have taken
        the same cells ahead can go on in the same ways, so only the best of them is kept.
        """
        order = _along_the_frontier(self._facts)
        ahead = set(order)
        best: dict[Cells, Packing] = {frozenset(): Packing()}  # By the cells ahead that it has taken.
        for cell in order:
            starting_here = [fact for fact in self._facts.overlapping([cell]) if fact.cells <= ahead]
            options = [(taken - {cell}, packing) for taken, packing in best.items()]
            for taken, packing in best.items():
                for fact in starting_here:
                    if fact.cells.isdisjoint(taken):
                        now_taken = (taken | fact.cells) - {cell}
                        options.append((now_taken, packing.plus(fact, of_mines)))
            self._tries_left -= len(options)
            if self._tries_left < 0:
                return Packing()
            best = _best_of_each(options)
            ahead.remove(cell)
        return best[frozenset()]
