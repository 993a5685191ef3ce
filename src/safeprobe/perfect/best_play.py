"""Perfect play from a position, behind one door: `best_play` searches a list of its layouts, or its tree."""

import functools
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..game.cells import Cell
from ..game.position import Position, total_for
from ..kernels.base.grid import NO_CELL
from ..kernels.base.memory import Size
from ..kernels.solver.endgame import MAX_LAYOUTS
from ..kernels.solver.entries import UNKNOWN_WINS, PerfectPlay, PerfectPlayMemory, play_perfectly
from ..odds.analyse import Analysis
from ..odds.solver import supposing
from .starts import Start
from .tree import MAX_CELLS, Tree

_MOST_BUCKETS = 1 << 22  # 512 MiB.


class Effort(NamedTuple):
    """How hard to try."""

    listing_steps: int  # Each is a look at a cell of a layout.
    tree_steps: int
    tree_layouts: int  # With more, no tree is grown.
    listed_first: int  # With up to so many layouts, their list is searched before the tree.


class BestPlay(NamedTuple):
    wins: int  # UNKNOWN_WINS, which is negative, if perfect play is out of reach.
    layouts: int
    best: Cell | None  # None if no probe can teach anything.
    whole: bool  # Was every cell searched?
    wins_from: np.ndarray  # By the cell probed first; UNKNOWN_WINS where that was not found.


def _with_mines_flagged(odds: Analysis) -> np.ndarray:
    return supposing(odds.position, dict.fromkeys(odds.proved_mines, True))


def by_listing(odds: Analysis, steps: int, margin: int) -> BestPlay:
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
    """For a position that `suits_a_tree`."""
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


def best_play(odds: Analysis, effort: Effort, margin: int) -> BestPlay:
    """`wins_from` is sought for the cells that win less than `margin` layouts fewer than the best.

    Each search solves some positions that the other can't, so where the first is cut short the second is tried.
    """
    searches = [functools.partial(by_listing, odds, effort.listing_steps, margin)]
    if suits_a_tree(odds, effort.tree_layouts):
        searches.append(functools.partial(by_tree, odds, effort.tree_steps, margin))
        if odds.layout_count > effort.listed_first:
            searches.reverse()
    cut_short = []
    for search in searches:
        found = search()
        if found.whole:
            return found
        cut_short.append(found)
    return max(cut_short, key=lambda found: (found.wins, np.count_nonzero(found.wins_from >= 0)))
