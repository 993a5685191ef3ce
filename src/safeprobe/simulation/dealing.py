"""Dealing seeded games. Game i depends on the board, first click, rule, seed and i alone."""

import functools
import hashlib
import operator
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, Literal, Self, overload

import numpy as np

from ..game.board import RULES, Board, checked_board, checked_rule
from ..game.cells import Cell, FirstClick, checked_cell, clicked_cell
from ..game.checks import checked_seed, shown, whole_number
from ..game.layout import Game
from ..game.wording import counted
from ..kernels.base.codes import Dimensions
from ..kernels.base.lanes import LANES
from ..kernels.base.limits import enough_memory
from ..kernels.base.memory import Size
from ..kernels.play.dealer import DEALER_VERSION, RANDOM_CLICK, Deal, Dealer, deal_games
from ..running.runner import ChunkSizes, Runner

MAX_BYTES = 8 << 30


def key_for(purpose: str, *conditions: object) -> int:
    name = " ".join(map(str, [purpose, DEALER_VERSION, *conditions]))
    digest = hashlib.sha256(name.encode()).digest()
    return int.from_bytes(digest[:8], "little") >> 1  # 63 bits, which a kernel's signed integer holds.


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

    def name_for(self, first_click: FirstClick) -> FirstClick:
        """The first click as results show it: by the name that it was given, if it had one."""
        return first_click.strip().lower() if isinstance(first_click, str) else self.click

    def key(self, purpose: str) -> int:
        board = self.board
        return key_for(purpose, board.width, board.height, board.mines, self.click, self.rule, self.seed)

    @property
    def dimensions(self) -> Dimensions:
        return Dimensions(self.board.width, self.board.height, self.board.mines)

    @property
    def deal(self) -> Deal:
        click = RANDOM_CLICK
        if self.click != "random":
            row, column = self.click
            click = row * self.board.width + column
        return Deal(click, rule=RULES.index(self.rule), key=self.key("layouts"))


@dataclass(frozen=True, eq=False)
class Games:
    """`layouts[game, row, column]` is True for a mine, and `first_clicks[game]` is (row, column).

    A strategy breaks its ties in a game by `tie_key` and that game's entry in `numbers`. The key may be an array, with
    one for each game. With no key, a call's `seed` makes one; with no numbers, the games count from 0.
    """

    layouts: np.ndarray
    first_clicks: np.ndarray
    tie_key: int | np.ndarray | None = None
    numbers: np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.layouts)

    def __iter__(self) -> Iterator[Game]:
        return map(self._game, range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Game: ...
    @overload
    def __getitem__(self, index: slice | list[int] | np.ndarray) -> "Games": ...

    def __getitem__(self, index: Any) -> "Game | Games":
        """One `Game`; or `Games`, for a slice, a list or a mask. A strategy plays them just as it does here."""
        if isinstance(index, int | np.integer):
            return self._game(operator.index(index))
        if not isinstance(index, slice) and (isinstance(index, tuple) or np.ndim(index) != 1):
            raise ValueError(f"Games take a whole number, a slice, a list or a mask as an index, not {shown(index)}.")
        layouts = np.asarray(self.layouts)[index]
        first_clicks = np.asarray(self.first_clicks)[index]
        return Games(layouts, first_clicks, tie_key=self._tie_key_of(index), numbers=game_numbers(self)[index])

    def _tie_key_of(self, index: Any) -> Any:
        return self.tie_key[index] if isinstance(self.tie_key, np.ndarray) else self.tie_key

    def _game(self, index: int) -> Game:
        if not -len(self) <= index < len(self):
            raise IndexError(f"There is no game {index:,} among {counted(len(self), 'game')}; they count from 0.")
        layout = np.asarray(self.layouts[index])
        first_click = checked_cell(self.first_clicks[index], layout.shape)
        number = index % len(self) if self.numbers is None else int(self.numbers[index])
        return Game(layout=layout, first_click=first_click, tie_key=self._tie_key_of(index), number=number)


def game_numbers(games: Games) -> np.ndarray:
    return np.arange(len(games)) if games.numbers is None else np.asarray(games.numbers)


def tie_keys(games: Games) -> np.ndarray:
    """One for each game, of games that have a key."""
    assert games.tie_key is not None
    return np.full(len(games), games.tie_key, np.int64)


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
