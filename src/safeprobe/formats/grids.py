"""Find the grid among some lines. A misread is worse than a refusal.

Every line ends up as a row, as a heading that was understood, as a border or padding, or as a skipped remark. A line
that holds a row of known symbols is never a remark.
"""

import re
from typing import NamedTuple

from ..game.checks import shown
from ..kernels.base.grid import MAX_SIDE
from .fields import Line
from .headings import Heading, without_headings
from .labels import heads_columns
from .lines import LONGEST_ROW
from .remarks import remarks_among
from .rows import is_row, usual_width
from .shapes import cells_among
from .symbols import BLANK, TOO_LARGE, Meanings, Notation, Rows, UnclearError

_LINK = re.compile(r"https?://|www\.|\w\.[a-z]{2,24}/\S", re.IGNORECASE)


class Sheet(NamedTuple):
    """Some lines, sorted by what they are."""

    body: list[Line]  # The rows, with their labels and padding.
    sizes: list[Heading]
    totals: list[Heading]
    skipped: tuple[tuple[int, str], ...]  # The number and the text of each remark.


def _refuse_if_mostly_too_long(lines: list[Line]) -> None:
    too_long = [line for line in lines if len(line.filled) > LONGEST_ROW]
    if len(too_long) > len(lines) / 2:
        raise ValueError(TOO_LARGE)


def _as_one_cell(line: Line, known: Meanings) -> Line:
    """In a grid of one column, `10` is one cell."""
    symbol = "".join(line.fields)
    if line.packed and symbol in known:
        return line._replace(fields=[symbol])
    return line


def _without_empty_lines(lines: list[Line], known: Meanings) -> list[Line]:
    """In a box, a blank row has sides. Elsewhere, one at either end must hold spaces or tabs that could be cells."""
    if any(line.is_boxed for line in lines):
        return [line for line in lines if line.text.strip()]
    tabs = {line.text.count("\t") for line in lines if line.delimiter == "\t"}
    lengths = {len(line.text) for line in lines if line.filled}
    not_empty = []
    for index, line in enumerate(lines):
        could_be_blanks = (BLANK in known and line.text) or line.text.count("\t") in tabs
        if line.fields or could_be_blanks or len(line.text) in lengths:
            not_empty.append(index)
    return lines[not_empty[0] : not_empty[-1] + 1]


def _refuse_if_no_rows(lines: list[Line], known: Meanings) -> None:
    if not any(is_row(line, known) for line in lines) and any(_LINK.search(line.text) for line in lines):
        raise ValueError(
            "This is a link of a kind that can't be read. Those of Simon Tatham's Mines, LlamaSweeper and PTTACGfans' "
            "calculator can; from another site, copy the board as text, or save it as a file."
        )
    if not any(line.filled and (line.shaped or not heads_columns(line, known)) for line in lines):
        raise ValueError("The input holds no rows of cells.")


def _check_rectangle(lines: list[Line], known: Meanings, words: Meanings) -> None:
    width = usual_width(len(line.fields) for line in lines)
    if max(width, len(lines)) > MAX_SIDE:
        raise ValueError(TOO_LARGE)
    for line in lines:
        unknown = [field for field in line.fields if field not in known]
        if unknown and len(line.fields) == width:
            what = f"the unknown symbol {shown(unknown[0])}" if unknown[0] else "a blank among its cells"
            cause = f"Line {line.number} has {what}"
            raise UnclearError(cause, symbol=unknown[0], meanings=list(words))
    for line in lines:
        if any(field not in known for field in line.fields):
            raise ValueError(
                f"Line {line.number}, {shown(line.text.strip())}, is neither a row of {width} cells nor plainly a "
                "remark; keep remarks on lines of their own, above or below the grid."
            )
        if len(line.fields) != width:
            raise ValueError(f"Line {line.number} has {len(line.fields)} cells, where other rows have {width}.")


def _check_stated_sizes(headings: list[Heading], rows: int, columns: int) -> None:
    for heading in headings:
        if heading.size is not None and not heading.fits(rows, columns):
            raise ValueError(
                f"Line {heading.line} says {heading.size.height} rows of {heading.size.width}, "
                f"but there are {rows} of {columns}."
            )


def sheet_of(lines: list[Line], known: Meanings, mines: int | None = None) -> Sheet:
    """`mines` is the total, if the caller gave one."""
    _refuse_if_mostly_too_long(lines)
    lines, headings = without_headings(lines, known, mines)
    stated_widths = [heading.size.width for heading in headings if heading.size is not None]
    if 1 in stated_widths:
        lines = [_as_one_cell(line, known) for line in lines]

    remarks = remarks_among(lines, known)
    lines = [line for line in lines if line not in remarks]
    _refuse_if_no_rows(lines, known)
    return Sheet(
        body=_without_empty_lines(lines, known),
        sizes=[heading for heading in headings if heading.size is not None],
        totals=[heading for heading in headings if heading.mines is not None],
        skipped=tuple((line.number, line.text.strip()) for line in remarks),
    )


def grid_in(sheet: Sheet, notation: Notation) -> Rows:
    lines = cells_among(sheet.body, notation, sheet.sizes)
    _check_rectangle(lines, notation.known, notation.words)
    _check_stated_sizes(sheet.sizes, rows=len(lines), columns=len(lines[0].fields))
    return [line.fields for line in lines]
