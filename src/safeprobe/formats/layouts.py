"""Read layouts in any form, and write them as MBF."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..game.cells import cells_where
from ..game.checks import shown
from ..game.files import FilePath, checked_path, write_atomically
from ..game.layout import Game, checked_layout, mines_nearby
from .grids import grid_in, sheet_of
from .inputs import decoded, file_content, is_binary, refuse_documents
from .layout_codes import as_mbf, from_code, from_mbf, is_mbf
from .lines import is_a_data_frame, lines_of
from .replays import from_replay, replay_kind
from .symbols import (
    BLANK,
    IN_LAYOUTS,
    LAYOUT_WORDS,
    MINE,
    SAFE,
    Meanings,
    Rows,
    UnclearError,
    checked_legend,
    symbols_in,
    translated,
)

_FILLERS = {BLANK, "-"}  # Either cells or no part of the grid.


def _wrong_numbers(cells: np.ndarray) -> np.ndarray:
    stated = cells > 0  # A zero is also a way to write "safe".
    return stated & (cells != mines_nearby(cells == MINE))


@dataclass(frozen=True)
class _LayoutNotation:
    """What the symbols of a layout mean. Its numbers are checked against its mines."""

    legend: Meanings
    words = LAYOUT_WORDS

    @property
    def known(self) -> Meanings:
        return IN_LAYOUTS | self.legend

    def _meanings(self, used: set[str]) -> Meanings:
        meanings = {BLANK: SAFE} | IN_LAYOUTS
        if used <= {"0", "1", BLANK} and MINE not in self.legend.values():
            meanings["1"] = MINE
        return meanings | self.legend

    def is_possible(self, rows: Rows, as_in_a_game: bool = True) -> bool:
        used = symbols_in(rows)
        if not used <= {BLANK, *self.known}:
            return False
        meanings = self._meanings(used)
        cells = translated(rows, meanings)
        if _wrong_numbers(cells).any():
            return False
        safe_symbols = {symbol for symbol in used if meanings[symbol] in (0, SAFE)}
        fillers = safe_symbols & _FILLERS
        if not fillers or not as_in_a_game:
            return True
        if len(safe_symbols) > 1:
            return fillers <= set(self.legend)
        # Where the other safe cells show their numbers, these are the zeros.
        beside_a_mine = np.isin(cells, (0, SAFE)) & (mines_nearby(cells == MINE) > 0)
        return not ((cells > 0).any() and beside_a_mine.any())

    def layout_in(self, rows: Rows) -> np.ndarray:
        used = symbols_in(rows)
        meanings = self._meanings(used)
        unstated = used - set(self.legend) - {":bomb:"}  # That one can mean nothing else.
        mine_marks = sorted(symbol for symbol in unstated if meanings[symbol] == MINE)
        if len(mine_marks) > 1:
            other, symbol = mine_marks[:2]
            cause = f"{symbol!r} is ambiguous here, since {other!r} marks mines too"
            raise UnclearError(cause, symbol, meanings=["mine", "safe"])

        cells = translated(rows, meanings)
        layout = checked_layout(cells == MINE)
        wrong = cells_where(_wrong_numbers(cells))
        if wrong:
            cell = wrong[0]
            raise ValueError(
                f"The {cells[cell]} at {cell} touches {mines_nearby(layout)[cell]} mines; "
                "in a layout, mark every mine, and nothing else, as one."
            )
        return layout


def _from_grid(given: Any, legend: Meanings) -> Game:
    notation = _LayoutNotation(legend)
    sheet = sheet_of(lines_of(given, notation, kind="layout"), notation)
    rows = grid_in(sheet, notation)
    layout = _LayoutNotation(sheet.meanings(LAYOUT_WORDS, rows) | legend).layout_in(rows)
    for count in sheet.counts:
        if count.of == "mines" and count.number != layout.sum():
            raise ValueError(f"Line {count.line} says {count.number} mines, but the layout has {layout.sum()}.")
    return Game(layout=layout, skipped=sheet.skipped)


def _from_rows(given: Any, legend: Meanings) -> Game:
    if not legend and not is_a_data_frame(given):
        with contextlib.suppress(ValueError):  # It has other symbols than 0 and 1.
            return Game(layout=checked_layout(given))
    return _from_grid(given, legend)


def _from_unknown_binary(content: bytes, suffix: str) -> np.ndarray:
    """MBF is the last thing that it could be."""
    try:
        return from_mbf(content)
    except ValueError as error:
        if suffix == "mbf":
            raise
        raise ValueError(
            f"This is not text. If it is a replay, give it as a file with its own suffix. Or is it MBF? {error}"
        ) from None


def _from_content(content: str | bytes, legend: Meanings, suffix: str) -> Game:
    if isinstance(content, bytes):
        if is_mbf(content):
            return Game(layout=from_mbf(content), read_from="an MBF file")
        refuse_documents(content)
    kind = replay_kind(content, suffix)
    if kind is not None:
        return replace(from_replay(content, kind), read_from=f"a .{kind} replay")
    if isinstance(content, bytes) and is_binary(content):
        return Game(layout=_from_unknown_binary(content, suffix), read_from="an MBF file")
    game = from_code(decoded(content))
    if game is not None:
        return replace(game, read_from="a game ID, a link or MBF in hex")
    return replace(_from_grid(content, legend), read_from="a grid")


def parse_layout(text: Any, *, legend: Mapping[Any, Any] | None = None, suffix: str = "") -> Game:
    """Read a layout from a grid, a game ID, a link, MBF or a replay; as text, bytes, rows or a DataFrame.

    `legend` maps a grid's symbols to "mine", "safe", "zero" or a number. `suffix`, such as ".avf", is that of the file
    that the bytes came from.
    """
    if not isinstance(suffix, str):
        raise ValueError(f"suffix must be text, such as '.avf', not {shown(suffix)}.")
    meanings = checked_legend(legend, LAYOUT_WORDS)
    if isinstance(text, Game):
        return replace(text, layout=checked_layout(text), skipped=(), read_from="a game")
    if isinstance(text, str | bytes):
        return _from_content(text, meanings, suffix.removeprefix(".").lower())
    return replace(_from_rows(text, meanings), read_from="rows of cells")


def read_layout(path: FilePath, *, legend: Mapping[Any, Any] | None = None) -> Game:
    """As `parse_layout`, from a file."""
    return parse_layout(file_content(path), legend=legend, suffix=checked_path(path).suffix)


def write_layout(layout: Any, *, path: FilePath) -> None:
    """Write MBF, whatever the file is called."""
    write_atomically(path, as_mbf(checked_layout(layout)))
