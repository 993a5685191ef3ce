"""The search over positions, as Python sees it."""

import heapq
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..game.board import symmetries
from ..game.cells import Cell, neighbours
from ..game.position import COVERED, FLAGGED, Position
from ..kernels.base.limits import enough_memory
from ..kernels.base.masks import MASK_BITS
from ..kernels.base.memory import Size
from ..kernels.perfect.bounds import EXACT, LAYOUT_BITS, LEVEL_STEP
from ..kernels.perfect.entries import bound_if_safe, load, sample
from ..kernels.perfect.paths import Tuning
from ..kernels.perfect.workspace import Search
from ..kernels.ways.memo import empty_buckets
from .starts import Start

MAX_CELLS = MASK_BITS
NO_STEP_LIMIT = 2**62
_MOST_WAYS = 1 << 22
_COARSEST = LAYOUT_BITS + 1  # A level that gives up on everything.


class Hope(NamedTuple):
    chance: Fraction  # No player wins more.
    level: int  # EXACT, if a perfect one wins just that.


def _short_lists_first(beside_numbers: np.ndarray) -> list[int]:
    """An order for the numbers, in which each next one brings in the fewest new cells."""
    order: list[int] = []
    unseen = np.ones(beside_numbers.shape[1], bool)
    for _ in beside_numbers:
        new_cells = (beside_numbers & unseen).sum(axis=1)
        new_cells[order] = MAX_CELLS
        order.append(int(new_cells.argmin()))
        unseen &= ~beside_numbers[order[-1]]
    return order


class Tree:
    """The games that could follow from a position. It has at most MAX_CELLS covered cells, and some layout fits it.

    Each has a memo of its own, so nothing that was searched before can change a result.
    """

    def __init__(self, position: Position, buckets: int, most_steps: int, safe: Collection[Cell] = ()) -> None:
        """`safe` are cells that are proved so, if the caller knows any."""
        self._position = position
        self._cells = position.covered
        self._bits = {cell: bit for bit, cell in enumerate(self._cells)}
        with enough_memory("the search's memo"):
            self._buckets = empty_buckets(buckets)
        self.memory = Search(Size(MAX_CELLS, nodes=_MOST_WAYS))

        beside_numbers, needs = self._constraints(safe)
        order = _short_lists_first(beside_numbers)
        self.memory.call(
            load,
            touches=self._rows([neighbours(cell, position.cells.shape) for cell in self._cells]),
            mirrors=self._mirrors(),
            unsettled=~self._row(safe),
            waiting=self._row(safe),
            beside_numbers=beside_numbers[order],
            needs=needs[order],
            mines=position.board.mines - np.count_nonzero(position.cells == FLAGGED),
            most_steps=most_steps,
        )

    def _row(self, cells: Collection[Cell]) -> np.ndarray:
        """Those of the cells that are covered, as the kernel takes them."""
        row = np.zeros(len(self._cells), bool)
        row[[self._bits[cell] for cell in cells if cell in self._bits]] = True
        return row

    def _rows(self, sets: list[list[Cell]]) -> np.ndarray:
        return np.array([self._row(cells) for cells in sets], bool).reshape(len(sets), len(self._cells))

    def _constraints(self, safe: Collection[Cell]) -> tuple[np.ndarray, np.ndarray]:
        """For each number beside an unsettled cell, its neighbours and the mines that it still needs."""
        shown = self._position.cells
        unsettled = [cell for cell in self._cells if cell not in safe]
        numbers = sorted({near for cell in unsettled for near in neighbours(cell, shown.shape) if shown[near] >= 0})
        around = [neighbours(number, shown.shape) for number in numbers]
        flags = [sum(shown[near] == FLAGGED for near in cells) for cells in around]
        needs = [shown[number] - flagged for number, flagged in zip(numbers, flags, strict=True)]
        return self._rows(around), np.array(needs, np.int64)

    def _mirrors(self) -> np.ndarray:
        """[mirror, bit]: where it goes, under each turn or flip of the board that keeps the covered cells covered."""
        is_covered = (self._position.cells == COVERED).ravel()
        bit_of = is_covered.cumsum() - 1
        _, *others = symmetries(self._position.board)
        images = [image[is_covered] for image in others]
        mirrors = [bit_of[image] for image in images if is_covered[image].all()]
        return np.array(mirrors, np.int64).reshape(len(mirrors), len(self._cells))

    @property
    def cut_short(self) -> bool:
        """Has it run out of steps or of room? Then nothing that it has said since is exact."""
        return bool(self.memory.cut_short)

    def sampled_loss(self, paths: float, tuning: Tuning, key: int) -> float:
        if self.cut_short:  # While loading.
            return 0.0
        return self.memory.call(sample, self._buckets, float(paths), tuning, key)

    def hope(self, start: Start, level: int) -> Hope:
        """By a plain bound."""
        layouts, lost, level_reached = self.memory.call(bound_if_safe, self._buckets, self._row(start.safe), level)
        return Hope(Fraction(layouts - lost, start.out_of), level_reached)

    def best_starts(self, starts: Mapping[Cell, Start], margin: Fraction | None) -> dict[Cell, Fraction]:
        """The exact win chance of each start that is within `margin` of the best, best first. None asks for just one.

        If the search is cut short, these are the best few, or none. As at any stall, only the start with the highest
        hope is searched further.
        """
        chances: dict[Cell, Fraction] = {}
        queue = [(-Fraction(1), _COARSEST, cell) for cell in sorted(starts)]  # Its top has the highest hope.
        while queue and not self.cut_short:
            minus_hope, level, cell = heapq.heappop(queue)
            if chances and (margin is None or -minus_hope < max(chances.values()) - margin):
                break
            if level == EXACT:
                chances[cell] = -minus_hope
                continue
            finer = self.hope(starts[cell], max(level - LEVEL_STEP, EXACT))
            heapq.heappush(queue, (max(-finer.chance, minus_hope), finer.level, cell))
        return chances
