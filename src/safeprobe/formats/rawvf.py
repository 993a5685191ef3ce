"""RawVF, the text form of a replay: settings, then the mines under `Board:`, then the mouse's events."""

import re
from collections.abc import Iterator

import numpy as np

from ..game.cells import Cell
from ..game.layout import Game, checked_layout
from .inputs import decoded

_HEAD_LENGTH = 4000
_WIDTH_LINE = re.compile(r"(?im)^[ \t]*width:[ \t]*\d")
_BOARD_LINE = re.compile(r"(?im)^[ \t]*board:[ \t]*$")
_SETTING = re.compile(r"(?m)^[ \t]*(\w+):[ \t]*(.*\S)")
_ROW = re.compile(r"[*0]+")
_ROW_OF_A_GRID = re.compile(r"(?im)^(?=.*([hx?#]|\. ?\.))[\dhfx?#.* ]+$")  # Which may have the same headings.
_UNLESS_STATED = {"squaresize": "16"}

_LEFT, _MIDDLE, _RIGHT = "left", "middle", "right"
_PRESSES = {"lc": _LEFT, "sc": _LEFT, "mc": _MIDDLE, "rc": _RIGHT}
_RELEASES = {"lr": _LEFT, "mr": _MIDDLE, "rr": _RIGHT}
_WITH_SHIFT = "sc"
_SWITCH_MARKS = "mt"
_NUMBER = r"-?\d{1,9}"
_EVENT = re.compile(
    r"(?m)^[ \t]*[-\d.,]+[ \t]+(?P<action>lc|lr|sc|rc|rr|mc|mr|mt)\b"
    rf"(?:[ \t]+{_NUMBER}[ \t]+{_NUMBER})?"  # The column and row, which programs count from 0 or from 1.
    rf"(?:[ \t]*\((?P<x>{_NUMBER})[ \t,]+(?P<y>{_NUMBER})\))?"  # In pixels.
)
_FLAG, _QUESTION_MARK = "flag", "question mark"


def _with_plain_newlines(text: str) -> str:
    return "\n".join(text.splitlines())


def is_rawvf(content: str | bytes) -> bool:
    head = _with_plain_newlines(decoded(content[:_HEAD_LENGTH]))
    width = _WIDTH_LINE.search(head)
    board = width and _BOARD_LINE.search(head, width.end())
    return bool(board and not _ROW_OF_A_GRID.search(head, board.end()))


def _number(settings: dict[str, str], name: str) -> int:
    value = settings.get(name.lower(), "")
    if not re.fullmatch("[0-9]{1,9}", value):
        raise ValueError(f"This .rawvf replay is cut short or damaged: it gives no whole number as its {name}.")
    return int(value)


def _layout_in(body: str, settings: dict[str, str]) -> np.ndarray:
    width = _number(settings, "Width")
    height = _number(settings, "Height")
    words = body.split(maxsplit=height + 1)
    rows = words[:height]
    is_whole = len(rows) == height and all(len(row) == width and _ROW.fullmatch(row) for row in rows)
    goes_on = len(words) > height and len(words[height]) == width > 1 and _ROW.fullmatch(words[height])
    if goes_on or not is_whole:
        raise ValueError("This .rawvf replay is cut short or damaged: its board isn't the size that it states.")

    layout = checked_layout([[symbol == "*" for symbol in row] for row in rows])
    if "mines" in settings and _number(settings, "Mines") != layout.sum():
        raise ValueError(f"The replay says {settings['mines']} mines, but its board has {layout.sum()}; it is damaged.")
    return layout


def _next_mark(mark: str | None, with_question_marks: bool) -> str | None:
    if mark is None:
        return _FLAG
    if mark == _FLAG and with_question_marks:
        return _QUESTION_MARK
    return None


def _opening_clicks(events: str, settings: dict[str, str]) -> Iterator[Cell]:
    """Where the left button is let go, on no flag. Two buttons together, or the left with Shift, are a chord."""
    square_size = _number(settings, "SquareSize")
    if square_size == 0:
        raise ValueError("This .rawvf replay is damaged: its SquareSize is 0.")
    with_question_marks = "on" in (settings.get("marks"), settings.get("questionmarks"))
    marks: dict[Cell, str | None] = {}
    held: set[str] = set()
    is_a_chord = False
    for event in _EVENT.finditer(events):
        action = event["action"]
        if action == _SWITCH_MARKS:
            with_question_marks = not with_question_marks
            continue
        if event["x"] is None:
            return  # The file is cut short here, or names no pixels; a later click would pass for the first.
        cell = (int(event["y"]) // square_size, int(event["x"]) // square_size)

        if action in _PRESSES:
            held.add(_PRESSES[action])
            is_a_chord = len(held) > 1 or action == _WITH_SHIFT
            if held == {_RIGHT}:
                marks[cell] = _next_mark(marks.get(cell), with_question_marks)
            continue
        button = _RELEASES[action]
        held.discard(button)
        if button == _LEFT and not (is_a_chord or held or marks.get(cell) == _FLAG):
            yield cell
        is_a_chord = is_a_chord and bool(held)


def from_rawvf(text: str) -> Game:
    """Of a file with several boards, the first."""
    head, body, *_ = _BOARD_LINE.split(_with_plain_newlines(text).lower())
    settings = _UNLESS_STATED | dict(_SETTING.findall(head))
    layout = _layout_in(body, settings)
    height, width = layout.shape
    for row, column in _opening_clicks(body, settings):
        if 0 <= row < height and 0 <= column < width:
            return Game(layout=layout, first_click=(row, column))
    return Game(layout=layout)
