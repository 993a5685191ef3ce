"""Find the grid among some lines. A misread is worse than a refusal.

Every line ends up as a row, as a heading that was understood, as a border or padding, or as a skipped remark. A line
that holds anything like a row is never a remark.
"""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..game.checks import shown
from ..game.layout import mines_nearby
from ..kernels.base.grid import MAX_SIDE
from .headings import Heading, are_labels, heading_in, is_label
from .lines import MOST_FIELDS, TOO_LARGE, Line
from .remarks import is_remark
from .symbols import SAFE, Meanings, UnclearError

_STROKE = r"[-=_~\u2500-\u257f]"
_BORDER = re.compile(rf"[+|:\s]*{_STROKE}(?:{_STROKE}|[+|:\s])*|\s*```\w*\s*|sep=.")


class Grid(NamedTuple):
    rows: list[list[str]]
    totals: list[Heading]
    skipped: tuple[tuple[int, str], ...]


def _filled(line: Line) -> list[str]:
    return list(filter(None, line.fields))


def _usual(counts: Iterable[int]) -> int:
    return Counter(counts).most_common(1)[0][0]


def _is_row(line: Line, known: Meanings) -> bool:
    fields = _filled(line)
    if len(fields) > 1 and is_label(fields[0]) and (line.labelled or not line.packed):
        fields = fields[1:-1] if len(fields) > 2 and fields[-1] == fields[0] else fields[1:]
    return bool(fields) and all(field in known for field in fields)


def _without_headings(lines: list[Line], known: Meanings, mines: int | None) -> tuple[list[Line], list[Heading]]:
    """Borders go too. A line such as `11`, `1x2x1` or `---` is a row if there are other rows like it."""

    def form(line: Line) -> tuple[int, bool]:
        return len(line.fields if "" in known else _filled(line)) - line.labelled, line.packed

    rows = [line for line in lines if _is_row(line, known)]
    forms, kept, headings = Counter(map(form, rows)), list[Line](), []
    in_cells = {field for row in rows if not _BORDER.fullmatch(row.text) for field in row.fields}
    first_row = next((row.number for row in rows if not heading_in(row, first=False)), 0)
    for line in lines:
        like_a_row = _is_row(line, known) and (forms[form(line)] > 1 or len(rows) == 1)
        like_labels = are_labels(_filled(line), known) and forms[form(line)[0] + 1, line.packed] > 1
        like_labels |= line.delimited and are_labels([row.fields[0] for row in rows], known)
        heading = heading_in(line, first=line.number <= first_row and not (like_a_row or like_labels))
        if heading and like_a_row:
            describes_the_rest = heading.fits(len(rows) - 1, len(line.fields)) and mines in (None, heading.mines)
            like_a_row = not (describes_the_rest or any("h" in row.fields for row in rows))
        if heading and not like_a_row:
            headings.append(heading)
        elif like_a_row or not _BORDER.fullmatch(line.text) or (line in rows and set(line.fields) <= in_cells):
            kept.append(line)
    return kept, headings


def _remarks(lines: list[Line], known: Meanings) -> list[Line]:
    rows = [line for line in lines if _is_row(line, known)]
    if not rows:
        return []
    width = _usual(len(_filled(row)) - row.labelled for row in rows)
    used = {field for row in rows for field in _filled(row) if field in known}
    outside = [line for line in lines if _filled(line) and not rows[0].number <= line.number <= rows[-1].number]
    return [line for line in outside if not are_labels(_filled(line), known) and is_remark(line, width, used)]


def _could_be_zeros(rows: list[list[str]], symbol: str, known: Meanings, in_columns: bool = False) -> bool:
    """Could all of a symbol's cells be zeros, or a whole row or column of them that lies against the rest?

    Not if zeros are written otherwise; nor beside a covered cell or a mine, since a zero opens its neighbours.
    """
    width = max(map(len, rows))
    cells = np.array([row + [symbol] * (width - len(row)) for row in rows])
    meanings = {other: known[other] for other in set(cells.flat) - {symbol} if other in known}
    if {0, SAFE} & set(meanings.values()):
        return False
    doubtful, closed = cells == symbol, np.isin(cells, [other for other in meanings if meanings[other] < 0])
    is_numbered = max(meanings.values(), default=0) > 0
    possible = doubtful & (mines_nearby(closed) == 0) if is_numbered else doubtful
    against_the_rest = mines_nearby(~doubtful) > 0
    axes = (0, 1) if in_columns else (1,)
    in_a_line = ((possible.all(axis=axis) & against_the_rest.any(axis=axis)).any() for axis in axes)
    return bool(doubtful.any() and (possible == doubtful).all()) or any(in_a_line)


def _without_dashes(lines: list[Line], known: Meanings) -> list[Line]:
    """Rows of nothing but dashes are borders, unless dashes could be this grid's zeros."""
    others = [line for line in lines if set(_filled(line)) != {"-"}]
    if not others or any("-" in line.fields for line in others):
        return lines
    return lines if _could_be_zeros([line.fields for line in lines], "-", known) else others


def _heads_columns(line: Line, known: Meanings) -> bool:
    labels = _filled(line)
    has_a_corner = len(labels) > 2 and labels[0] not in known and re.fullmatch(r"[^\d]+|unnamed: 0", labels[0])
    return are_labels(labels[1:] if has_a_corner and not are_labels(labels, known) else labels, known)


def _without_labels(lines: list[Line], known: Meanings) -> list[Line]:
    top, *body = lines
    starts = [line.fields[0] for line in body if _filled(line)]
    # With a blank corner between them, even two labels each way are unmistakable.
    cornered = bool(starts) and len(_filled(top)) == len(_filled(body[-1])) - 1 and top.fields[-1:] != [""]
    cornered = cornered and are_labels(_filled(top), known, sure=True) and are_labels(starts, known, sure=True)
    if body and (cornered or _heads_columns(top, known)):
        lines = body
    if len(lines) > 1 and _heads_columns(lines[-1], known):
        lines = lines[:-1]
    rows = [line for line in lines if _filled(line)]
    column = min((row.fields.index(_filled(row)[0]) for row in rows), default=0)
    labels, set_apart = [row.fields[column] for row in rows], any(row.labelled for row in rows)
    if all(len(row.fields) > 1 for row in rows) and are_labels(labels, known, sure=cornered or set_apart):
        end = -1 if len(labels) > 2 and labels == [row.fields[-1] for row in rows] else None
        return [line._replace(fields=line.fields[column + 1 : end], labelled=True) for line in lines]
    if set_apart:
        raise ValueError(f"The rows from line {rows[0].number} on have labels that don't count up; is a row missing?")
    return lines


def _as_pictured(lines: list[Line], known: Meanings) -> list[list[str]]:
    """Each character as a cell, since spaces may stand for zeros."""
    texts = [line.text.lower() for line in lines]
    if "" not in known:
        texts = textwrap.dedent("\n".join(text.rstrip() for text in texts)).split("\n")
    rows = [[letter.strip() for letter in text.ljust(max(map(len, texts)))] for text in texts]
    spaced = not any(any(row[1::2]) for row in rows)
    return [row[::2] for row in rows] if spaced else rows


def _without_padding(lines: list[Line], known: Meanings, words: Meanings) -> list[Line]:
    """Blanks are cells if the legend says so, and padding if they can't be zeros."""
    as_split = any(line.delimited or "".join(line.text.lower().split()) != "".join(line.fields) for line in lines)
    as_split = as_split or any(len(field) > 1 for line in lines for field in line.fields)
    as_split = as_split or any(len(line.text) > MOST_FIELDS for line in lines)
    rows = [line.fields for line in lines] if as_split else _as_pictured(lines, known)
    if "" in known:
        return [line._replace(fields=row) for line, row in zip(lines, rows, strict=True) if row]
    if _could_be_zeros(rows, "", known, in_columns=as_split):
        cause = "A blank is ambiguous here: with no zero written out, it may be a cell, or padding to be removed"
        raise UnclearError(cause, "", [word for word in words if word != "flag"])
    filled = [at for line in lines for at, field in enumerate(line.fields) if field]
    return [line._replace(fields=line.fields[min(filled) : max(filled) + 1]) for line in lines if _filled(line)]


def _check_rectangle(lines: list[Line], known: Meanings, words: Meanings) -> None:
    width = _usual(len(line.fields) for line in lines)
    if max(width, len(lines)) > MAX_SIDE:
        raise ValueError(TOO_LARGE)
    for line in lines:
        unknown = [field for field in line.fields if field not in known]
        if unknown and len(line.fields) == width:
            raise UnclearError(
                f"Line {line.number} has the unknown symbol {shown(unknown[0])}", unknown[0], list(words)
            )
        if unknown:
            raise ValueError(
                f"Line {line.number}, {shown(line.text.strip())}, is neither a row of {width} cells nor plainly a "
                "remark; keep remarks on lines of their own, above or below the grid."
            )
        if len(line.fields) != width:
            raise ValueError(f"Line {line.number} has {len(line.fields)} cells, where other rows have {width}.")


def find_grid(lines: list[Line], known: Meanings, words: Meanings, mines: int | None = None) -> Grid:
    """`words` are the meanings that a legend may give, and `mines` is the total if the caller gave one."""
    if sum(len(_filled(line)) > MAX_SIDE + 2 for line in lines) > len(lines) // 2:
        raise ValueError(TOO_LARGE)
    lines, headings = _without_headings(lines, known, mines)
    if any(heading.size and heading.size[0] == 1 for heading in headings):  # Then `10` is one cell.
        lines = [
            line._replace(fields=["".join(line.fields)]) if line.packed and "".join(line.fields) in known else line
            for line in lines
        ]
    skipped = _remarks(lines, known)
    lines = [line for line in lines if line not in skipped]
    if not any(_filled(line) and not _heads_columns(line, known) for line in lines):
        raise ValueError("The input holds no rows of cells.")
    inside = [at for at, line in enumerate(lines) if line.fields or ("" in known and line.text)]
    lines = _without_labels(_without_dashes(lines[inside[0] : inside[-1] + 1], known), known)
    lines = _without_padding(lines, known, words)
    _check_rectangle(lines, known, words)
    for heading in headings:
        if heading.size and not heading.fits(len(lines), len(lines[0].fields)):
            raise ValueError(
                f"Line {heading.line} says {heading.size[1]} rows of {heading.size[0]}, "
                f"but there are {len(lines)} of {len(lines[0].fields)}."
            )
    remarks = tuple((line.number, line.text.strip()) for line in skipped)
    return Grid([line.fields for line in lines], [each for each in headings if each.mines is not None], remarks)
