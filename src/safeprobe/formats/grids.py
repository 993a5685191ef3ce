"""Find the grid among some lines. A misread is worse than a refusal.

Every line ends up as a row, as a heading that was understood, as a border or padding, or as a skipped remark. A line
that holds anything like a row is never a remark.
"""

from typing import NamedTuple

from ..game.checks import shown
from ..kernels.base.grid import MAX_SIDE
from .fields import Line
from .headings import Heading, without_headings
from .labels import heads_columns, without_labels
from .lines import LONGEST_ROW, TOO_LARGE
from .padding import without_dashes, without_padding
from .remarks import remarks_among
from .rows import usual_width
from .symbols import BLANK, Meanings, UnclearError


class Grid(NamedTuple):
    rows: list[list[str]]
    totals: list[Heading]  # The headings that state a number of mines.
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


def _without_empty_ends(lines: list[Line], known: Meanings) -> list[Line]:
    """Where blanks are cells, a line of spaces isn't empty."""
    not_empty = [index for index, line in enumerate(lines) if line.fields or (BLANK in known and line.text)]
    return lines[not_empty[0] : not_empty[-1] + 1]


def _check_rectangle(lines: list[Line], known: Meanings, words: Meanings) -> None:
    width = usual_width(len(line.fields) for line in lines)
    if max(width, len(lines)) > MAX_SIDE:
        raise ValueError(TOO_LARGE)
    for line in lines:
        unknown = [field for field in line.fields if field not in known]
        if unknown and len(line.fields) == width:
            cause = f"Line {line.number} has the unknown symbol {shown(unknown[0])}"
            raise UnclearError(cause, symbol=unknown[0], meanings=list(words))
        if unknown:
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


def find_grid(lines: list[Line], known: Meanings, words: Meanings, mines: int | None = None) -> Grid:
    """`words` are the meanings that a legend may give, and `mines` is the total if the caller gave one."""
    _refuse_if_mostly_too_long(lines)
    lines, headings = without_headings(lines, known, mines)
    stated_widths = [heading.size.width for heading in headings if heading.size is not None]
    if 1 in stated_widths:
        lines = [_as_one_cell(line, known) for line in lines]

    remarks = remarks_among(lines, known)
    lines = [line for line in lines if line not in remarks]
    if not any(line.filled and not heads_columns(line, known) for line in lines):
        raise ValueError("The input holds no rows of cells.")

    lines = _without_empty_ends(lines, known)
    lines = without_dashes(lines, known)
    lines = without_labels(lines, known)
    lines = without_padding(lines, known, words)

    _check_rectangle(lines, known, words)
    _check_stated_sizes(headings, rows=len(lines), columns=len(lines[0].fields))
    return Grid(
        rows=[line.fields for line in lines],
        totals=[heading for heading in headings if heading.mines is not None],
        skipped=tuple((line.number, line.text.strip()) for line in remarks),
    )
