"""One board to work on: paste it or load it, and click its cells to edit it or to ask why."""

import html
from dataclasses import replace
from pathlib import PurePath
from typing import Any, NamedTuple

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets

import safeprobe as sp
from safeprobe.player import Cell

from ..examples import ONE_BESIDE_TWO
from ..wording import counted
from .controls import button, field, guarded, menu, paragraph, row
from .reading import KINDS, read

ASK = "asks why"
START = "sets the first click"
PAINTS = {"covers the cell": sp.COVERED, "puts a flag or mine": sp.FLAGGED} | {f"writes {n}": n for n in range(9)}


class LoadedFile(NamedTuple):
    content: bytes
    suffix: str


class ClickableBoard(anywidget.AnyWidget):
    svg = traitlets.Unicode().tag(sync=True)
    _esm = f"""
    export default {{ render({{ model, el }}) {{
      el.style.cssText = "overflow-x: auto; cursor: pointer; user-select: none";
      const draw = () => {{ el.innerHTML = model.get("svg"); }};
      model.on("change:svg", draw);
      draw();
      el.addEventListener("click", (event) => {{
        const box = event.target.closest("svg")?.getBoundingClientRect();
        if (!box) return;
        const place = (pixels) => Math.floor((pixels - {sp.Drawing.margin}) / {sp.Drawing.cell_size});
        model.send([place(event.clientY - box.top), place(event.clientX - box.left)]);
      }});
    }} }};
    """


def _reason_html(reason: sp.Explanation) -> str:
    steps = "".join(f"<li>{html.escape(step)}</li>" for step in reason.steps)
    return f'{paragraph(reason.summary)}<ul style="max-height:16em;overflow-y:auto;line-height:1.5">{steps}</ul>'


def _verdict(played: sp.Trace) -> str:
    start = played.first_click
    if played.won:
        spots = counted(len(played.stalls), "spot") if played.stalls else "No spot"
        return f"From {start}, this game needed no guess. {spots} took more than one number at a time."
    if not played.stalls:
        return f"The first click, {start}, is a mine."
    opened = int((played.position.cells >= 0).sum())
    return f"From {start}, this game needed a guess: here, with {counted(opened, 'cell')} open."


def _as_text(layout: np.ndarray) -> str:
    symbols = np.where(layout, "*", ".")
    return "\n".join("".join(line) for line in symbols)


class Workbench:
    def __init__(self) -> None:
        self.thing: sp.Position | sp.Game | None = None
        self.position: sp.Position | None = None  # What is drawn: of a finished game, where it ended or stuck.
        self.file: LoadedFile | None = None

        self.text = widgets.Textarea(str(ONE_BESIDE_TWO), description="Board", rows=10, layout={"width": "95%"})
        self.total = field("Total mines", hint="if not stated")
        self.legend = field("Legend", hint="_ = zero, m = flag")
        self.upload = widgets.FileUpload(description="Load a file")
        self.kind = menu("Read as", KINDS)
        self.account = widgets.HTML()
        self.mode = menu("A click", [ASK, START, *PAINTS])
        self.cell = field("Or type a cell", hint="row, column")
        self.cell.style.description_width = "initial"
        self.board = ClickableBoard()
        self.screen = widgets.HTML()
        self.copy = widgets.HTML()
        self.widget = widgets.VBox(
            [
                self.text,
                row(self.total, self.legend),
                row(button("Read", self.screen, self.read), self.upload, self.kind),
                self.account,
                row(self.mode, self.cell, button("Click it", self.screen, self.click_typed)),
                self.board,
                self.screen,
                self.copy,
            ]
        )

        self.text.observe(self._forget_file, "value")
        self.upload.observe(guarded(self.screen, self.load), "value")
        self.board.on_msg(self._on_click)
        self.read()

    def _forget_file(self, _change: Any) -> None:
        self.file = None
        self.text.placeholder = ""

    def _on_click(self, _board: Any, cell: Any, _buffers: Any) -> None:
        handle = guarded(self.screen, lambda: self.click(tuple(cell)))
        handle()

    def load(self) -> None:
        if not self.upload.value:
            return
        [file] = self.upload.value
        self.text.value = ""  # This comes first, since a change of the text forgets the file.
        self.file = LoadedFile(bytes(file.content), PurePath(file.name).suffix)
        self.text.placeholder = f"The file {file.name} is loaded. Type here to replace it."
        self.upload.value = ()
        self.read()

    def _clear(self) -> None:
        self.thing = None
        self.position = None
        self.account.value = ""
        self.board.svg = ""
        self.copy.value = ""

    def read(self) -> None:
        self._clear()
        reading = read(
            self.file.content if self.file else self.text.value,
            suffix=self.file.suffix if self.file else "",
            kind=self.kind.value,
            total=self.total.value,
            legend=self.legend.value,
        )
        self.thing = reading.thing
        self.account.value = paragraph(reading.account)
        self.mode.value = ASK
        self.show()

    def show(self) -> None:
        if isinstance(self.thing, sp.Position):
            self._offer_as_text(str(self.thing))
            self._show_position(self.thing)
        elif self.thing is not None:
            self._offer_as_text(_as_text(self.thing.layout))
            self._show_game(self.thing)

    def _offer_as_text(self, text: str) -> None:
        block = f'<pre style="line-height:1.2">{text}</pre>'
        self.copy.value = f"<details><summary>This board as text</summary>{block}</details>"

    def _show_game(self, game: sp.Game) -> None:
        if game.first_click is None:
            unopened = sp.Position(cells=np.full(game.layout.shape, sp.COVERED), mines=None)
            self.position = None
            self.board.svg = sp.draw(unopened, layout=game.layout).svg
            request = "This doesn't say where the game began. Click the cell that was opened first."
            self.screen.value = paragraph(request)
            return
        played = sp.trace(game)
        verdict = paragraph(_verdict(played))
        if played.stalls and not played.won:
            self._show_position(played.position, preface=verdict)
            return
        self.position = played.position
        self.board.svg = sp.draw(played.position, layout=game.layout, frames=[game.first_click]).svg
        self.screen.value = verdict

    def _show_position(self, position: sp.Position, preface: str = "") -> None:
        self.position = position
        self.board.svg = sp.draw(position).svg  # Before any refusal, so that a position that can't be may be mended.
        odds = sp.analyse(position)
        advised: list[Cell] = []
        if set(position.covered) <= odds.proved_mines:
            advice = "Nothing is left to click."
        elif position.mines is None and not odds.proved_safe:
            advice = "No cell is proved safe. Odds and a best guess need a number in Total mines."
        else:
            move = sp.advise(position)
            advice = move.reason
            advised = [move.cell]
        self.board.svg = sp.draw(odds, frames=advised).svg
        self.screen.value = preface + paragraph(f"{odds}.") + paragraph(advice)

    def _shape(self) -> tuple[int, ...]:
        if self.thing is None:
            raise ValueError("There is no board yet; paste one into Board and press Read, or load a file.")
        if isinstance(self.thing, sp.Position):
            return self.thing.cells.shape
        return self.thing.layout.shape

    def click_typed(self) -> None:
        height, width = self._shape()
        try:
            cell = sp.Board(width=width, height=height, mines=0).cell_of(self.cell.value)
        except ValueError:
            raise ValueError(
                f"Type the cell as its row (0 to {height - 1}), a comma and its column (0 to {width - 1}), "
                "as they are numbered on the board; or just click it."
            ) from None
        self.click(cell)

    def click(self, cell: Cell) -> None:
        height, width = self._shape()
        if not (0 <= cell[0] < height and 0 <= cell[1] < width):
            return
        if self.mode.value == ASK and self.position is not None:
            self._explain(self.position, cell)
        elif self.mode.value in PAINTS:
            self._paint(cell, PAINTS[self.mode.value])
            self.show()
        elif isinstance(self.thing, sp.Game):
            self.thing = replace(self.thing, first_click=cell)
            self.show()
        else:
            raise ValueError("Only a finished game has a first click; choose something else under A click.")

    def _explain(self, position: sp.Position, cell: Cell) -> None:
        odds = sp.analyse(position)
        reason = odds.explain(cell)
        self.board.svg = sp.draw(odds, rings=reason.numbers, frames=[cell]).svg
        self.screen.value = _reason_html(reason)

    def _paint(self, cell: Cell, value: int) -> None:
        if isinstance(self.thing, sp.Position):
            cells = self.thing.cells.copy()
            cells[cell] = value
            self.thing = replace(self.thing, cells=cells)
        elif self.thing is not None:
            layout = self.thing.layout.copy()
            layout[cell] = value == sp.FLAGGED and not layout[cell]  # A second click takes the mine away.
            height, width = layout.shape
            sp.Board(width=width, height=height, mines=int(layout.sum()))  # Refuses a layout with no safe cell.
            self.thing = replace(self.thing, layout=layout)
        self.account.value = paragraph("Edited. Read puts back what you gave.")
