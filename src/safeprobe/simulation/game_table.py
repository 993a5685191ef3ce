"""Games as data: a row for each."""

import functools
from collections.abc import Callable
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any

import numpy as np

from ..game.board import Board
from ..game.cells import FirstClick, checked_cell, clicked_cell
from ..game.checks import checked_seed, shown, whole_number
from ..game.layout import Game, checked_layout
from ..kernels.play.guessing import COLUMNS
from ..running.progress import progress
from .deal import Games, dealt, result_arrays
from .experiment import chunk_sizes, decided
from .one_game import layout_and_start, random_clicks
from .players import AnyLogic, Player, Strategy
from .series import Series, key_for

if TYPE_CHECKING:
    import pandas as pd


def _checked_layouts(given: Any) -> np.ndarray:
    if isinstance(given, np.ndarray) and given.ndim == 3 and len(given) and type(given) is np.ndarray:
        # Whatever is wrong with any layout is wrong with one of these.
        flat = given.reshape(len(given), -1)
        odd = np.flatnonzero(((flat != 0) & (flat != 1)).any(axis=1) | (flat != 0).all(axis=1))
        for index in [0, *odd[:1]]:
            checked_layout(given[index])
        return np.array(given, bool, order="C")
    if isinstance(given, str | bytes) or not hasattr(given, "__len__") or not len(given):
        raise ValueError(f"{shown(given)} holds no games; give a board, Games, or layouts[game, row, column].")
    layouts = [checked_layout(layout) for layout in given]
    if len({layout.shape for layout in layouts}) > 1:
        raise ValueError("The layouts differ in size; make a table for each size.")
    return np.array(layouts)


def _given_games(given: Any, first_click: FirstClick | None, seed: int) -> Games:
    given = [given] if isinstance(given, Game) else given
    layouts = _checked_layouts(given.layouts if isinstance(given, Games) else given)
    if first_click is None and isinstance(given, Games):
        clicks = np.asarray(given.first_clicks)
        if clicks.shape != (len(layouts), 2):
            raise ValueError(f"{len(layouts):,} layouts need as many first clicks, each a row and a column.")
        for extreme in clicks.min(axis=0), clicks.max(axis=0):
            checked_cell(extreme, layouts.shape[1:])
    elif first_click is None and not isinstance(given, np.ndarray):
        clicks = np.array([layout_and_start(game, None, seed)[1] for game in given])
    else:
        cell = clicked_cell("random" if first_click is None else first_click, layouts.shape[1:])
        clicks = random_clicks(layouts, seed) if cell == "random" else np.tile(cell, (len(layouts), 1))
    return Games(layouts, np.array(clicks, np.int64, order="C"))


def _part(games: Games, chunk: range) -> Games:
    return Games(games.layouts[chunk.start : chunk.stop], games.first_clicks[chunk.start : chunk.stop])


def _rows(source: Callable[[range], Games], player: Player, tie_key: int, chunk: range) -> np.ndarray:
    games = source(chunk)
    return np.hstack([games.first_clicks, player.play(games, tie_key, chunk.start, measured=True)])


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

    Given a board, these are the games of `outcomes`, with its defaults. `Games`, or any layouts, are played from the
    first click that is named; else from their own; else from a random safe cell.
    """
    import pandas as pd  # Slow to import, and seldom needed.

    player, seed = Player.checked(logic, strategy), checked_seed(seed)
    if isinstance(games, Board):
        series = Series.checked(
            games, "random" if first_click is None else first_click, "safe" if rule is None else rule, seed
        )
        count, cells = whole_number("trials", 1_000_000 if trials is None else trials), games.cells
        source, tie_key = functools.partial(dealt, series), series.key("ties")
    elif rule is not None or trials is not None:
        raise ValueError("These games are dealt already, so rule= and trials= don't apply; leave them out.")
    else:
        given = _given_games(games, first_click, seed)
        count, cells = len(given.layouts), given.layouts[0].size
        source, tie_key = functools.partial(_part, given), getattr(games, "_tie_key", None) or key_for("ties", seed)
    names = ["row", "column", *COLUMNS]
    [rows] = result_arrays("trials", count, np.dtype((np.int64, len(names))))
    task, runner = functools.partial(_rows, source, player, tie_key), player.runner(workers, executor)
    with progress(count, "games") as advance:
        for chunk, played in runner.over_games(task, range(count), *chunk_sizes(cells, sliced=False)):
            rows[chunk.start : chunk.stop] = played
            advance(len(chunk))
    table = pd.DataFrame(rows, columns=names, copy=False).rename(columns={"outcome": "won"}).rename_axis("game")
    return table.assign(won=decided(table.won.to_numpy()))
