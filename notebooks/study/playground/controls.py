"""What the panels share."""

import html
import re
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

import safeprobe as sp
from safeprobe.game.wording import listed

from ..settings import Settings

# The package speaks of arguments, and a panel of its controls.
_REWORDINGS = {
    r"say so with legend=": "say so in Legend",
    r"There is no meaning called": "Legend has no meaning called",
    r"use mines='unknown'": "type unknown in Total mines",
    r"give the total, mines=(\d+)": r"type \1 in Total mines",
    r"but mines=(\d+)": r"but Total mines says \1",
    r"^(trials|seed|width|height|mines) must": lambda match: f"{match[1].capitalize()} must",
    r"for a layout, use read_layout or parse_layout": "set Read as to a finished game",
    r"give it as a file with its own suffix": "load it under its own name",
}


def in_the_panels_words(error: ValueError) -> str:
    if isinstance(error, sp.NoTotalError):
        return "The position doesn't state its mines. Type the total, flags included, in Total mines; or type unknown."
    if isinstance(error, sp.UnclearError):
        symbol = error.symbol or "blank"
        entries = [f"“{symbol} = {meaning}”" for meaning in error.meanings]
        return f"{error.cause}. Say what it is in Legend: {listed(entries, last='or')}."
    sentence = str(error)
    for argument, control in _REWORDINGS.items():
        sentence = re.sub(argument, control, sentence)  # type: ignore[call-overload]
    return sentence


def paragraph(text: object, role: str = "status") -> str:
    colour = "color:var(--jp-error-color1);" if role == "alert" else ""
    style = f"{colour}white-space:pre-wrap;line-height:1.5;margin:0.3em 0"
    return f'<p role="{role}" style="{style}">{html.escape(str(text))}</p>'


def guarded(screen: Any, action: Callable[..., object]) -> Callable[..., None]:
    """A handler whose failures appear in the page as sentences."""

    def handle(*_: object) -> None:
        try:
            action()
        except ValueError as error:
            screen.value = paragraph(in_the_panels_words(error), role="alert")

    return handle


def button(label: str, screen: Any, action: Callable[[], object]) -> Any:
    made = widgets.Button(description=label)
    made.on_click(guarded(screen, action))
    return made


def field(label: str, value: object = "", hint: str = "") -> Any:
    return widgets.Text(str(value), description=label, placeholder=hint, layout={"width": "17em"})


def menu(label: str, options: Any, value: object = None) -> Any:
    return widgets.Dropdown(options=options, value=value or options[0], description=label, layout={"width": "20em"})


def row(*children: Any) -> Any:
    return widgets.HBox(children, layout={"flex_flow": "row wrap"})


class Conditions:
    """The controls that say which games are played, and by what logic."""

    def __init__(self, settings: Settings) -> None:
        self.width = field("Width", settings.board.width)
        self.height = field("Height", settings.board.height)
        self.mines = field("Mines", settings.board.mines)
        self.seed = field("Seed", settings.seed)
        self.logic = menu("Logic", sp.LOGICS, settings.logic)
        self.first_click = field("First click", settings.first_click or "corner")
        self.rule = menu("Rule", sp.RULES, settings.rule)
        self.widget = widgets.VBox(
            [
                row(self.width, self.height, self.mines, self.seed),
                row(self.logic, self.first_click, self.rule),
            ]
        )

    def dealing_controls(self) -> list[Any]:
        return [self.width, self.height, self.mines, self.seed, self.first_click, self.rule]

    def games(self) -> dict[str, Any]:
        """The arguments that `sp.deal` and `sp.estimate` have in common, as they were typed."""
        return {
            "board": sp.Board(width=self.width.value, height=self.height.value, mines=self.mines.value),
            "first_click": self.first_click.value,
            "rule": self.rule.value,
            "seed": self.seed.value,
        }
