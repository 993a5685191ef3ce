"""Proofs by the `single` and `subset` logics, with or without the total."""

from collections import deque
from collections.abc import Collection

from ..game.cells import Cell
from ..game.position import FLAGGED, Position, total_for
from ..game.wording import counted, listed, named_numbers
from ..kernels.base.codes import SINGLE, SUBSET, Logic
from ..player import View
from .facts import Fact, Facts, Step
from .packings import Packer, Packing


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


class Prover:
    """It always takes the easiest step that there is: deciding one fact, then comparing two, then counting."""

    def __init__(self, position: Position, logic: Logic) -> None:
        self._position = position
        self._logic = logic
        self._settled: dict[Cell, Step] = {}
        self._facts = Facts()
        self._packer = Packer(self._facts)
        self._decisive: deque[Fact] = deque()  # Facts whose cells are all safe, or all mines.
        self._uncompared: deque[Fact] = deque()
        view = View.of(position)
        for number in view.numbers:
            cells, mines = view.constraint(number)
            self._learn(Fact(cells, mines, stated=cells, step=Step(reason="", number=number)))

    def prove_any(self, cells: Collection[Cell]) -> Step | None:
        """The last step of a proof for whichever of the cells is settled first."""
        while self._settled.keys().isdisjoint(cells):
            if not self._advance():
                return None
        return next(step for cell, step in self._settled.items() if cell in cells)

    def _advance(self) -> bool:
        """False if the logic is spent."""
        if self._decisive:
            self._decide(self._decisive.popleft())
            return True
        if self._uncompared and self._logic.reading == SUBSET:
            self._compare(self._uncompared.popleft())
            return True
        if self._logic.counts:
            return self._count(of_mines=True) or self._count(of_mines=False)
        return False

    def _learn(self, fact: Fact) -> None:
        if not fact.cells or self._facts.has_one_about(fact.cells):
            return
        self._facts.add(fact)
        if fact.mines == 0 or fact.safe_cells == 0:
            self._decisive.append(fact)
        else:
            self._uncompared.append(fact)

    def _settle(self, cells: Collection[Cell], mine: bool, reason: str, grounds: list[Step]) -> None:
        rests_on = tuple(grounds)
        for cell in sorted(cells):
            if cell in self._settled:
                continue
            self._settled[cell] = Step(reason, rests_on, settles=cell, mine=mine)
            for fact in self._facts.remove_those_with(cell):
                self._learn(fact.without(cell, mine))

    def _since_stated(self, fact: Fact) -> list[Step]:
        """The steps that have settled some of the cells of which a fact was stated."""
        return [self._settled[cell] for cell in sorted(fact.stated - fact.cells)]

    def _grounds(self, fact: Fact) -> list[Step]:
        return [*self._since_stated(fact), fact.step]

    def _source(self, fact: Fact) -> str:
        if fact.step.number:
            return named_numbers(self._position.cells, [fact.step.number])
        return f"the group of {listed(sorted(fact.stated))}"

    def _decide(self, fact: Fact) -> None:
        mine = fact.mines > 0
        is_difference = fact.step.number is None
        if is_difference and fact.cells == fact.stated:  # A difference that decides at once is one step.
            self._settle(fact.cells, mine, fact.step.reason, list(fact.step.rests_on))
            return
        state = "no room to spare" if mine else "no mine left to find"
        reason = _capitalised(f"{self._source(fact)} has {state}")
        # Only safe cells take away its room, and only mines meet its need.
        grounds = [step for step in self._since_stated(fact) if step.mine != mine]
        self._settle(fact.cells, mine, reason, [*grounds, fact.step])

    def _compare(self, fact: Fact) -> None:
        if not self._facts.has_one_about(fact.cells):  # One of its cells has been settled since.
            return
        for other in self._facts.overlapping(fact.cells):
            if fact.cells < other.cells:
                self._learn(self._difference(other, fact))
            elif other.cells < fact.cells:
                self._learn(self._difference(fact, other))

    def _difference(self, large: Fact, small: Fact) -> Fact:
        cells = large.cells - small.cells
        mines = large.mines - small.mines
        has = f"{self._source(small)} has {counted(small.mines, 'mine')} among {listed(sorted(small.cells))}"
        needs = f"{self._source(large)} needs {large.mines}, which leaves {mines} for {listed(sorted(cells))}"
        grounds = (*self._grounds(small), *self._grounds(large))
        return Fact(cells, mines, stated=cells, step=Step(_capitalised(f"{has}; {needs}"), grounds))

    def _count(self, of_mines: bool) -> bool:
        """Settle the other cells, if disjoint facts hold all the remaining mines, or all the remaining safe cells."""
        total = total_for("Counting", self._position.mines)
        unsettled = set(self._position.covered) - set(self._settled)
        flags = int((self._position.cells == FLAGGED).sum())
        proved_mines = sum(step.mine for step in self._settled.values())
        mines_left = total - flags - proved_mines
        left = mines_left if of_mines else len(unsettled) - mines_left

        all_mines_found = of_mines and left == 0
        if self._logic.reading == SINGLE and not all_mines_found:
            return False
        packing = self._packer.best(of_mines) if left else Packing()
        if packing.held < left:
            return False

        others = set(unsettled)
        grounds = [step for step in self._settled.values() if step.mine == of_mines]
        for fact in packing.facts:
            others -= fact.cells
            grounds += self._grounds(fact)
        remaining = counted(left, "mine" if of_mines else "safe cell")
        reason = f"The total of {total} leaves {remaining} to find{self._takers(packing)}"
        self._settle(others, mine=not of_mines, reason=reason, grounds=grounds)
        return bool(others)

    def _takers(self, packing: Packing) -> str:
        """The end of a sentence on counting."""
        if not packing.facts:
            return ""
        clause = f", all taken by {listed(map(self._source, packing.facts))}"
        if len(packing.facts) > 1:
            clause += ", which share no cell"
        return clause
