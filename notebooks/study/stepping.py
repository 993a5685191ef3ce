"""A game one probe at a time, each with its reason."""

import copy
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

import safeprobe as sp
from safeprobe.player import Cell, neighbours

from .settings import FOR_THE_REPORT

_STEPS_TOLD = 4


class Step(NamedTuple):
    sentence: str
    picture: str  # As SVG.
    ending: str = ""  # "won", "lost" or "stuck".


class SteppedGame:
    """The logic is named at each step, so a game that is stuck can go on under a stronger one."""

    def __init__(self, layout: np.ndarray, first_click: Cell) -> None:
        self.layout = layout
        self.position = sp.Position(cells=np.full(layout.shape, sp.COVERED), mines=int(layout.sum()))
        self._numbers = sp.numbers_of(layout)
        if layout[first_click]:
            picture = sp.draw(self.position, layout=layout, frames=[first_click]).svg
            self.latest = Step(f"Lost: the first click, {first_click}, is a mine.", picture, ending="lost")
        else:
            self._open(first_click)
            picture = sp.draw(self.position, frames=[first_click]).svg
            self.latest = Step(f"The first click is {first_click}.", picture)

    def _open(self, safe_cell: Cell) -> None:
        """A zero opens its neighbours too."""
        cells = self.position.cells.copy()
        waiting = [safe_cell]
        while waiting:
            cell = waiting.pop()
            if cells[cell] == sp.COVERED:
                cells[cell] = self._numbers[cell]
                if cells[cell] == 0:
                    waiting += neighbours(cell, cells.shape)
        self.position = sp.Position(cells=cells, mines=self.position.mines)

    def _flag(self, mine: Cell) -> None:
        cells = self.position.cells.copy()
        cells[mine] = sp.FLAGGED
        self.position = sp.Position(cells=cells, mines=self.position.mines)

    def step(self, logic: str) -> Step:
        if self.latest.ending != "lost":
            self.latest = self._next(logic)
        return self.latest

    def _next(self, logic: str) -> Step:
        if self.position.won:
            picture = sp.draw(self.position, layout=self.layout).svg
            return Step("Won: every safe cell is open.", picture, ending="won")
        odds = sp.analyse(self.position)
        reason = odds.hint(logic=logic)
        if reason is None:
            return _stuck(odds, logic)
        if reason.cell in odds.proved_mines:
            self._flag(reason.cell)
        else:
            self._open(reason.cell)
        return Step(" ".join([reason.summary, *reason.steps]), sp.draw(reason).svg)


def _stuck(odds: sp.Analysis, logic: str) -> Step:
    if odds.proved_safe or odds.proved_mines:  # The odds would give the move away.
        sentence = f"Stuck: {logic} logic settles nothing more. A stronger logic could go on."
        return Step(sentence, sp.draw(odds.position).svg, ending="stuck")
    sentence = "Stuck: no logic settles anything more. These are the mine chances."
    return Step(sentence, sp.draw(odds).svg, ending="stuck")


def every_step(layout: np.ndarray, first_click: Cell) -> list[dict[str, Any]]:
    """Each step that a reader could reach by changing the logic at will. Its `next` numbers each logic's sequel."""
    games = [SteppedGame(layout, first_click)]
    numbers: dict[Step, int] = {}
    found = []
    for game in games:  # The list grows as new steps turn up.
        sequels = {}
        if game.latest.ending not in ("won", "lost"):
            for logic in sp.LOGICS:
                after = copy.copy(game)  # A step replaces the position, and changes nothing in place.
                step = after.step(logic)
                if step not in numbers:
                    numbers[step] = len(games)
                    games.append(after)
                sequels[logic] = numbers[step]
        found.append(game.latest._asdict() | {"next": sequels})
    return found


class Walkthrough:
    """Games by name. The report gives them buttons to step with; a notebook shows how the first begins."""

    def __init__(self, layouts: Mapping[str, np.ndarray], *, first_click: Cell, logic: str) -> None:
        self.games: list[dict[str, Any]] = [
            {"name": name, "steps": every_step(layout, first_click)} for name, layout in layouts.items()
        ]
        self.logic = logic

    def _beginning(self) -> str:
        steps = self.games[0]["steps"]
        path = [steps[0]]
        while len(path) < _STEPS_TOLD and not path[-1]["ending"]:
            path.append(steps[path[-1]["next"][self.logic]])
        return "\n".join(f"{number}. {step['sentence']}" for number, step in enumerate(path, 1))

    def __repr__(self) -> str:
        return (
            "An example begins like this; the web pages that `make report` builds step through whole games, "
            f"with pictures, under any logic.\n\n{self._beginning()}"
        )

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return {"text/markdown": repr(self), FOR_THE_REPORT: {"games": self.games, "logic": self.logic}}
