"""The labels of a grid's rows and columns."""

import itertools
import re
from string import ascii_lowercase, digits

from .fields import Line
from .symbols import BLANK, Meanings

_LABEL = re.compile(r"[a-z]{0,6}[ _.]?\d{1,3}|[a-z]{1,2}")
_CORNER = re.compile(r"[^\d]+|unnamed: 0")  # What may head the column of the rows' labels.
# As spreadsheets name columns, and far enough for the widest board.
_LETTERS = [*ascii_lowercase, *map("".join, itertools.product("abcd", ascii_lowercase))]


def is_label(field: str) -> bool:
    return bool(_LABEL.fullmatch(field))


def _count_in_numbers(fields: list[str]) -> bool:
    prefix = fields[0].rstrip(digits)
    if not all(field[-1:].isdigit() for field in fields):
        return False
    numbers = [field.removeprefix(prefix).lstrip("0") or "0" for field in fields]
    for start in (0, 1):
        for wrap in (10, 1000):  # Above packed cells, there is room for the last digit only.
            run = [str(number % wrap) for number in range(start, start + len(fields))]
            if run in (numbers, numbers[::-1]):
                return True
    return False


def _count_in_letters(fields: list[str]) -> bool:
    return _LETTERS[: len(fields)] in (fields, fields[::-1])


def are_labels(fields: list[str], known: Meanings, sure: bool = False) -> bool:
    """0, 1, 2… or 1, 2, 3… or A, B, C… or V1, V2…, up or down.

    Three such numbers can't be the edge of a real position. Fewer can, so something else must make it `sure`.
    """
    if not fields:
        return False
    could_be_cells = any(field in known for field in fields)
    fewest = 3 if could_be_cells else 2
    if len(fields) < fewest and not sure:
        return False
    return _count_in_numbers(fields) or _count_in_letters(fields)


def heads_columns(line: Line, known: Meanings) -> bool:
    """Does the line hold the columns' labels, perhaps after a word in the corner?"""
    fields = line.filled
    if are_labels(fields, known):
        return True
    if len(fields) <= 2:
        return False
    corner, *labels = fields
    return corner not in known and bool(_CORNER.fullmatch(corner)) and are_labels(labels, known)


def _has_a_blank_corner(lines: list[Line], known: Meanings) -> bool:
    """With a blank corner between them, even two labels each way are unmistakable."""
    top, *body = lines
    row_labels = [line.fields[0] for line in body if line.filled]
    if not row_labels:
        return False
    top_is_one_short = len(top.filled) == len(body[-1].filled) - 1
    if not top_is_one_short or top.fields[-1:] == [BLANK]:
        return False
    return are_labels(top.filled, known, sure=True) and are_labels(row_labels, known, sure=True)


def _without_column_labels(lines: list[Line], known: Meanings, sure: bool) -> list[Line]:
    if len(lines) > 1 and (sure or heads_columns(lines[0], known)):
        lines = lines[1:]
    if len(lines) > 1 and heads_columns(lines[-1], known):
        lines = lines[:-1]
    return lines


def _without_row_labels(lines: list[Line], known: Meanings, sure: bool) -> list[Line]:
    rows = [line for line in lines if line.filled]
    if not rows:
        return lines
    first_column = min(row.fields.index(row.filled[0]) for row in rows)
    labels = [row.fields[first_column] for row in rows]
    set_apart = any(row.labelled for row in rows)
    leaves_cells = all(len(row.fields) > 1 for row in rows)
    if leaves_cells and are_labels(labels, known, sure=sure or set_apart):
        at_both_ends = len(labels) > 2 and labels == [row.fields[-1] for row in rows]
        cells = slice(first_column + 1, -1 if at_both_ends else None)
        return [line._replace(fields=line.fields[cells], labelled=True) for line in lines]
    if set_apart:
        raise ValueError(f"The rows from line {rows[0].number} on have labels that don't count up; is a row missing?")
    return lines


def without_labels(lines: list[Line], known: Meanings) -> list[Line]:
    sure = _has_a_blank_corner(lines, known)
    lines = _without_column_labels(lines, known, sure)
    return _without_row_labels(lines, known, sure)
