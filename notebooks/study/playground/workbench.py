"""One board to work on: paste it or load it, and click its cells to edit it or to ask why."""

import html
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets

import safeprobe as sp
from safeprobe.game.board import Cell
from safeprobe.game.conditions import fixed_cell
from safeprobe.game.drawing import CELL, MARGIN, board_svg
from safeprobe.game.layout import checked_layout
from safeprobe.game.wording import counted
from safeprobe.odds.analyse import odds_svg

from ..examples import ONE_BESIDE_TWO
from .controls import button, field, guarded, menu, paragraph, row
from .reading import KINDS, read

ASK, START = "asks why", "sets the first click"
PAINTS = {"covers the cell": sp.COVERED, "puts a flag or mine": sp.FLAGGED} | {f"writes {n}": n for n in range(9)}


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
        const offsets = box ? [event.clientY - box.top, event.clientX - box.left] : [];
        if (box) model.send(offsets.map((offset) => Math.floor((offset - {MARGIN}) / {CELL})));
      }});
    }} }};
    """


def _reason_html(reason: sp.Explanation) -> str:
    steps = "".join(f"<li>{html.escape(step)}</li>" for step in reason.steps)
    return f'{paragraph(reason.summary)}<ul style="max-height:16em;overflow-y:auto;line-height:1.5">{steps}</ul>'


def _verdict(played: sp.Trace) -> str:
    start, cells = played.first_click, played.position.cells
    if played.won:
        harder = f"{counted(len(played.stalls), 'spot')} took" if played.stalls else "No spot took"
        return f"From {start}, this game needed no guess. {harder} more than one number at a time."
    if not played.stalls:
        return f"The first click, {start}, is a mine."
    return f"From {start}, this game needed a guess: here, with {counted(int((cells >= 0).sum()), 'cell')} open."


class Workbench:
    def __init__(self) -> None:
        self.thing: sp.Position | sp.Game | None = None
        self.position: sp.Position | None = None  # What is drawn: of a finished game, where it ended or stuck.
        self.file: tuple[bytes, str] | None = None
        self.account, self.screen, self.copy, self.board = (
            widgets.HTML(),
            widgets.HTML(),
            widgets.HTML(),
            ClickableBoard(),
        )
        self.text = widgets.Textarea(str(ONE_BESIDE_TWO), description="Board", rows=10, layout={"width": "95%"})
        self.total, self.legend = field("Total mines", hint="if not stated"), field("Legend", hint="_ = zero, m = flag")
        self.kind, self.upload = menu("Read as", KINDS), widgets.FileUpload(description="Load a file")
        self.mode, self.cell = menu("A click", [ASK, START, *PAINTS]), field("Or type a cell", hint="row, column")
        self.cell.style.description_width = "initial"
        self.text.observe(self._forget_file, "value")
        self.upload.observe(guarded(self.screen, self.load), "value")
        self.board.on_msg(lambda _, cell, __: guarded(self.screen, lambda: self.click(tuple(cell)))())
        reading = row(button("Read", self.screen, self.read), self.upload, self.kind)
        clicking = row(self.mode, self.cell, button("Click it", self.screen, self.click_typed))
        parts = (
            self.text,
            row(self.total, self.legend),
            reading,
            self.account,
            clicking,
            self.board,
            self.screen,
            self.copy,
        )
        self.widget = widgets.VBox(parts)
        self.read()

    def _forget_file(self, _: Any) -> None:
        self.file, self.text.placeholder = None, ""

    def load(self) -> None:
        if self.upload.value:
            [file], self.text.value = self.upload.value, ""
            self.file = bytes(file.content), PurePath(file.name).suffix[1:].lower()
            self.text.placeholder, self.upload.value = f"The file {file.name} is loaded. Type here to replace it.", ()
            self.read()

    def read(self) -> None:
        self.thing = self.position = None
        self.account.value = self.board.svg = self.copy.value = ""
        given, suffix = self.file or (self.text.value, "")
        self.thing, account = read(given, suffix, self.kind.value, self.total.value, self.legend.value)
        self.account.value, self.mode.value = paragraph(account), ASK
        self.show()

    def show(self) -> None:
        if isinstance(self.thing, sp.Position):
            self._offer_as_text(str(self.thing))
            self._show_position(self.thing, "")
        elif self.thing is not None:
            self._offer_as_text("\n".join(map("".join, np.where(self.thing.layout, "*", "."))))
            self._show_game(self.thing)

    def _offer_as_text(self, text: str) -> None:
        self.copy.value = (
            f'<details><summary>This board as text</summary><pre style="line-height:1.2">{text}</pre></details>'
        )

    def _show_game(self, game: sp.Game) -> None:
        if game.first_click is None:
            self.position, self.board.svg = None, board_svg(np.full(game.layout.shape, sp.COVERED), layout=game.layout)
            self.screen.value = paragraph(
                "This doesn't say where the game began. Click the cell that was opened first."
            )
            return
        played = sp.trace(game)
        if played.won or not played.stalls:
            self.position, self.screen.value = played.position, paragraph(_verdict(played))
            self.board.svg = board_svg(played.position.cells, layout=game.layout, targets=[game.first_click])
        else:
            self._show_position(played.position, paragraph(_verdict(played)))

    def _show_position(self, position: sp.Position, preface: str) -> None:
        self.position, self.board.svg = position, board_svg(position.cells)  # So that one that can't be may be mended.
        odds = sp.analyse(position)
        targets: list[Cell] = []
        if set(position.covered) <= odds.proved_mines:
            advice = "Nothing is left to click."
        elif position.mines is None and not odds.proved_safe:
            advice = "No cell is proved safe. Odds and a best guess need a number in Total mines."
        else:
            move = sp.advise(position)
            advice, targets = move.reason, [move.cell]
        self.board.svg, self.screen.value = odds_svg(odds, targets), preface + paragraph(f"{odds}.") + paragraph(advice)

    def _shape(self) -> tuple[int, ...]:
        if self.thing is None:
            raise ValueError("There is no board yet; paste one into Board and press Read, or load a file.")
        return self.thing.cells.shape if isinstance(self.thing, sp.Position) else self.thing.layout.shape

    def click_typed(self) -> None:
        height, width = self._shape()
        try:
            cell = fixed_cell(self.cell.value, (height, width))
        except ValueError:
            raise ValueError(
                f"Type the cell as its row (0 to {height - 1}), a comma and its column (0 to {width - 1}), "
                "as they are numbered on the board; or just click it."
            ) from None
        self.click(cell)

    def click(self, cell: Any) -> None:
        if not all(0 <= place < side for place, side in zip(cell, self._shape(), strict=True)):
            return
        if self.mode.value == ASK and self.position is not None:
            odds = sp.analyse(self.position)
            reason = odds.explain(cell)
            self.board.svg, self.screen.value = odds_svg(odds, [cell], reason.numbers), _reason_html(reason)
            return
        if self.mode.value in PAINTS:
            self._paint(cell, PAINTS[self.mode.value])
        elif isinstance(self.thing, sp.Game):
            self.thing = replace(self.thing, first_click=cell)
        else:
            raise ValueError("Only a finished game has a first click; choose something else under A click.")
        self.show()

    def _paint(self, cell: Cell, value: int) -> None:
        if isinstance(self.thing, sp.Position):
            cells = self.thing.cells.copy()
            cells[cell] = value
            self.thing = replace(self.thing, cells=cells)
        elif self.thing is not None:
            layout = self.thing.layout.copy()
            layout[cell] = value == sp.FLAGGED and not layout[cell]
            self.thing = replace(self.thing, layout=checked_layout(layout))
        self.account.value = paragraph("Edited. Read puts back what you gave.")
