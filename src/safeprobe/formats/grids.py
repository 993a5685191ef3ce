"""Find the grid among some lines. Nothing that could change the answer is skipped.

Each line is a row; or is understood, and held to; or is harmless; or is the reason for a question.
"""

import statistics
from typing import NamedTuple

from ..game.board import MAX_SIDE
from ..game.checks import shown
from .fields import Line
from .headings import is_row, without_headings
from .labels import heads_columns
from .lines import LONGEST_ROW
from .lookalikes import refuse_a_list_of_cells
from .remarks import is_remark
from .shapes import cells_among
from .statements import LINK, Count, Meaning, Size, statements_in
from .symbols import BLANK, TOO_LARGE, Meanings, Notation, Rows, UnclearError, symbols_in


class Sheet(NamedTuple):
    """Some lines, sorted by what they are."""

    texts: dict[int, str]  # Of all of them, by number.
    body: list[Line]  # The rows, with their labels and padding.
    sizes: list[Size]
    counts: list[Count]
    legend: list[Meaning]
    skipped: tuple[tuple[int, str], ...]  # The number and the text of each remark that states none of these.

    def meanings(self, words: Meanings, rows: Rows) -> Meanings:
        """What its legend says of the symbols in these rows."""
        used = symbols_in(rows)
        return {symbol: words[word] for _, symbol, word in self.legend if word in words and symbol in used}


def _without_empty_lines(lines: list[Line], known: Meanings) -> list[Line]:
    """In a box, a blank row has sides. Elsewhere, one at either end must hold spaces or tabs that could be cells."""
    if any(line.is_boxed for line in lines):
        return [line for line in lines if line.text.strip()]
    lengths = {len(line.text) for line in lines if line.filled}
    not_empty = []
    for index, line in enumerate(lines):
        if line.fields or (BLANK in known and line.text) or len(line.text) in lengths:
            not_empty.append(index)
    return lines[not_empty[0] : not_empty[-1] + 1]


def _check_rectangle(lines: list[Line], known: Meanings, words: Meanings) -> None:
    width = statistics.mode(len(line.fields) for line in lines)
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


def sheet_of(lines: list[Line], notation: Notation, mines: int | None = None) -> Sheet:
    """`mines` is the total, if the caller gave one."""
    if sum(len(line.filled) > LONGEST_ROW for line in lines) > len(lines) / 2:
        raise ValueError(TOO_LARGE)
    known = notation.known
    texts = {line.number: line.text for line in lines}
    lines, stated = without_headings(lines, notation, mines)
    rows = [line for line in lines if is_row(line, known)]
    width = statistics.mode(len(row.filled) - row.labelled for row in rows) if rows else LONGEST_ROW
    used = {field for row in rows for field in row.filled if field in known}
    body = []
    skipped = []
    for line in lines:
        if line in rows or not is_remark(line, width, used, known):
            body.append(line)
        elif statements := statements_in(line.number, line.text)[0]:
            stated += statements
        else:
            skipped.append((line.number, line.text.strip()))
    if not rows and any(map(LINK.search, texts.values())):
        raise ValueError(
            "This is a link of a kind that can't be read. Those of Simon Tatham's Mines, LlamaSweeper and PTTACGfans' "
            "calculator can; from another site, copy the board as text, or save it as a file."
        )
    if not any(line.filled and (line.shaped or not heads_columns(line, known)) for line in body):
        raise ValueError("The input holds no rows of cells.")

    stated.sort(key=lambda statement: statement.line)
    sizes = [size for size in stated if isinstance(size, Size)]
    counts = [count for count in stated if isinstance(count, Count)]
    legend = [entry for entry in stated if isinstance(entry, Meaning)]
    if any(size.width == 1 for size in sizes):  # Then `10` is one cell.
        for index, line in enumerate(body):
            if line.packed and "".join(line.fields) in known:
                body[index] = line._replace(fields=["".join(line.fields)])
    return Sheet(texts, _without_empty_lines(body, known), sizes, counts, legend, tuple(skipped))


def grid_in(sheet: Sheet, notation: Notation) -> Rows:
    if not any(size.width in (1, 2) for size in sheet.sizes):
        refuse_a_list_of_cells(sheet.body, notation)
    lines = cells_among(sheet.body, notation, sheet.sizes, sheet.texts)
    _check_rectangle(lines, notation.known, notation.words)
    rows = len(lines)
    columns = len(lines[0].fields)
    for size in sheet.sizes:
        if not size.fits(rows, columns):
            height = size.height or max(other.height or 0 for other in sheet.sizes)
            said = f"{height} rows" if size.width is None else f"{height or 'it has'} rows of {size.width}"
            raise ValueError(f"Line {size.line} says {said}, but there are {rows} of {columns}.")
    return [line.fields for line in lines]
