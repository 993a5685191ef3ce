"""The links of board calculators, which end like `?b=43&m=420`."""

import math
import re
from typing import NamedTuple

import numpy as np

from ..game.board import BEGINNER, EXPERT, INTERMEDIATE, Board
from ..game.layout import Game, checked_layout

_PARAMETER = re.compile(r"(?:^|[?&#;])([bm])=(\w*)")
_SIZE = re.compile(r"[123]|\d{2,6}", re.ASCII)
_BASE_32 = re.compile("[0-9a-v]*")
_CELLS_A_DIGIT = 5
_STANDARD_BOARDS = {"1": BEGINNER, "2": INTERMEDIATE, "3": EXPERT}


class Link(NamedTuple):
    size: str  # Its b=: a standard board's number, or the width and then the height.
    digits: str  # Its m=: a bit for each cell, in base 32.


def links_in(text: str) -> list[Link]:
    """The different links in some text in lower case."""
    links = []
    for word in text.split():
        parameters = dict(_PARAMETER.findall(word))
        if "b" in parameters and "m" in parameters:
            links.append(Link(size=parameters["b"], digits=parameters["m"]))
    return list(dict.fromkeys(links))


def _digits_for(cells: int) -> int:
    return math.ceil(cells / _CELLS_A_DIGIT)


def _board_of(link: Link) -> Board:
    """The height is padded only to the length of the width, so 9×16 is 916. The length of m= tells 1×128 from 11×28."""
    if link.size in _STANDARD_BOARDS:
        return _STANDARD_BOARDS[link.size]
    longest_width = len(link.size) // 2
    sizes = [(int(link.size[:cut]), int(link.size[cut:])) for cut in range(longest_width, 0, -1)]
    fitting = [size for size in sizes if _digits_for(math.prod(size)) == len(link.digits)]
    width, height = (fitting or sizes)[0]
    return Board(width=width, height=height, mines=0)


def from_link(link: Link) -> Game:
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
