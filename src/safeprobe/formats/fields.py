"""Cut one line of text into fields."""

import csv
import re
from typing import NamedTuple

from ..game.board import MAX_SIDE
from .symbols import BLANK, QUOTES, Meanings, plain_symbol

MOST_FIELDS = 4 * MAX_SIDE
_DELIMITERS = ",;|\t"  # The first of these that a line holds is its delimiter.
BARS = str.maketrans("│┃║", "|||")
_SIDES = re.compile(r"^ *[|\[]|(\||\],?) *$")  # Of a box, or of a printed list.
_WALLS = re.compile(r"\|[^|]*\||\[[^][]*\]")
# Discord's, as in ||:bomb:||.
_SPOILER = re.compile(r"\|\|([^|]+)\|\|")
_SHORTCODE = re.compile(r":[a-z][a-z_]{2,29}:")
# "3: 01H", "Row 3: 01H", "3) 01H", "3 [01H]", "3 | 0 1 H" or "3 |01H| 3".
_LABELLED = re.compile(
    r" *(?:[Rr]ow )?(?P<label>\d+|[A-Za-z]{1,2}) *(?P<mark>[:)|\[]\[?)"
    r"(?P<row>[^|:)\[]*)"
    r"(\| *(?P=label) *)?"
)
_BARE_LABELLED = re.compile(r"\s*(?P<label>\d{1,3}|[a-z])\s+(?P<row>\S.*)")  # "3 01H" or "3 0 1 H".


class Line(NamedTuple):
    number: int
    text: str
    fields: list[str]
    delimiter: str = ""  # With one, a field may be blank.
    labelled: bool = False  # The first field is set apart from the cells, so it can only be a label.
    packed: bool = False  # Each character is a cell, with nothing between them.
    shaped: bool = False  # It is a row of an array or a list, whose size is certain.

    @property
    def is_boxed(self) -> bool:
        return bool(_WALLS.search(self.text.translate(BARS)))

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


def _is_one_symbol(text: str, known: Meanings) -> bool:
    """As `10` or `1.0` is. After a label, `11.` is three cells."""
    symbol = plain_symbol(text)
    return symbol != BLANK and symbol in known and not text.strip().endswith(".")


def _split_after_label(number: int, text: str, known: Meanings) -> Line | None:
    """A label, a mark and some cells; None for any other line."""
    parts = _LABELLED.fullmatch(text)
    if not parts:
        return None
    row = _split_cells(number, parts["row"] if BLANK in known else parts["row"].strip(), known)
    is_one_cell = len(row.fields) == 1 or _is_one_symbol(parts["row"], known)
    is_two_columns = parts["mark"] == "|" and (is_one_cell or not row.fields)
    is_a_setting = parts["label"].isalpha() and is_one_cell  # As in "w: 8".
    if is_two_columns or is_a_setting:
        return None
    return row._replace(fields=[parts["label"].lower(), *row.fields], labelled=True)


def _split_at_delimiter(number: int, text: str, delimiter: str, known: Meanings) -> Line:
    columns = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    fields = [plain_symbol(column) for column in columns[:MOST_FIELDS]]
    # A spreadsheet may hold a whole row in its first column.
    first, *others = fields
    is_all_in_first = len(first) > 1 and first not in known and not any(others)
    if is_all_in_first and columns[0] != text:
        return split_line(number, columns[0], known)
    return Line(number, text, fields, delimiter)


def _split_at_spaces(number: int, text: str, known: Meanings) -> Line:
    words = text.lower().split()[:MOST_FIELDS]
    if len(words) == 1:
        cells = words[0].strip(QUOTES)
        return Line(number, text, list(cells[:MOST_FIELDS]), packed=True)
    has_runs_of_cells = any(len(word) > 1 and plain_symbol(word) not in known for word in words)
    if has_runs_of_cells and set("".join(words)) <= set(known):  # Packed cells, with blanks among them.
        letters = text.lower().strip()[:MOST_FIELDS]
        return Line(number, text, [letter.strip() for letter in letters], packed=True)
    return Line(number, text, [plain_symbol(word) for word in words])


def _split_after_bare_label(number: int, text: str, known: Meanings) -> Line | None:
    """A line whose first word could be a label; None for any other. It must be one if packed cells follow."""
    parts = _BARE_LABELLED.fullmatch(text.lower())
    if not parts:
        return None
    row = _split_at_spaces(number, parts["row"], known)
    if row.packed and len(row.fields) > 1 and not _is_one_symbol(parts["row"], known):
        return row._replace(fields=[parts["label"], *row.fields], labelled=True)
    return Line(number, text, [plain_symbol(word) for word in text.split()[:MOST_FIELDS]])


def _split_cells(number: int, text: str, known: Meanings) -> Line:
    for delimiter in _DELIMITERS:
        if delimiter in text:
            return _split_at_delimiter(number, text, delimiter, known)
    return _split_at_spaces(number, text, known)


def split_line(number: int, text: str, known: Meanings, margins: str | None = None) -> Line:
    """`margins` are the characters that may indent it or end it; by default, any white space."""
    tidied = text.translate(BARS)
    if BLANK not in known:
        tidied = tidied.strip(margins)
    fields = _discord_fields(tidied)
    if fields is not None:
        return Line(number, text, fields)
    inside = _SIDES.sub("", tidied)
    line = _split_after_label(number, inside, known) or _split_cells(number, inside, known)
    if not line.delimiter and not line.labelled:
        line = _split_after_bare_label(number, inside, known) or line
    return line._replace(text=text)
