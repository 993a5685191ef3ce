"""Cut text, lists and arrays into lines of fields."""

import csv
import re
from typing import Any, NamedTuple

import numpy as np

from ..game.checks import refuse_masked, shown
from ..kernels.base.grid import MAX_SIDE
from .inputs import decoded
from .symbols import Meanings, plain_symbol

MOST_FIELDS, _MOST_LINES, _LONGEST_LINE = 4 * MAX_SIDE, 4 * MAX_SIDE, 64 * MAX_SIDE
TOO_LARGE = f"The grid is too large; a board has at most {MAX_SIDE} rows and {MAX_SIDE} columns."
_BARS = str.maketrans("│┃║", "|||")
_SPOILER, _SHORTCODE = re.compile(r"\|\|([^|]+)\|\|"), re.compile(r":[a-z]{3,5}:")  # Discord's, as in ||:bomb:||.
# "3: 01H", "3) 01H", "3 | 0 1 H" or "3 |01H| 3".
_LABELLED = re.compile(r" *(?P<label>\d+|[A-Za-z]{1,2}) *[:)|](?P<row>[^|:)]+)(\| *(?P=label) *)?")
_PRINTED_LIST = re.compile(r"""\[\s*(\[.*\]|["'].*["'])[\s,]{0,200}\]""", re.DOTALL)


class Line(NamedTuple):
    number: int
    text: str
    fields: list[str]
    delimited: bool = False  # Then a field may be blank.
    labelled: bool = False  # The first field is set apart from the cells, so it can only be a label.
    packed: bool = False


def _split(number: int, text: str, known: Meanings) -> Line:
    inner = text.translate(_BARS)
    inner = inner if "" in known else inner.strip()
    if "|" not in (unspoilt := _SPOILER.sub(r"\1", inner)) and (unspoilt != inner or _SHORTCODE.search(inner)):
        return Line(number, text, re.findall(rf"{_SHORTCODE.pattern}|\S", unspoilt.lower()))
    inner = re.sub(r"^ *[|\[]|(\||\],?) *$", "", inner)
    labelled = _LABELLED.fullmatch(inner)
    if (
        labelled
        and plain_symbol(labelled["row"]) not in known
        and (rest := _split(number, labelled["row"], known)).fields[1:]
    ):
        return rest._replace(text=text, fields=[labelled["label"].lower(), *rest.fields], labelled=True)
    if delimiter := next((mark for mark in ",;|\t" if mark in inner), None):
        cells = next(csv.reader([inner], delimiter=delimiter, skipinitialspace=True))
        fields = list(map(plain_symbol, cells[:MOST_FIELDS]))
        # A spreadsheet may hold a whole row in its first column.
        if len(fields[0]) > 1 and fields[0] not in known and not any(fields[1:]) and cells[0] != inner:
            return _split(number, cells[0], known)._replace(text=text)
        return Line(number, text, fields, delimited=True)
    words = inner.lower().split()[:MOST_FIELDS]
    if len(words) == 1:
        return Line(number, text, list(words[0].strip("\"'`")[:MOST_FIELDS]), packed=True)
    if (
        len(words) == 2
        and re.fullmatch(r"\d+|[a-z]", words[0])
        and plain_symbol(words[1]) not in known
        and words[1][1:]
    ):
        return Line(number, text, [words[0], *words[1][:MOST_FIELDS]], labelled=True, packed=True)
    return Line(number, text, list(map(plain_symbol, words)))


def _unlisted(printed: re.Match[str]) -> str:
    """A printed list of lists or of strings, as a row to a line."""
    inner = " ".join(printed[1].split())
    rows = re.findall(r"\[([^][]*)\]", inner) if inner[0] == "[" else re.findall(r"""["']([^"']*)["']""", inner)
    if re.sub(r"""\[[^][]*\]|["'][^"']*["']|[\s,]""", "", inner):
        return printed[0]
    return "\n".join(["", *(row.strip().rstrip(",") for row in rows), ""])


def _from_text(content: str | bytes, known: Meanings) -> list[Line]:
    text = decoded(content)
    if start := re.search(r"""\[\s{0,200}[\["']""", text):
        printed = _PRINTED_LIST.match(text, start.start())
        text = text[: printed.start()] + _unlisted(printed) + text[printed.end() :] if printed else text
    lines, numbered, filled, blanks_in_a_row = text.splitlines(), [], 0, 0
    for number, line in enumerate(lines, 1):
        is_filled = bool(line.strip(" \t,;"))
        filled, blanks_in_a_row = filled + is_filled, 0 if is_filled else blanks_in_a_row + 1
        if blanks_in_a_row <= MAX_SIDE:  # Spreadsheets add thousands, and no board has more.
            numbered.append((number, line[:_LONGEST_LINE]))
    if filled > _MOST_LINES or len(numbered) > 4 * _MOST_LINES:
        raise ValueError(f"The input has {len(lines):,} lines; a board has at most {MAX_SIDE} rows.")
    return [_split(number, line, known) for number, line in numbered]


def lines_of(given: Any, known: Meanings, kind: str) -> list[Line]:
    if isinstance(given, str | bytes):
        return _from_text(given, known)
    if hasattr(given, "columns") and hasattr(given, "iloc"):  # A DataFrame; pandas is slow to import.
        if max(given.shape) > MAX_SIDE + 1:
            raise ValueError(TOO_LARGE)
        headings = [plain_symbol(str(name).rsplit(".", 1)[0] or name) for name in given.columns]
        if all(name in known for name in headings) and len(set(headings)) < len(headings):
            raise ValueError("The DataFrame's headings look like a row of cells; read its file with header=None.")
        given = given.astype(object).where(given.notna(), "").to_numpy()
    refuse_masked(given, "COVERED" if kind == "position" else "False")
    if not isinstance(given, list | tuple | np.ndarray) or getattr(given, "ndim", 1) not in (1, 2):
        raise ValueError(f"{shown(given)} is not a {kind}; give text, or rows of cells (for a file, use read_{kind}).")
    if len(given) > _MOST_LINES:
        raise ValueError(TOO_LARGE)
    if all(isinstance(row, str) for row in given):
        return _from_text("\n".join(row.rstrip("\r\n") for row in given), known)
    if not all(isinstance(row, list | tuple | np.ndarray) and np.iterable(row) for row in given):
        raise ValueError(f"A {kind} needs up to {MAX_SIDE} rows, each a list of cells.")
    rows = [list(map(plain_symbol, row[: MAX_SIDE + 2])) for row in given]
    return [Line(number, ",".join(fields), fields, delimited=True) for number, fields in enumerate(rows, 1)]
