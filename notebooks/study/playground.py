"""The playground's three panels."""

import asyncio
import functools
import html
import io
import os
import time
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython.display import display
from matplotlib.figure import Figure

import safeprobe as sp
from safeprobe.formats.layouts import game_ids
from safeprobe.game.board import Cell
from safeprobe.game.conditions import fixed_cell
from safeprobe.game.drawing import board_svg
from safeprobe.simulation.estimate import growing_estimates

from .examples import ONE_BESIDE_TWO
from .settings import Settings
from .stepping import moves
from .style import COLOURS, plot_history

_REDRAW_SECONDS = 0.4


def _paragraph(text: object, role: str = "status") -> str:
    return f'<p role="{role}" style="white-space:pre-wrap;line-height:1.5">{html.escape(str(text))}</p>'


def _scrolling(svg: str) -> str:
    return f'<div style="overflow-x:auto">{svg}</div>'


def _button(label: str, screen: Any, action: Callable[[], object]) -> Any:
    """A button whose failures appear in the page as sentences."""

    def click(_: object) -> None:
        try:
            action()
        except ValueError as error:
            screen.value = _paragraph(error, "alert")

    button = widgets.Button(description=label)
    button.on_click(click)
    return button


def _field(label: str, value: object) -> Any:
    return widgets.Text(str(value), description=label, layout={"width": "15em"})


def _row(*children: Any) -> Any:
    return widgets.HBox(children, layout={"flex_flow": "row wrap"})


class Conditions:
    def __init__(self, settings: Settings) -> None:
        self.sizes = {
            name: _field(name.capitalize(), getattr(settings.board, name)) for name in ("width", "height", "mines")
        }
        self.logic = widgets.Dropdown(options=sp.LOGICS, description="Logic", layout={"width": "18em"})
        self.rule = widgets.Dropdown(options=sp.RULES, description="Rule", layout={"width": "15em"})
        self.first_click, self.seed = _field("First click", "corner"), _field("Seed", settings.seed)
        self.widget = widgets.VBox(
            [_row(*self.sizes.values(), self.seed), _row(self.logic, self.first_click, self.rule)]
        )

    def games(self) -> dict[str, Any]:
        board = sp.Board(**{name: field.value for name, field in self.sizes.items()})
        return {"board": board, "first_click": self.first_click.value, "rule": self.rule.value, "seed": self.seed.value}


class Sampler:
    def __init__(self, conditions: Conditions) -> None:
        self.conditions, self.trials, self.screen = conditions, _field("Trials", "1e7"), widgets.HTML()
        self.plot = widgets.Image(format="png", layout={"display": "none", "max_width": "45em"})
        self.task: asyncio.Task[None] | None = None
        buttons = _button("Run", self.screen, self.start), _button("Stop", self.screen, self.stop)
        self.widget = widgets.VBox([_row(self.trials, *buttons), self.screen, self.plot])

    def start(self) -> None:
        self.stop()
        self.plot.layout.display = "none"
        run = growing_estimates(**self.conditions.games(), logic=self.conditions.logic.value, trials=self.trials.value)
        self.screen.value = _paragraph("Starting. The first run compiles the simulator.")
        self.task = asyncio.ensure_future(self._follow(run))

    def stop(self) -> None:
        if self.task:
            self.task.cancel()

    async def _follow(self, run: Any) -> None:
        latest, drawn_at, state = None, 0.0, "Stopped"
        try:
            await asyncio.sleep(0.05)
            for latest in run:
                if time.monotonic() > drawn_at + _REDRAW_SECONDS:
                    self._draw(latest, "Running")
                    drawn_at = time.monotonic()
                await asyncio.sleep(0.005)  # Lets the kernel hear the buttons.
            state = "Finished"
        finally:
            run.close()
            if latest:
                self._draw(latest, state)

    def _draw(self, estimate: sp.Estimate, state: str) -> None:
        figure, image = Figure(figsize=(7, 3)), io.BytesIO()
        plot_history(figure.subplots(), estimate.history, COLOURS[str(estimate.logic)])
        figure.savefig(image, format="png")
        self.plot.value, self.plot.layout.display = image.getvalue(), None
        self.screen.value = _paragraph(f"{state}: {estimate}")


class Stepper:
    def __init__(self, conditions: Conditions) -> None:
        self.conditions, self.screen, self.dealt = conditions, widgets.HTML(), 0
        self.moves = iter(list[tuple[str, str]]())
        buttons = _button("New game", self.screen, self.deal), _button("Next step", self.screen, self.step)
        self.widget = widgets.VBox([_row(*buttons), self.screen])

    def deal(self) -> None:
        games = sp.deal(**self.conditions.games(), trials=self.dealt + 1)
        self.dealt += 1
        self.moves = moves(
            games.layouts[-1], fixed_cell(games.first_clicks[-1], games.layouts.shape[1:]), self.conditions.logic.value
        )
        self.step()

    def step(self) -> None:
        if not self.dealt:
            self.deal()
        elif move := next(self.moves, None):
            self.screen.value = _paragraph(move[0]) + _scrolling(move[1])


def _verdict_on(game: sp.Game, cell: str) -> str:
    start: Cell | str | None = game.first_click or cell.strip()
    if not start:
        raise ValueError("This layout doesn't say where the game began; type the first click, as row, column, in Cell.")
    played = sp.trace(game.layout, first_click=start)
    if played.won or not played.stalls:
        ending = "This game needed no guess." if played.won else "That first click is a mine."
        return _paragraph(ending) + _scrolling(board_svg(played.position.cells, layout=game.layout))
    return _paragraph("This game needed a guess, here.") + _scrolling(sp.analyse(played.position)._repr_svg_())


def describe_pasted(text: str, mines: str = "", cell: str = "") -> str:
    symbols = set(text) - set(" \t\r\n")
    if game_ids(text) or ({"*", "."} == symbols and not mines.strip()):
        return _verdict_on(sp.parse_layout(text), cell)
    odds = sp.analyse(sp.parse_position(text, mines=mines.strip() or None))  # type: ignore[arg-type]
    reason = odds.explain(fixed_cell(cell, np.shape(odds.probability)))._repr_html_() if cell.strip() else ""
    return _paragraph(odds) + _scrolling(odds._repr_svg_()) + reason


def _paste_panel() -> Any:
    text = widgets.Textarea(str(ONE_BESIDE_TWO), description="Position", rows=11, layout={"width": "95%"})
    mines, cell, screen = _field("Total mines", ""), _field("Cell", ""), widgets.HTML()
    cell.placeholder = "row, column"
    show = _button(
        "Show odds", screen, lambda: setattr(screen, "value", describe_pasted(text.value, mines.value, cell.value))
    )
    return widgets.VBox([text, _row(mines, cell, show), screen])


@functools.cache
def _conditions(settings: Settings) -> Conditions:
    return Conditions(settings)


def show_panel(name: str, settings: Settings) -> None:
    """Widgets need a live kernel, so the report leaves them out."""
    if "SAFEPROBE_STAGE" in os.environ:
        return
    conditions = _conditions(settings)
    if name == "sampler":
        display(widgets.VBox([conditions.widget, Sampler(conditions).widget]))
    else:
        display(Stepper(conditions).widget if name == "stepper" else _paste_panel())
