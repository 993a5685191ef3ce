"""Perfect play."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..game.cells import Cell, cells_where
from ..game.position import Position, total_for
from ..kernels.base.limits import WorkLimitError
from ..kernels.base.memory import Size
from ..kernels.solver.endgame import MAX_LAYOUTS, MAX_UNSETTLED
from ..kernels.solver.queries import Searcher, play_perfectly
from .analyse import Analysis, analyse
from .solver import supposing

MAX_STEPS = 2_000_000_000  # Looks at a cell of a layout: several seconds' worth.


@dataclass(frozen=True, kw_only=True)
class Optimal:
    """The win chance under perfect play, and the probes that keep it. A game already won has none."""

    fraction: Fraction
    cells: set[Cell]


class Search(NamedTuple):
    wins: int  # -1 if perfect play is out of reach.
    layouts: int
    best: Cell | None  # None if no probe can teach anything.
    whole: bool  # Was every cell searched?
    wins_from: np.ndarray  # By the cell probed first; -1 where that is not known.


def search(odds: Analysis, steps: int, margin: int) -> Search:
    """`wins_from` is sought for the cells that win less than `margin` layouts fewer than the best."""
    mines = total_for("Perfect play", odds.position.mines)
    cells = supposing(odds.position, dict.fromkeys(odds.proved_mines, True))
    wins_from, size = np.empty(cells.size, np.int64), Size(cells.size, layouts=MAX_LAYOUTS, steps=steps)
    wins, layouts, best, whole = Searcher.run(size, play_perfectly, cells, mines, steps, margin, wins_from)
    cell = None if best < 0 else divmod(best, cells.shape[1])
    return Search(wins, layouts, cell, whole, wins_from.reshape(cells.shape))


def optimal(position: Position) -> Optimal:
    found = search(analyse(position), MAX_STEPS, margin=1)
    if not found.whole:
        raise WorkLimitError(
            f"This position is past the limit of perfect play: {MAX_LAYOUTS:,} layouts, {MAX_UNSETTLED:,} covered "
            f"cells and {MAX_STEPS:,} steps of search; advise still gives a move."
        )
    return Optimal(fraction=Fraction(found.wins, found.layouts), cells=set(cells_where(found.wins_from == found.wins)))
