"""How a census divides the layouts of a board.

The cells form two halves, each of which the board's symmetries map to itself. A layout is a pattern of mines in each.
The half with fewer patterns is enumerated up to symmetry; the other fills the lanes, a block of 256 patterns at a time.
Patterns are ranked in colexicographic order. Stored records number their shares by this plan, so any change to it needs
a new version of the census format.
"""

import bisect
import functools
from collections.abc import Iterator
from math import comb
from typing import NamedTuple

import numpy as np

from ..game.board import BEGINNER, Board, orbits
from ..game.logics import PARTS
from ..kernels.base.codes import SINGLE
from ..kernels.base.lanes import LANES
from ..kernels.base.limits import WorkLimitError

MAX_SHARES = 1_000_000


class Tile(NamedTuple):
    """Each of some patterns of one half, with each of some blocks of the other."""

    outer_mines: int
    ranks: range
    blocks: range

    @property
    def work(self) -> int:
        return len(self.ranks) * len(self.blocks)

    def cut(self, work: int) -> Iterator["Tile"]:
        """Into tiles of about so much work."""
        rank_step = min(work, len(self.ranks))
        block_step = max(work // len(self.ranks), 1)
        for block in range(0, len(self.blocks), block_step):
            blocks = self.blocks[block : block + block_step]
            for rank in range(0, len(self.ranks), rank_step):
                yield Tile(self.outer_mines, self.ranks[rank : rank + rank_step], blocks)


class Half(NamedTuple):
    cells: np.ndarray  # Indices in reading order.
    mines: int

    @property
    def patterns(self) -> int:
        return comb(len(self.cells), self.mines)

    def pattern(self, rank: int) -> np.ndarray:
        """The places in `cells` that hold mines, in increasing order."""
        places = np.zeros(self.mines, np.int64)
        for size in range(self.mines, 0, -1):
            place = bisect.bisect(range(len(self.cells)), rank, key=functools.partial(_choose, size)) - 1
            places[size - 1] = place
            rank -= comb(place, size)
        return places


def _choose(size: int, cells: int) -> int:
    return comb(cells, size)


@functools.cache
def _outer_and_inner(board: Board) -> tuple[np.ndarray, np.ndarray]:
    rows, columns = np.indices(board.shape).reshape(2, -1)
    distance = (2 * rows - board.height + 1) ** 2 + (2 * columns - board.width + 1) ** 2
    key = distance * board.cells + orbits(board)  # Cells that are alike have the same key, and so the same half.
    median = np.sort(key)[(board.cells - 1) // 2]
    outer = key > median
    # Last cell first: the lanes of a block then differ only near the bottom, and openings are played from the top,
    # so the lanes keep in step for longer.
    return np.flatnonzero(outer)[::-1].copy(), np.flatnonzero(~outer)[::-1].copy()


def halves(board: Board, outer_mines: int) -> tuple[Half, Half]:
    """The half that is enumerated up to symmetry, and the half that fills the lanes."""
    outer_cells, inner_cells = _outer_and_inner(board)
    outer = Half(outer_cells, outer_mines)
    inner = Half(inner_cells, board.mines - outer_mines)
    return (inner, outer) if inner.patterns <= outer.patterns else (outer, inner)


def share_work(board: Board, logic: str) -> int:
    """The size of a share, set so that one takes about twenty seconds."""
    on_beginner = 1 << 24 if PARTS[logic].reading == SINGLE else 1 << 17
    return max(on_beginner * BEGINNER.cells // max(board.cells, BEGINNER.cells), 1)


def plan(board: Board, logic: str) -> list[Tile]:
    """Every layout, once. The middle block of each split is a share to itself, small enough to be replayed."""
    layouts = comb(board.cells, board.mines)
    work = share_work(board, logic)
    if layouts // (LANES * work) > MAX_SHARES:
        raise WorkLimitError(
            f"{board} has about 10^{int(layouts.bit_length() * 0.30103)} layouts, too many for a census under {logic} "
            f"ever to finish (the limit is {MAX_SHARES * LANES * work:.0e}); use estimate instead."
        )
    shares: list[Tile] = []
    outer, inner = map(len, _outer_and_inner(board))
    fewest = max(board.mines - inner, 0)
    most = min(board.mines, outer)
    for outer_mines in range(fewest, most + 1):
        folded, laned = halves(board, outer_mines)
        blocks = range((laned.patterns + LANES - 1) // LANES)
        middle = len(blocks) // 2
        for part in blocks[:middle], blocks[middle : middle + 1], blocks[middle + 1 :]:
            shares += Tile(outer_mines, range(folded.patterns), part).cut(work)
    return shares


def sample_tiles(shares: list[Tile], count: int, ranks_each: int) -> list[Tile]:
    """Small tiles from all over the work, for timing it."""
    rng = np.random.default_rng(0)
    sizes = np.array([share.work for share in shares], float)
    tiles = []
    for index in rng.choice(len(shares), count, p=sizes / sizes.sum()):
        outer_mines, ranks, blocks = shares[index]
        rank = int(rng.integers(len(ranks)))
        block = int(rng.integers(len(blocks)))
        tiles.append(Tile(outer_mines, ranks[rank : rank + ranks_each], blocks[block : block + 1]))
    return tiles
