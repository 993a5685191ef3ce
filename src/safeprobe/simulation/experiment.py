"""A series of games, and the logic or the strategy that plays them."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np

from ..game.board import Cell
from ..game.checks import one_of
from ..game.conditions import STRATEGIES
from ..game.logics import PARTS, checked_logic
from ..game.position import Position, is_won
from ..kernels.base.codes import FULL_LOGIC, GAVE_UP, LOST, WON
from ..kernels.base.lanes import LANES
from ..kernels.base.memory import Size
from ..kernels.guess.strategies import size_for_guessing
from ..kernels.play.guessing import GuessingTable, guess_games
from ..kernels.play.table import Table, play_games
from ..running.runner import Runner
from .deal import dealt
from .one_game import UndecidedError, ask, play_through
from .series import Series

Strategy: TypeAlias = str | Callable[[Position], Cell]

_NO_LAYOUTS = np.empty((0, 0), bool)


def checked_strategy(strategy: Any) -> Strategy:
    return strategy if callable(strategy) else one_of("strategy", strategy, STRATEGIES)


def _play_with_function(layout: np.ndarray, cell: Cell, strategy: Callable[[Position], Cell]) -> int:
    try:
        *_, last = play_through(layout, cell, FULL_LOGIC, lambda position: {ask(strategy, position): False})
    except UndecidedError:
        return GAVE_UP
    return WON if is_won(last) else LOST


@dataclass(frozen=True)
class Experiment:
    series: Series
    logic: str | None
    strategy: Strategy | None

    @classmethod
    def checked(cls, series: Series, logic: str | None, strategy: Strategy | None) -> Self:
        if (logic is None) == (strategy is None):
            raise ValueError("Give either a logic, such as logic='single', or a strategy, such as strategy='safest'.")
        if strategy is None:
            return cls(series, checked_logic(logic), None)
        return cls(series, None, checked_strategy(strategy))

    @property
    def first_chunk(self) -> int:
        """So few games that they take a moment at most."""
        return max(LANES * LANES // self.series.board.cells, 1) if self.logic else 1

    def runner(self, workers: int | None, executor: Executor | None) -> Runner:
        runner = Runner(workers, executor)
        # Threads can't speed up a Python function, and would upset one that keeps state.
        return Runner(1, None) if callable(self.strategy) and executor is None else runner

    def play(self, games: range) -> np.ndarray:
        """LOST, WON or GAVE_UP for each game."""
        outcomes, deal, cells = np.empty(len(games), np.uint8), self.series.for_kernel(), self.series.board.cells
        if self.logic is not None:
            Table.run(Size(cells), play_games, deal, PARTS[self.logic], games.start, _NO_LAYOUTS, outcomes)
        elif callable(self.strategy):
            given = dealt(self.series, games)
            for index, (row, column) in enumerate(given.first_clicks.tolist()):
                outcomes[index] = _play_with_function(given.layouts[index], (row, column), self.strategy)
        else:
            strategy, ties = STRATEGIES.index(str(self.strategy)), self.series.key("ties")
            GuessingTable.run(size_for_guessing(cells), guess_games, deal, strategy, ties, games.start, outcomes)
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
