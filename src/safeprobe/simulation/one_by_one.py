"""Play given games one at a time: in the kernel, or a move at a time from Python. They must have a key for ties."""

import functools
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from ..game.cells import Cell, cells_where
from ..game.position import FLAGGED, Position
from ..kernels.base.codes import GAVE_UP, LOST, WON, Logic
from ..kernels.base.limits import WorkLimitError
from ..kernels.base.memory import Size
from ..kernels.guess.strategies import STRATEGIES, size_for_guessing
from ..kernels.play.game import LiveGame
from ..kernels.play.one_by_one import (
    COLUMNS,
    GUESSES,
    NO_STRATEGY,
    OPENED,
    OUTCOME,
    GameMemory,
    advance,
    play_one_by_one,
    random_choice,
)
from .games import Games, first_click_in, game_numbers, start_cells, tie_keys
from .players import Move, Player, ask_logic, ask_strategy

_ANY_NUMBER = 0  # Marks a cell as open; the kernel reads its number from the layout.

Guesser: TypeAlias = Callable[[Position], Cell]


class UndecidedError(WorkLimitError):
    def __init__(self, *_: object) -> None:
        super().__init__(
            "A game is past the solver's work limit; use a weaker logic, or estimate, which counts it as undecided."
        )


def probe(cell: Cell) -> Move:
    return {cell: False}


def _advanced(layout: np.ndarray, cells: np.ndarray, logic: Logic, to_the_end: bool) -> np.ndarray:
    after = np.empty_like(cells)
    outcome = LiveGame.run(Size(layout.size), advance, layout, cells, logic, to_the_end, after)
    if outcome == GAVE_UP:
        raise UndecidedError
    return after


def deductions(layout: np.ndarray, position: Position, logic: Logic) -> Move:
    """What one round of a logic settles, in a position where `single` is spent."""
    after = _advanced(layout, position.cells.copy(), logic, to_the_end=False)
    return {cell: bool(after[cell] == FLAGGED) for cell in cells_where(after != position.cells)}


def play_through(games: Games, index: int, logic: Logic, next_move: Callable[[Position], Move]) -> Position:
    """In one of the games, make each move, and then all that the logic makes of it. Returns the last position.

    It ends when the game is won, when a move is wrong, or when `next_move` has none.
    """
    layout = games.layouts[index]
    position = Position(cells=start_cells(games), mines=int(layout.sum()))
    first_click = first_click_in(games, index)
    move = {} if first_click is None else probe(first_click)
    while all(layout[cell] == mine for cell, mine in move.items()):
        cells = position.cells.copy()
        for cell, mine in move.items():
            cells[cell] = FLAGGED if mine else _ANY_NUMBER
        position = Position(cells=_advanced(layout, cells, logic, to_the_end=True), mines=position.mines)
        if position.won:
            break
        move = next_move(position)
        if not move:
            break
    return position


class _Played(NamedTuple):
    outcome: int
    guesses: int
    opened: int


def _run_kernel(memory: GameMemory, player: Player, games: Games, rows: np.ndarray) -> list[int]:
    """Returns the guesses of the last game, by index in reading order."""
    strategy = NO_STRATEGY
    if isinstance(player.strategy, str) and not player.is_python:
        strategy = STRATEGIES.index(player.strategy)
    play_one_by_one(
        memory,
        player.compiled_logic,
        strategy,
        tie_keys(games),
        game_numbers(games),
        start_cells(games),
        games.layouts,
        games.first_clicks,
        rows,
    )
    return memory.guesses[: memory.guess_count].tolist()


def _compiled_guesses(player: Player, one_game: Games) -> Iterator[Cell]:
    _, height, width = one_game.layouts.shape
    rows = np.empty((1, OUTCOME + 1), np.int32)
    indices = GameMemory.run(size_for_guessing(width * height), _run_kernel, player, one_game, rows)
    if rows[0, OUTCOME] == GAVE_UP:
        raise UndecidedError
    return (divmod(index, width) for index in indices)


def _random_guesses(tie_key: int, number: int) -> Guesser:
    """Those that the compiled `random` would make in the same positions."""
    choices = []

    def guess(position: Position) -> Cell:
        covered = position.covered
        choices.append(len(covered))
        return covered[random_choice(tie_key, number, np.array(choices))]

    return guess


def guesser_for(player: Player, games: Games, index: int) -> Guesser | None:
    """The player's strategy in one of the games, to be called at each of its guesses in turn."""
    if player.strategy is None:
        return None
    if callable(player.strategy):
        return functools.partial(ask_strategy, player.strategy)
    one_game = games[index : index + 1]
    if player.strategy == "random":
        return _random_guesses(tie_keys(one_game).item(), game_numbers(one_game).item())
    guesses = _compiled_guesses(player, one_game)
    return lambda _: next(guesses)


def _play_in_python(player: Player, games: Games, index: int) -> _Played:
    layout = games.layouts[index]
    number = int(game_numbers(games)[index])
    guess = guesser_for(player, games, index)
    guesses = 0

    def next_move(position: Position) -> Move:
        nonlocal guesses
        move = ask_logic(player.logic, position, layout, number) if callable(player.logic) else {}
        if move or guess is None:
            return move
        guesses += 1
        return probe(guess(position))

    try:
        last = play_through(games, index, player.compiled_logic, next_move)
    except UndecidedError:
        return _Played(GAVE_UP, guesses, opened=0)
    opened = int(np.count_nonzero(last.cells >= 0))
    return _Played(WON if last.won else LOST, guesses, opened)


def _kernel_rows(player: Player, games: Games, columns: int) -> np.ndarray:
    rows = np.empty((len(games), columns), np.int32)
    GameMemory.run(size_for_guessing(games.layouts[0].size), _run_kernel, player, games, rows)
    return rows


def outcomes_of(player: Player, games: Games) -> np.ndarray:
    """LOST, WON or GAVE_UP for each game."""
    if player.is_python:
        return np.array([_play_in_python(player, games, index).outcome for index in range(len(games))])
    return _kernel_rows(player, games, columns=OUTCOME + 1)[:, OUTCOME]


def rows_of(player: Player, games: Games) -> np.ndarray:
    """A row of the kernel's COLUMNS for each game."""
    rows = _kernel_rows(player, games, columns=len(COLUMNS))
    if player.is_python:  # The kernel has measured the layouts, but couldn't play them.
        for index in range(len(games)):
            rows[index, [OUTCOME, GUESSES, OPENED]] = _play_in_python(player, games, index)
    return rows
