"""One board to work on: paste it or load it, and click its cells to edit it or to ask why."""

import html
import json
import re
from dataclasses import replace
from pathlib import PurePath
from typing import Any, NamedTuple

import anywidget
import ipywidgets as widgets
import numpy as np
import traitlets

import safeprobe as sp
from safeprobe.game.wording import counted
from safeprobe.player import Cell

from ..examples import ONE_BESIDE_TWO
from .chances import WinChances
from .controls import button, field, guarded, in_the_panels_words, menu, paragraph, row
from .history import History, Keystroke, keystroke_in
from .reading import read
from .source import Given, Source

ASK = "asks why"
START = "sets the first click"
MARK = "puts a flag or mine"
PAINTS = {"covers the cell": sp.COVERED, MARK: sp.FLAGGED} | {f"writes {n}": n for n in range(9)}
_LONGEST_TEXT = 100_000
_NOT_TEXT = re.compile("[\0-\x08]")
_EDITED = "Edited, and the text with it. Undo takes that back."
_FIXED_WIDTH = "<style>.workbench textarea { font-family: var(--jp-code-font-family) }</style>"  # So that rows line up.


class _Work(NamedTuple):
    """What Undo brings back."""

    given: Given
    thing: sp.Position | sp.Game


def _is_the_same(first: sp.Position | sp.Game, second: sp.Position | sp.Game) -> bool:
    if isinstance(first, sp.Game) and isinstance(second, sp.Game):
        return first.first_click == second.first_click and np.array_equal(first.layout, second.layout)
    return first == second


class ClickableBoard(anywidget.AnyWidget):
    svg = traitlets.Unicode().tag(sync=True)
    _esm = f"""
    export default {{ render({{ model, el }}) {{
      el.style.cssText = "overflow-x: auto; cursor: pointer; user-select: none";
      const draw = () => {{ el.innerHTML = model.get("svg"); }};
      model.on("change:svg", draw);
      draw();
      // A click may rewrite the text, so the text takes no keys until every click has been answered.
      let unanswered = 0;
      const wait = (change) => {{
        unanswered = Math.max(unanswered + change, 0);
        el.closest(".workbench").querySelector("textarea").readOnly = unanswered > 0;
      }};
      model.on("msg:custom", () => wait(-1));
      el.addEventListener("click", (event) => {{
        const box = event.target.closest("svg")?.getBoundingClientRect();
        if (!box) return;
        const place = (pixels) => Math.floor((pixels - {sp.Drawing.margin}) / {sp.Drawing.cell_size});
        wait(1);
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


class Workbench:
    def __init__(self) -> None:
        self.thing: sp.Position | sp.Game = ONE_BESIDE_TWO
        self.position: sp.Position | None = None  # What is drawn: of a finished game, where it ended or stuck.

        self.source = Source(str(self.thing), on_change=self._on_change)
        self.history = History(_Work(self.source.given(), self.thing))
        self.upload = widgets.FileUpload(description="Load a file")
        self.account = widgets.HTML()
        self.mode = menu("A click", [ASK, START, *PAINTS])
        self.cell = field("Or type a cell", hint="row, column")
        self.cell.style.description_width = "initial"
        self.board = ClickableBoard()
        self.screen = widgets.HTML()
        self.chances = WinChances(lambda: self.position)
        read_button = button("Read", self.screen, self.read)
        undo_button = button("Undo", self.screen, lambda: self.go_back(1))
        redo_button = button("Redo", self.screen, lambda: self.go_back(-1))
        self.widget = widgets.VBox(
            [
                widgets.HTML(_FIXED_WIDTH),
                self.source.text,
                row(self.source.total, self.source.legend, self.source.kind),
                row(read_button, self.upload, undo_button, redo_button),
                self.account,
                row(self.mode, self.cell, button("Click it", self.screen, self.click_typed)),
                self.board,
                self.screen,
                self.chances.widget,
            ]
        )

        self.upload.observe(guarded(self.screen, self.load), "value")
        self.board.on_msg(self._on_click)
        self.read()

    def _remember(self, keystroke: Keystroke | None = None) -> None:
        work = _Work(self.source.given(), self.thing)
        if work.given != self.history.now.given or not _is_the_same(work.thing, self.history.now.thing):
            self.history.add(work, keystroke)

    def _read_and_remember(self, keystroke: Keystroke | None = None) -> None:
        guarded(self.screen, self.read)()
        self._remember(keystroke)

    def _on_change(self, change: Any) -> None:
        if change.owner is self.source.text:
            self.mode.value = ASK
        self._read_and_remember(keystroke_in(change.owner, before=change.old, after=change.new))

    def _on_click(self, _board: Any, cell: Any, _buffers: Any) -> None:
        try:
            guarded(self.screen, lambda: self.click(tuple(cell)))()
        finally:
            self.board.send("answered")

    def go_back(self, steps: int) -> None:
        work = self.history.move(-steps)
        if work is None:
            self.account.value = paragraph(f"There is nothing to {'undo' if steps > 0 else 'redo'}.")
            return
        self.thing = work.thing
        self.source.put(work.given)
        self.read()

    def _refuse(self, fault: str) -> None:
        self.account.value = paragraph(f"{fault}\nThe board below is as it was.", role="alert")

    def load(self) -> None:
        if not self.upload.value:
            return
        [file] = self.upload.value
        self.upload.value = ()
        self.mode.value = ASK
        content = bytes(file.content)
        text = content.decode(json.detect_encoding(content), errors="replace")
        try:
            reading = read(content, suffix=PurePath(file.name).suffix, kind=self.source.kind.value)
        except ValueError as error:
            if len(text) > _LONGEST_TEXT or _NOT_TEXT.search(text):
                self._refuse(f"{file.name}: {in_the_panels_words(error)}")
                return
        else:
            if isinstance(reading.thing, sp.Game):
                self._put_on_the_board(reading.thing, reading.account)
                return
        # Any other text goes into Board, where it can be mended, or settled by a total or a legend.
        self.source.put(self.source.given()._replace(text="\n".join(text.splitlines())))
        self.source.prefer_the_texts_total()
        self._read_and_remember()

    def _put_on_the_board(self, thing: sp.Position | sp.Game, account: str) -> None:
        self.thing = thing
        self.source.follow(thing)
        self._remember()
        self.account.value = paragraph(account)
        self.show()

    def _is_the_game_shown(self, thing: sp.Position | sp.Game) -> bool:
        """A grid doesn't hold a first click, so reading it again must not lose one."""
        if not isinstance(thing, sp.Game) or not isinstance(self.thing, sp.Game):
            return False
        return thing.first_click is None and np.array_equal(thing.layout, self.thing.layout)

    def read(self) -> None:
        try:
            reading = self.source.read(shown=self.thing)
        except ValueError as error:
            self._refuse(in_the_panels_words(error))
        else:
            self.account.value = paragraph(reading.account)
            if not self._is_the_game_shown(reading.thing):
                self.thing = reading.thing
        self.show()

    def show(self) -> None:
        if isinstance(self.thing, sp.Position):
            self._show_position(self.thing)
        else:
            self._show_game(self.thing)

    def _move_to(self, position: sp.Position | None) -> None:
        if position != self.position:
            self.chances.clear()
        self.position = position

    def _show_game(self, game: sp.Game) -> None:
        if game.first_click is None:
            unopened = sp.Position(cells=np.full(game.layout.shape, sp.COVERED), mines=None)
            self._move_to(None)
            self.board.svg = sp.draw(unopened, layout=game.layout).svg
            request = "This doesn't say where the game began. Click the cell that was opened first."
            self.screen.value = paragraph(request)
            return
        played = sp.trace(game)
        verdict = paragraph(_verdict(played))
        if played.stalls and not played.won:
            self._show_position(played.position, preface=verdict)
            return
        self._move_to(played.position)
        self.board.svg = sp.draw(played.position, layout=game.layout, frames=[game.first_click]).svg
        self.screen.value = verdict

    def _show_position(self, position: sp.Position, preface: str = "") -> None:
        self._move_to(position)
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
        elif isinstance(self.thing, sp.Game):
            self._click_on_a_game(self.thing, cell)
        elif self.mode.value in PAINTS:
            cells = self.thing.cells.copy()
            cells[cell] = PAINTS[self.mode.value]
            self._edit(sp.Position(cells=cells, mines=self.thing.mines), _EDITED)
        else:
            raise ValueError("Only a finished game has a first click; choose something else under A click.")

    def _click_on_a_game(self, game: sp.Game, cell: Cell) -> None:
        if self.mode.value in (ASK, START):
            self._edit(replace(game, first_click=cell), f"The first click is set to {cell}.")
        elif self.mode.value == MARK:
            layout = game.layout.copy()
            layout[cell] = not layout[cell]
            height, width = layout.shape
            sp.Board(width=width, height=height, mines=int(layout.sum()))  # Refuses a layout with no safe cell.
            change = f"Put a mine on {cell}" if layout[cell] else f"Took the mine off {cell}"
            self._edit(replace(game, layout=layout), f"{change}. Undo takes that back.")
        else:
            self._refuse(f"In a finished game, the mines decide what each cell shows. To move them, choose “{MARK}”.")

    def _edit(self, thing: sp.Position | sp.Game, account: str) -> None:
        if _is_the_same(thing, self.thing):
            self.read()  # So that a fault in the text stays in view.
            self.account.value += paragraph("That click changes nothing.")
        else:
            self._put_on_the_board(thing, account)

    def _explain(self, position: sp.Position, cell: Cell) -> None:
        odds = sp.analyse(position)
        reason = odds.explain(cell)
        self.board.svg = sp.draw(odds, rings=reason.numbers, frames=[cell]).svg
        self.screen.value = _reason_html(reason)
