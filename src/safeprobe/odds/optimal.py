"""Perfect play."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..game.board import Cell
from ..game.position import Position, cells_where
from ..kernels.base.limits import WorkLimitError
from ..kernels.base.memory import Size
from ..kernels.solver.endgame import MAX_LAYOUTS, MAX_UNSETTLED
from ..kernels.solver.queries import Searcher, play_perfectly
from .analyse import analyse
from .solver import supposing

MAX_STEPS = 2_000_000_000  # Looks at a cell of a layout: several seconds' worth.


@dataclass(frozen=True, kw_only=True)
class Optimal:
    """The win chance under perfect play, and the probes that keep it. A game already won has none."""

    fraction: Fraction
    cells: set[Cell]


def optimal(position: Position) -> Optimal:
    cells = supposing(position, dict.fromkeys(analyse(position).proved_mines, True))
    is_best = np.zeros(cells.size, bool)
    size = Size(cells.size, layouts=MAX_LAYOUTS, steps=MAX_STEPS)
    wins, layouts = Searcher.run(size, play_perfectly, cells, position.mines, MAX_STEPS, is_best)
    if wins < 0:
        raise WorkLimitError(
            f"This position is past the limit of perfect play: {MAX_LAYOUTS:,} layouts, {MAX_UNSETTLED:,} covered "
            f"cells and {MAX_STEPS:,} steps of search; analyse still gives its odds."
        )
    return Optimal(fraction=Fraction(wins, layouts), cells=set(cells_where(is_best.reshape(cells.shape))))
