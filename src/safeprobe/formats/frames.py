"""The cells of a DataFrame. Its headings are no part of them, unless pandas took a row of cells for headings."""

import re
from typing import Any

from ..kernels.base.grid import MAX_SIDE
from .labels import count_up
from .padding import as_rectangle
from .symbols import BLANK, TOO_LARGE, Notation, Rows, plain_symbol


def is_a_data_frame(given: object) -> bool:
    return hasattr(given, "columns") and hasattr(given, "iloc")  # pandas is slow to import.


def _as_written(heading: object) -> str:
    """pandas tells repeated headings apart as H, H.1, H.2, and names a blank one by its place."""
    if re.fullmatch(r"Unnamed: \d+", str(heading)):
        return BLANK
    return plain_symbol(re.sub(r"(?<=.)\.\d+$", "", str(heading)))


def _look_like_cells(headings: list[str], rows: Rows, notation: Notation, were_text: bool) -> bool:
    filled = [heading for heading in headings if heading]
    if not all(heading in notation.known for heading in filled):
        return False
    could_be_numbered = len(set(filled)) == len(filled) and all(heading.isdigit() for heading in filled)
    if not could_be_numbered:
        return True
    return were_text and notation.is_possible(as_rectangle([headings, *rows]))


def cells_of_frame(frame: Any, notation: Notation) -> Rows:
    if max(frame.shape) > MAX_SIDE + 1:
        raise ValueError(TOO_LARGE)
    values = frame.astype(object).where(frame.notna(), BLANK).to_numpy()
    rows = [[plain_symbol(value) for value in row] for row in values]
    headings = [_as_written(heading) for heading in frame.columns]
    if not headings:
        return rows
    were_text = all(isinstance(heading, str) for heading in frame.columns)
    if _look_like_cells(headings, rows, notation, were_text):
        raise ValueError("The DataFrame's headings look like a row of cells; read its file with header=None.")
    has_an_index = count_up(headings[1:]) and not count_up(headings) and count_up([row[0] for row in rows])
    return [row[1:] for row in rows] if has_an_index else rows
