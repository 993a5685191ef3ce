"""Play a stretch of a series, or one given layout."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np

from .board import Cell, checked_cell
from .checks import WorkLimitError, checked_seed, one_of
from .conditions import LOGICS, STRATEGIES, FirstClick, checked_logic, clicked_cell
from .dealing import Series, dealt
from .kernels.game import COMPLETE_COUNT, GAVE_UP, LOST, WON, Game
from .kernels.guessing import GuessingTable, guess_games
from .kernels.lanes import LANES
from .kernels.logic import Table, play_games
from .kernels.queries import advance
from .layouts import checked_layout
from .position import COVERED, Position, cells_where

Strategy: TypeAlias = str | Callable[[Position], Cell]

_NO_LAYOUTS = np.empty((0, 0), bool)


def checked_strategy(strategy: Any) -> Strategy:
    return strategy if callable(strategy) else one_of("strategy", strategy, STRATEGIES)


def ask(strategy: Callable[[Position], Cell], position: Position) -> Cell:
    cell = checked_cell(strategy(position), position.cells.shape)
    if position.cells[cell] != COVERED:
        raise ValueError(f"The strategy chose {cell}, which is open or flagged; choose among position.covered.")
    return cell


def _play_with_function(layout: np.ndarray, cell: Cell, strategy: Callable[[Position], Cell]) -> int:
    cells, mines = np.full(layout.shape, COVERED, np.int8), int(layout.sum())
    with Game.borrow() as game:
        while not layout[cell]:
            outcome = advance(game, layout, cells, cell[0] * layout.shape[1] + cell[1], COMPLETE_COUNT, True)
            if outcome != LOST:
                return outcome
            cell = ask(strategy, Position(cells=cells, mines=mines))
    return LOST


@dataclass(frozen=True)
class Experiment:
    """A series of games, and the logic or the strategy that plays them."""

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

    def play(self, games: range) -> np.ndarray:
        """LOST, WON or GAVE_UP for each game."""
        outcomes, deal = np.empty(len(games), np.uint8), self.series.for_kernel()
        if self.logic is not None:
            with Table.borrow() as table:
                play_games(table, deal, LOGICS.index(self.logic), games.start, _NO_LAYOUTS, outcomes)
        elif callable(self.strategy):
            given = dealt(self.series, games)
            for index, (row, column) in enumerate(given.first_clicks.tolist()):
                outcomes[index] = _play_with_function(given.layouts[index], (row, column), self.strategy)
        else:
            with GuessingTable.borrow() as memory:
                guess_games(
                    memory, deal, STRATEGIES.index(self.strategy), self.series.key("ties"), games.start, outcomes
                )
        return outcomes


def decided(outcomes: np.ndarray) -> np.ndarray:
    if (outcomes == GAVE_UP).any():
        raise WorkLimitError(
            "A game is past the solver's work limit; use a weaker logic, or estimate, which counts it as undecided."
        )
    return outcomes == WON


def won_from(layouts: np.ndarray, cell: Cell, logic: str) -> np.ndarray:
    """Which of `layouts[game, row, column]`, all with the same number of mines, a logic wins from a first click."""
    games, height, width = layouts.shape
    outcomes, deal = np.empty(games, np.uint8), (width, height, int(layouts[0].sum()), cell[0] * width + cell[1], 0, 0)
    with Table.borrow() as table:
        play_games(table, deal, LOGICS.index(logic), 0, layouts.reshape(games, -1), outcomes)
    return decided(outcomes)


def start_on(layout: np.ndarray, first_click: FirstClick, seed: int) -> Cell:
    """On a given layout, a random first click is one of its safe cells."""
    cell, seed = clicked_cell(first_click, layout.shape), checked_seed(seed)
    if cell != "random":
        return cell
    safe = cells_where(~layout)
    return safe[np.random.default_rng(seed).integers(len(safe))]


def solvable(layout: Any, *, logic: str, first_click: FirstClick = "random", seed: int = 0) -> bool:
    """Does the logic win this layout (rows of booleans, True for a mine) from this first click?"""
    layout = checked_layout(layout)
    return bool(won_from(layout[None], start_on(layout, first_click, seed), checked_logic(logic))[0])
