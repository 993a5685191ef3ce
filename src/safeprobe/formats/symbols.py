"""What each symbol means, in a position and in a layout."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ..game.checks import one_of, shown
from ..game.position import COVERED, FLAGGED
from ..game.wording import listed
from .inputs import plain

MINE, SAFE = -3, -4  # In a layout. A safe cell's number isn't stated.
Meanings = dict[str, int]

_DIGITS = {str(digit): digit for digit in range(9)}
_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"]
_TABLE: dict[str, tuple[int | None, int | None]] = {
    **{f"{digit} :{word}:": (digit, digit) for digit, word in enumerate(_WORDS)},
    ". -": (0, SAFE),
    "h ? # u _ ⬜ 10 12": (COVERED, None),
    "x -1": (COVERED, MINE),
    "f * ! 🚩 11": (FLAGGED, MINE),
    "-2": (FLAGGED, None),
    "💣 💥 :bomb: :boom: true": (None, MINE),
    "false": (None, SAFE),
}
IN_POSITIONS = {symbol: there for group, (there, _) in _TABLE.items() for symbol in group.split() if there is not None}
IN_LAYOUTS = {symbol: there for group, (_, there) in _TABLE.items() for symbol in group.split() if there is not None}
POSITION_WORDS = {"covered": COVERED, "flag": FLAGGED, "zero": 0}
LAYOUT_WORDS = {"mine": MINE, "safe": SAFE, "zero": 0}


class UnclearError(ValueError):
    """A refusal that a legend would settle: the symbol could have any of the meanings."""

    def __init__(self, cause: str, symbol: str = "", meanings: Sequence[str] = ()) -> None:
        legends = listed((f"legend={{{shown(symbol)}: {meaning!r}}}" for meaning in meanings), "or")
        super().__init__(f"{cause}; say what it is, with {legends}." if meanings else cause)
        self.cause, self.symbol, self.meanings = cause, symbol, meanings


def plain_symbol(given: object) -> str:
    text = plain(str(given)[:200]).strip().strip("\"'`").strip().lower()
    # Spreadsheets and numpy write whole numbers as 1.0 or 1.000e+00.
    if re.fullmatch(r"-?[0-9]{1,3}(\.[0-9]*(e[-+][0-9]{1,2})?|e[-+][0-9]{1,2})", text) and float(text).is_integer():
        return str(int(float(text)))
    return text


def checked_legend(legend: Mapping[Any, Any] | None, words: Meanings) -> Meanings:
    if not isinstance(legend, Mapping | None):
        example = {".": next(iter(words))}
        raise ValueError(f"legend must map symbols to meanings, such as {example}, not {shown(legend)}.")
    allowed = words | _DIGITS
    return {plain_symbol(s): allowed[one_of("meaning", str(meaning), allowed)] for s, meaning in (legend or {}).items()}
