"""A layout in code: MBF, a game ID or a calculator's link.

MBF has the width, the height and the number of mines, and then the column and row of each mine.
"""

import hashlib
import math
import re
import struct
from typing import NamedTuple
from urllib.parse import unquote

import numpy as np

from ..game.board import BEGINNER, EXPERT, INTERMEDIATE, Board
from ..game.cells import cells_where, checked_cell
from ..game.checks import shown
from ..game.layout import Game, checked_layout
from .inputs import decoded

_HEADER = struct.Struct(">BBH")
_MINE = struct.Struct("BB")
_NUMBER = r"\d{1,9}"
# Of Simon Tatham's Mines, such as 9x9:4,4,m00b7d48a3e0231c419200.
_GAME_ID = re.compile(
    rf"(?<![\w.:])(?P<width>{_NUMBER})(?:x(?P<height>{_NUMBER}))?"
    rf"(?:n(?P<mines>{_NUMBER}))?"
    rf"a?(?:x(?P<x>{_NUMBER})y(?P<y>{_NUMBER}))?a?"  # The first click, in one of its two places.
    r"(?P<mark>[:#])"
    rf"(?:(?P<column>{_NUMBER}),(?P<row>{_NUMBER}),)?"
    r"(?P<description>\w+)",
    re.ASCII,
)
_DESCRIPTION = re.compile("(?P<masking>[mu]?)(?P<digits>[0-9a-f]*)")
_PLAINLY_MASKED = re.compile("m[0-9a-f]{3,}")
_OTHER_PUZZLE = re.compile(r"/puzzles/js/(?!mines)\w+\.html#$")  # Tatham's other games have IDs that look the same.
_LONGEST_PATH = 60
_CELLS_A_HEX_DIGIT = 4
_PARAMETER = re.compile(r"(?:^|[?&#;])([bm])=(\w*)")  # A link ends like ?b=43&m=420.
_SIZE = re.compile(r"[123]|\d{2,6}", re.ASCII)
_BASE_32 = re.compile("[0-9a-v]*")
_CELLS_A_DIGIT = 5
_STANDARD_BOARDS = {"1": BEGINNER, "2": INTERMEDIATE, "3": EXPERT}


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


def _mbf_in_hex(text: str) -> bytes | None:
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


def _is_plainly_an_id(parts: re.Match[str], text: str) -> bool:
    """A bare `4:0110` could be a labelled row or a time of day, so it must stand alone or end a link."""
    before = text[max(parts.start() - _LONGEST_PATH, 0) : parts.start()]
    if _OTHER_PUZZLE.search(before):
        return False
    if parts["height"] or parts["mines"] or parts["x"]:
        return True
    if _PLAINLY_MASKED.fullmatch(parts["description"]):
        return True
    if parts["row"] and len(parts["description"]) > 1:
        return True
    stands_alone = parts.group() == text
    ends_a_link = before.endswith("html#")
    return stands_alone or ends_a_link


def _game_ids_in(text: str) -> list[re.Match[str]]:
    """The different IDs in some text in lower case."""
    text = text.strip()
    by_spelling = {}
    for parts in _GAME_ID.finditer(text):
        if _is_plainly_an_id(parts, text):
            by_spelling[parts.group()] = parts
    return list(by_spelling.values())


def _xor_with_hashes(data: bytes, seed: bytes) -> bytearray:
    """The hashes are those of the seed followed by "0", "1", "2" and so on."""
    stream = b""
    block = 0
    while len(stream) < len(data):
        stream += hashlib.sha1(seed + str(block).encode()).digest()
        block += 1
    return bytearray(byte ^ mask for byte, mask in zip(data, stream, strict=False))


def _unmasked(data: bytes, bits: int) -> bytes:
    """Each half was masked with hashes of the other: the first half, and then the second."""
    half = len(data) // 2
    second = _xor_with_hashes(data[half:], seed=data[:half])
    spare_bits = -bits % 8
    second[-1] &= 0xFF << spare_bits  # They were zero when the first half was masked.
    first = _xor_with_hashes(data[:half], seed=bytes(second))
    return bytes(first + second)


def _layout_in(parts: re.Match[str]) -> np.ndarray:
    board = Board(width=int(parts["width"]), height=int(parts["height"] or parts["width"]), mines=0)
    description = _DESCRIPTION.fullmatch(parts["description"])
    if not description:
        raise ValueError(f"A game ID reads WxH:column,row,mHEX (or uHEX), which {shown(parts.group())} doesn't.")
    digits = description["digits"]
    wanted = math.ceil(board.cells / _CELLS_A_HEX_DIGIT)
    if len(digits) != wanted:
        raise ValueError(f"A {board.width}x{board.height} game ID has {wanted} hex digits, but this has {len(digits)}.")

    if len(digits) % 2 == 1:
        digits += "0"
    data = bytes.fromhex(digits)
    if description["masking"] == "m":
        data = _unmasked(data, bits=board.cells)
    bits = np.unpackbits(np.frombuffer(data, np.uint8), count=board.cells)
    return checked_layout(bits.reshape(board.shape))


def _from_game_id(parts: re.Match[str]) -> Game:
    if parts["mark"] == "#" or parts["description"].startswith("r"):
        raise ValueError("This game ID holds a random generator's state and no layout; copy it after the first click.")
    layout = _layout_in(parts)
    if parts["mines"] and int(parts["mines"]) != layout.sum():
        raise ValueError(f"The game ID says {parts['mines']} mines, but its layout has {layout.sum()}; copy it again.")
    if not (parts["row"] or parts["y"]):
        return Game(layout=layout)
    click = checked_cell((int(parts["row"] or parts["y"]), int(parts["column"] or parts["x"])), layout.shape)
    if layout[click]:
        raise ValueError(f"The game ID has a mine under its first click, {click}; copy it again.")
    return Game(layout=layout, first_click=click)


class _Link(NamedTuple):
    size: str  # Its b=: a standard board's number, or the width and then the height.
    digits: str  # Its m=: a bit for each cell, in base 32.


def _links_in(text: str) -> list[_Link]:
    """The different links in some text in lower case."""
    links = []
    for word in text.split():
        parameters = dict(_PARAMETER.findall(word))
        if "b" in parameters and "m" in parameters:
            links.append(_Link(size=parameters["b"], digits=parameters["m"]))
    return list(dict.fromkeys(links))


def _digits_for(cells: int) -> int:
    return math.ceil(cells / _CELLS_A_DIGIT)


def _board_of(link: _Link) -> Board:
    """The height is padded only to the length of the width, so 9×16 is 916. The length of m= tells 1×128 from 11×28."""
    if link.size in _STANDARD_BOARDS:
        return _STANDARD_BOARDS[link.size]
    longest_width = len(link.size) // 2
    sizes = [(int(link.size[:cut]), int(link.size[cut:])) for cut in range(longest_width, 0, -1)]
    fitting = [size for size in sizes if _digits_for(math.prod(size)) == len(link.digits)]
    width, height = (fitting or sizes)[0]
    return Board(width=width, height=height, mines=0)


def _from_link(link: _Link) -> Game:
    if not _SIZE.fullmatch(link.size) or not _BASE_32.fullmatch(link.digits):
        raise ValueError("A board link has b=1, 2, 3 or the width and height, and m= in base 32; copy it again.")
    board = _board_of(link)
    wanted = _digits_for(board.cells)
    bits = "".join(f"{int(digit, 32):0{_CELLS_A_DIGIT}b}" for digit in link.digits[:wanted])
    spare_bits = bits[board.cells :]
    if len(link.digits) != wanted or "1" in spare_bits:
        raise ValueError(f"The link's m= doesn't hold the {board.cells} cells of its board; copy it again.")
    mines = [bit == "1" for bit in bits[: board.cells]]
    return Game(layout=checked_layout(np.reshape(mines, board.shape)))


def holds_a_code(content: str | bytes) -> bool:
    """Is there a game ID or a link?"""
    text = unquote(decoded(content)).lower()
    return bool(_game_ids_in(text) or _links_in(text))


def from_code(text: str) -> Game | None:
    text = unquote(text).lower()
    game_ids = _game_ids_in(text)
    links = _links_in(text)
    found = len(game_ids) + len(links)
    if found > 1:
        raise ValueError(f"The input holds {found} game IDs or links; give one at a time.")
    if game_ids:
        return _from_game_id(game_ids[0])
    if links:
        return _from_link(links[0])
    content = _mbf_in_hex(text)
    if content is not None:
        return Game(layout=from_mbf(content))
    return None
