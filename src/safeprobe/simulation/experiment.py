"""A series of games, and the logic or the strategy that plays them."""

from dataclasses import dataclass

import numpy as np

from ..game.cells import Cell
from ..game.logics import PARTS
from ..kernels.base.codes import GAVE_UP, WON
from ..kernels.base.lanes import LANES
from ..kernels.base.memory import Size
from ..kernels.play.table import Table, play_games
from ..running.runner import LARGEST_CHUNK
from .deal import dealt
from .one_game import UndecidedError
from .players import OUTCOME, Player
from .series import Series

_NO_LAYOUTS = np.empty((0, 0), bool)
_CELLS_A_CHUNK = 1 << 24  # For games that are unpacked from the lanes.


def chunk_sizes(cells: int, sliced: bool) -> tuple[int, int]:
    """So few games that they take a moment at most, and the most to hold at once."""
    return (max(LANES * LANES // cells, 1), LARGEST_CHUNK) if sliced else (1, _CELLS_A_CHUNK // cells)


@dataclass(frozen=True)
class Experiment:
    series: Series
    player: Player

    @property
    def chunk_sizes(self) -> tuple[int, int]:
        return chunk_sizes(self.series.board.cells, sliced=isinstance(self.player.logic, str))

    def play(self, games: range) -> np.ndarray:
        """LOST, WON or GAVE_UP for each game."""
        if not isinstance(self.player.logic, str):
            return self.player.play(dealt(self.series, games), self.series.key("ties"), games.start, False)[:, OUTCOME]
        outcomes, size = np.empty(len(games), np.uint8), Size(self.series.board.cells)
        Table.run(size, play_games, self.series.for_kernel(), self.player.deduces, games.start, _NO_LAYOUTS, outcomes)
        return outcomes


def decided(outcomes: np.ndarray) -> np.ndarray:
    if (outcomes == GAVE_UP).any():
        raise UndecidedError
    return outcomes == WON


def won_from(layouts: np.ndarray, cell: Cell, logic: str) -> np.ndarray:
    """Which of `layouts[game, row, column]`, all with the same number of mines, a logic wins from a first click."""
    games, height, width = layouts.shape
    outcomes, deal = np.empty(games, np.uint8), (width, height, int(layouts[0].sum()), cell[0] * width + cell[1], 0, 0)
    Table.run(Size(width * height), play_games, deal, PARTS[logic], 0, layouts.reshape(games, -1), outcomes)
    return decided(outcomes)
