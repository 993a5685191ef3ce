"""Read layouts in any form, and write them as MBF."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..game.checks import shown
from ..game.layout import Game, checked_layout, numbers_of
from ..running.files import FilePath, checked_path, write_atomically
from .codes import as_mbf, from_code, from_mbf, is_mbf
from .grids import find_grid
from .inputs import decoded, file_content, is_binary, refuse_documents
from .lines import lines_of
from .replays import from_replay, replay_kind
from .symbols import IN_LAYOUTS, LAYOUT_WORDS, MINE, Meanings, UnclearError, checked_legend


def _from_grid(given: Any, legend: Meanings) -> Game:
    meanings = IN_LAYOUTS | legend
    grid = find_grid(lines_of(given, meanings, "layout"), meanings, LAYOUT_WORDS)
    used = {symbol for row in grid.rows for symbol in row}
    if used <= {"0", "1"} and MINE not in legend.values():
        meanings = meanings | {"1": MINE} | legend
    if len(rivals := sorted(symbol for symbol in used - set(legend) - {":bomb:"} if meanings[symbol] == MINE)) > 1:
        cause = f"{rivals[1]!r} is ambiguous here, since {rivals[0]!r} marks mines too"
        raise UnclearError(cause, rivals[1], ["mine", "safe"])
    cells = np.array([[meanings[symbol] for symbol in row] for row in grid.rows])
    layout = checked_layout(cells == MINE)
    if (wrong := (cells > 0) & (cells != numbers_of(layout))).any():  # A zero is also a way to write "safe".
        row, column = np.argwhere(wrong)[0]
        raise ValueError(
            f"The {cells[row, column]} at ({row}, {column}) touches {numbers_of(layout)[row, column]} mines; "
            "in a layout, mark every mine, and nothing else, as one."
        )
    for stated in grid.totals:
        if stated.mines != layout.sum():
            raise ValueError(f"Line {stated.line} says {stated.mines} mines, but the layout has {layout.sum()}.")
    return Game(layout=layout, skipped=grid.skipped)


def _is_zeros_and_ones(given: Any) -> bool:
    try:
        checked_layout(given)
    except ValueError:
        return False
    return True


def _game_and_form(given: Any, legend: Mapping[Any, Any] | None, suffix: str) -> tuple[Game, str]:
    """The game, and in a few words what it was read from."""
    meanings = checked_legend(legend, LAYOUT_WORDS)
    if isinstance(given, Game):
        return Game(layout=checked_layout(given), first_click=given.first_click), "a game"
    if not isinstance(given, str | bytes):
        plain = not meanings and _is_zeros_and_ones(given)
        return Game(layout=checked_layout(given)) if plain else _from_grid(given, meanings), "rows of cells"
    if isinstance(given, bytes):
        if is_mbf(given):
            return Game(layout=from_mbf(given)), "an MBF file"
        refuse_documents(given)
    if kind := replay_kind(given, suffix):
        return from_replay(given, kind), f"a .{kind} replay"
    if isinstance(given, bytes) and is_binary(given):
        try:
            return Game(layout=from_mbf(given)), "an MBF file"
        except ValueError as error:
            if suffix == "mbf":
                raise
            raise ValueError(
                f"This is not text. If it is a replay, give it as a file with its own suffix. Or is it MBF? {error}"
            ) from None
    if game := from_code(decoded(given)):
        return game, "a game ID, a link or MBF in hex"
    return _from_grid(given, meanings), "a grid"


def parse_layout(text: Any, *, legend: Mapping[Any, Any] | None = None, suffix: str = "") -> Game:
    """Read a layout from a grid, a game ID, a link, MBF or a replay; as text, bytes, rows or a DataFrame.

    `legend` maps a grid's symbols to "mine", "safe", "zero" or a number. `suffix`, such as ".avf", is that of the file
    that the bytes came from.
    """
    if not isinstance(suffix, str):
        raise ValueError(f"suffix must be text, such as '.avf', not {shown(suffix)}.")
    game, form = _game_and_form(text, legend, suffix.removeprefix(".").lower())
    return replace(game, read_from=form)


def read_layout(path: FilePath, *, legend: Mapping[Any, Any] | None = None) -> Game:
    """As `parse_layout`, from a file."""
    return parse_layout(file_content(path), legend=legend, suffix=checked_path(path).suffix)


def write_layout(layout: Any, *, path: FilePath) -> None:
    """Write MBF, whatever the file is called."""
    write_atomically(path, as_mbf(checked_layout(layout)))
