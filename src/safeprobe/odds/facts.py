"""What a proof knows so far about the cells that it has not settled."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..game.cells import Cell
from ..player import Cells
from .steps import Step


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
