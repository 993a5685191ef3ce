"""Proofs by the `single` and `subset` logics, with each step remembering the steps that it rests on."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from .board import Cell, neighbours
from .player import Cells
from .position import COVERED, FLAGGED, Position, cells_where
from .wording import counted, listed, named_numbers, verdict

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
    def __init__(self, position: Position, logic: str) -> None:
        self.position, self.logic, cells = position, logic, position.cells
        self.settled: dict[Cell, tuple[bool, Step]] = {}
        self.facts: dict[Cells, Fact] = {}
        self.facts_at: defaultdict[Cell, list[Cells]] = defaultdict(list)
        self.packings_left = _MOST_PACKINGS
        self.decisive, self.uncompared = deque[Fact](), deque[Fact]()
        for number in cells_where(cells >= 0):
            around = neighbours(number, cells.shape)
            covered = frozenset(cell for cell in around if cells[cell] == COVERED)
            missing = int(cells[number]) - sum(int(cells[cell] == FLAGGED) for cell in around)
            self._add(Fact(covered, missing, covered, Step("", number=number)))

    def prove(self, cell: Cell) -> Step | None:
        while cell not in self.settled:
            if self.decisive:
                self._decide(self.decisive.popleft())
            elif self.uncompared and self.logic.startswith("subset"):
                self._compare(self.uncompared.popleft())
            elif not (self.logic.endswith("+count") and (self._count(True) or self._count(False))):
                return None
        return self.settled[cell][1]

    def _add(self, fact: Fact) -> None:
        if fact.cells and fact.cells not in self.facts:
            self.facts[fact.cells] = fact
            for cell in fact.cells:
                self.facts_at[cell].append(fact.cells)
            (self.decisive if fact.mines in (0, len(fact.cells)) else self.uncompared).append(fact)

    def _settle(self, cell: Cell, mine: bool, reason: str, grounds: tuple[Step, ...]) -> None:
        if cell not in self.settled:
            self.settled[cell] = mine, Step(reason, grounds, settles=cell, mine=mine)
            for fact in [self.facts.pop(cells) for cells in self.facts_at.pop(cell, []) if cells in self.facts]:
                self._add(fact._replace(cells=fact.cells - {cell}, mines=fact.mines - mine))

    def _grounds(self, fact: Fact, kinds: tuple[bool, ...] = (False, True)) -> tuple[Step, ...]:
        earlier = (self.settled[cell] for cell in sorted(fact.stated - fact.cells))
        return *(step for mine, step in earlier if mine in kinds), fact.step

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

    def _best_packing(self, mines: bool) -> list[Fact]:
        """Disjoint facts that hold the most mines, or the most safe cells, in as few cells as can be."""
        order, placed = [], set[Cell]()
        for start in sorted(cell for cells in self.facts for cell in cells):
            queue = deque([start])
            while queue:
                if (cell := queue.popleft()) not in placed:
                    placed.add(cell)
                    order.append(cell)
                    queue.extend(sorted(near for fact in self._overlapping([cell]) for near in fact.cells))
        # Keyed by the cells not yet passed that a packing has taken.
        best: dict[Cells, tuple[int, int, tuple[Fact, ...]]] = {frozenset(): (0, 0, ())}
        for cell in order:
            fresh = [fact for fact in self._overlapping([cell]) if fact.cells <= placed]
            options = [(taken - {cell}, packing) for taken, packing in best.items()]
            for taken, (held, spared, chosen) in best.items():
                for fact in fresh:
                    if not fact.cells & taken:
                        gain = fact.mines if mines else len(fact.cells) - fact.mines
                        options.append(
                            ((taken | fact.cells) - {cell}, (held + gain, spared - len(fact.cells), (*chosen, fact)))
                        )
            self.packings_left -= len(options)
            if self.packings_left < 0:
                return []
            best = dict(sorted(options, key=lambda option: option[1][:2]))
            placed.remove(cell)
        return list(best[frozenset()][2])

    def _count(self, mines: bool) -> bool:
        """Settle the other cells, if disjoint facts hold all the remaining mines, or all the remaining safe cells."""
        unsettled = set(self.position.covered) - set(self.settled)
        flags = int((self.position.cells == FLAGGED).sum()) + sum(mine for mine, _ in self.settled.values())
        left = self.position.mines - flags if mines else len(unsettled) - self.position.mines + flags
        if self.logic == "single+count" and (left or not mines):
            return False
        packing = self._best_packing(mines) if left else []
        others = unsettled.difference(*(fact.cells for fact in packing))
        if sum(fact.mines if mines else len(fact.cells) - fact.mines for fact in packing) < left:
            return False
        grounds = tuple(step for mine, step in self.settled.values() if mine == mines)
        grounds += tuple(step for fact in packing for step in self._grounds(fact))
        kind = "mine" if mines else "safe cell"
        reason = f"The total of {self.position.mines} leaves {counted(left, kind)} to find"
        if packing:
            reason += f", all taken by {listed(map(self._source, packing))}" + ", which share no cell" * (
                len(packing) > 1
            )
        for cell in sorted(others):
            self._settle(cell, not mines, reason, grounds)
        return bool(others)
