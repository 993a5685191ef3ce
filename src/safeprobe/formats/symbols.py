"""What each symbol means, in a position and in a layout."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias

import numpy as np

from ..game.board import MAX_SIDE
from ..game.checks import one_of, shown
from ..game.position import COVERED, FLAGGED
from ..game.wording import listed
from .inputs import plain

Meanings: TypeAlias = dict[str, int]
Rows: TypeAlias = list[list[str]]

TOO_LARGE = f"The grid is too large; a board has at most {MAX_SIDE} rows and {MAX_SIDE} columns."
MINE, SAFE = -3, -4  # In a layout. A safe cell's number isn't stated.
BLANK = ""  # Only a legend gives this symbol a meaning.
QUOTES = "\"'`"
_LONGEST_SYMBOL = 200
# Spreadsheets and numpy write whole numbers as 1.0 or 1.000e+00.
_FLOAT = re.compile(r"-?[0-9]{1,3}(\.[0-9]*(e[-+][0-9]{1,2})?|e[-+][0-9]{1,2})")

_DIGITS = {str(digit): digit for digit in range(9)}
_DIGIT_NAMES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]
_NUMBERS = _DIGITS | {f":{name}:": digit for digit, name in enumerate(_DIGIT_NAMES)}

IN_POSITIONS: Meanings = {
    **_NUMBERS,
    **dict.fromkeys([".", "-"], 0),
    **dict.fromkeys(["h", "?", "#", "u", "_", "x", "⬜", "10", "12", "-1"], COVERED),
    **dict.fromkeys(["f", "*", "!", "🚩", "11", "-2"], FLAGGED),
}
IN_LAYOUTS: Meanings = {
    **_NUMBERS,
    **dict.fromkeys([".", "-", "false"], SAFE),
    **dict.fromkeys(["x", "f", "*", "!", "🚩", "💣", "💥", ":bomb:", ":boom:", "11", "-1", "true"], MINE),
}
# What a legend may say that a symbol is, apart from a number.
POSITION_WORDS = {"covered": COVERED, "flag": FLAGGED, "zero": 0}
LAYOUT_WORDS = {"mine": MINE, "safe": SAFE, "zero": 0}


class Notation(Protocol):
    """How a position or a layout is written, with the caller's legend."""

    @property
    def known(self) -> Meanings:
        """The symbols that can be read, each with its usual meaning."""

    @property
    def words(self) -> Meanings:
        """What a legend may say that a symbol is."""

    def is_possible(self, rows: Rows, as_in_a_game: bool = True) -> bool:
        """Could the numbers be met, under some reading of the symbols and the blanks?

        In a game, though not in every puzzle, a zero has opened its neighbours too.
        """


class UnclearError(ValueError):
    """A refusal that a legend would settle: the symbol could have any of the meanings."""

    def __init__(self, cause: str, symbol: str = "", meanings: Sequence[str] = ()) -> None:
        message = cause
        if meanings:
            legends = [f"legend={{{shown(symbol)}: {meaning!r}}}" for meaning in meanings]
            message = f"{cause}; say what it is, with {listed(legends, last='or')}."
        super().__init__(message)
        self.cause = cause
        self.symbol = symbol
        self.meanings = meanings


def plain_symbol(given: object) -> str:
    """A cell as `Meanings` spell it: in lower case, with no quotes, spaces or decimal point."""
    text = plain(str(given)[:_LONGEST_SYMBOL])
    text = text.strip().strip(QUOTES).strip().lower()
    if _FLOAT.fullmatch(text) and float(text).is_integer():
        return str(int(float(text)))
    return text


def symbols_in(rows: Rows) -> set[str]:
    return {symbol for row in rows for symbol in row}


def translated(rows: Rows, meanings: Meanings) -> np.ndarray:
    return np.array([[meanings[symbol] for symbol in row] for row in rows], np.int8)


def checked_legend(legend: Mapping[Any, Any] | None, words: Meanings) -> Meanings:
    if legend is None:
        return {}
    if not isinstance(legend, Mapping):
        example = {".": next(iter(words))}
        raise ValueError(f"legend must map symbols to meanings, such as {example}, not {shown(legend)}.")
    allowed = words | _DIGITS
    meanings = {}
    for symbol, meaning in legend.items():
        word = one_of("meaning", str(meaning), allowed)
        meanings[plain_symbol(symbol)] = allowed[word]
    return meanings
