"""Perfect play from a position, by either of two searches: over a list of its layouts, or over positions."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..game.cells import Cell
from ..game.position import Position, total_for
from ..kernels.base.grid import NO_CELL
from ..kernels.base.memory import Size
from ..kernels.solver.endgame import MAX_LAYOUTS
from ..kernels.solver.queries import UNKNOWN_WINS, PerfectPlay, PerfectPlayMemory, play_perfectly
from .analyse import Analysis
from .solver import supposing
from .tree import MAX_CELLS, Start, Tree

_MOST_BUCKETS = 1 << 22  # 512 MiB.


class BestPlay(NamedTuple):
    wins: int  # UNKNOWN_WINS, which is negative, if perfect play is out of reach.
    layouts: int
    best: Cell | None  # None if no probe can teach anything.
    whole: bool  # Was every cell searched?
    wins_from: np.ndarray  # By the cell probed first; UNKNOWN_WINS where that was not found.


def _with_mines_flagged(odds: Analysis) -> np.ndarray:
    return supposing(odds.position, dict.fromkeys(odds.proved_mines, True))


def by_listing(odds: Analysis, steps: int, margin: int) -> BestPlay:
    """`wins_from` is sought for the cells that win less than `margin` layouts fewer than the best."""
    mines = total_for("Perfect play", odds.position.mines)
    cells = _with_mines_flagged(odds)
    size = Size(cells.size, layouts=MAX_LAYOUTS, steps=steps)
    wins_from = np.empty(cells.size, np.int64)
    play = PerfectPlay(*PerfectPlayMemory.run(size, play_perfectly, cells, mines, steps, margin, wins_from))
    width = cells.shape[1]
    return BestPlay(
        wins=play.wins,
        layouts=play.layouts,
        best=None if play.best == NO_CELL else divmod(play.best, width),
        whole=play.whole,
        wins_from=wins_from.reshape(cells.shape),
    )


def buckets_for(layouts: int) -> int:
    """Of the memo, for an exact search."""
    return min(4 * layouts, _MOST_BUCKETS)


def suits_a_tree(odds: Analysis, most_layouts: int) -> bool:
    total_for("Perfect play", odds.position.mines)
    in_play = len(odds.position.covered) - len(odds.proved_mines)
    return 0 < in_play <= MAX_CELLS and odds.layout_count <= most_layouts


def by_tree(odds: Analysis, steps: int, margin: int) -> BestPlay:
    """As `by_listing`, for a position that `suits_a_tree`."""
    position = Position(cells=_with_mines_flagged(odds), mines=odds.position.mines)
    layouts = odds.layout_count
    tree = Tree(position, buckets_for(layouts), steps, safe=odds.proved_safe)
    starts = {cell: Start(safe=[cell], out_of=layouts) for cell in position.covered}
    chances = tree.best_starts(starts, margin=Fraction(margin - 1, layouts) if margin else None)

    wins_from = np.full(position.cells.shape, UNKNOWN_WINS)
    for cell, chance in chances.items():
        wins_from[cell] = int(chance * layouts)
    wins = int(wins_from.max())
    best = next(iter(chances)) if wins > 1 else None
    return BestPlay(wins=wins, layouts=layouts, best=best, whole=not tree.cut_short, wins_from=wins_from)
