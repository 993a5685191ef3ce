"""The games of a series, as arrays."""

import functools
from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np

from ..game.board import Board
from ..game.cells import FirstClick
from ..game.checks import whole_number
from ..game.layout import Game
from ..kernels.base.limits import enough_memory
from ..kernels.base.memory import Size
from ..kernels.play.dealer import Dealer, deal_games
from ..running.runner import Runner
from .series import Series

MAX_BYTES = 8 << 30


@dataclass(frozen=True, eq=False)
class Games:
    """`layouts[game, row, column]` is True for a mine, and `first_clicks[game]` is (row, column)."""

    layouts: np.ndarray
    first_clicks: np.ndarray
    _tie_key = None  # Set by `deal`, so that a strategy breaks ties in these games as it does in `outcomes`.

    def __len__(self) -> int:
        return len(self.layouts)

    def __getitem__(self, index: int) -> Game:
        return Game(layout=self.layouts[index], first_click=tuple(self.first_clicks[index].tolist()))


def dealt(series: Series, numbers: range | np.ndarray) -> Games:
    numbers = np.arange(numbers.start, numbers.stop) if isinstance(numbers, range) else numbers
    layouts, clicks = np.empty((len(numbers), series.board.cells), bool), np.empty(len(numbers), np.int64)
    Dealer.run(
        Size(series.board.cells), deal_games, series.for_kernel(), np.asarray(numbers, np.int64), layouts, clicks
    )
    return Games(layouts.reshape(-1, *series.board.shape), np.stack(divmod(clicks, series.board.width), axis=1))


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
    series, trials = Series.checked(board, first_click, rule, seed), whole_number("trials", trials)
    games = Games(*result_arrays("trials", trials, np.dtype((bool, board.shape)), np.dtype((np.int64, 2))))
    for chunk, part in Runner(workers, executor).over_games(functools.partial(dealt, series), range(trials), 256):
        games.layouts[chunk.start : chunk.stop] = part.layouts
        games.first_clicks[chunk.start : chunk.stop] = part.first_clicks
    object.__setattr__(games, "_tie_key", series.key("ties"))
    return games
