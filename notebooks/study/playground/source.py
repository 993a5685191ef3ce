"""The controls that the workbench's board is read from: its text, a total and a legend."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np

import safeprobe as sp

from .controls import field, menu
from .reading import KINDS, Reading, read


class Given(NamedTuple):
    text: str
    total: str = ""
    legend: str = ""


class Source:
    """Calls `on_change` with the control that the player has changed. What `put` changes calls nothing."""

    def __init__(self, text: str, on_change: Callable[[Any], object]) -> None:
        self.text = widgets.Textarea(text, description="Board", rows=10, layout={"width": "95%"})
        self.total = field("Total mines", hint="if not stated")
        self.legend = field("Legend", hint="such as x = flag")
        self.kind = menu("Read as", KINDS)
        self._on_change = on_change
        self._is_being_put = False
        for control in self.text, self.total, self.legend, self.kind:
            control.observe(self._changed, "value")

    def _changed(self, change: Any) -> None:
        if self._is_being_put:
            return
        # If the text and Total mines both give a total, the one that was changed last counts.
        if change.owner is self.text:
            self.prefer_the_texts_total()
        else:
            self._write_the_total_into_the_text()
        self._on_change(change.owner)

    def given(self) -> Given:
        return Given(self.text.value, self.total.value, self.legend.value)

    def put(self, given: Given) -> None:
        self._is_being_put = True
        self.text.value = given.text
        self.total.value = given.total
        self.legend.value = given.legend
        self._is_being_put = False

    def read(self) -> Reading:
        return read(self.text.value, kind=self.kind.value, total=self.total.value, legend=self.legend.value)

    def _total_stated_in(self, text: str) -> int | None:
        """A few typed rows can pass for a finished game, so only one with a first click counts as stating a total."""
        try:
            thing = read(text, kind=self.kind.value, legend=self.legend.value).thing
        except ValueError:
            return None
        if isinstance(thing, sp.Position):
            return thing.mines
        return None if thing.first_click is None else int(thing.layout.sum())

    def prefer_the_texts_total(self) -> None:
        if self.total.value and self._total_stated_in(self.text.value) is not None:
            self.put(self.given()._replace(total=""))

    def _write_the_total_into_the_text(self) -> None:
        text = self.text.value
        typed = self.total.value.strip()
        stated = self._total_stated_in(text) if typed.isdecimal() else None
        if stated is None:
            return
        # The total is whichever of these numbers the reader takes for it.
        for number in re.finditer(rf"(?<!\d){stated}(?!\d)", text):
            changed = text[: number.start()] + typed + text[number.end() :]
            if str(self._total_stated_in(changed)) == typed:
                self.put(self.given()._replace(text=changed))
                return

    def follow(self, thing: sp.Position | sp.Game) -> None:
        """Make the controls say just what the board shows, in symbols that need no legend."""
        if isinstance(thing, sp.Game):
            rows = ["".join(row) for row in np.where(thing.layout, "*", ".")]
            self.put(Given("\n".join(rows)))
        elif thing.mines is None:
            self.put(Given(str(thing), total="unknown"))
        else:
            self.put(Given(str(thing), total=str(thing.mines) if self.total.value else ""))
