"""MBF: a layout's width, height and number of mines, and then the column and row of each mine."""

import re
import struct

import numpy as np

from ..game.board import Board
from ..game.cells import cells_where, checked_cell

_HEADER = struct.Struct(">BBH")
_MINE = struct.Struct("BB")


def _header_of(content: bytes) -> tuple[int, int, int]:
    """The width, the height and the mines. What is cut short reads as zeros."""
    return _HEADER.unpack_from(content.ljust(_HEADER.size, b"\0"))


def _file_size(mines: int) -> int:
    return _HEADER.size + mines * _MINE.size


def is_mbf(content: bytes) -> bool:
    width, height, mines = _header_of(content)
    return width > 0 and height > 0 and len(content) == _file_size(mines)


def from_mbf(content: bytes) -> np.ndarray:
    width, height, mines = _header_of(content)
    if len(content) != _file_size(mines):
        raise ValueError(
            f"An MBF file of {mines:,} mines has {_file_size(mines):,} bytes, but this has {len(content):,}."
        )
    board = Board(width=width, height=height, mines=mines)
    layout = np.zeros(board.shape, bool)
    for column, row in _MINE.iter_unpack(content[_HEADER.size :]):
        cell = checked_cell((row, column), board.shape)
        if layout[cell]:
            raise ValueError(f"The MBF file lists the mine at ({row}, {column}) twice.")
        layout[cell] = True
    return layout


def mbf_in_hex(text: str) -> bytes | None:
    """The bytes, if some text in lower case is MBF as pairs of hex digits."""
    pairs = text.split()
    if len(pairs) < _HEADER.size or not all(re.fullmatch("[0-9a-f]{2}", pair) for pair in pairs):
        return None
    content = bytes.fromhex("".join(pairs))
    # Even at the wrong length, one line with a pair such as 09 is MBF, and no row of cells.
    is_one_line = len(text.strip().splitlines()) == 1
    has_a_leading_zero = any(pair.startswith("0") for pair in pairs)
    if is_mbf(content) or (is_one_line and has_a_leading_zero):
        return content
    return None


def as_mbf(layout: np.ndarray) -> bytes:
    height, width = layout.shape
    mines = [_MINE.pack(column, row) for row, column in cells_where(layout)]
    return _HEADER.pack(width, height, len(mines)) + b"".join(mines)
