"""Reasons that a person can check."""

import html
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from ..game.cells import Cell, cells_where, neighbours
from ..game.drawing import Drawable, Drawing
from ..game.logics import PARTS, weakest
from ..game.position import Position
from ..game.wording import LONGEST_LIST, counted, named_numbers, percent, spans, verdict
from ..kernels.base.codes import BLANK_CELL, COMPLETE
from ..kernels.solver.queries import INTERIOR
from .contradictions import fitting_totals, needed
from .counts import Case, Counts
from .proofs import Prover, in_order, sentences
from .solver import could_be, supposing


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
        return [f"({skipped} earlier lines are in .steps.)", *self.steps[skipped:]] if skipped > 1 else list(self.steps)

    def __repr__(self) -> str:
        return "\n".join([self.summary, *self._shortened()])

    def _drawing(self) -> Drawing:
        return Drawing(_cells=self.position.cells, _rings=self.numbers, _frames=[self.cell])

    def _repr_html_(self) -> str:
        steps = "".join(f"<li>{html.escape(step)}</li>" for step in self._shortened())
        picture = self._drawing().svg
        return f'<p><b>{html.escape(self.summary)}</b></p><ul>{steps}</ul><div style="overflow-x:auto">{picture}</div>'


def _refutation(position: Position, cell: Cell, mine: bool, total: int | None) -> tuple[list[str], list[Cell]]:
    """Suppose the opposite, and find a few numbers that rule it out."""
    cells = supposing(position, {cell: not mine})
    far_first = sorted(cells_where(cells >= 0), key=lambda n: -abs(n[0] - cell[0]) - abs(n[1] - cell[1]))
    numbers = needed(cells, total, far_first, BLANK_CELL)
    steps = [f"Suppose that {cell} were {verdict(not mine)}."]
    if total is None:
        steps.append(f"Then no arrangement of mines would satisfy {named_numbers(cells, numbers)} together.")
    else:
        totals = spans(fitting_totals(cells, total))
        steps.append(f"Then to satisfy {named_numbers(cells, numbers)} the total would be {totals}, but it is {total}.")
    return steps, numbers


def _reason_by(logic: str, position: Position, settled: Mapping[Cell, bool]) -> Explanation | None:
    parts = PARTS[logic]
    if parts.reading == COMPLETE:
        cell = next((c for c in settled if parts.counts or not could_be(position, {c: not settled[c]}, False)), None)
        if cell is None:
            return None
        steps, numbers = _refutation(position, cell, settled[cell], position.mines if parts.counts else None)
    else:
        proof = Prover(position, parts).prove_any(settled)
        if proof is None or proof.settles is None:
            return None
        cell, steps = proof.settles, sentences(in_order(proof))
        numbers = [step.number for step in in_order(proof) if step.number]
    summary = f"{cell} is {verdict(settled[cell])}, by {logic} logic."
    return Explanation(
        position=position, cell=cell, logic=logic, summary=summary, steps=tuple(steps), numbers=frozenset(numbers)
    )


def easiest_reason(position: Position, settled: Mapping[Cell, bool], within: str) -> Explanation | None:
    """For one of some proved cells (True for a mine), by the weakest logic inside `within` that settles any."""
    found = weakest(lambda logic: _reason_by(logic, position, settled), within)
    return found[1] if found else None


def _portion(chance: Fraction) -> str:
    return (
        {"0": "none", "1": "all"}.get(str(chance), str(chance))
        if chance.denominator < 10**6
        else f"{float(chance):.1%}"
    )


def explain_unsettled(position: Position, cell: Cell, boxes: np.ndarray, counts: Counts) -> Explanation:
    box = int(boxes[cell])
    cases, chance = counts.cases(box), counts.chance(box)
    cluster = cells_where(boxes >= 0 if box == INTERIOR else np.isin(boxes, counts.cluster_of[box].boxes))
    place = f"the {counted(len(cluster), 'cell')} of {'the frontier' if box == INTERIOR else 'its cluster'}"
    steps = [
        f"With {counted(case.mines, 'mine')} in {place} ({counted(case.arrangements, 'arrangement')}) there "
        f"{'is' if case.layouts == 1 else 'are'} {counted(case.layouts, 'layout')}, "
        f"{percent(case.layouts / counts.layouts)}% of all; it is a mine in "
        f"{_portion(case.chance)} of them."
        for case in sorted(cases, key=lambda case: case.layouts if len(cases) > LONGEST_LIST else case.mines)
    ]
    exactly = f", exactly {chance}" if chance.denominator < 10**6 else ""
    around = {near for member in cluster for near in neighbours(member, boxes.shape)}
    return Explanation(
        position=position,
        cell=cell,
        summary=f"No logic settles {cell}: it is a mine with chance {float(100 * chance):.4g}%{exactly}.",
        steps=tuple(steps),
        numbers=frozenset(near for near in around if position.cells[near] >= 0),
        cases=tuple(cases),
    )
