"""The games of a series, as arrays."""

import functools
from concurrent.futures import Executor

import numpy as np

from ..game.board import Board
from ..game.cells import FirstClick
from ..game.checks import whole_number
from ..kernels.base.lanes import LANES
from ..kernels.base.limits import enough_memory
from ..kernels.base.memory import Size
from ..kernels.play.dealer import Dealer, deal_games
from ..running.runner import ChunkSizes, Runner
from .games import Games
from .series import Series

MAX_BYTES = 8 << 30


def dealt(series: Series, numbers: range | np.ndarray) -> Games:
    """The games with these numbers."""
    if isinstance(numbers, range):
        numbers = np.arange(numbers.start, numbers.stop)
    board = series.board
    layouts = np.empty((len(numbers), board.cells), bool)
    clicks = np.empty(len(numbers), np.int64)
    Dealer.run(Size(board.cells), deal_games, series.dimensions, series.deal, numbers, layouts, clicks)
    first_clicks = np.stack(divmod(clicks, board.width), axis=1)
    return Games(layouts.reshape(-1, *board.shape), first_clicks, tie_key=series.key("ties"), numbers=numbers)


def result_arrays(name: str, count: int, *items: np.dtype) -> list[np.ndarray]:
    """Room for `count` of each item, where the argument called `name` asked for so many."""
    most = MAX_BYTES // sum(item.itemsize for item in items)
    if count > most:
        raise ValueError(f"{name}={count:,} would fill more than 8 GiB of memory; ask for at most {most:,}.")
    with enough_memory(f"{name}={count:,}"):
        return [np.empty(count, item) for item in items]


def deal(
    board: Board,
    *,
    first_click: FirstClick = "random",
    rule: str = "safe",
    trials: int = 1_000_000,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Games:
    """The games that `estimate` and `outcomes` play under the same arguments."""
    series = Series.checked(board, first_click, rule, seed)
    trials = whole_number("trials", trials)
    layouts, first_clicks = result_arrays("trials", trials, np.dtype((bool, board.shape)), np.dtype((np.int64, 2)))
    runner = Runner(workers, executor)
    task = functools.partial(dealt, series)
    for chunk, games in runner.over_games(task, range(trials), ChunkSizes(first=LANES)):
        layouts[chunk.start : chunk.stop] = games.layouts
        first_clicks[chunk.start : chunk.stop] = games.first_clicks
    return Games(layouts, first_clicks, tie_key=series.key("ties"))
