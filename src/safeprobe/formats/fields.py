"""Cut one line of text into fields."""

import csv
import re
from typing import NamedTuple

from ..kernels.base.grid import MAX_SIDE
from .symbols import BLANK, QUOTES, Meanings, plain_symbol

MOST_FIELDS = 4 * MAX_SIDE
_DELIMITERS = ",;|\t"  # The first of these that a line holds is its delimiter.
BARS = str.maketrans("│┃║", "|||")
_SIDES = re.compile(r"^ *[|\[]|(\||\],?) *$")  # Of a box, or of a printed list.
# Discord's, as in ||:bomb:||.
_SPOILER = re.compile(r"\|\|([^|]+)\|\|")
_SHORTCODE = re.compile(r":[a-z]{3,5}:")
# "3: 01H", "3) 01H", "3 [01H]", "3 | 0 1 H" or "3 |01H| 3".
_LABELLED = re.compile(r" *(?P<label>\d+|[A-Za-z]{1,2}) *(?P<mark>[:)|\[]\[?)(?P<row>[^|:)\[]*)(\| *(?P=label) *)?")
_BARE_LABEL = re.compile(r"\d{1,3}|[a-z]")  # As in "3 01H".


class Line(NamedTuple):
    number: int
    text: str
    fields: list[str]
    delimited: bool = False  # Then a field may be blank.
    labelled: bool = False  # The first field is set apart from the cells, so it can only be a label.
    packed: bool = False  # Each character is a cell, with nothing between them.
    shaped: bool = False  # It is a row of an array or a list, whose size is certain.

    @property
    def is_boxed(self) -> bool:
        return self.text.translate(BARS).count("|") >= 2

    def with_fields(self, fields: list[str]) -> "Line":
        return self if fields == self.fields else self._replace(fields=fields, labelled=False)

    @property
    def filled(self) -> list[str]:
        """The fields that aren't blank."""
        return [field for field in self.fields if field]


def _discord_fields(text: str) -> list[str] | None:
    """The cells of a line in Discord's markup; None for any other line."""
    unspoilt = _SPOILER.sub(r"\1", text)
    has_markup = unspoilt != text or _SHORTCODE.search(text)
    if not has_markup or "|" in unspoilt:
        return None
    return re.findall(rf"{_SHORTCODE.pattern}|\S", unspoilt.lower())


def _split_after_label(number: int, text: str, known: Meanings) -> Line | None:
    """A label, a mark and some cells; None for any other line."""
    parts = _LABELLED.fullmatch(text)
    if not parts:
        return None
    row = split_line(number, parts["row"], known)
    is_one_cell = len(row.fields) == 1 or plain_symbol(parts["row"]) in set(known) - {BLANK}
    is_two_columns = parts["mark"] == "|" and (is_one_cell or not row.fields)
    is_a_setting = parts["label"].isalpha() and is_one_cell  # As in "w: 8".
    if is_two_columns or is_a_setting:
        return None
    cells = list("".join(row.fields)) if row.packed else row.fields  # Their first run is no second label.
    return row._replace(fields=[parts["label"].lower(), *cells], labelled=True)


def _split_at_delimiter(number: int, text: str, delimiter: str, known: Meanings) -> Line:
    columns = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    fields = [plain_symbol(column) for column in columns[:MOST_FIELDS]]
    # A spreadsheet may hold a whole row in its first column.
    first, *others = fields
    is_all_in_first = len(first) > 1 and first not in known and not any(others)
    if is_all_in_first and columns[0] != text:
        return split_line(number, columns[0], known)
    return Line(number, text, fields, delimited=True)


def _split_at_spaces(number: int, text: str, known: Meanings) -> Line:
    words = text.lower().split()[:MOST_FIELDS]
    if len(words) == 1:
        cells = words[0].strip(QUOTES)
        return Line(number, text, list(cells[:MOST_FIELDS]), packed=True)
    symbols = [plain_symbol(word) for word in words]
    has_a_label = bool(words) and _BARE_LABEL.fullmatch(words[0]) is not None
    label = words[:1] if has_a_label else []
    runs = words[len(label) :]
    has_runs_of_cells = any(len(run) > 1 and plain_symbol(run) not in known for run in runs)
    if has_runs_of_cells and (has_a_label and len(runs) == 1 or set("".join(runs)) <= set(known)):
        fields = [*label, *"".join(runs)[:MOST_FIELDS]]
        return Line(number, text, fields, labelled=has_a_label, packed=True)
    return Line(number, text, symbols)


def _split_inside(number: int, text: str, known: Meanings) -> Line:
    """Split what lies between a line's sides."""
    labelled = _split_after_label(number, text, known)
    if labelled is not None:
        return labelled
    for delimiter in _DELIMITERS:
        if delimiter in text:
            return _split_at_delimiter(number, text, delimiter, known)
    return _split_at_spaces(number, text, known)


def split_line(number: int, text: str, known: Meanings) -> Line:
    tidied = text.translate(BARS)
    if BLANK not in known:
        tidied = tidied.strip()
    fields = _discord_fields(tidied)
    if fields is not None:
        return Line(number, text, fields)
    line = _split_inside(number, _SIDES.sub("", tidied), known)
    return line._replace(text=text)
