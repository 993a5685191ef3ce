"""The readable player: the specification that the compiled code is held to, game by game.

A logic is a function from constraints to deductions. It never sees the layout.
"""

import functools
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from .game.cells import Cell, cells_where, neighbours
from .game.position import COVERED, FLAGGED, Position, total_for

__all__ = [
    "DEDUCE", "Cell", "Cells", "Constraint", "Deductions", "View",
    "agreed", "assignments", "cells_where", "complete", "complete_count", "disjoint_unions", "frontier", "neighbours",
    "play", "single", "single_count", "subset", "subset_count", "wins", "with_differences",
]  # fmt: skip

Cells: TypeAlias = frozenset[Cell]
Deductions: TypeAlias = dict[Cell, bool]  # True for a mine.


class Constraint(NamedTuple):
    """Exactly `mines` of these cells are mines."""

    cells: Cells
    mines: int


def single(constraints: set[Constraint]) -> Deductions:
    """A constraint with no mines left, or no room to spare, settles all its cells."""
    return {cell: mines > 0 for cells, mines in constraints if mines in (0, len(cells)) for cell in cells}


def with_differences(constraints: set[Constraint]) -> set[Constraint]:
    """Where one constraint lies inside another, what is left over is a constraint too."""
    while True:
        new = {
            Constraint(b.cells - a.cells, b.mines - a.mines)
            for a in constraints
            for b in constraints
            if a.cells < b.cells
        }
        if new <= constraints:
            return constraints
        constraints = constraints | new


def subset(constraints: set[Constraint]) -> Deductions:
    return single(with_differences(constraints))


def assignments(constraints: set[Constraint]) -> list[Cells]:
    """Every set of frontier cells that could be the frontier's mines."""
    fitting: list[Cells] = [frozenset()]
    undecided = {cell for cells, _ in constraints for cell in cells}
    for cell in [cell for cells, _ in sorted(constraints, key=lambda c: min(c.cells)) for cell in sorted(cells)]:
        if cell in undecided:
            undecided.remove(cell)
            fitting += [chosen | {cell} for chosen in fitting]
            for cells, mines in constraints:
                if cell in cells:
                    fitting = [
                        chosen for chosen in fitting if 0 <= mines - len(cells & chosen) <= len(cells & undecided)
                    ]
    return fitting


def agreed(cells: Cells, fitting: list[Cells]) -> Deductions:
    return {cell: cell in fitting[0] for cell in cells if len({cell in chosen for chosen in fitting}) == 1}


def frontier(constraints: set[Constraint]) -> Cells:
    return frozenset(cell for cells, _ in constraints for cell in cells)


def complete(constraints: set[Constraint]) -> Deductions:
    """A cell is settled if it is the same in every assignment that fits the numbers."""
    return agreed(frontier(constraints), assignments(constraints))


def single_count(constraints: set[Constraint], total: Constraint) -> Deductions:
    return single(constraints) or (dict.fromkeys(total.cells, False) if total.mines == 0 else {})


def disjoint_unions(constraints: set[Constraint]) -> set[Constraint]:
    unions = {Constraint(frozenset(), 0)}
    for cells, mines in constraints:
        unions |= {Constraint(u.cells | cells, u.mines + mines) for u in unions if not u.cells & cells}
    return unions


def subset_count(constraints: set[Constraint], total: Constraint) -> Deductions:
    """Take disjoint constraints away from the total, and see whether the rest is all safe or all mines."""
    return subset(constraints) or single(
        {
            Constraint(total.cells - u.cells, total.mines - u.mines)
            for u in disjoint_unions(with_differences(constraints))
        }
    )


def complete_count(constraints: set[Constraint], total: Constraint) -> Deductions:
    """As `complete`, among the assignments whose other mines fit in the interior."""
    interior = total.cells - frontier(constraints)
    fitting = [chosen for chosen in assignments(constraints) if 0 <= total.mines - len(chosen) <= len(interior)]
    inside = {total.mines - len(chosen) for chosen in fitting}
    return agreed(frontier(constraints), fitting) | (
        single({Constraint(interior, min(inside))}) if len(inside) == 1 else {}
    )


DEDUCE: dict[str, Callable[[set[Constraint], Constraint], Deductions]] = {
    "single": lambda constraints, _: single(constraints),
    "single+count": single_count,
    "subset": lambda constraints, _: subset(constraints),
    "subset+count": subset_count,
    "complete": lambda constraints, _: complete(constraints),
    "complete+count": complete_count,
}


@functools.lru_cache(1 << 15)
def _around(cell: Cell, shape: tuple[int, ...]) -> Cells:
    return frozenset(neighbours(cell, shape))


class View(NamedTuple):
    """All that the player knows."""

    numbers: dict[Cell, int]
    flags: Cells
    shape: tuple[int, ...]
    mines: int | None

    @classmethod
    def of(cls, position: Position) -> "View":
        cells = position.cells
        numbers = dict(zip(cells_where(cells >= 0), cells[cells >= 0].tolist(), strict=True))
        return cls(numbers, frozenset(cells_where(cells == FLAGGED)), cells.shape, position.mines)

    def position(self) -> Position:
        cells = np.full(self.shape, COVERED)
        for cell, shown in (self.numbers | dict.fromkeys(self.flags, FLAGGED)).items():
            cells[cell] = shown
        return Position(cells=cells, mines=self.mines)

    def total(self) -> Constraint:
        covered = {(row, column) for row in range(self.shape[0]) for column in range(self.shape[1])} - set(self.numbers)
        return Constraint(frozenset(covered - self.flags), total_for("Counting", self.mines) - len(self.flags))

    def constraint(self, cell: Cell) -> Constraint:
        covered = _around(cell, tuple(self.shape)).difference(self.numbers)
        return Constraint(covered - self.flags, self.numbers[cell] - len(covered & self.flags))

    def constraints(self) -> set[Constraint]:
        return {constraint for constraint in map(self.constraint, self.numbers) if constraint.cells}

    def won(self) -> bool:
        return len(self.numbers) + total_for("Winning", self.mines) == self.shape[0] * self.shape[1]


def play(layout: np.ndarray, first_click: Cell, logic: str) -> Iterator[View]:
    """The view after the first click, and after each round of deductions, until the game is won or stuck."""
    view = View({}, frozenset(), layout.shape, int(layout.sum()))
    deductions = {} if layout[first_click] else {first_click: False}
    while deductions:
        probes = [cell for cell, mine in deductions.items() if not mine]
        shown = {cell: sum(int(layout[near]) for near in neighbours(cell, layout.shape)) for cell in probes}
        view = view._replace(numbers=view.numbers | shown, flags=view.flags | (deductions.keys() - probes))
        yield view
        if view.won():
            return
        deductions = single(view.constraints()) or DEDUCE[logic](view.constraints(), view.total())


def wins(layout: np.ndarray, first_click: Cell, logic: str) -> bool:
    return any(view.won() for view in play(layout, first_click, logic))
