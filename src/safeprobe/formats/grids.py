"""Find a grid of symbols in text as people save and paste it."""

import codecs
import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from ..game.checks import shown
from ..kernels.base.grid import MAX_SIDE
from ..running.files import MAX_INPUT

# Longest first: UTF-32's mark begins with UTF-16's.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_INVISIBLE = re.compile("[\ufeff\ufe0e\ufe0f\u20e3\u200b-\u200f\u2060\x1a]")  # A keycap is a digit and two of these.
_SEPARATOR = re.compile(r"[,;|\t]")
_MOST_LINES = 4 * MAX_SIDE


class Line(NamedTuple):
    number: int
    text: str
    symbols: list[str]


def decoded(content: str | bytes) -> str:
    if len(content) > MAX_INPUT:
        raise ValueError(f"The input is too large to hold a board; the limit is {MAX_INPUT:,} characters.")
    if isinstance(content, bytes):
        encoding = next((name for mark, name in BYTE_ORDER_MARKS.items() if content.startswith(mark)), "utf-8")
        if encoding == "utf-8" and 4 * content.count(0) > len(content):
            encoding = "utf-16-be" if content[::2].count(0) > content[1::2].count(0) else "utf-16-le"
        # What can't be decoded is harmless in a title, and is refused in a row.
        content = content.decode(encoding, errors="replace")
    return _INVISIBLE.sub("", content)


def plain_symbol(symbol: object) -> str:
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", str(symbol))).strip().strip("\"'").strip().lower()
    # Spreadsheets and numpy write whole numbers as 1.0 or 1.000e+00.
    if re.fullmatch(r"[0-9]{1,2}(\.[0-9]*(e[-+][0-9]{1,2})?|e[-+][0-9]{1,2})", text) and float(text).is_integer():
        return str(int(float(text)))
    return text


def _symbols(text: str) -> list[str]:
    limit = MAX_SIDE + 2  # Enough to tell that a row is too long.
    if _SEPARATOR.search(text):
        fields = _SEPARATOR.split(re.sub(r"(?<=[,;|])\t", "", text.strip("|").rstrip(",;")), maxsplit=limit)
    else:
        fields = text.split(maxsplit=limit) if " " in text else list(text.strip("\"'")[:limit])
    return [plain_symbol(field[:40]) for field in fields]


def lines_of(text: str) -> list[Line]:
    text = unicodedata.normalize("NFKC", text)
    if re.match(r"\s*\[\s*\[", text):  # A printed nested list or array.
        text = re.sub(r"\],?", "\n", " ".join(text.split())).replace("[", "")
    filled = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip(" \t,;")]
    if len(filled) > _MOST_LINES:
        raise ValueError(f"The input has {len(filled):,} lines; a board has at most {MAX_SIDE} rows.")
    return [Line(number, line, _symbols(line)) for number, line in filled]


def without_prose(lines: list[Line], known: Collection[str]) -> list[Line]:
    """Drop a title above the grid and remarks below it. What might be a row with a slip in it stays, to be refused."""
    widths = Counter(len(line.symbols) for line in lines if all(symbol in known for symbol in line.symbols))
    alphabet = set("".join(known) + "0123456789,;|\"' \t")

    def is_prose(line: Line) -> bool:
        if all(symbol in known for symbol in line.symbols):
            return False
        foreign = [letter for letter in line.text.lower() if letter not in alphabet]
        if len(line.symbols) not in widths or line.text.startswith("```"):
            return len(foreign) >= 2
        return len(set(foreign)) >= 2 and 2 * len(foreign) > len("".join(line.symbols))

    rows = [index for index, line in enumerate(lines) if not (widths and is_prose(line))]
    return lines[rows[0] : rows[-1] + 1] if rows else []


def rectangle(lines: list[Line], known: Collection[str], advice: str) -> list[list[str]]:
    if not lines:
        raise ValueError("The input holds no rows of cells.")
    for line in lines:
        if len(line.symbols) > MAX_SIDE or len(lines) > MAX_SIDE:
            raise ValueError(f"The grid is too large; a board has at most {MAX_SIDE} rows and {MAX_SIDE} columns.")
        for symbol in line.symbols:
            if symbol not in known:
                raise ValueError(f"Line {line.number} has the unknown symbol {shown(symbol)}; {advice}.")
    width = Counter(len(line.symbols) for line in lines).most_common(1)[0][0]
    for line in lines:
        if len(line.symbols) != width:
            raise ValueError(f"Line {line.number} has {len(line.symbols)} cells, where other rows have {width}.")
    return [line.symbols for line in lines]
