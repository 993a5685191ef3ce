"""Read positions in the dialects in use, and write them as JSMinesweeper's `.mine`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..game.checks import whole_number
from ..game.position import COVERED, FLAGGED, Position, checked_position, is_unknown, total_for
from ..odds.contradictions import total_if_remaining, why_the_total_fails
from ..odds.solver import QUICK_LIMIT, ruled_out
from ..running.files import FilePath, write_atomically
from .codes import holds_a_code
from .grids import find_grid
from .inputs import file_content, is_binary, refuse_documents
from .lines import lines_of
from .replays import replay_kind
from .symbols import IN_POSITIONS, POSITION_WORDS, Meanings, UnclearError, checked_legend


class NoTotalError(ValueError):
    """The input doesn't say how many mines there are; `mines=` would."""


class NotAPositionError(ValueError):
    """The input is a replay, a game ID, a link or a binary file; `parse_layout` is the reader for those."""


def _ambiguous(symbol: str, why: str, *meanings: str) -> UnclearError:
    return UnclearError(f"{symbol!r} is ambiguous here, since {why}", symbol, meanings)


def _meanings(rows: list[list[str]], legend: Meanings, total: int | None) -> Meanings:
    meanings, used = IN_POSITIONS | legend, {symbol for row in rows for symbol in row}
    unstated = used - set(legend)
    covered = {symbol for symbol in used if meanings[symbol] == COVERED}
    zeros = {symbol for symbol in used if meanings[symbol] == 0} - ({"."} & unstated)
    if len(rivals := sorted(covered & unstated - {"?", "12"})) > 1:
        other, symbol = sorted(rivals, key=lambda symbol: symbol == "_")[-2:]
        raise _ambiguous(symbol, f"{other!r} marks covered cells too, unless that is the odd one out", *POSITION_WORDS)
    if "-" in unstated and "0" in zeros:
        raise _ambiguous("-", "'0' marks zeros too", *POSITION_WORDS)
    if "11" in unstated and not covered:
        raise _ambiguous("11", "some programs write it for a flag and others for a covered cell", "covered", "flag")
    if "." in unstated and covered and zeros:
        raise _ambiguous(".", "other symbols mark both zeros and covered cells", *POSITION_WORDS)
    if "." in unstated and not covered:
        as_zeros = np.array([[meanings[symbol] for symbol in row] for row in rows], np.int8)
        if not zeros and not ruled_out(as_zeros, total, QUICK_LIMIT):
            raise _ambiguous(".", "no other symbol marks zeros or covered cells", "covered", "zero")
        meanings["."] = COVERED
    return meanings


def _refuse_other_things(given: Any) -> None:
    if isinstance(given, bytes):
        refuse_documents(given)
    if isinstance(given, str | bytes) and (replay_kind(given) or is_binary(given) or holds_a_code(given)):
        kind = "a replay" if replay_kind(given) else "not text" if is_binary(given) else "a game ID or a link"
        raise NotAPositionError(
            f"This is {kind}, so it holds no position; for a layout, use read_layout or parse_layout."
        )


def parse_position(text: Any, *, mines: int | str | None = None, legend: Mapping[Any, Any] | None = None) -> Position:
    """Read a position from text, nested lists, an array or a DataFrame.

    `mines` is the total, flagged ones included, or "unknown". `legend` maps symbols to "covered", "flag", "zero" or a
    number. The result's `skipped` has the number and text of each line that was taken for a remark.
    """
    unknown, given = is_unknown(mines), checked_legend(legend, POSITION_WORDS)
    total = None if unknown or mines is None else whole_number("mines", mines, least=0)
    known = IN_POSITIONS | given
    if isinstance(text, str | bytes) and replay_kind(text):  # A text replay has a grid, but not of a position.
        _refuse_other_things(text)
    try:
        grid = find_grid(lines_of(text, known, "position"), known, POSITION_WORDS, total)
    except ValueError:
        _refuse_other_things(text)
        raise
    if total is None and not unknown:
        if not grid.totals:
            _refuse_other_things(text)
            raise NoTotalError(
                "The position doesn't state its number of mines; give the total, flags included, with mines=. "
                "Don't guess it: if it isn't known, use mines='unknown'."
            )
        total = grid.totals[0].mines
    meanings = _meanings(grid.rows, given, total)
    cells = np.array([[meanings[symbol] for symbol in row] for row in grid.rows], np.int8)
    position = Position(cells=cells, mines=total, skipped=grid.skipped)
    for stated in grid.totals:
        if total is not None and stated.mines not in (total, total - np.count_nonzero(cells == FLAGGED)):
            rival = f"mines={total}" if mines is not None else f"line {grid.totals[0].line} says {total}"
            raise ValueError(
                f"Line {stated.line} says {stated.mines} mines, but {rival}; correct one, or leave it out."
            )
    if total_if_remaining(position):
        raise ValueError(why_the_total_fails(position))
    return position


def read_position(
    path: FilePath, *, mines: int | str | None = None, legend: Mapping[Any, Any] | None = None
) -> Position:
    """As `parse_position`, from a file."""
    return parse_position(file_content(path), mines=mines, legend=legend)


def write_position(position: Position, *, path: FilePath) -> None:
    total_for("A .mine file", checked_position(position).mines)
    write_atomically(path, f"{position}\n".encode())
