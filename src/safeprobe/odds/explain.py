"""Reasons that a person can check."""

import html
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..game.cells import Cell, cells_where, neighbours
from ..game.drawing import Drawable, Drawing
from ..game.logics import PARTS, weakest
from ..game.position import Position
from ..game.wording import LONGEST_LIST, counted, named_numbers, percent, spans, verdict
from ..kernels.base.codes import BLANK_CELL, COMPLETE, Logic
from ..kernels.solver.entries import INTERIOR
from .contradictions import fitting_totals, needed_clues
from .counts import Case, Counts
from .facts import in_order, sentences
from .proofs import Prover
from .solver import could_be, supposing

_UNREADABLE_DENOMINATOR = 10**6


@dataclass(frozen=True, kw_only=True)
class Explanation(Drawable):
    """`logic` is the first of LOGICS that settles the cell, or None; an unsettled cell has `cases` instead."""

    position: Position = field(repr=False)
    cell: Cell
    logic: str | None = None
    summary: str
    steps: tuple[str, ...] = ()
    numbers: frozenset[Cell] = frozenset()
    cases: tuple[Case, ...] = ()

    def _shortened(self) -> list[str]:
        skipped = len(self.steps) - LONGEST_LIST
        if skipped <= 1:
            return list(self.steps)
        return [f"({skipped} earlier lines are in .steps.)", *self.steps[skipped:]]

    def __repr__(self) -> str:
        return "\n".join([self.summary, *self._shortened()])

    def _drawing(self) -> Drawing:
        return Drawing(_cells=self.position.cells, _rings=self.numbers, _frames=[self.cell])

    def _repr_html_(self) -> str:
        summary = f"<p><b>{html.escape(self.summary)}</b></p>"
        steps = "".join(f"<li>{html.escape(step)}</li>" for step in self._shortened())
        picture = f'<div style="overflow-x:auto">{self._drawing().svg}</div>'
        return f"{summary}<ul>{steps}</ul>{picture}"


class _Proof(NamedTuple):
    cell: Cell
    steps: list[str]
    numbers: list[Cell]  # Those that it uses.


def _distance(cell: Cell, other: Cell) -> int:
    return abs(cell[0] - other[0]) + abs(cell[1] - other[1])


def _refutation(position: Position, cell: Cell, mine: bool, total: int | None) -> _Proof:
    """Suppose the opposite, and find a few numbers that rule it out."""
    cells = supposing(position, {cell: not mine})
    far_first = sorted(cells_where(cells >= 0), key=lambda number: -_distance(number, cell))
    numbers = needed_clues(cells, total, far_first, erased=BLANK_CELL)
    named = named_numbers(cells, numbers)
    supposition = f"Suppose that {cell} were {verdict(not mine)}."
    if total is None:
        outcome = f"Then no arrangement of mines would satisfy {named} together."
    else:
        totals = spans(fitting_totals(cells, total))
        outcome = f"Then to satisfy {named} the total would be {totals}, but it is {total}."
    return _Proof(cell, [supposition, outcome], numbers)


def _proof_by_refutation(position: Position, settled: Mapping[Cell, bool], logic: Logic) -> _Proof | None:
    for cell, mine in settled.items():
        if logic.counts:  # The strongest logic proves every settled cell.
            return _refutation(position, cell, mine, position.mines)
        if not could_be(position, {cell: not mine}, counting=False):
            return _refutation(position, cell, mine, total=None)
    return None


def _proof_by_steps(position: Position, settled: Mapping[Cell, bool], logic: Logic) -> _Proof | None:
    last = Prover(position, logic).prove_any(settled)
    if last is None or last.settles is None:
        return None
    steps = in_order(last)
    numbers = [step.number for step in steps if step.number]
    return _Proof(last.settles, sentences(steps), numbers)


def _reason_by(logic: str, position: Position, settled: Mapping[Cell, bool]) -> Explanation | None:
    parts = PARTS[logic]
    if parts.reading == COMPLETE:
        proof = _proof_by_refutation(position, settled, parts)
    else:
        proof = _proof_by_steps(position, settled, parts)
    if proof is None:
        return None
    return Explanation(
        position=position,
        cell=proof.cell,
        logic=logic,
        summary=f"{proof.cell} is {verdict(settled[proof.cell])}, by {logic} logic.",
        steps=tuple(proof.steps),
        numbers=frozenset(proof.numbers),
    )


def easiest_reason(position: Position, settled: Mapping[Cell, bool], within: str) -> Explanation | None:
    """For one of some proved cells (True for a mine), by the weakest logic inside `within` that settles any."""
    found = weakest(lambda logic: _reason_by(logic, position, settled), within)
    if found is None:
        return None
    _, reason = found
    return reason


def _portion(chance: Fraction) -> str:
    if chance == 0:
        return "none"
    if chance == 1:
        return "all"
    if chance.denominator < _UNREADABLE_DENOMINATOR:
        return str(chance)
    return f"{float(chance):.1%}"


def _case_in_words(case: Case, place: str, all_layouts: int) -> str:
    condition = f"With {counted(case.mines, 'mine')} in {place} ({counted(case.arrangements, 'arrangement')})"
    verb = "is" if case.layouts == 1 else "are"
    layouts = f"{counted(case.layouts, 'layout')}, {percent(case.layouts / all_layouts)}% of all"
    return f"{condition} there {verb} {layouts}; it is a mine in {_portion(case.chance)} of them."


def _in_order_of_telling(cases: list[Case]) -> list[Case]:
    """Only the end of a long list is shown, so there the likeliest go last."""
    if len(cases) > LONGEST_LIST:
        return sorted(cases, key=lambda case: case.layouts)
    return sorted(cases, key=lambda case: case.mines)


def explain_unsettled(position: Position, cell: Cell, boxes: np.ndarray, counts: Counts) -> Explanation:
    box = int(boxes[cell])
    if box == INTERIOR:
        members = cells_where(boxes >= 0)
        whole = "the frontier"
    else:
        members = cells_where(np.isin(boxes, counts.cluster_of[box].boxes))
        whole = "its cluster"
    place = f"the {counted(len(members), 'cell')} of {whole}"
    cases = counts.cases(box)
    steps = [_case_in_words(case, place, counts.layouts) for case in _in_order_of_telling(cases)]

    chance = counts.chance(box)
    exactly = f", exactly {chance}" if chance.denominator < _UNREADABLE_DENOMINATOR else ""
    around = {near for member in members for near in neighbours(member, boxes.shape)}
    return Explanation(
        position=position,
        cell=cell,
        summary=f"No logic settles {cell}: it is a mine with chance {float(100 * chance):.4g}%{exactly}.",
        steps=tuple(steps),
        numbers=frozenset(near for near in around if position.cells[near] >= 0),
        cases=tuple(cases),
    )
