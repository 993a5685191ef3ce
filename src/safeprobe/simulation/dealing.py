"""Dealing seeded games. Game i depends on the board, first click, rule, seed and i alone.

From a position, it depends on that position, the seed and i alone.
"""

import hashlib
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self, TypeAlias

import numpy as np

from ..game.board import RULES, Board, checked_board, checked_rule
from ..game.cells import Cell, FirstClick, clicked_cell, fixed_cell
from ..game.checks import checked_seed, shown, whole_number
from ..game.position import COVERED, FLAGGED, Position, total_for
from ..kernels.base.codes import Dimensions
from ..kernels.base.lanes import LANES
from ..kernels.base.limits import enough_memory
from ..kernels.base.memory import Size
from ..kernels.play.dealer import DEALER_VERSION, RANDOM_CLICK, Deal, Dealer, deal_games
from ..kernels.play.one_by_one import NO_CLICK
from ..kernels.solver.drawing import PositionDealer, deal_from_position
from ..odds.analyse import analyse
from ..running.runner import ChunkSizes, Runner
from .games import Games

MAX_BYTES = 8 << 30


def key_for(purpose: str, *conditions: object) -> int:
    name = " ".join(map(str, [purpose, DEALER_VERSION, *conditions]))
    digest = hashlib.sha256(name.encode()).digest()
    return int.from_bytes(digest[:8], "little") >> 1  # 63 bits, which a kernel's signed integer holds.


def _as_array(numbers: range | np.ndarray) -> np.ndarray:
    return np.arange(numbers.start, numbers.stop) if isinstance(numbers, range) else numbers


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

    def name_for(self, first_click: FirstClick | None) -> FirstClick:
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

    def dealt(self, numbers: range | np.ndarray) -> Games:
        """The games with these numbers."""
        numbers = _as_array(numbers)
        board = self.board
        layouts = np.empty((len(numbers), board.cells), bool)
        clicks = np.empty(len(numbers), np.int64)
        Dealer.run(Size(board.cells), deal_games, self.dimensions, self.deal, numbers, layouts, clicks)
        first_clicks = np.stack(divmod(clicks, board.width), axis=1)
        return Games(layouts.reshape(-1, *board.shape), first_clicks, tie_key=self.key("ties"), numbers=numbers)


def next_click(position: Position, first_click: FirstClick | None) -> Cell | None:
    """The cell that a caller names for the next click in a position, if any."""
    if first_click is None:
        return None
    cell = fixed_cell(first_click, position.cells.shape)
    if position.won:
        raise ValueError("This game is won already, so it has no next click; leave out first_click=.")
    if position.cells[cell] != COVERED:
        state = "flagged, and flags are trusted" if position.cells[cell] == FLAGGED else "open already"
        raise ValueError(f"The cell {cell} is {state}; click one of position.covered, or leave out first_click=.")
    return cell


@dataclass(frozen=True)
class OnwardSeries:
    """An endless sequence of games that go on from a position. Every next click meets the same layouts."""

    position: Position
    click: Cell | None  # None where the player chooses.
    seed: int
    rule: ClassVar[None] = None

    @classmethod
    def checked(cls, position: Position, first_click: FirstClick | None, seed: int) -> Self:
        total_for("Playing on", position.mines)
        analyse(position)  # Refuses one that no layout fits, or that is past the solver's work limit.
        return cls(position, next_click(position, first_click), checked_seed(seed))

    @property
    def board(self) -> Board:
        return self.position.board

    def name_for(self, first_click: FirstClick | None) -> Cell | None:
        return self.click

    def key(self, purpose: str) -> int:
        return key_for(purpose, self.position, self.seed)

    def dealt(self, numbers: range | np.ndarray) -> Games:
        numbers = _as_array(numbers)
        board = self.board
        cells = self.position.cells.copy()  # Writable; numba would compile a second time for a read-only array.
        layouts = np.empty((len(numbers), *board.shape), bool)
        key = self.key("layouts")
        PositionDealer.run(Size(board.cells), deal_from_position, cells, board.mines, key, numbers, layouts)
        first_clicks = np.tile(self.click or (NO_CLICK, NO_CLICK), (len(numbers), 1))
        return Games(layouts, first_clicks, tie_key=self.key("ties"), numbers=numbers, position=self.position)


AnySeries: TypeAlias = Series | OnwardSeries


def series_from(start: Board | Position, first_click: FirstClick | None, rule: str | None, seed: int) -> AnySeries:
    """On a board, the first click is random and the rule is `safe`, unless they are named."""
    if isinstance(start, Board):
        click = "random" if first_click is None else first_click
        return Series.checked(start, click, "safe" if rule is None else rule, seed)
    if not isinstance(start, Position):
        raise ValueError(
            f"{shown(start)} is not a board or a position; "
            "pass one such as Board(width=9, height=9, mines=10), or make one with parse_position."
        )
    if rule is not None:
        raise ValueError(f"A position has no first-click rule, so rule={shown(rule)} doesn't apply; leave it out.")
    return OnwardSeries.checked(start, first_click, seed)


def result_arrays(name: str, count: int, *items: np.dtype) -> list[np.ndarray]:
    """Room for `count` of each item, where the argument called `name` asked for so many."""
    most = MAX_BYTES // sum(item.itemsize for item in items)
    if count > most:
        raise ValueError(f"{name}={count:,} would fill more than 8 GiB of memory; ask for at most {most:,}.")
    with enough_memory(f"{name}={count:,}"):
        return [np.empty(count, item) for item in items]


def deal(
    board: Board | Position,
    *,
    first_click: FirstClick | None = None,
    rule: str | None = None,
    trials: int = 1_000_000,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Games:
    """The games that `estimate` and `outcomes` play under the same arguments."""
    series = series_from(board, first_click, rule, seed)
    trials = whole_number("trials", trials)
    shape = series.board.shape
    layouts, first_clicks = result_arrays("trials", trials, np.dtype((bool, shape)), np.dtype((np.int64, 2)))
    runner = Runner(workers, executor)
    for chunk, games in runner.over_games(series.dealt, range(trials), ChunkSizes(first=LANES)):
        layouts[chunk.start : chunk.stop] = games.layouts
        first_clicks[chunk.start : chunk.stop] = games.first_clicks
    return replace(games, layouts=layouts, first_clicks=first_clicks, numbers=None)
