"""Undo and Redo."""

from os.path import commonprefix
from typing import Generic, NamedTuple, TypeVar

State = TypeVar("State")


class Keystroke(NamedTuple):
    control: object
    deletes: bool


def keystroke_in(control: object, before: str, after: str) -> Keystroke | None:
    """None unless one character came or went: a paste or a cut is a step of its own."""
    shorter, longer = sorted([before, after], key=len)
    place = len(commonprefix([shorter, longer]))
    if longer[:place] + longer[place + 1 :] != shorter:
        return None
    return Keystroke(control, deletes=after == shorter)


class History(Generic[State]):
    def __init__(self, first: State) -> None:
        self._states = [first]
        self._now = 0
        self._keystroke: Keystroke | None = None

    @property
    def now(self) -> State:
        return self._states[self._now]

    def add(self, state: State, keystroke: Keystroke | None = None) -> None:
        """Like keystrokes, one after another, make one step."""
        goes_on_typing = keystroke is not None and keystroke == self._keystroke
        if not goes_on_typing:
            self._now += 1
        self._states[self._now :] = [state]
        self._keystroke = keystroke

    def move(self, steps: int) -> State | None:
        """None if there is nothing that far back, or forward."""
        if not 0 <= self._now + steps < len(self._states):
            return None
        self._now += steps
        self._keystroke = None
        return self.now
