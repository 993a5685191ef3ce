"""Who plays: a logic or a strategy, compiled or written in Python."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from ..game.cells import Cell, checked_cell
from ..game.checks import one_of, shown
from ..game.conditions import STRATEGIES
from ..game.logics import PARTS, checked_logic
from ..game.position import COVERED, Position
from ..game.wording import name_of, verdict
from ..kernels.base.codes import BASIC_LOGIC, FULL_LOGIC, GAVE_UP, LOST, WON, Logic
from ..kernels.guess.strategies import logic_of, size_for_guessing
from ..kernels.play.guessing import COLUMNS, NO_STRATEGY, GuessingTable, play_singly
from ..running.runner import Runner
from .deal import Games
from .one_game import Move, UndecidedError, play_through

OwnLogic: TypeAlias = Callable[[Position], tuple[Iterable[Cell], Iterable[Cell]]]
AnyLogic: TypeAlias = str | OwnLogic
Strategy: TypeAlias = str | Callable[[Position], Cell]

OUTCOME = COLUMNS.index("outcome")


def checked_strategy(strategy: Any) -> Strategy:
    return strategy if callable(strategy) else one_of("strategy", strategy, STRATEGIES)


def ask_strategy(strategy: Callable[[Position], Cell], position: Position) -> Cell:
    cell = checked_cell(strategy(position), position.cells.shape)
    if position.cells[cell] != COVERED:
        raise ValueError(f"The strategy chose {cell}, which is open or flagged; choose among position.covered.")
    return cell


def ask_logic(logic: OwnLogic, position: Position, layout: np.ndarray, game: int) -> Move:
    answer = logic(position)
    try:
        safe_cells, mine_cells = map(iter, answer)
    except (TypeError, ValueError):
        raise ValueError(
            f"A logic returns its safe cells and its mines, as two collections, not {shown(answer)}."
        ) from None
    move = {}
    for cells, mine in (safe_cells, False), (mine_cells, True):
        for cell in (checked_cell(cell, layout.shape) for cell in cells):
            if layout[cell] != mine:
                raise ValueError(
                    f"In game {game}, the logic {name_of(logic)} deduced that {cell} is {verdict(mine)}, "
                    f"but it is {verdict(not mine)}. The position was:\n{position}"
                )
            if position.cells[cell] == COVERED:
                move[cell] = mine
    return move


class Played(NamedTuple):
    outcome: int
    guesses: int
    opened: int


@dataclass(frozen=True)
class Player:
    logic: AnyLogic | None
    strategy: Strategy | None

    @classmethod
    def checked(cls, logic: AnyLogic | None, strategy: Strategy | None) -> Self:
        if (logic is None) == (strategy is None):
            raise ValueError("Give either a logic, such as logic='single', or a strategy, such as strategy='safest'.")
        if strategy is None:
            return cls(logic if callable(logic) else checked_logic(logic), None)
        return cls(None, checked_strategy(strategy))

    def __str__(self) -> str:
        return f"logic {name_of(self.logic)}" if self.strategy is None else f"strategy {name_of(self.strategy)}"

    @property
    def is_python(self) -> bool:
        return callable(self.logic) or callable(self.strategy)

    @property
    def deduces(self) -> Logic:
        """What the kernels apply between one choice and the next."""
        if self.strategy is None:
            return PARTS[self.logic] if isinstance(self.logic, str) else BASIC_LOGIC
        return logic_of(STRATEGIES.index(self.strategy)) if isinstance(self.strategy, str) else FULL_LOGIC

    def runner(self, workers: int | None, executor: Executor | None) -> Runner:
        runner = Runner(workers, executor)
        # Threads can't speed up a Python function, and would upset one that keeps state.
        return Runner(1, None) if self.is_python and executor is None else runner

    def _play_in_python(self, layout: np.ndarray, first_click: Cell, game: int) -> Played:
        guesses = 0

        def next_move(position: Position) -> Move:
            nonlocal guesses
            if callable(self.logic):
                return ask_logic(self.logic, position, layout, game)
            assert callable(self.strategy)
            guesses += 1
            return {ask_strategy(self.strategy, position): False}

        try:
            *_, last = play_through(layout, first_click, self.deduces, next_move)
        except UndecidedError:
            return Played(GAVE_UP, guesses, 0)
        return Played(WON if last.won else LOST, guesses, int(np.count_nonzero(last.cells >= 0)))

    def _run_kernel(
        self, memory: GuessingTable, games: Games, tie_key: int, first_game: int, rows: np.ndarray
    ) -> list[int]:
        strategy = STRATEGIES.index(self.strategy) if isinstance(self.strategy, str) else NO_STRATEGY
        play_singly(memory, (self.deduces, strategy, tie_key), first_game, games.layouts, games.first_clicks, rows)
        return memory.guesses[: memory.guess_count].tolist()

    def play(self, games: Games, tie_key: int, first_game: int, measured: bool) -> np.ndarray:
        """A row of the kernel's COLUMNS for each game; unless `measured`, only as far as the outcome."""
        rows = np.empty((len(games.layouts), len(COLUMNS) if measured else OUTCOME + 1), np.int32)
        GuessingTable.run(size_for_guessing(games.layouts[0].size), self._run_kernel, games, tie_key, first_game, rows)
        if self.is_python:
            for index, (layout, (row, column)) in enumerate(
                zip(games.layouts, games.first_clicks.tolist(), strict=True)
            ):
                played = self._play_in_python(layout, (row, column), first_game + index)
                rows[index, OUTCOME : OUTCOME + len(played)] = played if measured else played.outcome
        return rows

    def guesses_in(self, game: Games, tie_key: int, number: int) -> list[Cell]:
        """Those that a compiled strategy makes in one game."""
        rows, size = np.empty((1, OUTCOME + 1), np.int32), size_for_guessing(game.layouts.size)
        indices = GuessingTable.run(size, self._run_kernel, game, tie_key, number, rows)
        if rows[0, OUTCOME] == GAVE_UP:
            raise UndecidedError
        return [divmod(index, game.layouts.shape[2]) for index in indices]
