"""Where the workbench's board comes from: its text or a file, a total and a legend."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any, NamedTuple

import ipywidgets as widgets
import numpy as np

import safeprobe as sp

from .controls import field, menu
from .reading import KINDS, Reading, read


class LoadedFile(NamedTuple):
    name: str
    content: bytes


class Given(NamedTuple):
    text: str
    total: str = ""
    legend: str = ""
    file: LoadedFile | None = None  # If there is one, it is read in place of the text.


def as_text(thing: sp.Position | sp.Game, with_total: bool) -> str:
    """In symbols that need no legend."""
    if isinstance(thing, sp.Game):
        return "\n".join("".join(line) for line in np.where(thing.layout, "*", "."))
    if with_total:
        return str(thing)
    height, width = thing.cells.shape
    _, *rows = str(thing).splitlines()
    return "\n".join([f"{width}×{height}", *rows])


class Source:
    """Calls `on_change` with the control that the player has changed. What `put` changes calls nothing."""

    def __init__(self, text: str, on_change: Callable[[Any], object]) -> None:
        self.text = widgets.Textarea(text, description="Board", rows=10, layout={"width": "95%"})
        self.total = field("Total mines", hint="if not stated")
        self.legend = field("Legend", hint="_ = zero, m = flag")
        self.kind = menu("Read as", KINDS)
        self.file: LoadedFile | None = None
        self._on_change = on_change
        self._is_being_put = False
        for control in self.text, self.total, self.legend, self.kind:
            control.observe(self._changed, "value")

    def _changed(self, change: Any) -> None:
        if self._is_being_put:
            return
        if change.owner is self.text:
            self.file = None
        self._on_change(change.owner)

    def given(self) -> Given:
        return Given(self.text.value, self.total.value, self.legend.value, self.file)

    def put(self, given: Given) -> None:
        self._is_being_put = True
        self.text.value = given.text
        self.total.value = given.total
        self.legend.value = given.legend
        self.file = given.file
        self._is_being_put = False

    def _read(self, total: str) -> Reading:
        content = self.file.content if self.file else self.text.value
        suffix = PurePath(self.file.name).suffix if self.file else ""
        return read(content, suffix=suffix, kind=self.kind.value, total=total, legend=self.legend.value)

    def read(self) -> Reading:
        return self._read(self.total.value)

    def by_itself(self) -> sp.Position | sp.Game | None:
        """What the text or the file holds, if it can be read with no total typed."""
        try:
            return self._read(total="").thing
        except ValueError:
            return None

    def follow(self, thing: sp.Position | sp.Game) -> None:
        """Make the controls say just what the board shows. A total that was typed stays where it was typed."""
        total = ""
        if isinstance(thing, sp.Position) and thing.mines is None:
            total = "unknown"
        elif isinstance(thing, sp.Position) and self.total.value.strip():
            total = str(thing.mines)
        self.put(Given(as_text(thing, with_total=not total), total))
