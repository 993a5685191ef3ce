"""Perfect play."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..game.cells import Cell, cells_where
from ..game.position import Position, total_for
from ..kernels.base.grid import NO_CELL
from ..kernels.base.limits import WorkLimitError
from ..kernels.base.memory import Size
from ..kernels.solver.endgame import MAX_LAYOUTS, MAX_UNSETTLED
from ..kernels.solver.queries import PerfectPlayMemory, play_perfectly
from .analyse import Analysis, analyse
from .solver import supposing

MAX_STEPS = 2_000_000_000  # Looks at a cell of a layout: several seconds' worth.


@dataclass(frozen=True, kw_only=True)
class Optimal:
    """The win chance under perfect play, and the probes that keep it. A game already won has none."""

    fraction: Fraction
    cells: set[Cell]


class Search(NamedTuple):
    wins: int  # UNKNOWN_WINS, which is negative, if perfect play is out of reach.
    layouts: int
    best: Cell | None  # None if no probe can teach anything.
    whole: bool  # Was every cell searched?
    wins_from: np.ndarray  # By the cell probed first; UNKNOWN_WINS where that was not found.


def search(odds: Analysis, steps: int, margin: int) -> Search:
    """`wins_from` is sought for the cells that win less than `margin` layouts fewer than the best."""
    mines = total_for("Perfect play", odds.position.mines)
    cells = supposing(odds.position, dict.fromkeys(odds.proved_mines, True))
    size = Size(cells.size, layouts=MAX_LAYOUTS, steps=steps)
    wins_from = np.empty(cells.size, np.int64)
    play = PerfectPlayMemory.run(size, play_perfectly, cells, mines, steps, margin, wins_from)
    width = cells.shape[1]
    return Search(
        wins=play.wins,
        layouts=play.layouts,
        best=None if play.best == NO_CELL else divmod(play.best, width),
        whole=play.whole,
        wins_from=wins_from.reshape(cells.shape),
    )


def optimal(position: Position) -> Optimal:
    found = search(analyse(position), MAX_STEPS, margin=1)
    if not found.whole:
        raise WorkLimitError(
            f"This position is past the limit of perfect play: {MAX_LAYOUTS:,} layouts, {MAX_UNSETTLED:,} covered "
            f"cells and {MAX_STEPS:,} steps of search; advise still gives a move."
        )
    best_cells = cells_where(found.wins_from == found.wins)
    return Optimal(fraction=Fraction(found.wins, found.layouts), cells=set(best_cells))
