"""Blanks in a grid and around it, and rows of dashes. They are taken off only where they can't be its cells.

Text is read by where its cells stand, so that a space can be one. A box or the columns' labels fix its size.
"""

import itertools
import math
import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from ..game.board import MAX_SIDE
from .fields import BARS, MOST_FIELDS, Line
from .symbols import BLANK, SAFE, Meanings, Notation, Rows

_DASH = "-"
_LEFT_WALL = re.compile(r"\s*[|\[]")
_LABEL_AND_WALL = re.compile(r"[\s|]*(?:row )?(?P<label>\w+)(?: *[:)|\[]\[?)?")
_LETTER = re.compile(r"\S")
_WORD = re.compile(r"\S+")

_Placed: TypeAlias = list[dict[int, str]]  # For each row, its symbols by their columns in the text.


def as_rectangle(rows: Rows) -> Rows:
    width = max(len(row) for row in rows)
    return [row + [BLANK] * (width - len(row)) for row in rows]


def _with_one_more(filled: np.ndarray) -> Iterator[np.ndarray]:
    for index in np.flatnonzero(~filled):
        is_beside_a_filled_one = filled[max(index - 1, 0) : index + 2].any()
        if is_beside_a_filled_one:
            kept = filled.copy()
            kept[index] = True
            yield kept


def blanks_could_be_cells(rows: Rows, notation: Notation) -> bool:
    """All of them; or just one blank row or column, since the others may be padding."""
    cells = np.array(as_rectangle(rows))
    filled = cells != BLANK
    filled_rows = filled.any(axis=1)
    filled_columns = filled.any(axis=0)
    if filled.all() or max(filled_rows.sum(), filled_columns.sum()) > MAX_SIDE:
        return False
    with_a_row = (cells[kept][:, filled_columns] for kept in _with_one_more(filled_rows))
    with_a_column = (cells[filled_rows][:, kept] for kept in _with_one_more(filled_columns))
    return any(notation.is_possible(rival.tolist()) for rival in itertools.chain([cells], with_a_row, with_a_column))


def cropped(lines: list[Line]) -> list[Line]:
    """Without the blank lines, and the blank columns at either side."""
    filled_columns: set[int] = set()
    for line in lines:
        filled_columns |= {column for column, field in enumerate(line.fields) if field}
    cells = slice(min(filled_columns), max(filled_columns) + 1)
    return [line._replace(fields=line.fields[cells]) for line in lines if line.filled]


def without_dashes(lines: list[Line], notation: Notation) -> list[Line]:
    """Lines of nothing but dashes are borders, unless one could be cells."""
    is_other = np.array([set(line.filled) != {_DASH} for line in lines])
    others = list(itertools.compress(lines, is_other))
    if not any(line.filled for line in others) or any(_DASH in line.fields for line in others):
        return lines
    for kept in _with_one_more(is_other):
        rows = [line.fields for line in itertools.compress(lines, kept)]
        if notation.is_possible(as_rectangle(rows)):
            return lines
    return others


class _Inside(NamedTuple):
    """The part of a line that holds its cells."""

    text: str
    start: int  # In the line.
    is_closed: bool  # Does a wall say where it ends?


def _inside_of(line: Line, labelled: bool) -> _Inside:
    text = line.text.translate(BARS).lower()
    before = (_LABEL_AND_WALL if labelled else _LEFT_WALL).match(text)
    start = before.end() if before else 0
    text = text[start:]
    if before and labelled:
        text = re.sub(rf"(?<=\|) *{before['label']}\s*$", "", text)  # The label again, after the wall.
    if text.rstrip().endswith(("|", "]")):
        return _Inside(text.rstrip()[:-1], start, is_closed=True)
    return _Inside(text, start, is_closed=line.shaped)


def _cell_patterns(lines: list[Line], insides: list[_Inside], known: Meanings) -> list[re.Pattern[str]]:
    """Could each word be a cell, as in `10 -1`? Could each letter?"""
    words = {word for inside in insides for word in inside.text.split()}
    long_cells = {field for line in lines for field in line.fields if len(field) > 1 and field in words}
    patterns = []
    if long_cells and words <= set(known):
        patterns.append(_WORD)
    could_be_numbers = not patterns or long_cells == {"11"}  # That is a flag, or two ones side by side.
    if words and could_be_numbers and set("".join(words)) <= set(known):
        patterns.append(_LETTER)
    return patterns


def _filled_columns(placed: _Placed) -> list[int]:
    return sorted({column for row in placed for column in row})


def _by_column(text: str, start: int, cell: re.Pattern[str], right_aligned: bool) -> dict[int, str]:
    row = {}
    for found in cell.finditer(text):
        column = found.end() - 1 if right_aligned else found.start()
        row[start + column] = found.group()
    return row


def _placed(insides: list[_Inside], cell: re.Pattern[str]) -> _Placed:
    """Labels and cells of unlike lengths can be lined up in several ways. The right one has the fewest columns."""
    latest_start = max(inside.start for inside in insides)
    ways = []
    for right_aligned in (True, False):
        as_they_stand = [_by_column(inside.text, inside.start, cell, right_aligned) for inside in insides]
        from_their_labels = [_by_column(inside.text, latest_start, cell, right_aligned) for inside in insides]
        ways += [as_they_stand, from_their_labels]
    return min(ways, key=lambda placed: len(_filled_columns(placed)))


def _cells_at(placed: _Placed, columns: list[int]) -> Rows:
    return [[row.get(column, BLANK) for column in columns] for row in placed]


def _under_labels(placed: _Placed, header: Line, start: int) -> Rows | None:
    """None unless each column of cells stands under a label of its own."""
    filled = set(_filled_columns(placed))
    columns = []
    for label in re.finditer(r"\w" if header.packed else r"\w+", header.text):
        if label.start() >= start:
            under_it = filled.intersection(range(*label.span()))
            columns.append(min(under_it, default=label.start()))
    return _cells_at(placed, columns) if filled <= set(columns) else None


def _pitches(filled: list[int]) -> list[int]:
    """How far apart the cells could be, the widest first."""
    widest = math.gcd(*(column - filled[0] for column in filled)) or 2
    return [pitch for pitch in range(widest, 0, -1) if widest % pitch == 0]


def _without_margins(rows: Rows, notation: Notation, at_the_right_too: bool) -> Rows:
    """Blank columns at the start, or inside both walls, are a margin, where they can't be cells."""
    while not any(row[0] or (at_the_right_too and row[-1]) for row in rows) and not notation.is_possible(rows):
        rows = [row[1:-1] if at_the_right_too else row[1:] for row in rows]
    return rows


def _seen_columns(insides: list[_Inside], filled: list[int], blanks_are_cells: bool) -> range:
    """Where in the text a cell could stand."""
    start = min(filled[0], max(inside.start for inside in insides))
    end = max(filled[-1] + 1, *(inside.start + len(inside.text) for inside in insides))
    if all(inside.is_closed for inside in insides):
        return range(start, end)
    if start > 0:
        start = min(start + 1, filled[0])  # A space follows a label.
    elif not blanks_are_cells:
        start = filled[0]  # The rest is an indent.
    if not blanks_are_cells:
        end = filled[-1] + 1  # Nobody sees the spaces at a line's end.
    return range(start, end)


def _evenly_spaced(placed: _Placed, insides: list[_Inside], notation: Notation) -> list[Rows]:
    filled = _filled_columns(placed)
    seen = _seen_columns(insides, filled, blanks_are_cells=BLANK in notation.known)
    is_closed = all(inside.is_closed for inside in insides)
    pitches = _pitches(filled)
    if seen.start == 0 and notation.known.get(BLANK) == SAFE:
        pitches = [pitch for pitch in pitches if filled[0] % pitch == 0]  # So " * " is three cells.
    readings = []
    for pitch in pitches:
        rows = _cells_at(placed, [column for column in seen if (column - filled[0]) % pitch == 0])
        rows = _without_margins(rows, notation, at_the_right_too=is_closed)
        if rows not in readings:
            readings.append(rows)
    return readings


def with_blanks(lines: list[Line], notation: Notation, header: Line | None, labelled: bool) -> list[Rows]:
    """The rows, if every blank is a cell: once for each spacing that is possible, and at least once.

    If the lines are `labelled`, their fields have lost the labels, and their texts have not.
    """
    as_split = [line.fields for line in lines]
    insides = [_inside_of(line, labelled) for line in lines]
    patterns = _cell_patterns(lines, insides, notation.known)
    if not patterns or any(line.delimiter == "\t" or len(line.text) > MOST_FIELDS for line in lines):
        return [as_split]

    start = min(inside.start for inside in insides)
    readings = []
    if header is not None and header.packed:
        patterns.reverse()  # Its cells are letters too, if they can be.
    for cell in patterns:
        placed = _placed(insides, cell)
        if header is not None and (rows := _under_labels(placed, header, start)):
            return [rows]
        readings += _evenly_spaced(placed, insides, notation)
    possible = [rows for rows in readings if notation.is_possible(rows)] or readings[:1]
    return possible if BLANK in notation.known else possible[:1]
