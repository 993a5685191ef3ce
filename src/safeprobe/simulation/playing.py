"""Which games does a player win? A compiled logic plays them in batches, and any other player one by one."""

from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..game.board import Board
from ..game.cells import Cell, FirstClick
from ..game.checks import checked_seed, whole_number
from ..game.logics import PARTS
from ..game.position import Position
from ..kernels.base.codes import GAVE_UP, WON, Dimensions
from ..kernels.base.lanes import LANES
from ..kernels.base.memory import Size
from ..kernels.play.dealer import Deal
from ..kernels.play.in_batches import BatchMemory, play_games
from ..running.progress import progress
from ..running.runner import ChunkSizes
from .dealing import AnySeries, Series, result_arrays, series_from
from .games import first_click_in
from .given_games import given_games
from .one_by_one import UndecidedError, outcomes_of
from .players import ZEROS_ONLY, AnyLogic, Player, Strategy

_NO_LAYOUTS = np.empty((0, 0), bool)
_CELLS_A_CHUNK = 1 << 24  # For games that are unpacked from the lanes.


def chunks_of_single_games(cells: int) -> ChunkSizes:
    return ChunkSizes(first=1, largest=_CELLS_A_CHUNK // cells)


@dataclass(frozen=True)
class Experiment:
    series: AnySeries
    player: Player

    @property
    def _plays_in_batches(self) -> bool:
        return isinstance(self.series, Series) and self.player.strategy is None and not self.player.is_python

    @property
    def chunk_sizes(self) -> ChunkSizes:
        cells = self.series.board.cells
        if self._plays_in_batches:
            return ChunkSizes(first=max(LANES * LANES // cells, 1))
        return chunks_of_single_games(cells)

    def play(self, games: range) -> np.ndarray:
        """LOST, WON or GAVE_UP for each game."""
        series = self.series
        if not isinstance(series, Series) or self.player.is_python or self.player.logic_in_use == ZEROS_ONLY:
            return outcomes_of(self.player, series.dealt(games))
        # A batch is ten times as fast, and a game that it wins never comes to a guess.
        outcomes = self._by_logic_alone(series, games)
        if self.player.strategy is None:
            return outcomes
        unwon = outcomes != WON
        if unwon.any():
            outcomes[unwon] = outcomes_of(self.player, series.dealt(games)[unwon])
        return outcomes

    def _by_logic_alone(self, series: Series, games: range) -> np.ndarray:
        outcomes = np.empty(len(games), np.uint8)
        BatchMemory.run(
            Size(series.board.cells),
            play_games,
            board=series.dimensions,
            deal=series.deal,
            logic=self.player.compiled_logic,
            first_game=games.start,
            layouts=_NO_LAYOUTS,
            outcomes=outcomes,
        )
        return outcomes


def decided(outcomes: np.ndarray) -> np.ndarray:
    """True for each game that was won."""
    if (outcomes == GAVE_UP).any():
        raise UndecidedError
    return outcomes == WON


def won_from(layouts: np.ndarray, cell: Cell, logic: str) -> np.ndarray:
    """Which of `layouts[game, row, column]`, all with the same number of mines, a logic wins from a first click."""
    games, height, width = layouts.shape
    row, column = cell
    outcomes = np.empty(games, np.uint8)
    BatchMemory.run(
        Size(width * height),
        play_games,
        board=Dimensions(width, height, mines=int(layouts[0].sum())),
        deal=Deal(click=row * width + column),
        logic=PARTS[logic],
        first_game=0,
        layouts=layouts.reshape(games, -1),
        outcomes=outcomes,
    )
    return decided(outcomes)


def outcomes(
    board: Board | Position,
    *,
    logic: AnyLogic | None = None,
    strategy: Strategy | None = None,
    first_click: FirstClick | None = None,
    rule: str | None = None,
    trials: int = 1_000_000,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
) -> np.ndarray:
    """The games of `estimate`, one boolean each: True where it is won."""
    experiment = Experiment(series_from(board, first_click, rule, seed), Player.checked(logic, strategy))
    [won] = result_arrays("trials", whole_number("trials", trials), np.dtype(bool))
    runner = experiment.player.runner(workers, executor)
    with progress(len(won), "games") as advance:
        for chunk, played in runner.over_games(experiment.play, range(len(won)), experiment.chunk_sizes):
            won[chunk.start : chunk.stop] = decided(played)
            advance(len(chunk))
    return won


def solvable(layout: Any, *, logic: AnyLogic, first_click: FirstClick | None = None, seed: int = 0) -> bool:
    """Does the logic win this layout (rows of booleans, True for a mine) or `Game`?

    Unless a first click is named, it is the game's own, or else a random safe cell.
    """
    one_game = given_games([layout], first_click, checked_seed(seed))
    player = Player.checked(logic)
    start = first_click_in(one_game, 0)
    if isinstance(player.logic, str) and start is not None and one_game.position is None:
        [won] = won_from(one_game.layouts, start, player.logic)
    else:
        [won] = decided(outcomes_of(player, one_game))
    return bool(won)
