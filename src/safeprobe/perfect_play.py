"""Perfect play."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from .analysis import analyse
from .board import Cell
from .checks import WorkLimitError
from .kernels.endgame import MAX_LAYOUTS, MAX_UNSETTLED
from .kernels.queries import Searcher, play_perfectly
from .position import FLAGGED, Position, cells_where

MAX_STEPS = 2_000_000_000  # Looks at a cell of a layout: several seconds' worth.


@dataclass(frozen=True, kw_only=True)
class Optimal:
    """The win chance under perfect play, and the probes that keep it. A game already won has none."""

    fraction: Fraction
    cells: set[Cell]


def optimal(position: Position) -> Optimal:
    proved_mines, cells = analyse(position).proved_mines, position.cells.copy()
    for cell in proved_mines:
        cells[cell] = FLAGGED
    is_best = np.zeros(cells.size, bool)
    with Searcher.borrow() as searcher:
        wins, layouts = play_perfectly(searcher, cells, position.mines, MAX_STEPS, is_best)
    if wins < 0:
        raise WorkLimitError(
            f"This position is past the limit of perfect play: {MAX_LAYOUTS:,} layouts, {MAX_UNSETTLED:,} covered "
            f"cells and {MAX_STEPS:,} steps of search; analyse still gives its odds."
        )
    return Optimal(fraction=Fraction(wins, layouts), cells=set(cells_where(is_best.reshape(cells.shape))))
