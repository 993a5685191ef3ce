"""Read layouts in any form, and write them as MBF."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..game.checks import shown
from ..game.layout import Game, checked_layout
from ..running.files import FilePath, checked_path, write_atomically
from .codes import from_code
from .frames import is_a_data_frame
from .grids import grid_in, sheet_of
from .inputs import decoded, file_content, is_binary, refuse_documents
from .layout_notation import LayoutNotation
from .lines import lines_of
from .mbf import as_mbf, from_mbf, is_mbf
from .replays import from_replay, replay_kind
from .symbols import LAYOUT_WORDS, Meanings, checked_legend


def _from_grid(given: Any, legend: Meanings) -> Game:
    notation = LayoutNotation(legend)
    sheet = sheet_of(lines_of(given, notation, kind="layout"), notation.known)
    layout = notation.layout_in(grid_in(sheet, notation))
    for stated in sheet.totals:
        if stated.mines != layout.sum():
            raise ValueError(f"Line {stated.line} says {stated.mines} mines, but the layout has {layout.sum()}.")
    return Game(layout=layout, skipped=sheet.skipped)


def _is_zeros_and_ones(given: Any) -> bool:
    try:
        checked_layout(given)
    except ValueError:
        return False
    return True


def _from_rows(given: Any, legend: Meanings) -> Game:
    if not legend and not is_a_data_frame(given) and _is_zeros_and_ones(given):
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
        return Game(layout=checked_layout(text), first_click=text.first_click, read_from="a game")
    if isinstance(text, str | bytes):
        return _from_content(text, meanings, suffix.removeprefix(".").lower())
    return replace(_from_rows(text, meanings), read_from="rows of cells")


def read_layout(path: FilePath, *, legend: Mapping[Any, Any] | None = None) -> Game:
    """As `parse_layout`, from a file."""
    return parse_layout(file_content(path), legend=legend, suffix=checked_path(path).suffix)


def write_layout(layout: Any, *, path: FilePath) -> None:
    """Write MBF, whatever the file is called."""
    write_atomically(path, as_mbf(checked_layout(layout)))
