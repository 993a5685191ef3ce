"""The labels of a grid's rows and columns, and the ways to take them off."""

import itertools
import re
from string import ascii_lowercase, digits
from typing import NamedTuple

from .fields import Line
from .symbols import Meanings

_CORNER = re.compile(r"[^\d]+|unnamed: 0")  # What may head the column of the rows' labels.
# As spreadsheets name columns, and far enough for the widest board.
_LETTERS = [*ascii_lowercase, *map("".join, itertools.product("abcd", ascii_lowercase))]
_SHORT_LABELS = (["0", "1"], ["1", "2"])


def _count_in_numbers(fields: list[str]) -> bool:
    prefix = fields[0].rstrip(digits)
    if not all(field.startswith(prefix) and field[-1:].isdigit() for field in fields) or prefix == "-":
        return False
    numbers = [field.removeprefix(prefix).lstrip("0") or "0" for field in fields]
    for start in (0, 1):
        for wrap in (10, 1000):  # Above packed cells, there is room for the last digit only.
            run = [str(number % wrap) for number in range(start, start + len(fields))]
            if run in (numbers, numbers[::-1]):
                return True
    return False


def count_up(fields: list[str]) -> bool:
    """0, 1, 2… or 1, 2, 3… or A, B, C… or V1, V2…, from either end."""
    return bool(fields) and (_count_in_numbers(fields) or _LETTERS[: len(fields)] in (fields, fields[::-1]))


def are_labels(fields: list[str], known: Meanings) -> bool:
    """Do they count up for long enough to tell? No three such numbers are the edge of a real position."""
    could_be_cells = any(field in known for field in fields)
    return len(fields) >= (3 if could_be_cells else 2) and count_up(fields)


def _column_labels(line: Line, known: Meanings) -> list[str]:
    """The line's fields, without a word in the corner."""
    fields = line.filled
    has_a_corner = len(fields) > 2 and fields[0] not in known and _CORNER.fullmatch(fields[0])
    return fields[1:] if has_a_corner and not count_up(fields) else fields


def heads_columns(line: Line, known: Meanings) -> bool:
    return are_labels(_column_labels(line, known), known)


def _indent(line: Line) -> int:
    return len(line.text) - len(re.sub(r"^\W+", "", line.text))


class Cut(NamedTuple):
    """Some lines, with none, some or all of the edges that count up taken off."""

    lines: list[Line]
    header: Line | None = None
    column_labels: tuple[str, ...] = ()
    row_labels: tuple[str, ...] = ()
    is_sure: bool = True  # If not, only two numbers say that an edge is labels.

    def has_a_label_in_the_corner(self) -> bool:
        if self.header is None or not self.row_labels:
            return False
        return _indent(self.header) <= max(_indent(line) for line in self.lines)

    def fewest_columns(self) -> int:
        """That the labels name: one that stands above the rows' labels may name none."""
        return len(self.column_labels) - self.has_a_label_in_the_corner()


def _could_be_short_labels(labels: list[str], lines: list[Line]) -> bool:
    return labels in _SHORT_LABELS and not any(line.packed for line in lines)


def _cuts_of_column_labels(lines: list[Line], known: Meanings) -> list[Cut]:
    cuts = [Cut(lines)]
    filled = [index for index, line in enumerate(lines) if line.filled]
    if len(filled) < 2:
        return cuts
    first = filled[0]
    last = filled[-1]
    top = _column_labels(lines[first], known)
    bottom = _column_labels(lines[last], known)
    first_column = [lines[index].filled[0] for index in filled[1:]]
    lies_between_labels = are_labels(top[1:], known) and top[1] in ("0", "1", "a") and are_labels(first_column, known)
    if lies_between_labels and not count_up(top):
        top = top[1:]  # Even a symbol such as # is then only a corner.
    if are_labels(bottom, known):
        cuts.append(Cut(lines[:last], lines[last], tuple(bottom)))
    if count_up(top):
        below_the_top = Cut(lines[first + 1 :], lines[first], tuple(top), is_sure=are_labels(top, known))
        cuts.append(below_the_top)
        if len(filled) > 2 and len(bottom) == len(top) and are_labels(bottom, known):
            cuts.append(below_the_top._replace(lines=lines[first + 1 : last]))
    return cuts


def _with_whole_labels(lines: list[Line]) -> list[Line]:
    """Among rows whose labels stand apart, a line such as `10` is the label of a blank row."""
    bare = [line for line in lines if line.packed and not line.labelled]
    if len(bare) == len([line for line in lines if line.filled]):
        return lines
    return [line._replace(fields=["".join(line.fields)]) if line in bare else line for line in lines]


def _has_a_blank_corner(cut: Cut) -> bool:
    """With one between them, even one label each way is unmistakable."""
    if cut.header is None:
        return False
    has_a_label_a_cell = len(cut.column_labels) == max(len(line.filled) for line in cut.lines)
    return has_a_label_a_cell or not cut.has_a_label_in_the_corner()


def _without_row_labels(cut: Cut, known: Meanings) -> Cut | None:
    rows = [line for line in _with_whole_labels(cut.lines) if line.filled]
    column = min(row.fields.index(row.filled[0]) for row in rows)
    labels = [row.fields[column] for row in rows]
    if not count_up(labels):
        return None
    at_both_ends = len(labels) > 2 and labels == [row.fields[-1] for row in rows if len(row.fields) > 1]
    cells = slice(column + 1, -1 if at_both_ends else None)
    lines = [row._replace(fields=row.fields[cells], labelled=False) for row in rows]
    if not any(line.filled for line in lines):
        return None

    without = cut._replace(lines=lines, row_labels=tuple(labels))
    if _has_a_blank_corner(without):
        return without._replace(is_sure=True)
    if cut.is_sure and (are_labels(labels, known) or any(row.labelled for row in rows)):
        return without
    if cut.header is None and _could_be_short_labels(labels, rows):
        return without._replace(is_sure=False)
    return None


def cuts_of(lines: list[Line], known: Meanings) -> list[Cut]:
    """Every way to take labels off. The first takes none, and the last that is sure is the usual one."""
    cuts = []
    for cut in _cuts_of_column_labels(lines, known):
        with_rows = _without_row_labels(cut, known)
        could_be_labels = cut.is_sure or _could_be_short_labels(list(cut.column_labels), cut.lines)
        # A header that starts past the first column shows that column to be labels too.
        needs_both = cut.header and with_rows and not with_rows.has_a_label_in_the_corner()
        if could_be_labels and not needs_both:
            cuts.append(cut)
        if with_rows is not None:
            cuts.append(with_rows)
    return cuts
