"""The readable player: the specification that the compiled code is held to, game by game.

Each number on show is a constraint on its unsettled neighbours, and the mine total is one more, on all the unsettled
cells. A logic is a function from constraints to deductions. It never sees the layout.
"""

import functools
import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from .game.cells import Cell, cells_where, neighbours
from .game.position import COVERED, FLAGGED, Position, total_for

__all__ = [
    "COVERED", "DEDUCE", "FLAGGED", "Cell", "Cells", "Constraint", "Deductions", "Position", "View",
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
    deductions: Deductions = {}
    for cells, mines in constraints:
        if mines == 0:
            deductions |= dict.fromkeys(cells, False)
        elif mines == len(cells):
            deductions |= dict.fromkeys(cells, True)
    return deductions


def with_differences(constraints: set[Constraint]) -> set[Constraint]:
    """Where one constraint lies inside another, what is left over is a constraint too."""
    while True:
        differences = set()
        for inner in constraints:
            for outer in constraints:
                if inner.cells < outer.cells:
                    cells = outer.cells - inner.cells
                    differences.add(Constraint(cells, outer.mines - inner.mines))
        if differences <= constraints:
            return constraints
        constraints = constraints | differences


def subset(constraints: set[Constraint]) -> Deductions:
    """As `single`, with every difference as one more constraint."""
    return single(with_differences(constraints))


def frontier(constraints: set[Constraint]) -> Cells:
    """The cells that some constraint speaks of."""
    return frozenset(cell for constraint in constraints for cell in constraint.cells)


def _in_turn(constraints: set[Constraint]) -> list[Cell]:
    """The frontier, a constraint at a time, so that a bad choice is soon found out."""
    order: list[Cell] = []
    for constraint in sorted(constraints, key=lambda each: min(each.cells)):
        order += sorted(constraint.cells.difference(order))
    return order


def _can_be_met(constraint: Constraint, chosen: Cells, undecided: set[Cell]) -> bool:
    """With the chosen cells as mines, could the undecided ones make up the rest?"""
    missing = constraint.mines - len(constraint.cells & chosen)
    room = len(constraint.cells & undecided)
    return 0 <= missing <= room


def assignments(constraints: set[Constraint]) -> list[Cells]:
    """Every set of frontier cells that could be the frontier's mines."""
    fitting: list[Cells] = [frozenset()]
    undecided = set(frontier(constraints))
    for cell in _in_turn(constraints):
        # Try the cell both ways, and keep what its constraints still allow.
        undecided.remove(cell)
        with_a_mine = [chosen | {cell} for chosen in fitting]
        fitting = fitting + with_a_mine
        for constraint in constraints:
            if cell in constraint.cells:
                fitting = [chosen for chosen in fitting if _can_be_met(constraint, chosen, undecided)]
    return fitting


def agreed(cells: Cells, fitting: list[Cells]) -> Deductions:
    """The cells that are a mine in every assignment, or in none."""
    deductions = {}
    for cell in cells:
        verdicts = {cell in chosen for chosen in fitting}
        if len(verdicts) == 1:
            deductions[cell] = verdicts.pop()
    return deductions


def complete(constraints: set[Constraint]) -> Deductions:
    """A cell is settled if it is the same in every assignment that fits the numbers."""
    return agreed(frontier(constraints), assignments(constraints))


def single_count(constraints: set[Constraint], total: Constraint) -> Deductions:
    """As `single`; and once all the mines are flagged, the rest is safe."""
    deductions = single(constraints)
    if not deductions and total.mines == 0:
        return dict.fromkeys(total.cells, False)
    return deductions


def disjoint_unions(constraints: set[Constraint]) -> set[Constraint]:
    """Every sum of constraints that share no cell, the sum of none included."""
    unions = {Constraint(cells=frozenset(), mines=0)}
    for cells, mines in constraints:
        larger = set()
        for union in unions:
            if union.cells.isdisjoint(cells):
                larger.add(Constraint(union.cells | cells, union.mines + mines))
        unions |= larger
    return unions


def subset_count(constraints: set[Constraint], total: Constraint) -> Deductions:
    """As `subset`; failing that, take disjoint constraints from the total.

    What is left may be all safe, or all mines.
    """
    deductions = subset(constraints)
    if deductions:
        return deductions
    rests = set()
    for union in disjoint_unions(with_differences(constraints)):
        rests.add(Constraint(total.cells - union.cells, total.mines - union.mines))
    return single(rests)


def complete_count(constraints: set[Constraint], total: Constraint) -> Deductions:
    """As `complete`, among the assignments whose other mines fit in the interior."""
    interior = total.cells - frontier(constraints)
    fitting = []
    interior_counts = set()
    for chosen in assignments(constraints):
        left_over = total.mines - len(chosen)
        if 0 <= left_over <= len(interior):
            fitting.append(chosen)
            interior_counts.add(left_over)

    deductions = agreed(frontier(constraints), fitting)
    if len(interior_counts) == 1:  # Then the interior is a constraint too.
        deductions |= single({Constraint(interior, interior_counts.pop())})
    return deductions


# Each logic by name, as a function of the constraints and the total.
DEDUCE: dict[str, Callable[[set[Constraint], Constraint], Deductions]] = {
    "single": lambda constraints, _: single(constraints),
    "single+count": single_count,
    "subset": lambda constraints, _: subset(constraints),
    "subset+count": subset_count,
    "complete": lambda constraints, _: complete(constraints),
    "complete+count": complete_count,
}


@functools.lru_cache(maxsize=2**15)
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
        is_open = cells >= 0
        numbers = dict(zip(cells_where(is_open), cells[is_open].tolist(), strict=True))
        flags = frozenset(cells_where(cells == FLAGGED))
        return cls(numbers, flags, cells.shape, position.mines)

    def position(self) -> Position:
        cells = np.full(self.shape, COVERED)
        for cell, number in self.numbers.items():
            cells[cell] = number
        for cell in self.flags:
            cells[cell] = FLAGGED
        return Position(cells=cells, mines=self.mines)

    def total(self) -> Constraint:
        """The mines not yet flagged lie among the cells not yet settled."""
        height, width = self.shape
        every_cell = set(itertools.product(range(height), range(width)))
        unsettled = every_cell - set(self.numbers) - self.flags
        mines_left = total_for("Counting", self.mines) - len(self.flags)
        return Constraint(frozenset(unsettled), mines_left)

    def constraint(self, cell: Cell) -> Constraint:
        """What the number in an open cell says of its unsettled neighbours."""
        unopened = _around(cell, tuple(self.shape)).difference(self.numbers)
        flagged = unopened & self.flags
        return Constraint(unopened - self.flags, self.numbers[cell] - len(flagged))

    def constraints(self) -> set[Constraint]:
        """Those of the numbers that still touch an unsettled cell."""
        of_every_number = [self.constraint(cell) for cell in self.numbers]
        return {constraint for constraint in of_every_number if constraint.cells}

    def won(self) -> bool:
        """Is every safe cell open? Flags don't matter."""
        height, width = self.shape
        safe_cells = height * width - total_for("Winning", self.mines)
        return len(self.numbers) == safe_cells


def _after(view: View, deductions: Deductions, layout: np.ndarray) -> View:
    """Flag the mines, and open the safe cells."""
    probes = [cell for cell, is_mine in deductions.items() if not is_mine]
    mines = deductions.keys() - probes
    numbers = dict(view.numbers)
    for cell in probes:
        numbers[cell] = sum(int(layout[near]) for near in neighbours(cell, layout.shape))
    return view._replace(numbers=numbers, flags=view.flags | mines)


def play(layout: np.ndarray, first_click: Cell, logic: str) -> Iterator[View]:
    """The view after the first click, and after each round of deductions, until the game is won or stuck."""
    view = View(numbers={}, flags=frozenset(), shape=layout.shape, mines=int(layout.sum()))
    if layout[first_click]:
        return
    deductions = {first_click: False}
    while deductions:
        view = _after(view, deductions, layout)
        yield view
        if view.won():
            return
        # Every logic contains `single`, which is much the cheapest.
        constraints = view.constraints()
        deductions = single(constraints) or DEDUCE[logic](constraints, view.total())


def wins(layout: np.ndarray, first_click: Cell, logic: str) -> bool:
    """Does the logic open every safe cell, from this first click?"""
    return any(view.won() for view in play(layout, first_click, logic))
