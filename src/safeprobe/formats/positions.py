"""Read positions in the dialects in use, and write them as JSMinesweeper's `.mine`."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..game.checks import one_of, shown, whole_number
from ..game.position import COVERED, FLAGGED, Position, checked_position
from ..kernels.base.grid import MAX_SIDE
from ..odds.contradictions import total_if_remaining, why_the_total_fails
from ..odds.solver import QUICK_LIMIT, ruled_out
from ..running.files import FilePath, read_small_file, write_atomically
from .grids import Line, decoded, lines_of, plain_symbol, rectangle, without_prose

_DIGITS = {str(digit): digit for digit in range(9)}
_SYMBOLS = (
    _DIGITS
    | dict.fromkeys(["h", "?", "x", "#", "u", "_", "⬜", "10"], COVERED)
    | dict.fromkeys(["f", "*", "!", "🚩", "11"], FLAGGED)
    | dict.fromkeys(["-", "."], 0)
)
_MEANINGS = _DIGITS | {"covered": COVERED, "flag": FLAGGED, "zero": 0}
_HEADER = re.compile(r"\"?(\d{1,9}) ?[x×] ?(\d{1,9}) ?[x×] ?(\d{1,9})[\",;]*", re.IGNORECASE)


def _checked_legend(legend: Mapping[Any, Any] | None) -> dict[str, int]:
    if not isinstance(legend, Mapping | None):
        raise ValueError(f"legend must map symbols to meanings, such as {{'.': 'covered'}}, not {shown(legend)}.")
    given = (legend or {}).items()
    return {plain_symbol(symbol): _MEANINGS[one_of("meaning", str(meaning), _MEANINGS)] for symbol, meaning in given}


def _lines_of_rows(rows: Any) -> list[Line]:
    if not isinstance(rows, list | tuple | np.ndarray) or getattr(rows, "ndim", 1) not in (1, 2):
        raise ValueError(
            f"{shown(rows)} is not a position; give text, or rows of cells (for a file, use read_position)."
        )
    if len(rows) <= MAX_SIDE + 1 and all(isinstance(row, str) for row in rows):
        return lines_of(decoded("\n".join(rows)))
    if not all(isinstance(row, list | tuple | np.ndarray) and np.iterable(row) for row in rows[: MAX_SIDE + 1]):
        raise ValueError(f"A position needs up to {MAX_SIDE} rows, each a list of cells.")
    return [Line(n, "", list(map(plain_symbol, row[: MAX_SIDE + 1]))) for n, row in enumerate(rows[: MAX_SIDE + 1], 1)]


def _split_heading(lines: list[Line], mines: int | None) -> tuple[list[Line], int | None]:
    """The rows, and the total if a first line states it. A row such as `1x2x1` or `11` can look like such a line."""
    if len(lines) < 2:
        return lines, None
    first, rows = lines[0], lines[1:]
    like_a_row = len(first.symbols) == len(rows[0].symbols) and all(symbol in _SYMBOLS for symbol in first.symbols)
    like_a_row &= (len(first.text) == len(first.symbols)) == (len(rows[0].text) == len(rows[0].symbols))
    if header := _HEADER.fullmatch(first.text):
        width, height, total = map(int, header.groups())
        if like_a_row and mines not in (None, total) and not any("h" in row.symbols for row in rows):
            return lines, None
        if width == 1:
            rows = [row._replace(symbols=[plain_symbol(row.text)]) for row in rows]
        if len(rows) == height and (len(rows[0].symbols) == width or not like_a_row):
            for row in rows:
                if len(row.symbols) != width:
                    raise ValueError(f"Line {row.number} has {len(row.symbols)} cells, but {first.text} says {width}.")
            return rows, total
        if not like_a_row or mines is None or any("h" in row.symbols for row in rows):
            raise ValueError(
                f"{first.text} says {height} rows of {width}, but {len(rows)} of {len(rows[0].symbols)} follow."
            )
    elif (bare := re.fullmatch(r"\"?(0|[1-9]\d{0,4})[\",;]*", first.text)) and not like_a_row:
        return rows, int(bare[1])
    return lines, None


def _ambiguous(symbol: str, why: str, other: str) -> ValueError:
    return ValueError(
        f"{symbol!r} is ambiguous here, since {why}; "
        f"say which it is, with legend={{{symbol!r}: 'covered'}} or legend={{{symbol!r}: {other!r}}}."
    )


def _meanings(rows: list[list[str]], legend: dict[str, int], total: int) -> dict[str, int]:
    meanings, used = _SYMBOLS | legend, {symbol for row in rows for symbol in row}
    unstated = used - set(legend)
    covered = {symbol for symbol in used if meanings[symbol] == COVERED}
    zeros = {symbol for symbol in used if meanings[symbol] == 0} - ({"."} & unstated)
    if len(rivals := sorted(covered & unstated - {"?"})) > 1:
        raise _ambiguous(rivals[1], f"{rivals[0]!r} marks covered cells too", "flag")
    if "-" in unstated and "0" in zeros:
        raise _ambiguous("-", "'0' marks zeros too", "zero")
    if "11" in unstated and not covered:
        raise _ambiguous("11", "some programs write it for a flag and others for a covered cell", "flag")
    if "." in unstated and covered and zeros:
        raise _ambiguous(".", "other symbols mark both zeros and covered cells", "zero")
    if "." in unstated and not covered:
        as_zeros = np.array([[meanings[symbol] for symbol in row] for row in rows], np.int8)
        if not zeros and not ruled_out(as_zeros, total, QUICK_LIMIT):
            raise _ambiguous(".", "no other symbol marks zeros or covered cells", "zero")
        meanings["."] = COVERED
    return meanings


def parse_position(text: Any, *, mines: int | None = None, legend: Mapping[Any, Any] | None = None) -> Position:
    """Read a position from text, nested lists or an array.

    `mines` is the total, flagged ones included. `legend` maps symbols to "covered", "flag", "zero" or a number.
    """
    mines, given = None if mines is None else whole_number("mines", mines, least=0), _checked_legend(legend)
    known = _SYMBOLS | given
    lines = lines_of(decoded(text)) if isinstance(text, str | bytes) else _lines_of_rows(text)
    lines, stated = _split_heading(without_prose(lines, known), mines)
    rows = rectangle(lines, known, "say what it means, with legend={symbol: 'covered', 'flag' or 'zero'}")
    total = stated if mines is None else mines
    if total is None:
        raise ValueError("The position doesn't state its number of mines; give the total, flags included, with mines=.")
    meanings = _meanings(rows, given, total)
    position = Position(cells=np.array([[meanings[symbol] for symbol in row] for row in rows], np.int8), mines=total)
    if stated not in (None, total, total - np.count_nonzero(position.cells == FLAGGED)):
        raise ValueError(f"The first line says {stated} mines, but mines={total}; correct one, or leave out mines=.")
    if total_if_remaining(position):
        raise ValueError(why_the_total_fails(position))
    return position


def read_position(path: FilePath, *, mines: int | None = None, legend: Mapping[Any, Any] | None = None) -> Position:
    """As `parse_position`, from a file."""
    return parse_position(read_small_file(path), mines=mines, legend=legend)


def write_position(position: Position, *, path: FilePath) -> None:
    write_atomically(path, f"{checked_position(position)}\n".encode())
