"""One value for each rate, throughout the study: the exact one if there is one, and otherwise the same sample."""

from typing import Any

import numpy as np

import safeprobe as sp
from safeprobe.player import Cell

from .clicks import FirstClick, every_cell, standing_for, unlike_cells
from .rates import Exact, Rate, share
from .records import OPENING_RUNS, RECORD_GAMES, known_census, known_censuses, strategy_record
from .settings import FEWEST_GAMES, STANDARD_BOARDS, Settings
from .sharing import shared
from .stalls import Stalls, measure_stalls

# Beginner games that fit in the report's time.
_STRATEGY_GAMES = 400_000
_SLOW_STRATEGY_GAMES = {"informative": 20_000, "lookahead": 140_000, "deep": 140_000}

_HUGE_BOARD = 1000  # Cells. Past this, even the usual fewest games would take too long with guessing.

_estimate = shared(sp.estimate)
_outcomes = shared(sp.outcomes)


def leaders(by_cell: dict[Cell, Rate], lowest: bool = False) -> list[Cell]:
    """The best cell, or the worst, and then those that can't be told from it; one for each different rate."""
    ranked = sorted(by_cell, key=lambda cell: by_cell[cell].p, reverse=not lowest)
    leading_low, leading_high = by_cell[ranked[0]].interval
    first_with: dict[Rate, Cell] = {}
    for cell in ranked:
        low, high = by_cell[cell].interval
        if low <= leading_high and high >= leading_low:
            first_with.setdefault(by_cell[cell], cell)
    return list(first_with.values())


def exact_ties(board: sp.Board, by_cell: dict[Cell, Rate], cell: Cell) -> list[Cell]:
    """The cells whose rate is exactly this one's, though symmetry doesn't make them like it; one of each kind."""
    if not isinstance(by_cell[cell], Exact):
        return []
    alike = board.cells_like(cell)
    return [other for other in unlike_cells(board) if other not in alike and by_cell.get(other) == by_cell[cell]]


def _is_on_record(board: sp.Board, strategy: str, first_click: FirstClick, rule: str) -> bool:
    if board not in RECORD_GAMES.get(strategy, ()):
        return False
    if strategy == "deep" and rule == "opening":
        return standing_for(board, first_click, rule) == standing_for(board, OPENING_RUNS[board].first_click, rule)
    return rule == "safe" and standing_for(board, first_click, rule) == "corner"


def _lies_on(board: sp.Board, first_click: FirstClick | None) -> bool:
    if not isinstance(first_click, tuple):
        return True
    row, column = first_click
    return row < board.height and column < board.width


class Samples:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.board = settings.board
        self.trials = settings.trials
        self.seed = settings.seed
        self.games = settings.games
        self.census = known_census
        self.censuses = known_censuses

    def _is_own_start(self, click: FirstClick, rule: str) -> bool:
        """Are these the first click and the rule that the notebook's parameters name?"""
        own_click = self.settings.first_click
        if own_click is None or rule != self.settings.rule:
            return False
        return click == standing_for(self.board, own_click, rule)

    def _games_a_cell(self, board: sp.Board, logic: str, cells: int) -> int:
        """The cells of a map share its games."""
        on_beginner = 15e6 if logic == "complete+count" else 2e6
        each = self.games(on_beginner, board) // max(cells, len(unlike_cells(sp.BEGINNER)))
        return max(each, 100)

    def _size(self, board: sp.Board, logic: str, click: FirstClick, rule: str) -> int:
        is_named = isinstance(click, str)
        if board == self.board:
            if self._is_own_start(click, rule) or (is_named and rule == "safe"):
                return self.trials
            if is_named:
                return self.games(5e5, board)
            cells = board.cells if rule == "relocate" else len(unlike_cells(board))
            return self._games_a_cell(board, logic, cells)
        if board not in STANDARD_BOARDS.values():
            return self.games(1e5, board)
        if is_named and rule != "safe":
            return self.games(5e5, board)
        return self.games(2e6, board)

    def sample(self, board: sp.Board, *, logic: str, first_click: FirstClick, rule: str) -> sp.Estimate:
        """The study's own run of `sp.estimate`, even where the exact value is known."""
        click = standing_for(board, first_click, rule)
        trials = self._size(board, logic, click, rule)
        return _estimate(board, logic=logic, first_click=click, rule=rule, trials=trials, seed=self.seed)

    def outcomes(self, board: sp.Board, *, strategy: str, first_click: FirstClick, rule: str) -> np.ndarray:
        """The study's own run of `sp.outcomes`. Larger boards need more guesses a cell, so get fewer games."""
        on_beginner = _SLOW_STRATEGY_GAMES.get(strategy, _STRATEGY_GAMES)
        for_the_guesses = min(sp.BEGINNER.cells / board.cells, 1) ** 0.5
        least = 10 if board.cells > _HUGE_BOARD else FEWEST_GAMES
        trials = self.games(on_beginner * for_the_guesses, board, least=least)
        click = standing_for(board, first_click, rule)
        return _outcomes(board, strategy=strategy, first_click=click, rule=rule, trials=trials, seed=self.seed)

    def rate(
        self,
        board: sp.Board,
        *,
        logic: str | None = None,
        strategy: str | None = None,
        first_click: FirstClick,
        rule: str,
    ) -> Any:
        """Exact if there is a census, from a long run if one is on record, and otherwise the study's own sample."""
        if logic is not None:
            census = known_census(board, logic) if rule != "relocate" else None
            if census:
                return Exact(census.fraction(first_click, rule=rule))
            return self.sample(board, logic=logic, first_click=first_click, rule=rule)
        assert strategy is not None
        if _is_on_record(board, strategy, first_click, rule):
            return strategy_record(strategy, board, rule=rule)
        return share(self.outcomes(board, strategy=strategy, first_click=first_click, rule=rule))

    def rates_by_cell(self, board: sp.Board, *, logic: str, rule: str) -> dict[Cell, Rate]:
        """`rate` from each first click for which the rule has room."""
        cells = [cell for cell in every_cell(board) if board.has_room(cell, rule=rule)]
        return {cell: self.rate(board, logic=logic, first_click=cell, rule=rule) for cell in cells}

    def stalls(self, board: sp.Board, *, first_click: FirstClick, rule: str) -> Stalls:
        least = 5 if board.cells > _HUGE_BOARD else 60
        games = self.games(6000, board, least=least)
        click = standing_for(board, first_click, rule)
        return measure_stalls(board, first_click=click, rule=rule, games=games, seed=self.seed)

    def standard_boards(self) -> list[sp.Board]:
        """Those on which this notebook's first click lies."""
        return [board for board in STANDARD_BOARDS.values() if _lies_on(board, self.settings.first_click)]

    def best_first_click(self, board: sp.Board, rule: str) -> FirstClick:
        """Under `complete+count`."""
        if known_census(board, "complete+count"):
            best, *_ = leaders(self.rates_by_cell(board, logic="complete+count", rule=rule))
            return standing_for(board, best, rule)
        return standing_for(board, self._winner_of_a_race(board, rule), rule)

    def _winner_of_a_race(self, board: sp.Board, rule: str) -> FirstClick:
        """Close cells play longer and longer rounds."""
        logic = "complete+count"
        seed = self.seed + 1  # On the study's own games, the winner's rate would be flattered by its luck.
        field: list[FirstClick] = [cell for cell in unlike_cells(board) if board.has_room(cell, rule=rule)]
        trials = self._games_a_cell(board, logic, len(field))
        while True:
            runs = [_estimate(board, logic=logic, first_click=c, rule=rule, trials=trials, seed=seed) for c in field]
            runs.sort(key=lambda run: run.p, reverse=True)
            better_half = runs[: len(runs) // 2 + 1]
            leading_low, _ = runs[0].interval
            field = [run.first_click for run in better_half if run.interval[1] >= leading_low]
            trials *= 3
            if len(field) == 1 or trials > max(self.trials, 10_000):
                return field[0]
