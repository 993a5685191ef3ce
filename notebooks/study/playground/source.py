"""The controls that the workbench's board is read from: its text, a total and a legend."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np

import safeprobe as sp

from .controls import field, menu
from .reading import EITHER, GAME, KINDS, POSITION, Reading, read


class Given(NamedTuple):
    text: str
    total: str = ""
    legend: str = ""
    kind: str = EITHER


def _as_text(thing: sp.Position | sp.Game) -> str:
    if isinstance(thing, sp.Position):
        return str(thing)
    return "\n".join("".join(row) for row in np.where(thing.layout, "*", "."))


class Source:
    """Calls `on_change` with each change that the player makes. What `put` changes calls nothing."""

    def __init__(self, text: str, on_change: Callable[[Any], object]) -> None:
        self.text = widgets.Textarea(text, description="Board", rows=10, layout={"width": "95%"})
        self.total = field("Total mines", hint="if not stated")
        self.legend = field("Legend", hint="such as x = flag")
        self.kind = menu("Read as", KINDS)
        self._on_change = on_change
        self._is_being_put = False
        self._text_without_the_typed_total = text
        for control in self.text, self.total, self.legend, self.kind:
            control.observe(self._changed, "value")

    def _changed(self, change: Any) -> None:
        if self._is_being_put:
            return
        # If the text and Total mines both give a total, the one that was changed last counts.
        if change.owner is self.text:
            self._text_without_the_typed_total = change.new
            self.prefer_the_texts_total()
        else:
            self._set(self.given()._replace(text=self._text_with_the_typed_total()))
        self._on_change(change)

    def given(self) -> Given:
        return Given(self.text.value, self.total.value, self.legend.value, self.kind.value)

    def _set(self, given: Given) -> None:
        self._is_being_put = True
        self.text.value = given.text
        self.total.value = given.total
        self.legend.value = given.legend
        self.kind.value = given.kind
        self._is_being_put = False

    def put(self, given: Given) -> None:
        self._text_without_the_typed_total = given.text
        self._set(given)

    def read(self, shown: sp.Position | sp.Game) -> Reading:
        """The text of what is `shown` keeps its kind: a position that clicks have won, or a game with a wrong total."""
        text, total, legend, kind = self.given()
        if kind == EITHER and text == _as_text(shown):
            kind = POSITION if isinstance(shown, sp.Position) else GAME
        return read(text, kind=kind, total=total, legend=legend)

    def _total_stated_in(self, text: str) -> int | None:
        """A few typed rows can pass for a finished game, so only one with a first click counts as stating a total."""
        for kind in POSITION, self.kind.value:
            try:
                thing = read(text, kind=kind, legend=self.legend.value).thing
            except ValueError:
                continue
            if isinstance(thing, sp.Position):
                return thing.mines
            return None if thing.first_click is None else int(thing.layout.sum())
        return None

    def prefer_the_texts_total(self) -> None:
        if self.total.value and self._total_stated_in(self.text.value) is not None:
            self.put(self.given()._replace(total=""))

    def _text_with_the_typed_total(self) -> str:
        """Each key starts from the same text, so clearing Total mines brings back the total that it stated."""
        text = self._text_without_the_typed_total
        typed = self.total.value.strip()
        stated = self._total_stated_in(text) if typed.isdecimal() else None
        if stated is None:
            return text
        # The total is whichever of these numbers the reader takes for it.
        for number in re.finditer(rf"(?<!\d){stated}(?!\d)", text):
            changed = text[: number.start()] + typed + text[number.end() :]
            if str(self._total_stated_in(changed)) == typed:
                return changed
        return text

    def follow(self, thing: sp.Position | sp.Game) -> None:
        """Make the controls say just what the board shows, in symbols that need no legend."""
        kind = self.kind.value
        if isinstance(thing, sp.Game):
            self.put(Given(_as_text(thing), kind=EITHER if kind == POSITION else kind))
            return
        total = str(thing.mines) if self.total.value else ""
        if thing.mines is None:
            total = "unknown"
        self.put(Given(str(thing), total=total, kind=EITHER if kind == GAME else kind))
