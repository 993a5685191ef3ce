"""What stands around a grid and is understood: its size, its total and its borders."""

import re
from collections import Counter
from typing import NamedTuple

from .fields import BARS, Line
from .labels import are_labels, count_up, heads_columns
from .rows import cell_count, is_row
from .symbols import BLANK, Meanings

_LONGEST_HEADING = 200
_NUMBER = r"\d{1,9}"
_IN_WORDS = (
    rf"(?:(?P<leading>{_NUMBER}) ?(?:mines?|bombs?)(?: in all| in total| total)?"  # "10 mines in all"
    rf"|(?:total(?: mines)?|mines?|bombs?) ?[:=,; ] ?(?P<trailing>{_NUMBER}))"  # "mines: 10"
)
_TOTAL = re.compile(rf"{_IN_WORDS}\.?")
_SIZE = re.compile(
    rf"(?P<width>{_NUMBER}) ?[x×] ?(?P<height>{_NUMBER})"  # "9x9", and perhaps then
    rf"(?: ?[x×/] ?(?P<third>{_NUMBER}|\?)"  # "x10" or "/?",
    rf"|,? (?:with )?{_IN_WORDS})?"  # or ", with 10 mines".
)
_BARE_TOTAL = re.compile(r"0|[1-9]\d{0,4}")
_BARE_SIZE = re.compile(r"(?P<width>[1-9]\d{0,2})[ ,;](?P<height>[1-9]\d{0,2})(?:[ ,;](?P<mines>\d{1,5}))?")

_STROKE = r"[-=_~\u2013\u2014\u2500-\u257f]"
_BORDER = re.compile(
    rf"[+|:\s]*{_STROKE}(?:{_STROKE}|[+|:\s])*"  # A rule, or the edge of a box.
    r"|\s*```\w*\s*"  # A Markdown fence.
    r"|sep=."  # Excel's note of its delimiter.
)
_MARKDOWN_RULE = re.compile(r"\s*\|(?: *:?-+:? *\|){2,}\s*")


class GridSize(NamedTuple):
    width: int
    height: int


class Heading(NamedTuple):
    line: int
    size: GridSize | None = None
    mines: int | None = None
    either_way: bool = False  # Might the size be meant as rows by columns?

    def fits(self, rows: int, columns: int) -> bool:
        if self.size == GridSize(width=columns, height=rows):
            return True
        return self.either_way and self.size == GridSize(width=rows, height=columns)


def _size_in(parts: re.Match[str]) -> GridSize:
    return GridSize(int(parts["width"]), int(parts["height"]))


def _total_from(text: str | None) -> int | None:
    return None if text is None or text == "?" else int(text)


def _heading_in(line: Line, bare_numbers: bool) -> Heading | None:
    """With `bare_numbers`, "10" is a total, and "9 9" or "9 9 10" starts with a size."""
    words = line.text[:_LONGEST_HEADING].lower().replace('"', "").split()
    text = " ".join(words).strip(",; ")
    if parts := _SIZE.fullmatch(text):
        mines = _total_from(parts["third"] or parts["leading"] or parts["trailing"])
        return Heading(line.number, _size_in(parts), mines, either_way=not parts["third"])
    if parts := _TOTAL.fullmatch(text):
        return Heading(line.number, mines=_total_from(parts["leading"] or parts["trailing"]))
    if not bare_numbers:
        return None
    if _BARE_TOTAL.fullmatch(text):
        return Heading(line.number, mines=int(text))
    if parts := _BARE_SIZE.fullmatch(text):
        return Heading(line.number, _size_in(parts), _total_from(parts["mines"]), either_way=True)
    return None


def _is_drawn(line: Line) -> bool:
    """A box's sides alone are no border: they hold a blank row."""
    return bool(_BORDER.fullmatch(line.text.translate(BARS)))


class _Form(NamedTuple):
    """What the rows of one grid have in common."""

    cells: int
    packed: bool


class _Rows:
    """The lines that could be rows. One such as `11`, `1x2x1` or `---` is a row if there are others like it."""

    def __init__(self, lines: list[Line], known: Meanings) -> None:
        self.known = known
        self.lines = [line for line in lines if is_row(line, known)]
        self.forms = Counter(self.form_of(row) for row in self.lines)
        self.lengths = Counter(len(row.text) for row in self.lines)
        self.start_with_labels = are_labels([row.fields[0] for row in self.lines], known)
        self.first_number = 0  # Of the first that is no heading, or of the labels above it.
        for line in lines:
            is_in_the_grid = line in self.lines or heads_columns(line, known)
            if is_in_the_grid and _heading_in(line, bare_numbers=False) is None:
                self.first_number = line.number
                break

    def form_of(self, line: Line) -> _Form:
        return _Form(cell_count(line, with_blanks=BLANK in self.known), line.packed)

    def are_like(self, line: Line) -> bool:
        if not is_row(line, self.known):
            return False
        return len(self.lines) == 1 or self.forms[self.form_of(line)] > 1

    def are_as_long_as(self, line: Line) -> bool:
        """Where spaces are cells, rows have unlike numbers of fields, and texts of one length."""
        return BLANK in self.known and line in self.lines and self.lengths[len(line.text)] > 1

    def could_be_labelled_by(self, line: Line) -> bool:
        if line.delimited and self.start_with_labels:
            return True
        may_have_blanks = BLANK in self.known or any(row.labelled or row.is_boxed for row in self.lines)
        if may_have_blanks and are_labels(line.filled, self.known):
            return True
        form = self.form_of(line)
        with_a_row_label = _Form(form.cells + 1, form.packed)
        return count_up(line.filled) and self.forms[with_a_row_label] > 1


def _as_heading(line: Line, rows: _Rows, mines: int | None) -> Heading | None:
    """The heading that a line is, unless it is better taken for a row or for labels."""
    like_a_row = rows.are_like(line) or rows.are_as_long_as(line)
    comes_first = line.number <= rows.first_number
    bare_numbers = comes_first and not like_a_row and not rows.could_be_labelled_by(line)
    heading = _heading_in(line, bare_numbers)
    if heading is None or not like_a_row:
        return heading
    fits_the_rest = heading.fits(rows=len(rows.lines) - 1, columns=len(line.fields))
    describes_the_rest = fits_the_rest and mines in (None, heading.mines)
    # Where H marks the covered cells, the x of `1x2x1` isn't one.
    rows_use_h = any("h" in row.fields for row in rows.lines)
    return heading if describes_the_rest or rows_use_h else None


def _is_border(line: Line, rows: _Rows) -> bool:
    """A line that looks drawn is still a row if it is written as the others are, or in their symbols."""
    if not _is_drawn(line):
        return False
    if line not in rows.lines:
        return True
    others = [row for row in rows.lines if not _is_drawn(row)]
    if not others:
        return not rows.are_like(line)
    split_alike = [row for row in others if row.packed == line.packed and row.labelled == line.labelled]
    if any(rows.form_of(row) == rows.form_of(line) for row in split_alike):
        return False
    return not any(set(line.filled) <= set(row.fields) for row in split_alike)


def _without_an_empty_header(lines: list[Line]) -> list[Line]:
    """A Markdown table must have a header above its rule, even if it has nothing to put there."""
    boxed = [line for line in lines if line.is_boxed]
    rules = [line for line in boxed if _MARKDOWN_RULE.fullmatch(line.text)]
    has_one_rule_under_the_first = len(rules) == 1 and rules == boxed[1:2]
    if has_one_rule_under_the_first and not boxed[0].filled:
        return [line for line in lines if line not in boxed[:2]]
    return lines


def without_headings(lines: list[Line], known: Meanings, mines: int | None) -> tuple[list[Line], list[Heading]]:
    """The lines that are neither headings nor borders, and the headings."""
    lines = _without_an_empty_header(lines)
    rows = _Rows(lines, known)
    kept = []
    headings = []
    for line in lines:
        heading = _as_heading(line, rows, mines)
        if heading is not None:
            headings.append(heading)
        elif not _is_border(line, rows):
            kept.append(line)
    return kept, headings
