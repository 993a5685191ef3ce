"""Blanks and rows of dashes around a grid. They are taken off only where they can't be its cells."""

import itertools
from collections.abc import Iterator

import numpy as np

from ..kernels.base.grid import MAX_SIDE
from .fields import Line
from .symbols import BLANK, Notation, Rows

_DASH = "-"


def as_rectangle(rows: Rows) -> Rows:
    width = max(len(row) for row in rows)
    return [row + [BLANK] * (width - len(row)) for row in rows]


def _with_some_blanks(rows: Rows) -> Iterator[Rows]:
    """The rows with all their blanks; then with just one blank row or column, since the others may be padding."""
    cells = np.array(as_rectangle(rows))
    filled = cells != BLANK
    if filled.all():
        return
    filled_rows = filled.any(axis=1)
    filled_columns = filled.any(axis=0)
    if max(filled_rows.sum(), filled_columns.sum()) > MAX_SIDE:
        return  # It is too large however it is read.
    yield cells.tolist()
    for kept_rows in _with_one_more(filled_rows):
        yield cells[kept_rows][:, filled_columns].tolist()
    for kept_columns in _with_one_more(filled_columns):
        yield cells[filled_rows][:, kept_columns].tolist()


def _with_one_more(filled: np.ndarray) -> Iterator[np.ndarray]:
    for index in np.flatnonzero(~filled):
        is_beside_a_filled_one = filled[max(index - 1, 0) : index + 2].any()
        if is_beside_a_filled_one:
            kept = filled.copy()
            kept[index] = True
            yield kept


def blanks_could_be_cells(rows: Rows, notation: Notation) -> bool:
    return any(notation.is_possible(rival) for rival in _with_some_blanks(rows))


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
