"""What a proof is made of: steps, each of which remembers those it rests on, and the facts that they establish."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from ..game.cells import Cell
from ..game.wording import listed, verdict
from ..player import Cells


@dataclass(frozen=True, eq=False)
class Step:
    reason: str  # Empty where the step only reads a number off the board.
    rests_on: tuple["Step", ...] = ()
    number: Cell | None = None  # The one that it reads.
    settles: Cell | None = None
    mine: bool = False  # Of the cell that it settles.


def in_order(last: Step) -> list[Step]:
    """A step and all that it rests on, each after its own grounds. A proof can be too deep for recursion."""
    done: dict[Step, None] = {}  # A set that keeps its order.
    path = [last]
    while path:
        for ground in path[-1].rests_on:
            if ground not in done:
                path.append(ground)
                break
        else:
            done[path.pop()] = None
    return list(done)


def _sentence(reason: str, cells: list[Cell], mine: bool) -> str:
    if not cells:
        return f"{reason}."
    if len(cells) == 1:
        return f"{reason}, so {cells[0]} is {verdict(mine)}."
    return f"{reason}, so {listed(sorted(cells))} are {'mines' if mine else 'safe'}."


def sentences(steps: list[Step]) -> list[str]:
    """One for each reason, with all that it settles."""
    reasoned = [step for step in steps if step.reason]
    written = []
    for (reason, mine), alike in groupby(reasoned, key=lambda step: (step.reason, step.mine)):
        cells = [step.settles for step in alike if step.settles]
        written.append(_sentence(reason, cells, mine))
    return written


class Fact(NamedTuple):
    """A constraint on unsettled cells. It was first stated, by `step`, of the cells `stated`."""

    cells: Cells
    mines: int
    stated: Cells
    step: Step

    @property
    def safe_cells(self) -> int:
        return len(self.cells) - self.mines

    def without(self, cell: Cell, mine: bool) -> "Fact":
        """What is left of it once one of its cells is settled."""
        mines = self.mines - 1 if mine else self.mines
        return Fact(self.cells - {cell}, mines, self.stated, self.step)


class Facts:
    """At most one for any set of cells."""

    def __init__(self) -> None:
        self._about: dict[Cells, Fact] = {}
        self._sets_with: defaultdict[Cell, list[Cells]] = defaultdict(list)  # Some may be out of date.

    def has_one_about(self, cells: Cells) -> bool:
        return cells in self._about

    def add(self, fact: Fact) -> None:
        self._about[fact.cells] = fact
        for cell in fact.cells:
            self._sets_with[cell].append(fact.cells)

    def remove_those_with(self, cell: Cell) -> list[Fact]:
        removed = []
        for cells in self._sets_with.pop(cell, []):
            if cells in self._about:
                removed.append(self._about.pop(cells))
        return removed

    def overlapping(self, cells: Iterable[Cell]) -> list[Fact]:
        """Each fact with any of the cells, once, in an order that doesn't vary."""
        found: dict[Cells, Fact] = {}
        for cell in sorted(cells):
            for others in self._sets_with[cell]:
                if others in self._about:
                    found[others] = self._about[others]
        return list(found.values())

    def frontier(self) -> set[Cell]:
        return {cell for cells in self._about for cell in cells}
