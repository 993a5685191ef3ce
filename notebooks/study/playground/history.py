"""Undo and Redo."""

from typing import Generic, TypeVar

State = TypeVar("State")


class History(Generic[State]):
    def __init__(self, first: State) -> None:
        self._states = [first]
        self._now = 0
        self._typed_in: object = None

    def add(self, state: State, typed_in: object = None) -> None:
        """Keys that are typed into one control, one after another, make one step."""
        goes_on_typing = typed_in is not None and typed_in is self._typed_in
        if not goes_on_typing:
            self._now += 1
        self._states[self._now :] = [state]
        self._typed_in = typed_in

    def move(self, steps: int) -> State | None:
        """None if there is nothing that far back, or forward."""
        if not 0 <= self._now + steps < len(self._states):
            return None
        self._now += steps
        self._typed_in = None
        return self._states[self._now]
