"""Layouts in code: MBF, the game IDs of Simon Tatham's Mines, and the links of board calculators."""

import hashlib
import re
import struct
from urllib.parse import unquote

import numpy as np

from ..game.board import BEGINNER, EXPERT, INTERMEDIATE, Board
from ..game.cells import checked_cell
from ..game.checks import shown
from ..game.layout import Game, checked_layout
from .inputs import decoded

_MBF_HEADER = struct.Struct(">BBH")
_N = r"\d{1,9}"
_GAME_ID = re.compile(
    rf"(?<![\w.:])(?P<width>{_N})(?:x(?P<height>{_N}))?(?:n(?P<mines>{_N}))?a?(?:x(?P<x>{_N})y(?P<y>{_N}))?a?"
    rf"(?P<mark>[:#])(?:(?P<column>{_N}),(?P<row>{_N}),)?(?P<description>\w+)",
    re.ASCII,
)
_LINKED_BOARDS = {"1": BEGINNER, "2": INTERMEDIATE, "3": EXPERT}


def is_mbf(content: bytes) -> bool:
    return 0 not in content[:2] and len(content) == _MBF_HEADER.size + 2 * int.from_bytes(content[2:4])


def from_mbf(content: bytes) -> np.ndarray:
    width, height, mines = _MBF_HEADER.unpack_from(content.ljust(_MBF_HEADER.size, b"\0"))
    if len(content) != _MBF_HEADER.size + 2 * mines:
        raise ValueError(f"An MBF file of {mines:,} mines has {4 + 2 * mines:,} bytes, but this has {len(content):,}.")
    layout = np.zeros(Board(width=width, height=height, mines=mines).shape, bool)
    for column, row in struct.iter_unpack("BB", content[_MBF_HEADER.size :]):
        if layout[checked_cell((row, column), layout.shape)]:
            raise ValueError(f"The MBF file lists the mine at ({row}, {column}) twice.")
        layout[row, column] = True
    return layout


def as_mbf(layout: np.ndarray) -> bytes:
    mines = np.argwhere(layout)[:, ::-1].astype(np.uint8)
    return _MBF_HEADER.pack(layout.shape[1], layout.shape[0], len(mines)) + mines.tobytes()


def _xor_with_stream(data: bytes, seed: bytes) -> bytearray:
    stream = b"".join(hashlib.sha1(seed + b"%d" % block).digest() for block in range(len(data) // 20 + 1))
    return bytearray(a ^ b for a, b in zip(data, stream, strict=False))


def _unmasked(data: bytes, bits: int) -> bytes:
    first = data[: len(data) // 2]
    second = _xor_with_stream(data[len(first) :], first)
    second[-1] &= 0xFF << -bits % 8
    return bytes(_xor_with_stream(first, bytes(second)) + second)


def _from_game_id(parts: re.Match[str]) -> Game:
    if parts["mark"] == "#" or parts["description"].startswith("r"):
        raise ValueError("This game ID holds a random generator's state and no layout; copy it after the first click.")
    board = Board(width=int(parts["width"]), height=int(parts["height"] or parts["width"]), mines=0)
    if not (described := re.fullmatch("([mu]?)([0-9a-f]*)", parts["description"])):
        raise ValueError(f"A game ID reads WxH:column,row,mHEX (or uHEX), which {shown(parts[0])} doesn't.")
    (masking, digits), wanted = described.groups(), -(-board.cells // 4)
    if len(digits) != wanted:
        raise ValueError(f"A {board.width}x{board.height} game ID has {wanted} hex digits, but this has {len(digits)}.")
    data = bytes.fromhex(digits + "0" * (len(digits) % 2))
    bits = np.unpackbits(np.frombuffer(_unmasked(data, board.cells) if masking == "m" else data, np.uint8))
    layout = checked_layout(bits[: board.cells].reshape(board.shape))
    if parts["mines"] and int(parts["mines"]) != layout.sum():
        raise ValueError(f"The game ID says {parts['mines']} mines, but its layout has {layout.sum()}; copy it again.")
    row, column = parts["row"] or parts["y"], parts["column"] or parts["x"]
    click = None if row is None else checked_cell((int(row), int(column)), board.shape)
    if click is not None and layout[click]:
        raise ValueError(f"The game ID has a mine under its first click, {click}; copy it again.")
    return Game(layout=layout, first_click=click)


def _game_ids(text: str) -> list[re.Match[str]]:
    """A bare `4:0110` could be a labelled row or a time of day, so it must stand alone or end a link."""
    found = {}
    for parts in _GAME_ID.finditer(text):
        unmistakable = (
            parts["height"] or parts["mines"] or parts["x"] or re.fullmatch("m[0-9a-f]{3,}", parts["description"])
        )
        long = parts["row"] and len(parts["description"]) > 1
        if unmistakable or long or parts[0] == text.strip() or text[: parts.start()].endswith("html#"):
            found[parts[0]] = parts
    return list(found.values())


def _links(text: str) -> list[tuple[str, str]]:
    links = [dict(re.findall(r"(?:^|[?&#;])([bm])=(\w*)", word)) for word in text.split()]
    return list(dict.fromkeys((link["b"], link["m"]) for link in links if len(link) == 2))


def _from_link(size: str, digits: str) -> Game:
    if not re.fullmatch(r"[123]|(\d\d){1,3}", size, re.ASCII) or not re.fullmatch("[0-9a-v]*", digits):
        raise ValueError("A board link has b=1, 2, 3 or the width and height, and m= in base 32; copy it again.")
    half = len(size) // 2
    board = _LINKED_BOARDS.get(size) or Board(width=int(size[:half]), height=int(size[half:]), mines=0)
    bits = [int(bit) for digit in digits[: board.cells] for bit in f"{int(digit, 32):05b}"]
    if len(digits) != -(-board.cells // 5) or any(bits[board.cells :]):
        raise ValueError(f"The link's m= doesn't hold the {board.cells} cells of its board; copy it again.")
    return Game(layout=checked_layout(np.reshape(bits[: board.cells], board.shape)))


def holds_a_code(content: str | bytes) -> bool:
    text = unquote(decoded(content)).lower()
    return bool(_game_ids(text) or _links(text))


def from_code(text: str) -> Game | None:
    text = unquote(text).lower()
    ids, links = _game_ids(text), _links(text)
    if len(ids) + len(links) > 1:
        raise ValueError(f"The input holds {len(ids) + len(links)} game IDs or links; give one at a time.")
    if ids or links:
        return _from_game_id(ids[0]) if ids else _from_link(*links[0])
    pairs = text.split()
    if len(pairs) >= _MBF_HEADER.size and all(re.fullmatch("[0-9a-f]{2}", pair) for pair in pairs):
        content = bytes.fromhex("".join(pairs))
        if is_mbf(content) or len(text.strip().splitlines()) == 1 and re.search(r"\b0\w", text):
            return Game(layout=from_mbf(content))
    return None
