"""Read positions in the dialects in use, and write them as JSMinesweeper's `.mine`."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ..game.checks import whole_number
from ..game.position import COVERED, FLAGGED, Position, checked_position, is_unknown, total_for
from ..odds.contradictions import total_if_remaining, why_the_total_fails
from ..odds.solver import QUICK_LIMIT, ruled_out
from ..running.files import FilePath, write_atomically
from .codes import holds_a_code
from .grids import Grid, find_grid
from .inputs import file_content, is_binary, refuse_documents
from .lines import lines_of
from .replays import replay_kind
from .symbols import IN_POSITIONS, POSITION_WORDS, Meanings, UnclearError, checked_legend, symbols_in, translated


class NoTotalError(ValueError):
    """The input doesn't say how many mines there are; `mines=` would."""


class NotAPositionError(ValueError):
    """The input is a replay, a game ID, a link or a binary file; `parse_layout` is the reader for those."""


def _ambiguous(symbol: str, why: str, could_be: Iterable[str] = POSITION_WORDS) -> UnclearError:
    return UnclearError(f"{symbol!r} is ambiguous here, since {why}", symbol, meanings=tuple(could_be))


def _refuse_rival_covers(covered: set[str]) -> None:
    """Only "?" and 12, which are marks on a covered cell, may stand beside another symbol for one."""
    rivals = sorted(covered - {"?", "12"})
    if len(rivals) > 1:
        rivals.sort(key=lambda symbol: symbol == "_")  # It is the likeliest to be a zero, so ask about it.
        other, symbol = rivals[-2:]
        raise _ambiguous(symbol, f"{other!r} marks covered cells too, unless that is the odd one out")


def _meanings(rows: list[list[str]], legend: Meanings, total: int | None) -> Meanings:
    """What the symbols mean in these rows. That of a dot depends on the others."""
    meanings = IN_POSITIONS | legend
    used = symbols_in(rows)
    unstated = used - set(legend)
    covered = {symbol for symbol in used if meanings[symbol] == COVERED}
    zeros = {symbol for symbol in used if meanings[symbol] == 0}

    _refuse_rival_covers(covered & unstated)
    if "-" in unstated and "0" in zeros:
        raise _ambiguous("-", "'0' marks zeros too")
    if "11" in unstated and not covered:
        why = "some programs write it for a flag and others for a covered cell"
        raise _ambiguous("11", why, could_be=["covered", "flag"])
    if "." not in unstated:
        return meanings

    other_zeros = zeros - {"."}
    if covered and other_zeros:
        raise _ambiguous(".", "other symbols mark both zeros and covered cells")
    if covered:
        return meanings | {".": 0}
    if other_zeros or ruled_out(translated(rows, meanings | {".": 0}), total, QUICK_LIMIT):
        return meanings | {".": COVERED}
    raise _ambiguous(".", "no other symbol marks zeros or covered cells", could_be=["covered", "zero"])


def _refuse_other_things(given: Any) -> None:
    """If the input is plainly something else than a position, say so."""
    if not isinstance(given, str | bytes):
        return
    if isinstance(given, bytes):
        refuse_documents(given)
    if replay_kind(given):
        kind = "a replay"
    elif is_binary(given):
        kind = "not text"
    elif holds_a_code(given):
        kind = "a game ID or a link"
    else:
        return
    raise NotAPositionError(f"This is {kind}, so it holds no position; for a layout, use read_layout or parse_layout.")


def _grid_in(given: Any, legend: Meanings, total: int | None) -> Grid:
    if isinstance(given, str | bytes) and replay_kind(given):  # A text replay has a grid, but not of a position.
        _refuse_other_things(given)
    known = IN_POSITIONS | legend
    try:
        return find_grid(lines_of(given, known, kind="position"), known, POSITION_WORDS, total)
    except ValueError:
        _refuse_other_things(given)
        raise


def _check_stated_totals(grid: Grid, position: Position, total_was_given: bool) -> None:
    """A heading may state the total, or the mines that are not yet flagged."""
    total = position.mines
    if total is None:
        return
    unflagged = total - np.count_nonzero(position.cells == FLAGGED)
    for stated in grid.totals:
        if stated.mines not in (total, unflagged):
            rival = f"mines={total}" if total_was_given else f"line {grid.totals[0].line} says {total}"
            raise ValueError(
                f"Line {stated.line} says {stated.mines} mines, but {rival}; correct one, or leave it out."
            )


def parse_position(text: Any, *, mines: int | str | None = None, legend: Mapping[Any, Any] | None = None) -> Position:
    """Read a position from text, nested lists, an array or a DataFrame.

    `mines` is the total, flagged ones included, or "unknown". `legend` maps symbols to "covered", "flag", "zero" or a
    number. The result's `skipped` has the number and text of each line that was taken for a remark.
    """
    given_meanings = checked_legend(legend, POSITION_WORDS)
    total = None
    if mines is not None and not is_unknown(mines):
        total = whole_number("mines", mines, least=0)

    grid = _grid_in(text, given_meanings, total)
    if mines is None:
        if not grid.totals:
            _refuse_other_things(text)
            raise NoTotalError(
                "The position doesn't state its number of mines; give the total, flags included, with mines=. "
                "Don't guess it: if it isn't known, use mines='unknown'."
            )
        total = grid.totals[0].mines

    cells = translated(grid.rows, _meanings(grid.rows, given_meanings, total))
    position = Position(cells=cells, mines=total, skipped=grid.skipped)
    _check_stated_totals(grid, position, total_was_given=mines is not None)
    if total_if_remaining(position):
        raise ValueError(why_the_total_fails(position))
    return position


def read_position(
    path: FilePath, *, mines: int | str | None = None, legend: Mapping[Any, Any] | None = None
) -> Position:
    """As `parse_position`, from a file."""
    return parse_position(file_content(path), mines=mines, legend=legend)


def write_position(position: Position, *, path: FilePath) -> None:
    total_for("A .mine file", checked_position(position).mines)  # Refuses an unknown total.
    write_atomically(path, f"{position}\n".encode())
