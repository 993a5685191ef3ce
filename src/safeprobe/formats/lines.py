"""Turn text, lists, arrays and DataFrames into lines of fields."""

import re
from typing import Any, Literal

import numpy as np

from ..game.board import MAX_SIDE
from ..game.checks import refuse_masked, shown
from .fields import Line, split_line
from .inputs import decoded
from .labels import count_up
from .literals import literal_in
from .symbols import BLANK, TOO_LARGE, Meanings, Notation, Rows, plain_symbol

LONGEST_ROW = MAX_SIDE + 2  # In fields, with a label at each end.
_MOST_FILLED_LINES = 4 * MAX_SIDE
_MOST_LINES = 4 * _MOST_FILLED_LINES
_LONGEST_LINE = 64 * MAX_SIDE  # In characters.
_PANDAS_FOOTER = re.compile(r"\[\d+ rows x \d+ columns\]")


def is_a_data_frame(given: object) -> bool:
    return hasattr(given, "columns") and hasattr(given, "iloc")  # pandas is slow to import.


def _as_written(heading: object) -> str:
    """pandas tells repeated headings apart as H, H.1, H.2, and names a blank one by its place."""
    if re.fullmatch(r"Unnamed: \d+", str(heading)):
        return BLANK
    return plain_symbol(re.sub(r"(?<=.)\.\d+$", "", str(heading)))


def _cells_of_frame(frame: Any, notation: Notation) -> Rows:
    """Its headings are no part of them, unless pandas took a row of cells for headings."""
    if max(frame.shape) > MAX_SIDE + 1:
        raise ValueError(TOO_LARGE)
    values = frame.astype(object).where(frame.notna(), BLANK).to_numpy()
    rows = [[plain_symbol(value) for value in row] for row in values]
    headings = [_as_written(heading) for heading in frame.columns]
    if not headings:
        return rows
    filled = [heading for heading in headings if heading]
    were_text = all(isinstance(heading, str) for heading in frame.columns)
    if len(set(filled)) == len(filled) and all(heading.isdigit() for heading in filled):  # They may number the columns.
        look_like_cells = were_text and notation.is_possible([headings, *rows])
    else:
        look_like_cells = all(heading in notation.known for heading in filled)
    if look_like_cells:
        raise ValueError("The DataFrame's headings look like a row of cells; read its file with header=None.")
    has_an_index = count_up(headings[1:]) and not count_up(headings) and count_up([row[0] for row in rows])
    return [row[1:] for row in rows] if has_an_index else rows


def _from_texts(texts: list[str], known: Meanings, first_number: int = 1) -> list[Line]:
    kept = {}  # By line number.
    filled_lines = 0
    blanks_in_a_row = 0
    for number, text in enumerate(texts, start=first_number):
        if text.strip(" \t,;"):
            filled_lines += 1
            blanks_in_a_row = 0
        else:
            blanks_in_a_row += 1
        if blanks_in_a_row <= MAX_SIDE:  # Spreadsheets add thousands, and no board has more.
            kept[number] = text[:_LONGEST_LINE]
    if filled_lines > _MOST_FILLED_LINES or len(kept) > _MOST_LINES:
        raise ValueError(f"The input has {len(texts):,} lines; a board has at most {MAX_SIDE} rows.")
    tabs_part_cells = any("\t" in text.strip() for text in kept.values())
    return [split_line(number, text, known, margins=" " if tabs_part_cells else None) for number, text in kept.items()]


def _is_a_sequence(given: object) -> bool:
    return isinstance(given, list | tuple | np.ndarray) and np.iterable(given)


def _from_rows(rows: Any, known: Meanings, first_number: int = 1) -> list[Line]:
    """All strings, or all lists of cells."""
    if len(rows) > _MOST_FILLED_LINES:
        raise ValueError(TOO_LARGE)
    if all(_is_a_sequence(row) and len(row) == 1 for row in rows):  # A row's text in one cell, as a spreadsheet has it.
        first_cells = [plain_symbol(row[0]) for row in rows]
        if not all(cell in known for cell in first_cells if cell):
            return _from_texts(first_cells, known, first_number)
    if all(_is_a_sequence(row) for row in rows):
        cells = ([plain_symbol(cell) for cell in row[:LONGEST_ROW]] for row in rows)
        return [Line(n, ",".join(row), row, delimiter=",", shaped=True) for n, row in enumerate(cells, first_number)]
    lines = _from_texts(rows, known, first_number)
    are_of_one_length = len({len(row) for row in rows}) == 1
    return [line._replace(shaped=are_of_one_length) for line in lines]


def _from_text(text: str, known: Meanings) -> list[Line]:
    if " ... " in text and _PANDAS_FOOTER.search(text):
        raise ValueError("This DataFrame was printed with ... in place of some cells; give it, or its to_string().")
    literal = literal_in(text, known)
    if literal is None:
        return _from_texts(text.splitlines(), known)
    texts_above = text[: literal.start].splitlines()
    above = _from_texts(texts_above, known)
    first_number = len(texts_above) + 1
    headings = [split_line(first_number, heading, known) for heading in literal.headings]
    rows = _from_rows(literal.rows, known, first_number)
    below = _from_texts(text[literal.end :].splitlines(), known, first_number + len(rows))
    return [line for line in [*above, *headings, *rows, *below] if line.filled or line in rows]


def lines_of(given: Any, notation: Notation, kind: Literal["position", "layout"]) -> list[Line]:
    known = notation.known
    if isinstance(given, str | bytes):
        return _from_text(decoded(given), known)

    rows: Any = _cells_of_frame(given, notation) if is_a_data_frame(given) else given
    refuse_masked(rows, filling="COVERED" if kind == "position" else "False")
    if not _is_a_sequence(rows) or getattr(rows, "ndim", 1) > 2:
        raise ValueError(f"{shown(rows)} is not a {kind}; give text, or rows of cells (for a file, use read_{kind}).")
    if all(isinstance(row, str) for row in rows):
        text = decoded("\n".join(row.rstrip("\r\n") for row in rows))
        if literal_in(text, known) is not None:
            return _from_text(text, known)
        return _from_rows(text.splitlines(), known)
    if not all(_is_a_sequence(row) for row in rows):
        raise ValueError(f"A {kind} needs up to {MAX_SIDE} rows, each a list of cells.")
    return _from_rows(rows, known)
