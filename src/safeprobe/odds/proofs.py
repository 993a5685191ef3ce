"""Proofs by the `single` and `subset` logics, with each step remembering the steps that it rests on."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from ..game.cells import Cell
from ..game.position import FLAGGED, Position, total_for
from ..game.wording import counted, listed, named_numbers, verdict
from ..kernels.base.codes import SINGLE, SUBSET, Logic
from ..player import Cells, View

_MOST_PACKINGS = 300_000  # To try in one proof. Past that, the reason is left to a stronger logic.


@dataclass(frozen=True, eq=False)
class Step:
    reason: str  # Empty where the step only reads a number off the board.
    rests_on: tuple["Step", ...] = ()
    number: Cell | None = None
    settles: Cell | None = None
    mine: bool = False


class Fact(NamedTuple):
    """A constraint on unsettled cells. It was first stated, by `step`, of the cells `stated`."""

    cells: Cells
    mines: int
    stated: Cells
    step: Step


class Packing(NamedTuple):
    """Facts that share no cell."""

    facts: tuple[Fact, ...] = ()
    held: int = 0  # The mines in them; or the safe cells, where those are being counted.
    size: int = 0

    def plus(self, fact: Fact, mines: bool) -> "Packing":
        gain = fact.mines if mines else len(fact.cells) - fact.mines
        return Packing((*self.facts, fact), self.held + gain, self.size + len(fact.cells))

    def beats(self, other: "Packing") -> bool:
        return self.held > other.held or (self.held == other.held and self.size <= other.size)


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def in_order(last: Step) -> list[Step]:
    """A step and all that it rests on, each after its own grounds."""
    done: dict[Step, None] = {}
    path = [last]
    while path:
        if waiting := next((step for step in path[-1].rests_on if step not in done), None):
            path.append(waiting)
        else:
            done[path.pop()] = None
    return list(done)


def sentences(steps: list[Step]) -> list[str]:
    """One for each reason, with all that it settles."""
    written = []
    for (reason, mine), alike in groupby(
        (step for step in steps if step.reason), lambda step: (step.reason, step.mine)
    ):
        cells = [step.settles for step in alike if step.settles]
        outcome = f"is {verdict(mine)}" if len(cells) == 1 else f"are {'mines' if mine else 'safe'}"
        written.append(f"{reason}, so {listed(sorted(cells))} {outcome}." if cells else f"{reason}.")
    return written


class Prover:
    def __init__(self, position: Position, logic: Logic) -> None:
        self.position, self.logic, view = position, logic, View.of(position)
        self.settled: dict[Cell, Step] = {}
        self.facts: dict[Cells, Fact] = {}
        self.facts_at: defaultdict[Cell, list[Cells]] = defaultdict(list)
        self.packings_left = _MOST_PACKINGS
        self.decisive, self.uncompared = deque[Fact](), deque[Fact]()
        for number in view.numbers:
            cells, mines = view.constraint(number)
            self._add(Fact(cells, mines, cells, Step("", number=number)))

    def prove_any(self, cells: Collection[Cell]) -> Step | None:
        """The last step of a proof for whichever of the cells is settled first."""
        while self.settled.keys().isdisjoint(cells):
            if self.decisive:
                self._decide(self.decisive.popleft())
            elif self.uncompared and self.logic.reading == SUBSET:
                self._compare(self.uncompared.popleft())
            elif not (self.logic.counts and (self._count(True) or self._count(False))):
                return None
        return next(step for cell, step in self.settled.items() if cell in cells)

    def _add(self, fact: Fact) -> None:
        if fact.cells and fact.cells not in self.facts:
            self.facts[fact.cells] = fact
            for cell in fact.cells:
                self.facts_at[cell].append(fact.cells)
            (self.decisive if fact.mines in (0, len(fact.cells)) else self.uncompared).append(fact)

    def _settle(self, cell: Cell, mine: bool, reason: str, grounds: tuple[Step, ...]) -> None:
        if cell not in self.settled:
            self.settled[cell] = Step(reason, grounds, settles=cell, mine=mine)
            for fact in [self.facts.pop(cells) for cells in self.facts_at.pop(cell, []) if cells in self.facts]:
                self._add(fact._replace(cells=fact.cells - {cell}, mines=fact.mines - mine))

    def _grounds(self, fact: Fact, kinds: tuple[bool, ...] = (False, True)) -> tuple[Step, ...]:
        earlier = (self.settled[cell] for cell in sorted(fact.stated - fact.cells))
        return *(step for step in earlier if step.mine in kinds), fact.step

    def _source(self, fact: Fact) -> str:
        number = fact.step.number
        return named_numbers(self.position.cells, [number]) if number else f"the group of {listed(sorted(fact.stated))}"

    def _decide(self, fact: Fact) -> None:
        mine = fact.mines > 0
        reason = f"{self._source(fact)} has {'no room to spare' if mine else 'no mine left to find'}"
        reason, grounds = _capitalised(reason), self._grounds(fact, (not mine,))
        if fact.step.number is None and fact.cells == fact.stated:  # A difference that decides at once is one step.
            reason, grounds = fact.step.reason, fact.step.rests_on
        for cell in sorted(fact.cells):
            self._settle(cell, mine, reason, grounds)

    def _overlapping(self, cells: Iterable[Cell]) -> Iterator[Fact]:
        for key in dict.fromkeys(key for cell in sorted(cells) for key in self.facts_at[cell]):
            if key in self.facts:
                yield self.facts[key]

    def _compare(self, fact: Fact) -> None:
        for other in list(self._overlapping(fact.cells)) if fact.cells in self.facts else []:
            small, large = sorted([fact, other], key=lambda each: len(each.cells))
            if small.cells < large.cells:
                rest, mines = large.cells - small.cells, large.mines - small.mines
                sentence = (
                    f"{_capitalised(self._source(small))} has {counted(small.mines, 'mine')} among "
                    f"{listed(sorted(small.cells))}; "
                    f"{self._source(large)} needs {large.mines}, which leaves {mines} for {listed(sorted(rest))}"
                )
                self._add(Fact(rest, mines, rest, Step(sentence, self._grounds(small) + self._grounds(large))))

    def _along_the_frontier(self) -> list[Cell]:
        order, placed = [], set[Cell]()
        for start in sorted(cell for cells in self.facts for cell in cells):
            queue = deque([start])
            while queue:
                if (cell := queue.popleft()) not in placed:
                    placed.add(cell)
                    order.append(cell)
                    queue.extend(sorted(near for fact in self._overlapping([cell]) for near in fact.cells))
        return order

    def _best_packing(self, mines: bool) -> Packing:
        """The packing that holds the most mines, or the most safe cells, in as few cells as can be."""
        order = self._along_the_frontier()
        ahead = set(order)
        best: dict[Cells, Packing] = {frozenset(): Packing()}  # By the cells ahead that it has taken.
        for cell in order:
            fresh = [fact for fact in self._overlapping([cell]) if fact.cells <= ahead]
            options = [(taken - {cell}, packing) for taken, packing in best.items()]
            for taken, packing in best.items():
                for fact in fresh:
                    if not fact.cells & taken:
                        options.append(((taken | fact.cells) - {cell}, packing.plus(fact, mines)))
            self.packings_left -= len(options)
            if self.packings_left < 0:
                return Packing()
            best = {}
            for taken, packing in options:
                if taken not in best or packing.beats(best[taken]):
                    best[taken] = packing
            ahead.remove(cell)
        return best[frozenset()]

    def _count(self, mines: bool) -> bool:
        """Settle the other cells, if disjoint facts hold all the remaining mines, or all the remaining safe cells."""
        unsettled = set(self.position.covered) - set(self.settled)
        flags = int((self.position.cells == FLAGGED).sum()) + sum(step.mine for step in self.settled.values())
        total = total_for("Counting", self.position.mines)
        left = total - flags if mines else len(unsettled) - total + flags
        if self.logic.reading == SINGLE and (left or not mines):
            return False
        packing = self._best_packing(mines) if left else Packing()
        others = unsettled.difference(*(fact.cells for fact in packing.facts))
        if packing.held < left:
            return False
        grounds = tuple(step for step in self.settled.values() if step.mine == mines)
        grounds += tuple(step for fact in packing.facts for step in self._grounds(fact))
        kind = "mine" if mines else "safe cell"
        reason = f"The total of {total} leaves {counted(left, kind)} to find"
        if packing.facts:
            reason += f", all taken by {listed(map(self._source, packing.facts))}"
        if len(packing.facts) > 1:
            reason += ", which share no cell"
        for cell in sorted(others):
            self._settle(cell, not mines, reason, grounds)
        return bool(others)
