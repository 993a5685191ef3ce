"""The pockets of a board, each solved as a game of its own. `kernels/perfect/pockets.py` says what they are for."""

import functools
import itertools
from collections.abc import Iterator
from math import comb
from typing import NamedTuple

from ..game.board import Board
from ..game.cells import Cell
from ..game.symmetry import symmetries
from ..kernels.perfect.workspace import MOST_POCKETS, POCKET_ROW
from ..odds.best_play import buckets_for
from ..odds.tree import NO_STEP_LIMIT, Pocket, Start, Tree
from .starts import covered_board

_LARGEST = 16  # Cells. Pockets of 20 take five times as long to solve, and bring no ceiling down by much.
_MOST_SOLVED = 7  # Mines. With more, which is rare, a pocket counts as won.
_EDGE_DEPTH = 3


class _Shape(NamedTuple):
    """A rectangle against the top of the board."""

    height: int
    width: int
    in_corner: bool

    def cells(self, left: int) -> list[Cell]:
        return list(itertools.product(range(self.height), range(left, left + self.width)))


def _shapes() -> Iterator[_Shape]:
    for height, width in itertools.product(range(2, _LARGEST), repeat=2):
        if height * width <= _LARGEST:
            yield _Shape(height, width, in_corner=True)
            if height == _EDGE_DEPTH:
                yield _Shape(height, width, in_corner=False)


@functools.cache
def _wins(shape: _Shape, mines: int) -> int:
    """Of the pocket's layouts, when the cells around it are opened for nothing."""
    layouts = comb(shape.height * shape.width, mines)
    if mines > _MOST_SOLVED or layouts <= 1:
        return layouts
    if shape.in_corner and shape.height > shape.width:
        return _wins(_Shape(shape.width, shape.height, in_corner=True), mines)
    left = 0 if shape.in_corner else 1
    position = covered_board(Board(width=left + shape.width + 1, height=shape.height + 1, mines=mines))
    around = sorted(set(position.covered) - set(shape.cells(left)))
    tree = Tree(position, buckets_for(layouts), NO_STEP_LIMIT)
    [chance] = tree.best_starts({around[0]: Start(safe=around, out_of=layouts)}, margin=None).values()
    return int(chance * layouts)


def _doomed_alone(pocket: Pocket, board: Board) -> int:
    """The board's layouts that this pocket would doom by itself."""
    inside = len(pocket.cells)
    return sum(
        (comb(inside, mines) - wins) * comb(board.cells - inside, board.mines - mines)
        for mines, wins in enumerate(pocket.wins)
    )


def _along_the_top(board: Board) -> Iterator[Pocket]:
    for shape in _shapes():
        lefts = [0] if shape.in_corner else range(1, board.width - shape.width)
        for left in lefts:
            if shape.height <= board.height and left + shape.width <= board.width:
                wins = tuple(_wins(shape, mines) for mines in range(board.mines + 1))
                yield Pocket(cells=tuple(shape.cells(left)), wins=wins)


def _images(pocket: Pocket, board: Board) -> Iterator[Pocket]:
    for image in symmetries(board).tolist():
        cells = sorted(divmod(image[row * board.width + column], board.width) for row, column in pocket.cells)
        yield pocket._replace(cells=tuple(cells))


@functools.cache
def pockets_of(board: Board) -> list[Pocket]:
    """The most telling first."""
    if board.mines >= POCKET_ROW:
        return []
    found = {image for pocket in _along_the_top(board) for image in _images(pocket, board)}
    turned = Board(width=board.height, height=board.width, mines=board.mines)
    for pocket in _along_the_top(turned):
        down_the_side = tuple((column, row) for row, column in pocket.cells)
        found.update(_images(pocket._replace(cells=down_the_side), board))
    telling = [pocket for pocket in sorted(found) if _doomed_alone(pocket, board) > 0]
    return sorted(telling, key=lambda pocket: -_doomed_alone(pocket, board))[:MOST_POCKETS]
