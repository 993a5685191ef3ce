"""Read layouts from grids, MBF files and the game IDs of Simon Tatham's Mines, and write them as MBF."""

import hashlib
import re
import struct
from typing import Any
from urllib.parse import unquote

import numpy as np

from ..game.board import Board, checked_cell
from ..game.checks import shown
from ..game.layout import Game, checked_layout, numbers_of
from ..running.files import FilePath, checked_path, read_small_file, write_atomically
from .grids import BYTE_ORDER_MARKS, decoded, lines_of, rectangle, without_prose

_GRID_SYMBOLS = set("*.012345678")
_MBF_HEADER = struct.Struct(">BBH")
_GAME_ID = re.compile(r"(?<![\w.])(\d{1,9})x(\d{1,9})(?:n(\d{1,9}))?a?([:#])([\w,]+)", re.IGNORECASE | re.ASCII)


def _from_grid(text: str) -> np.ndarray:
    lines = without_prose(lines_of(text), _GRID_SYMBOLS)
    symbols = np.array(rectangle(lines, _GRID_SYMBOLS, "a layout has * for a mine, and . or a digit for a safe cell"))
    layout = checked_layout(symbols == "*")
    wrong = np.char.isdigit(symbols) & (symbols != numbers_of(layout).astype(str))
    if (wrong & (symbols != "0")).any():  # Zeros alone are a way to write "safe".
        row, column = np.argwhere(wrong)[0]
        raise ValueError(
            f"The {symbols[row, column]} at ({row}, {column}) touches {numbers_of(layout)[row, column]} mines; "
            "mark every mine with *."
        )
    return layout


def _from_mbf(content: bytes) -> np.ndarray:
    width, height, mines = _MBF_HEADER.unpack_from(content.ljust(_MBF_HEADER.size, b"\0"))
    if len(content) != _MBF_HEADER.size + 2 * mines:
        raise ValueError(f"An MBF file of {mines:,} mines has {4 + 2 * mines:,} bytes, but this has {len(content):,}.")
    layout = np.zeros(Board(width=width, height=height, mines=mines).shape, bool)
    for column, row in struct.iter_unpack("BB", content[_MBF_HEADER.size :]):
        if layout[checked_cell((row, column), layout.shape)]:
            raise ValueError(f"The MBF file lists the mine at ({row}, {column}) twice.")
        layout[row, column] = True
    return layout


def _xor_with_stream(data: bytes, seed: bytes) -> bytearray:
    stream = b"".join(hashlib.sha1(seed + b"%d" % block).digest() for block in range(len(data) // 20 + 1))
    return bytearray(a ^ b for a, b in zip(data, stream, strict=False))


def _unmasked(data: bytes, bits: int) -> bytes:
    first = data[: len(data) // 2]
    second = _xor_with_stream(data[len(first) :], first)
    second[-1] &= 0xFF << -bits % 8
    return bytes(_xor_with_stream(first, bytes(second)) + second)


def _from_game_id(width: str, height: str, mines: str, mark: str, description: str) -> Game:
    if mark == "#" or description.startswith("r"):
        raise ValueError("This game ID holds a random generator's state and no layout; copy it after the first click.")
    board = Board(width=int(width), height=int(height), mines=0)
    parts = re.fullmatch(r"(?:(\d{1,9}),(\d{1,9}),)?([mu])([0-9a-f]*)", description)
    if not parts:
        raise ValueError(f"A game ID reads WxH:column,row,mHEX (or uHEX), which {shown(description)} doesn't.")
    column, row, masking, digits = parts.groups()
    if len(digits) != -(-board.cells // 4):
        raise ValueError(
            f"A {width}x{height} game ID has {-(-board.cells // 4)} hex digits, but this has {len(digits)}."
        )
    data = bytes.fromhex(digits + "0" * (len(digits) % 2))
    bits = np.unpackbits(np.frombuffer(_unmasked(data, board.cells) if masking == "m" else data, np.uint8))
    layout = checked_layout(bits[: board.cells].reshape(board.shape))
    if mines and int(mines) != layout.sum():
        raise ValueError(f"The game ID says {mines} mines, but its layout has {layout.sum()}; copy it again.")
    click = None if row is None else checked_cell((int(row), int(column)), board.shape)
    if click is not None and layout[click]:
        raise ValueError(f"The game ID has a mine under its first click, {click}; copy it again.")
    return Game(layout=layout, first_click=click)


def game_ids(text: str) -> list[tuple[str, ...]]:
    return _GAME_ID.findall(unquote(decoded(text)).lower())


def parse_layout(text: Any) -> Game:
    """Read a layout from a grid, a Tatham game ID or link, the bytes of an MBF file, or rows of booleans."""
    if not isinstance(text, str | bytes):
        return Game(layout=checked_layout(text))
    content = decoded(text)
    if isinstance(text, bytes) and not text.startswith(tuple(BYTE_ORDER_MARKS)):
        is_binary = re.search("[\0-\x08\x0e-\x1f]", content) or ("\ufffd" in content and 0 in text)
        if is_binary or (0 not in text[:2] and len(text) == _MBF_HEADER.size + 2 * int.from_bytes(text[2:4])):
            return Game(layout=_from_mbf(text))
    if len(found := set(game_ids(content))) > 1:
        raise ValueError(f"The input holds {len(found)} game IDs; give one at a time.")
    return _from_game_id(*found.pop()) if found else Game(layout=_from_grid(content))


def read_layout(path: FilePath) -> Game:
    """As `parse_layout`, from a file."""
    content = read_small_file(path)
    return Game(layout=_from_mbf(content)) if checked_path(path).suffix.lower() == ".mbf" else parse_layout(content)


def write_layout(layout: Any, *, path: FilePath) -> None:
    """Write MBF, whatever the file is called."""
    layout = checked_layout(layout)
    mines = np.argwhere(layout)[:, ::-1].astype(np.uint8)
    write_atomically(path, _MBF_HEADER.pack(layout.shape[1], layout.shape[0], len(mines)) + mines.tobytes())
