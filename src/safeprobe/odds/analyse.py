"""Exact odds for a position. Flags are trusted."""

import numbers
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..game.cells import Cell, cells_where, checked_cell, neighbours
from ..game.checks import shown
from ..game.drawing import Drawable, Drawing
from ..game.logics import checked_logic
from ..game.position import COVERED, FLAGGED, Position, checked_position, total_for
from ..game.wording import counted, listed
from ..kernels.base.limits import enough_memory
from ..kernels.solver.frontier import CAN_BE_MINE, CAN_BE_SAFE, NO_FIT, TOO_HARD, UNDECIDED
from .chains import Chain, proved_chains
from .contradictions import why_nothing_fits
from .counts import Counts
from .explain import Explanation, easiest_reason, explain_unsettled
from .graph import graph_of
from .solver import EVEN_DENSITY, Solution, could_be, solve, too_hard

_ROUNDING = 1e-6  # An even chance is at least this close to a half.
_LEAST_DOUBT = 1e-9


class Analysis(Drawable):
    """`probability[row, column]` is the chance of a mine: NaN where the cell is open, and 1 where it is flagged."""

    def __init__(self, position: Position, solution: Solution, density: Fraction | None = None) -> None:
        self.position = position
        self._density = density
        self._chances = solution.chances
        self._options = solution.options
        self._boxes = solution.boxes

    @property
    def _has_odds(self) -> bool:
        return self.position.mines is not None or self._density is not None

    def _require_odds(self) -> None:
        if not self._has_odds:
            raise ValueError("Odds need the total number of mines, which is unknown here; give analyse a density=.")

    @property
    def probability(self) -> np.ndarray:
        self._require_odds()
        return self._chances

    @cached_property
    def proved_safe(self) -> set[Cell]:
        return set(cells_where(self._options == CAN_BE_SAFE))

    @cached_property
    def proved_mines(self) -> set[Cell]:
        """Those not yet flagged."""
        return set(cells_where(self._options == CAN_BE_MINE))

    @cached_property
    def _counts(self) -> Counts:
        with enough_memory("exact counts"):
            graph = graph_of(self.position.cells, self.position.mines or 0)
            return Counts(graph, self._density)

    @property
    def layout_count(self) -> int:
        total_for("Counting layouts", self.position.mines)
        return self._counts.layouts

    def fraction(self, cell: Cell) -> Fraction:
        """The exact chance of a mine; 0 for an open cell."""
        cell = checked_cell(cell, self._options.shape)
        if self._options[cell] == UNDECIDED:
            self._require_odds()
            with enough_memory("exact counts"):
                return self._counts.chance(int(self._boxes[cell]))
        is_mine = self._options[cell] == CAN_BE_MINE or self.position.cells[cell] == FLAGGED
        return Fraction(1 if is_mine else 0)

    def _indistinguishable_pairs(self) -> list[tuple[Cell, Cell]]:
        """Cells of even chance with the same witnesses: the neighbours that do or may yet show a number."""
        maybe_safe = (self.position.cells != FLAGGED) & (self._options != CAN_BE_MINE)
        apart = defaultdict(list)
        touching = defaultdict(list)  # Each is a witness of the other, so these match once each counts itself too.
        for cell in cells_where(np.abs(self._chances - 0.5) < _ROUNDING):
            witnesses = frozenset(near for near in neighbours(cell, maybe_safe.shape) if maybe_safe[near])
            apart[witnesses].append(cell)
            touching[witnesses | {cell}].append(cell)
        alike = [*apart.values(), *touching.values()]
        return sorted((cells[0], cells[1]) for cells in alike if len(cells) == 2)

    def _holds_one_mine(self, pair: tuple[Cell, Cell]) -> bool:
        both_mines = dict.fromkeys(pair, True)
        both_safe = dict.fromkeys(pair, False)
        return not could_be(self.position, both_mines) and not could_be(self.position, both_safe)

    @cached_property
    def fifty_fifties(self) -> list[tuple[Cell, Cell]]:
        """Pairs that hold exactly one mine, and that no number can ever tell apart."""
        return [pair for pair in self._indistinguishable_pairs() if self._holds_one_mine(pair)]

    @cached_property
    def chains(self) -> list[Chain]:
        """Longer coin tosses. Each is two lists of cells: one or the other holds the mines, and no number can tell."""
        cells = self.position.cells
        is_mine = (cells == FLAGGED) | (self._options == CAN_BE_MINE)
        return proved_chains(cells, is_mine, in_doubt=self._options == UNDECIDED)

    def _easiest_reason(self, settled: dict[Cell, bool], within: str) -> Explanation | None:
        if self.position.mines is None:
            within = within.removesuffix("+count")
        return easiest_reason(self.position, settled, within)

    def _without_total(self, cell: Cell) -> str:
        summary = f"The numbers alone don't settle {cell}, and the total is unknown."
        if self._density is None:
            return summary
        density = float(self._density)
        return f"{summary} At a density of {density:g} it is a mine with chance {self._chances[cell]:.2%}."

    def explain(self, cell: Cell) -> Explanation:
        cell = checked_cell(cell, self._options.shape)
        if self.position.cells[cell] != COVERED:
            state = "flagged, and flags are trusted" if self.position.cells[cell] == FLAGGED else "open already"
            return Explanation(position=self.position, cell=cell, summary=f"{cell} is {state}.")
        if self._options[cell] != UNDECIDED:
            mine = bool(self._options[cell] == CAN_BE_MINE)
            reason = self._easiest_reason({cell: mine}, within="complete+count")
            if reason is not None:
                return reason
        if self.position.mines is None:
            unsettled = Explanation(position=self.position, cell=cell, summary=self._without_total(cell))
        else:
            unsettled = explain_unsettled(self.position, cell, self._boxes, self._counts)
        return replace(unsettled, summary=unsettled.summary + chain_remark(self, cell))

    def hint(self, *, logic: str = "complete+count") -> Explanation | None:
        """The easiest deduction that the logic can make here, of a safe cell or a mine; None if it can make none."""
        safe = dict.fromkeys(sorted(self.proved_safe), False)
        mines = dict.fromkeys(sorted(self.proved_mines), True)
        return self._easiest_reason(safe | mines, within=checked_logic(logic))

    def __repr__(self) -> str:
        height, width = self.position.cells.shape
        board = f"{width}×{height}, total unknown" if self.position.mines is None else self.position.board
        safe = counted(len(self.proved_safe), "cell")
        mines = counted(len(self.proved_mines), "mine")
        unsettled = np.count_nonzero(self._options == UNDECIDED)
        chains = f", with {counted(len(self.chains), 'chain')} of coin tosses" if self.chains else ""
        return f"Odds on {board}: {safe} proved safe, {mines} proved, {unsettled} unsettled{chains}"

    def _drawing(self) -> Drawing:
        # A chance can round to 0 or 1; only a proof may be drawn as one.
        doubtful = known_chances(self).clip(_LEAST_DOUBT, 1 - _LEAST_DOUBT)
        chances = np.where(self._options == UNDECIDED, doubtful, self._chances)
        return Drawing(_cells=self.position.cells, _chances=chances)


def chain_remark(odds: Analysis, cell: Cell) -> str:
    """A sentence to add, if the cell lies in a chain; otherwise nothing."""
    for first, second in odds.chains:
        if cell in first + second:
            return (
                f" It lies in a chain of coin tosses: the mines are either {listed(first)}, or {listed(second)}, "
                "and no number can ever tell which."
            )
    return ""


def known_chances(odds: Analysis) -> np.ndarray:
    """The probability map; or where there are no odds, the proofs alone."""
    if odds._has_odds:
        return odds._chances
    return np.where(odds._options == UNDECIDED, np.nan, odds._chances)


def _checked_density(density: object, position: Position) -> Fraction:
    if position.mines is not None:
        raise ValueError("A density stands in for an unknown total, and this position has one; leave out density=.")
    if not (isinstance(density, numbers.Real) and 0 < float(density) < 1):
        raise ValueError(f"density must be a number between 0 and 1, such as 0.2, not {shown(density)}.")
    return Fraction(str(density))  # So that 0.2 is a fifth.


def analyse(position: Position, *, density: float | None = None) -> Analysis:
    """Every cell's chance of being a mine, over all the layouts that fit the numbers, the flags and the total.

    An unknown total leaves the proofs. It leaves odds too, given each covered cell's chance beforehand as `density`.
    """
    checked_position(position)
    prior = None if density is None else _checked_density(density, position)
    solution = solve(position.cells, position.mines, density=EVEN_DENSITY if prior is None else float(prior))
    if solution.with_total == TOO_HARD:
        raise too_hard()
    if solution.with_total == NO_FIT:
        raise ValueError(why_nothing_fits(position))
    return Analysis(position, solution, prior)
