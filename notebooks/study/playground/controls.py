"""What the panels share."""

import html
import re
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

import safeprobe as sp
from safeprobe.formats.positions import NoTotalError
from safeprobe.formats.symbols import UnclearError
from safeprobe.game.wording import listed

from ..settings import Settings

# The package speaks of arguments, and a panel of its controls.
_REWORDINGS = {
    r"use mines='unknown'": "type unknown in Total mines",
    r"give the total, mines=(\d+)": r"type \1 in Total mines",
    r"but mines=(\d+)": r"but Total mines says \1",
    r"^(trials|seed|width|height|mines) must": lambda match: f"{match[1].capitalize()} must",
    r"for a layout, use read_layout or parse_layout": "set Read as to a finished game",
    r"give it as a file with its own suffix": "load it under its own name",
}


def in_the_panels_words(error: ValueError) -> str:
    if isinstance(error, NoTotalError):
        return "The position doesn't state its mines. Type the total, flags included, in Total mines; or type unknown."
    if isinstance(error, UnclearError):
        entries = (f"“{error.symbol or 'blank'} = {meaning}”" for meaning in error.meanings)
        return f"{error.cause}. Say what it is in Legend: {listed(entries, 'or')}."
    sentence = str(error)
    for argument, control in _REWORDINGS.items():
        sentence = re.sub(argument, control, sentence)  # type: ignore[call-overload]
    return sentence


def paragraph(text: object, role: str = "status") -> str:
    colour = "color:var(--jp-error-color1);" if role == "alert" else ""
    return (
        f'<p role="{role}" style="{colour}white-space:pre-wrap;line-height:1.5;margin:0.3em '
        f'0">{html.escape(str(text))}</p>'
    )


def guarded(screen: Any, action: Callable[..., object]) -> Callable[..., None]:
    """A handler whose failures appear in the page as sentences."""

    def handle(*_: object) -> None:
        try:
            action()
        except ValueError as error:
            screen.value = paragraph(in_the_panels_words(error), "alert")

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
    def __init__(self, settings: Settings) -> None:
        self.sizes = {
            name: field(name.capitalize(), getattr(settings.board, name)) for name in ("width", "height", "mines")
        }
        self.logic, self.rule = menu("Logic", sp.LOGICS, settings.logic), menu("Rule", sp.RULES, settings.rule)
        self.first_click, self.seed = (
            field("First click", settings.first_click or "corner"),
            field("Seed", settings.seed),
        )
        self.widget = widgets.VBox([row(*self.sizes.values(), self.seed), row(self.logic, self.first_click, self.rule)])

    def games(self) -> dict[str, Any]:
        board = sp.Board(**{name: size.value for name, size in self.sizes.items()})
        return {"board": board, "first_click": self.first_click.value, "rule": self.rule.value, "seed": self.seed.value}
