"""Games as data: a row for each."""

import functools
from collections.abc import Iterable
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any

import numpy as np

from ..game.board import Board
from ..game.cells import FirstClick
from ..game.checks import checked_seed, whole_number
from ..game.position import Position
from ..kernels.play.one_by_one import COLUMNS
from ..running.progress import progress
from ..running.runner import Runner
from .dealing import AnySeries, result_arrays, series_from
from .games import Games, game_numbers
from .given_games import given_games
from .one_by_one import rows_of
from .players import AnyLogic, Player, Strategy
from .playing import chunks_of_single_games, decided

if TYPE_CHECKING:
    import pandas as pd

_HEADINGS = ["row", "column", *COLUMNS]


def _rows(player: Player, games: Games) -> np.ndarray:
    return np.hstack([games.first_clicks, rows_of(player, games)])


def _dealt_rows(player: Player, series: AnySeries, numbers: range) -> np.ndarray:
    return _rows(player, series.dealt(numbers))


def _as_table(chunks: Iterable[tuple[range, np.ndarray]], numbers: range | np.ndarray) -> "pd.DataFrame":
    import pandas as pd  # Slow to import, and seldom needed.

    [rows] = result_arrays("trials", len(numbers), np.dtype((np.int64, len(_HEADINGS))))
    with progress(len(numbers), "games") as advance:
        for chunk, played in chunks:
            rows[chunk.start : chunk.stop] = played
            advance(len(chunk))
    table = pd.DataFrame(rows, index=pd.Index(numbers, name="game"), columns=_HEADINGS, copy=False)
    table = table.rename(columns={"outcome": "won"})
    return table.assign(won=decided(table.won.to_numpy()))


def _dealt_table(series: AnySeries, trials: int, player: Player, runner: Runner) -> "pd.DataFrame":
    """Each worker deals its own games."""
    task = functools.partial(_dealt_rows, player, series)
    chunks = runner.over_games(task, range(trials), chunks_of_single_games(series.board.cells))
    return _as_table(chunks, range(trials))


def _given_table(games: Games, numbers: np.ndarray, player: Player, runner: Runner) -> "pd.DataFrame":
    """Each worker is sent the games of its chunk, and no others."""

    def games_of(chunk: range) -> Games:
        return games[chunk.start : chunk.stop]

    task = functools.partial(_rows, player)
    sizes = chunks_of_single_games(games.layouts[0].size)
    chunks = runner.over_games(task, range(len(games)), sizes, argument_for=games_of)
    in_order = np.array_equal(numbers, np.arange(len(games)))
    return _as_table(chunks, range(len(games)) if in_order else numbers)


def game_table(
    games: Any,
    *,
    logic: AnyLogic | None = None,
    strategy: Strategy | None = None,
    first_click: FirstClick | None = None,
    rule: str | None = None,
    trials: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
) -> "pd.DataFrame":
    """A row for each game: row, column, first_number, won, guesses, opened, openings and three_bv.

    Given a board or a position, these are the games of `outcomes`, with its defaults. `Games`, or any layouts, are
    played from the first click that is named; else from their own; else from a random safe cell. Where the player
    chooses its own click in a position, the first three columns are -1.
    """
    player = Player.checked(logic, strategy)
    seed = checked_seed(seed)
    runner = player.runner(workers, executor)
    if isinstance(games, Board | Position):
        trials = 1_000_000 if trials is None else whole_number("trials", trials)
        return _dealt_table(series_from(games, first_click, rule, seed), trials, player, runner)
    if rule is not None or trials is not None:
        raise ValueError("These games are dealt already, so rule= and trials= don't apply; leave them out.")
    checked = given_games(games, first_click, seed)
    row_labels = game_numbers(checked) if isinstance(games, Games) else np.arange(len(checked))
    return _given_table(checked, row_labels, player, runner)
