"""Which lines are rows, and which only look it: a size or a total in bare numbers, and borders."""

import re
from collections import Counter

from .fields import BARS, Line
from .labels import are_labels, count_up, heads_columns
from .statements import Count, Size, Statement, statements_in
from .symbols import BLANK, Meanings, Notation

_LABEL = re.compile(r"[a-z]{0,6}[ _.]?\d{1,3}|[a-z]{1,2}")
_BARE_TOTAL = re.compile(r"0|[1-9]\d{0,4}")
_BARE_SIZE = re.compile(r"([1-9]\d{0,2})[ ,;]([1-9]\d{0,2})(?:[ ,;](\d{1,5}))?")
_STROKE = r"[-=_~\u2013\u2014\u2500-\u257f]"
_BORDER = re.compile(
    rf"[+|:\s]*{_STROKE}(?:{_STROKE}|[+|:\s])*"  # A rule, or the edge of a box. Its sides alone hold a blank row.
    r"|\s*```\w*\s*"  # A Markdown fence.
    r"|sep=."  # Excel's note of its delimiter.
)
_MARKDOWN_RULE = re.compile(r"\s*\|(?: *:?-+:? *\|){2,}\s*")


def is_row(line: Line, known: Meanings) -> bool:
    """Does the line hold known symbols and nothing else, but for a label at its start or at both ends?"""
    fields = line.filled
    has_room_for_a_label = len(fields) > 1 and (line.labelled or not line.packed)
    if has_room_for_a_label and _LABEL.fullmatch(fields[0]):
        label, *fields = fields
        if len(fields) > 1 and fields[-1] == label:
            fields.pop()
    return bool(fields) and all(field in known for field in fields)


def _stated_by_bare_numbers(line: Line) -> list[Statement]:
    """`10` is a total, and `9 9` or `9 9 10` starts with a size."""
    text = " ".join(line.text.replace('"', "").split()).strip(",; ")
    if _BARE_TOTAL.fullmatch(text):
        return [Count(line.number, int(text))]
    if not (numbers := _BARE_SIZE.fullmatch(text)):
        return []
    size = Size(line.number, int(numbers[1]), int(numbers[2]), either_way=True)
    return [size, Count(line.number, int(numbers[3]))] if numbers[3] else [size]


def _is_drawn(line: Line, known: Meanings) -> bool:
    is_starred = BLANK not in known and re.fullmatch(r"(\s*\*){3,}\s*", line.text)
    return bool(is_starred or _BORDER.fullmatch(line.text.translate(BARS)))


class _Rows:
    """The lines that could be rows. One such as `11`, `1x2x1` or `---` may be, if there are others like it."""

    def __init__(self, lines: list[Line], notation: Notation) -> None:
        self.known = notation.known
        self.notation = notation
        self.lines = [line for line in lines if is_row(line, self.known)]
        self.unknown = Counter((len(line.filled), cell) for line in lines for cell in {*line.filled} - {*self.known})
        self.forms = Counter(self.form_of(row) for row in self.lines)

    def form_of(self, line: Line) -> tuple[int, bool]:
        """Its cells, and whether they are packed."""
        return len(line.fields if BLANK in self.known else line.filled) - line.labelled, line.packed

    def are_like(self, line: Line) -> bool:
        if line not in self.lines:
            return False
        # Where spaces are cells, rows have unlike numbers of fields, and texts of one length.
        is_as_long = BLANK in self.known and sum(len(row.text) == len(line.text) for row in self.lines) > 1
        return is_as_long or len(self.lines) == 1 or self.forms[self.form_of(line)] > 1

    def could_be_labelled_by(self, line: Line) -> bool:
        if line.delimiter and are_labels([row.fields[0] for row in self.lines], self.known):
            return True
        may_have_blanks = BLANK in self.known or any(row.labelled or row.is_boxed for row in self.lines)
        if may_have_blanks and are_labels(line.filled, self.known):
            return True
        cells, packed = self.form_of(line)
        return count_up(line.filled) and self.forms[cells + 1, packed] > 1

    def are_headed_by(self, line: Line, size: Size, has_the_total: bool) -> bool:
        """Of a line such as `3 3 2` or `1x2x1`, which may be a row or a size. Try both."""
        rest = [row.fields for row in self.lines if row is not line]
        width = len(line.fields)
        describes_the_rest = size.fits(len(rest), width) and has_the_total
        if describes_the_rest and line.packed:
            return True
        if {len(row) for row in rest} != {len(line.filled)}:
            return False
        if count_up([row.fields[0] for row in self.lines]) and not self.notation.is_possible(rest):
            return False  # It is the first of some labelled rows.
        if not self.notation.is_possible([line.fields, *rest], as_in_a_game=False):
            return width in (size.width, size.height)
        if describes_the_rest:
            raise ValueError(
                f"Line {line.number} is ambiguous: it may hold cells or the size. "
                f"Put {width}×{len(rest) + 1} above it, or {width}×{len(rest)} in its place."
            )
        return False

    def has_as_a_border(self, line: Line) -> bool:
        """A line that looks drawn is still a row if it is written as the others are, or in their symbols."""
        is_drawn = _is_drawn(line, self.known)
        if not is_drawn or line not in self.lines:
            return is_drawn
        others = [row for row in self.lines if not _is_drawn(row, self.known)]
        if not others:
            return not self.are_like(line)
        style = (line.packed, line.labelled, line.delimiter)
        alike = [row for row in others if (row.packed, row.labelled, row.delimiter) == style]
        return not any(self.form_of(row) == self.form_of(line) or set(line.filled) <= set(row.fields) for row in alike)


def _as_heading(line: Line, rows: _Rows, mines: int | None, is_above: bool, has_a_size: bool) -> list[Statement]:
    """What a line states, if it holds nothing else. It `is_above` the grid if no row or labels came before it."""
    in_words, other_words = statements_in(line.number, line.text)
    stated = list(in_words)
    if not stated or other_words.strip(" ,;:="):
        is_cells = (line.shaped and line.delimiter) or any(rows.unknown[len(line.filled), n] > 1 for n in line.filled)
        may_be_bare = is_above and not is_cells and not rows.could_be_labelled_by(line)
        stated = _stated_by_bare_numbers(line) if may_be_bare else []
    if not stated or not rows.are_like(line):
        return stated
    size, *counts = stated
    if not is_above or not isinstance(size, Size) or (has_a_size and not line.packed):
        return []
    has_the_total = mines is None or counts in ([], [Count(line.number, mines)])
    return stated if rows.are_headed_by(line, size, has_the_total) else []


def without_headings(lines: list[Line], notation: Notation, mines: int | None) -> tuple[list[Line], list[Statement]]:
    """The lines that are neither headings nor borders, and what the headings state."""
    boxed = [line for line in lines if line.is_boxed]
    rules = [line for line in boxed if _MARKDOWN_RULE.fullmatch(line.text)]
    if rules and rules == boxed[1:2] and not boxed[0].filled:
        lines = [line for line in lines if line not in boxed[:2]]  # A Markdown table needs a header, even an empty one.
    rows = _Rows(lines, notation)
    kept = []
    stated: list[Statement] = []
    is_above = True
    for line in lines:
        if heading := _as_heading(line, rows, mines, is_above, has_a_size=any(type(each) is Size for each in stated)):
            stated += heading
        elif rows.has_as_a_border(line):
            continue
        else:
            kept.append(line)
        if line in rows.lines or heads_columns(line, notation.known):
            is_above = is_above and bool(heading) and "x" in line.fields  # After `8x8`, a bare total may still come.
    return kept, stated
