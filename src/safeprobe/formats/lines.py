"""Turn text, lists, arrays and DataFrames into lines of fields."""

import re
from typing import Any, Literal

import numpy as np

from ..game.checks import refuse_masked, shown
from ..kernels.base.grid import MAX_SIDE
from .fields import Line, split_line
from .inputs import decoded
from .symbols import BLANK, Meanings, plain_symbol

TOO_LARGE = f"The grid is too large; a board has at most {MAX_SIDE} rows and {MAX_SIDE} columns."
LONGEST_ROW = MAX_SIDE + 2  # In fields, with a label at each end.
_MOST_FILLED_LINES = 4 * MAX_SIDE
_MOST_LINES = 4 * _MOST_FILLED_LINES
_LONGEST_LINE = 64 * MAX_SIDE  # In characters.

# A printed list of lists or of strings.
_LIST_START = re.compile(r"""\[\s{0,200}[\["']""")
_PRINTED_LIST = re.compile(r"""\[\s*(?P<items>\[.*\]|["'].*["'])[\s,]{0,200}\]""", re.DOTALL)
_INNER_LIST = re.compile(r"\[([^][]*)\]")
_INNER_STRING = re.compile(r"""["']([^"']*)["']""")
_ITEM_OR_GAP = re.compile(r"""\[[^][]*\]|["'][^"']*["']|[\s,]""")


def _unlisted(text: str) -> str:
    """If the text holds a printed list of rows, rewrite that as a row to a line."""
    start = _LIST_START.search(text)
    if not start:
        return text
    printed = _PRINTED_LIST.match(text, start.start())
    if not printed:
        return text
    items = " ".join(printed["items"].split())
    left_over = _ITEM_OR_GAP.sub("", items)
    if left_over:
        return text
    row_pattern = _INNER_LIST if items.startswith("[") else _INNER_STRING
    rows = [row.strip().rstrip(",") for row in row_pattern.findall(items)]
    return "\n".join([text[: printed.start()], *rows, text[printed.end() :]])


def _from_text(content: str | bytes, known: Meanings) -> list[Line]:
    texts = _unlisted(decoded(content)).splitlines()
    kept = {}  # By line number.
    filled_lines = 0
    blanks_in_a_row = 0
    for number, text in enumerate(texts, start=1):
        if text.strip(" \t,;"):
            filled_lines += 1
            blanks_in_a_row = 0
        else:
            blanks_in_a_row += 1
        if blanks_in_a_row <= MAX_SIDE:  # Spreadsheets add thousands, and no board has more.
            kept[number] = text[:_LONGEST_LINE]
    if filled_lines > _MOST_FILLED_LINES or len(kept) > _MOST_LINES:
        raise ValueError(f"The input has {len(texts):,} lines; a board has at most {MAX_SIDE} rows.")
    return [split_line(number, text, known) for number, text in kept.items()]


def _is_a_data_frame(given: object) -> bool:
    return hasattr(given, "columns") and hasattr(given, "iloc")  # pandas is slow to import.


def _heading_as_written(name: object) -> str:
    """pandas tells repeated headings apart as H, H.1, H.2 and so on."""
    before_suffix = str(name).rsplit(".", maxsplit=1)[0]
    return plain_symbol(before_suffix or name)


def _cells_of_frame(frame: Any, known: Meanings) -> np.ndarray:
    if max(frame.shape) > MAX_SIDE + 1:
        raise ValueError(TOO_LARGE)
    headings = [_heading_as_written(name) for name in frame.columns]
    some_repeat = len(set(headings)) < len(headings)
    if some_repeat and all(heading in known for heading in headings):
        raise ValueError("The DataFrame's headings look like a row of cells; read its file with header=None.")
    return frame.astype(object).where(frame.notna(), BLANK).to_numpy()


def _is_a_sequence(given: object) -> bool:
    return isinstance(given, list | tuple | np.ndarray) and np.iterable(given)


def _from_cells(number: int, cells: Any) -> Line:
    fields = [plain_symbol(cell) for cell in cells[:LONGEST_ROW]]
    return Line(number, ",".join(fields), fields, delimited=True)


def lines_of(given: Any, known: Meanings, kind: Literal["position", "layout"]) -> list[Line]:
    if isinstance(given, str | bytes):
        return _from_text(given, known)

    rows = _cells_of_frame(given, known) if _is_a_data_frame(given) else given
    refuse_masked(rows, filling="COVERED" if kind == "position" else "False")
    if not _is_a_sequence(rows) or getattr(rows, "ndim", 1) > 2:
        raise ValueError(f"{shown(rows)} is not a {kind}; give text, or rows of cells (for a file, use read_{kind}).")
    if len(rows) > _MOST_FILLED_LINES:
        raise ValueError(TOO_LARGE)

    if all(isinstance(row, str) for row in rows):
        return _from_text("\n".join(row.rstrip("\r\n") for row in rows), known)
    if not all(_is_a_sequence(row) for row in rows):
        raise ValueError(f"A {kind} needs up to {MAX_SIDE} rows, each a list of cells.")
    return [_from_cells(number, row) for number, row in enumerate(rows, start=1)]
