"""Find rows that a program printed: a list of lists or of strings, an array, or one of those inside a JSON object."""

import ast
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..game.wording import listed
from .labels import count_up
from .symbols import Meanings

_LIST_START = re.compile(r"""(?:\b[\w.]{1,40}\(\s{0,200})?(?P<list>\[\s{0,200}[\["'])""")  # Perhaps in `array(`.
_LIST = re.compile(
    r"""\[\s*(?P<items>\[.*\]|["'].*["'])[\s,]{0,200}\]"""
    r"(?:(?:,(?:[^()]|\([^()]{0,40}\)){0,200})?\s{0,200}\))?;?",  # Perhaps then `, dtype=int8)`.
    re.DOTALL,
)
_INNER_LIST = re.compile(r"\[([^][]*)\]")
_STRING = re.compile(r"""["']([^"']*)["']""")
_ITEM_OR_GAP = re.compile(r"""\[[^][]*\]|["'][^"']*["']|[\s,]""")
_CELL = re.compile(r"""'[^']*'|"[^"]*"|[^\s,;|]+""")

_BOARD_KEY = re.compile("board|grid|field")
_HOW_MANY = "(?:n|num|number_?of|total)?_?"
_SETTINGS = {
    "width": re.compile(rf"width|{_HOW_MANY}col(?:umn)?s"),
    "height": re.compile(rf"height|{_HOW_MANY}rows"),
    "mines": re.compile(rf"{_HOW_MANY}(?:mine|bomb)s?(?:_?count|_?total)?"),
}


class Literal(NamedTuple):
    start: int  # In the text.
    end: int
    rows: list[Any]  # All strings, or all lists of cells.
    headings: tuple[str, ...] = ()  # The size and the total that an object states.


def _printed_list(text: str) -> Literal | None:
    """numpy prints no commas, and people type no quotes, so this is more than `ast` would take."""
    start = _LIST_START.search(text)
    printed = start and _LIST.match(text, start.start("list"))
    if not start or not printed:
        return None
    items = printed["items"]
    left_over = _ITEM_OR_GAP.sub("", items)
    if left_over.strip() == "...":
        raise ValueError(
            "This array was printed with ... in place of some rows; give the array, or print its tolist()."
        )
    if left_over:
        return None
    if items.startswith("["):
        rows = [_CELL.findall(row) for row in _INNER_LIST.findall(items)]
    else:
        rows = _STRING.findall(items)
    return Literal(start.start(), printed.end(), rows)


def _parsed(text: str) -> Any:
    """As JSON or as Python; None if it is neither."""
    for parse in (json.loads, ast.literal_eval):
        try:
            return parse(text)
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            continue
    return None


def _rows_under(key: object, value: object, known: Meanings) -> list[Any]:
    """Any list of lists may be the board; text may be, if it is named so or is in its symbols."""
    is_named_so = bool(_BOARD_KEY.search(str(key).lower()))
    if isinstance(value, str) and is_named_so and ("\n" in value or "/" in value):
        value = re.split(r"\r?\n|/", value.strip("\n"))
    if not isinstance(value, list):
        return []
    if all(isinstance(row, list) for row in value):
        return value
    if not all(isinstance(row, str) for row in value):
        return []
    return value if is_named_so or set("".join(value).lower()) <= {*known, " ", ","} else []


def _settings_of(values: dict[Any, Any]) -> dict[str, int]:
    settings = {}
    for key, value in values.items():
        for name, pattern in _SETTINGS.items():
            if type(value) is int and pattern.fullmatch(str(key).lower()):
                settings[name] = value
    return settings


class _Entry(NamedTuple):
    key: object
    rows: list[Any]
    settings: dict[str, int]  # Of the objects that hold it.

    def has_the_stated_size(self) -> bool:
        return (self.settings.get("height"), self.settings.get("width")) == (len(self.rows), len(self.rows[0]))

    def headings(self) -> Iterator[str]:
        size = self.settings
        if isinstance(self.rows[0], list):  # Then a side that isn't stated can be counted.
            size = {"width": len(self.rows[0]), "height": len(self.rows)} | size
        if size.keys() >= {"width", "height"} and self.settings.keys() & {"width", "height"}:
            yield f"{size['width']}×{size['height']}/?"
        if "mines" in self.settings:
            yield f"{self.settings['mines']} mines"


def _is_a_table(values: dict[Any, Any]) -> bool:
    """As pandas writes one, with a key for each column, or for each row."""
    keys = [str(key).lower() for key in values]
    holds_only_series = all(isinstance(value, list | dict) for value in values.values())
    return len(keys) > 1 and count_up(keys) and holds_only_series


def _grids_in(outermost: dict[Any, Any], known: Meanings) -> list[_Entry]:
    grids = []
    has_a_table = False
    waiting: list[tuple[dict[Any, Any], dict[str, int]]] = [(outermost, {})]
    while waiting:
        values, outer_settings = waiting.pop()
        if _is_a_table(values):
            has_a_table = True
            continue
        settings = outer_settings | _settings_of(values)
        for key, value in values.items():
            if isinstance(value, dict):
                waiting.append((value, settings))
            elif rows := _rows_under(key, value, known):
                grids.append(_Entry(key, rows, settings))
    if has_a_table and not grids:
        raise ValueError(
            "The object's keys may stand for rows or for columns; give a list of the rows, or a DataFrame."
        )
    return grids


def _object(text: str, known: Meanings) -> Literal | None:
    start = text.find("{")
    end = text.rfind("}") + 1
    values = _parsed(text[start:end]) if 0 <= start < end else None
    if not isinstance(values, dict):
        return None
    grids = _grids_in(values, known)
    grids = [grid for grid in grids if grid.has_the_stated_size()] or grids
    if len(grids) > 1:
        keys = listed(repr(str(grid.key)[:40]) for grid in grids)
        raise ValueError(f"The object has rows under each of {keys}; give only those of the board.")
    if not grids:
        return None
    return Literal(start, end, grids[0].rows, tuple(grids[0].headings()))


def literal_in(text: str, known: Meanings) -> Literal | None:
    return _object(text, known) or _printed_list(text)
