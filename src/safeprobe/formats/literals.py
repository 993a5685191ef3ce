"""Find rows that a program printed: a list of lists or of strings, an array, or one of those inside a JSON object."""

import ast
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from ..game.wording import listed
from .labels import count_up
from .statements import Size, settle, statements_in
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
_LONGEST_ENTRY = 200
_DEEPEST_ENTRY = 10
_MOST_SETTINGS = 100
_CELLS_KEY = re.compile(r"flag|^(mines?|bombs?)(?![a-z])|^(reveal|open|cover|hidden|visible|mask|mark)")


_Path: TypeAlias = tuple[str, ...]  # The keys that lead to an entry.


class Literal(NamedTuple):
    start: int  # In the text.
    end: int
    rows: list[Any]  # All strings, or all lists of cells.
    headings: tuple[str, ...] = ()  # An object's entries that state a size or a count.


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


def _rows_under(key: str, value: object, known: Meanings) -> list[Any]:
    """Any list of lists may be the board; text may be, if it is named so or is in its symbols."""
    is_named_so = bool(_BOARD_KEY.search(key.lower()))
    if isinstance(value, str) and is_named_so and ("\n" in value or "/" in value):
        value = re.split(r"\r?\n|/", value.strip("\n"))
    if not isinstance(value, list):
        return []
    if all(isinstance(row, list) for row in value):
        return value
    if not all(isinstance(row, str) for row in value):
        return []
    return value if is_named_so or set("".join(value).lower()) <= {*known, " ", ","} else []


def _may_mark_cells(key: str, value: object) -> bool:
    if "flag" in key and isinstance(value, dict | str):
        return bool(re.search(r"\d", str(value))) and not str(value).isdigit()
    return isinstance(value, list) and bool(value) and bool(_CELLS_KEY.search(key))


def _lists_cells(key: str, rows: list[Any]) -> bool:
    unlike_pairs = {str(row) for row in rows if re.fullmatch(r"\[\d+, \d+\]", str(row))}
    is_named_a_grid = _BOARD_KEY.search(key) or key in ("cells", "position")
    return "coord" in key or (len(unlike_pairs) == len(rows) and not is_named_a_grid)


def _is_a_table(values: dict[Any, Any]) -> bool:
    """As pandas writes one, with a key for each column, or for each row."""
    keys = [str(key).lower() for key in values]
    holds_only_series = all(isinstance(value, list | dict) for value in values.values())
    return len(keys) > 1 and count_up(keys) and holds_only_series


def _entries_in(values: dict[Any, Any], path: _Path = ()) -> Iterator[tuple[_Path, Any]]:
    """Those of the objects inside it too, unless they are tables."""
    for key, value in values.items():
        inner_path = (*path, str(key)[:_LONGEST_ENTRY])
        yield inner_path, value
        if isinstance(value, dict) and not _is_a_table(value) and len(path) < _DEEPEST_ENTRY:
            yield from _entries_in(value, inner_path)


def _as_words(path: _Path, value: object, grid: _Path = ()) -> str:
    """The keys of the objects that hold the grid say nothing about it."""
    keys = " ".join(key for key in path if key not in grid[:-1] or _CELLS_KEY.search(key))
    return f"the {re.sub('[0-9]', '', keys).strip()} = {value}"[:_LONGEST_ENTRY]


def _object(text: str, known: Meanings) -> Literal | None:
    start = text.find("{")
    end = text.rfind("}") + 1
    values = _parsed(text[start:end]) if 0 <= start < end else None
    if not isinstance(values, dict):
        return None
    entries = dict(_entries_in({"": values}))
    grids = {path: rows for path, value in entries.items() if (rows := _rows_under(path[-1], value, known))}
    if not grids and any(isinstance(value, dict) and _is_a_table(value) for value in entries.values()):
        raise ValueError("The object's keys may stand for rows or for columns; give a list of rows, or a DataFrame.")
    settings = {}  # One entry for each thing that is stated.
    for path, value in entries.items():
        if path not in grids and not isinstance(value, dict) and (said := statements_in(0, _as_words(path, value))[0]):
            settings[said] = (path, value)
    if len(settings) > _MOST_SETTINGS:
        raise ValueError("The object states too many sizes and counts for one board; give just that board's entries.")
    sizes = [size for said in settings for size in said if isinstance(size, Size)]

    paths = [path for path, rows in grids.items() if settle(sizes, len(rows), len(rows[0]))] or list(grids)
    paths += [path for path, value in entries.items() if _may_mark_cells(path[-1].lower(), value) and path not in paths]
    keys = listed(repr(path[-1][:40]) for path in paths[:5]) if paths else None
    if len(paths) > 1:
        raise ValueError(f"The object has cells under each of {keys}; give only the rows, with any flags among them.")
    if not paths:
        return None
    [grid] = paths
    if grid not in grids or _lists_cells(grid[-1].lower(), grids[grid]):
        raise ValueError(f"The object has a list of cells under {keys}, and no grid; write out the rows.")
    return Literal(start, end, grids[grid], tuple(_as_words(path, value, grid) for path, value in settings.values()))


def literal_in(text: str, known: Meanings) -> Literal | None:
    return _object(text, known) or _printed_list(text)
