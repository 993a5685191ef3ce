"""The steps of a proof, each of which remembers the steps that it rests on."""

from dataclasses import dataclass
from itertools import groupby

from ..game.cells import Cell
from ..game.wording import listed, verdict


@dataclass(frozen=True, eq=False)
class Step:
    reason: str  # Empty where the step only reads a number off the board.
    rests_on: tuple["Step", ...] = ()
    number: Cell | None = None  # The one that it reads.
    settles: Cell | None = None
    mine: bool = False  # Of the cell that it settles.


def in_order(last: Step) -> list[Step]:
    """A step and all that it rests on, each after its own grounds. A proof can be too deep for recursion."""
    done: dict[Step, None] = {}  # A set that keeps its order.
    path = [last]
    while path:
        for ground in path[-1].rests_on:
            if ground not in done:
                path.append(ground)
                break
        else:
            done[path.pop()] = None
    return list(done)


def _sentence(reason: str, cells: list[Cell], mine: bool) -> str:
    if not cells:
        return f"{reason}."
    if len(cells) == 1:
        return f"{reason}, so {cells[0]} is {verdict(mine)}."
    return f"{reason}, so {listed(sorted(cells))} are {'mines' if mine else 'safe'}."


def sentences(steps: list[Step]) -> list[str]:
    """One for each reason, with all that it settles."""
    reasoned = [step for step in steps if step.reason]
    written = []
    for (reason, mine), alike in groupby(reasoned, key=lambda step: (step.reason, step.mine)):
        cells = [step.settles for step in alike if step.settles]
        written.append(_sentence(reason, cells, mine))
    return written
