"""Dashes and blanks around a grid. They are taken off only where they can't be its zeros."""

import textwrap

import numpy as np

from ..game.layout import mines_nearby
from .fields import MOST_FIELDS, Line
from .symbols import BLANK, SAFE, Meanings, UnclearError

_DASH = "-"


def _fills_a_row(possible: np.ndarray, against_the_rest: np.ndarray) -> bool:
    """Is some row all possible zeros, and does it lie against the rest of the grid?"""
    return bool((possible.all(axis=1) & against_the_rest.any(axis=1)).any())


def _could_be_zeros(rows: list[list[str]], symbol: str, known: Meanings, in_columns: bool = False) -> bool:
    """Could all of a symbol's cells be zeros, or a whole row of them that lies against the rest?

    Not if zeros are written otherwise; nor beside a covered cell or a mine, since a zero opens its neighbours. With
    `in_columns`, a column will do as well as a row.
    """
    width = max(len(row) for row in rows)
    cells = np.array([row + [symbol] * (width - len(row)) for row in rows])
    others = [other for other in set(cells.flat) if other != symbol and other in known]
    if any(known[other] in (0, SAFE) for other in others):
        return False

    doubtful = cells == symbol
    possible = doubtful
    if any(known[other] > 0 for other in others):  # A grid without numbers opens nothing.
        unopened = np.isin(cells, [other for other in others if known[other] < 0])
        possible = doubtful & (mines_nearby(unopened) == 0)
    if doubtful.any() and (possible == doubtful).all():
        return True

    against_the_rest = mines_nearby(~doubtful) > 0
    if _fills_a_row(possible, against_the_rest):
        return True
    return in_columns and _fills_a_row(possible.T, against_the_rest.T)


def without_dashes(lines: list[Line], known: Meanings) -> list[Line]:
    """Rows of nothing but dashes are borders, unless dashes could be this grid's zeros."""
    others = [line for line in lines if set(line.filled) != {_DASH}]
    if not others or any(_DASH in line.fields for line in others):
        return lines
    if _could_be_zeros([line.fields for line in lines], _DASH, known):
        return lines
    return others


def _could_be_pictured(line: Line) -> bool:
    """Is the line nothing but spaces and its cells, each of one character?"""
    if line.delimited or len(line.text) > MOST_FIELDS:
        return False
    if any(len(field) > 1 for field in line.fields):
        return False
    without_spaces = "".join(line.text.lower().split())
    return without_spaces == "".join(line.fields)


def _as_pictured(lines: list[Line], known: Meanings) -> list[list[str]]:
    """Each character as a cell, since spaces may stand for zeros."""
    texts = [line.text.lower() for line in lines]
    if BLANK not in known:
        block = "\n".join(text.rstrip() for text in texts)
        texts = textwrap.dedent(block).split("\n")
    width = max(len(text) for text in texts)
    rows = [[letter.strip() for letter in text.ljust(width)] for text in texts]
    is_spaced_out = not any(any(row[1::2]) for row in rows)
    if is_spaced_out:
        return [row[::2] for row in rows]
    return rows


def _cropped(lines: list[Line]) -> list[Line]:
    """Without the blank lines, and the blank columns at either side."""
    filled_columns: set[int] = set()
    for line in lines:
        filled_columns |= {column for column, field in enumerate(line.fields) if field}
    if not filled_columns:
        raise ValueError("The input holds no rows of cells.")
    cells = slice(min(filled_columns), max(filled_columns) + 1)
    return [line._replace(fields=line.fields[cells]) for line in lines if line.filled]


def without_padding(lines: list[Line], known: Meanings, words: Meanings) -> list[Line]:
    """Blanks are cells if the legend says so, and padding if they can't be zeros."""
    pictured = all(_could_be_pictured(line) for line in lines)
    rows = _as_pictured(lines, known) if pictured else [line.fields for line in lines]
    if BLANK in known:
        return [line._replace(fields=row) for line, row in zip(lines, rows, strict=True) if row]
    if _could_be_zeros(rows, BLANK, known, in_columns=not pictured):
        cause = "A blank is ambiguous here: with no zero written out, it may be a cell, or padding to be removed"
        raise UnclearError(cause, BLANK, meanings=[word for word in words if word != "flag"])
    return _cropped(lines)
