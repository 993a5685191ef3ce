"""Read positions in the dialects in use, and write them as JSMinesweeper's `.mine`."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..game.checks import whole_number
from ..game.position import COVERED, FLAGGED, Position, checked_position, is_unknown, total_for
from ..game.wording import counted
from ..odds.contradictions import total_if_remaining, why_nothing_fits
from ..running.files import FilePath, write_atomically
from .codes import holds_a_code
from .grids import Sheet, grid_in, sheet_of
from .inputs import file_content, is_binary, refuse_documents
from .lines import lines_of
from .position_notation import PositionNotation
from .replays import replay_kind
from .statements import Count, settle
from .symbols import POSITION_WORDS, Meanings, Rows, checked_legend, symbols_in

_MEANT = POSITION_WORDS | dict.fromkeys(["hidden", "unknown", "unopened", "unrevealed"], COVERED)
_LEGEND_ENTRY = re.compile(rf"""(?<![^\s,;(])['"`]?(\S\S??)['"`]? ?= ?(?:an? )?({"|".join(_MEANT)})""")  # "# = flag"


class NoTotalError(ValueError):
    """The input doesn't say how many mines there are; `mines=` would."""


class NotAPositionError(ValueError):
    """The input is a replay, a game ID, a link or a binary file; `parse_layout` is the reader for those."""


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


def _sheet_and_grid(given: Any, legend: Meanings, total: int | None) -> tuple[Sheet, Rows]:
    if isinstance(given, str | bytes) and replay_kind(given):  # A text replay has a grid, but not of a position.
        _refuse_other_things(given)
    notation = PositionNotation(legend, total)
    try:
        sheet = sheet_of(lines_of(given, notation, kind="position"), notation, total)
        return sheet, grid_in(sheet, notation)
    except ValueError:
        _refuse_other_things(given)
        raise


def _legend_of(sheet: Sheet, rows: Rows) -> Meanings:
    """What the text itself says of its symbols."""
    is_a_mine_file = any(size.width and size.height and not size.either_way for size in sheet.sizes)
    if is_a_mine_file and symbols_in(rows) <= set("012345678hf?"):
        return {"?": COVERED}  # JSMinesweeper saves a lost game so.
    entries = [entry for _, text in sheet.skipped for entry in _LEGEND_ENTRY.findall(text.lower())]
    return {symbol: _MEANT[word] for symbol, word in entries if symbol in symbols_in(rows)}


def _check_counts(counts: list[Count], position: Position, source_of_total: str) -> None:
    total = position.mines
    if total is None:
        return
    flags = int(np.count_nonzero(position.cells == FLAGGED))
    # A game's counter shows the mines that are not yet flagged, under any of these names.
    allowed = {"mines": (total, total - flags), "mines left": (total - flags,), "flags": (flags, total - flags)}
    for count in counts:
        if count.number not in allowed[count.of]:
            flagged = "" if count.of == "mines" else f", and the grid has {counted(flags, 'flag')}"
            raise ValueError(
                f"Line {count.line} says {count.number} {count.of}, but {source_of_total}{flagged}; "
                "correct one, or leave it out."
            )


def parse_position(text: Any, *, mines: int | str | None = None, legend: Mapping[Any, Any] | None = None) -> Position:
    """Read a position from text, nested lists, an array or a DataFrame.

    `mines` is the total, flagged ones included, or "unknown". `legend` maps symbols to "covered", "flag", "zero" or a
    number. The result's `skipped` has the number and text of each line that was taken for a remark, and its
    `assumed` says what each symbol that people use for two things was taken for.
    """
    given_meanings = checked_legend(legend, POSITION_WORDS)
    total = None
    if mines is not None and not is_unknown(mines):
        total = whole_number("mines", mines, least=0)

    sheet, rows = _sheet_and_grid(text, given_meanings, total)
    source_of_total = f"mines={total}"
    if mines is None:
        totals = [count for count in sheet.counts if count.is_the_total]
        if not totals:
            _refuse_other_things(text)
            raise NoTotalError(
                "The position doesn't state its number of mines; give the total, flags included, with mines=. "
                "Don't guess it: if it isn't known, use mines='unknown'."
            )
        total = totals[0].number
        source_of_total = f"line {totals[0].line} says {total}"

    notation = PositionNotation(_legend_of(sheet, rows) | given_meanings, total)
    if not settle(sheet.sizes, rows=len(rows), columns=len(rows[0])):
        notation.refuse_a_frame(rows)
    position = replace(notation.position_in(rows), skipped=sheet.skipped)
    _check_counts(sheet.counts, position, source_of_total)
    if total_if_remaining(position):
        raise ValueError(why_nothing_fits(position))
    return position


def read_position(
    path: FilePath, *, mines: int | str | None = None, legend: Mapping[Any, Any] | None = None
) -> Position:
    """As `parse_position`, from a file."""
    return parse_position(file_content(path), mines=mines, legend=legend)


def write_position(position: Position, *, path: FilePath) -> None:
    total_for("A .mine file", checked_position(position).mines)  # Refuses an unknown total.
    write_atomically(path, f"{position}\n".encode())
