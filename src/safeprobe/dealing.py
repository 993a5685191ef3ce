"""Seeded games. Game i depends on the board, first click, rule, seed and i alone."""

import functools
import hashlib
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from .board import Board, Cell, checked_board
from .checks import checked_seed, whole_number
from .conditions import RULES, FirstClick, checked_rule, clicked_cell
from .kernels.dealer import DEALER_VERSION, RANDOM_CLICK, Deal, Dealer, deal_games
from .runner import Runner

MAX_BYTES = 8 << 30


@dataclass(frozen=True)
class Series:
    """An endless sequence of games."""

    board: Board
    click: Cell | Literal["random"]
    rule: str
    seed: int

    @classmethod
    def checked(cls, board: Board, first_click: FirstClick, rule: str, seed: int) -> Self:
        click = clicked_cell(first_click, checked_board(board).shape)
        return cls(board, click, checked_rule(rule, board, click), checked_seed(seed))

    def key(self, purpose: str) -> int:
        board = self.board
        parts = purpose, DEALER_VERSION, board.width, board.height, board.mines, self.click, self.rule, self.seed
        name = " ".join(map(str, parts))
        return int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], "little") >> 1

    def for_kernel(self) -> Deal:
        board = self.board
        click = RANDOM_CLICK if self.click == "random" else self.click[0] * board.width + self.click[1]
        return board.width, board.height, board.mines, click, RULES.index(self.rule), self.key("layouts")


@dataclass(frozen=True, eq=False)
class Games:
    """`layouts[game, row, column]` is True for a mine, and `first_clicks[game]` is (row, column)."""

    layouts: np.ndarray
    first_clicks: np.ndarray


def dealt(series: Series, numbers: range | np.ndarray) -> Games:
    layouts, clicks = np.empty((len(numbers), series.board.cells), bool), np.empty(len(numbers), np.int64)
    with Dealer.borrow() as dealer:
        deal_games(dealer, series.for_kernel(), np.array(numbers, np.int64), layouts, clicks)
    return Games(layouts.reshape(-1, *series.board.shape), np.stack(divmod(clicks, series.board.width), axis=1))


def result_array(name: str, count: int, shape: tuple[int, ...] = ()) -> np.ndarray:
    most = MAX_BYTES // int(np.prod(shape))
    if count > most:
        raise ValueError(f"{name}={count:,} would fill more than 8 GiB of memory; ask for at most {most:,}.")
    return np.empty((count, *shape), bool)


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
    games = Games(result_array("trials", trials, board.shape), np.empty((trials, 2), np.int64))
    for chunk, part in Runner(workers, executor).over_games(functools.partial(dealt, series), range(trials), 256):
        games.layouts[chunk.start : chunk.stop] = part.layouts
        games.first_clicks[chunk.start : chunk.stop] = part.first_clicks
    return games
