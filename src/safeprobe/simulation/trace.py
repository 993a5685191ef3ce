"""Follow one game through the places where `single` stalls: did it need a guess, and where?"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..game.board import Cell
from ..game.checks import checked_seed
from ..game.conditions import STRATEGIES, FirstClick
from ..game.layout import checked_layout
from ..game.logics import PARTS, weakest
from ..game.position import Position, is_won
from ..kernels.base.codes import BASIC_LOGIC
from ..kernels.guess.strategies import Guesser, guess_once, size_for_guessing
from .experiment import Strategy, checked_strategy
from .one_game import Move, UndecidedError, ask, deductions, play_through, start_on


@dataclass(frozen=True, kw_only=True)
class Stall:
    """A position in which `single` settles nothing, with the first of LOGICS that does, or None and the guess made."""

    position: Position
    logic: str | None
    guess: Cell | None


@dataclass(frozen=True, kw_only=True)
class Trace:
    stalls: tuple[Stall, ...]
    position: Position  # The last one.
    won: bool


def compiled_guess(position: Position, strategy: str, tie_stream: int) -> Cell:
    size, number = size_for_guessing(position.cells.size), STRATEGIES.index(strategy)
    index = Guesser.run(size, guess_once, position.cells.copy(), position.mines, number, tie_stream)
    if index < 0:
        raise UndecidedError
    return divmod(index, position.cells.shape[1])


def traced(layout: np.ndarray, first_click: Cell, guess: Callable[[Position], Cell | None]) -> Trace:
    stalls = []

    def next_move(position: Position) -> Move:
        if found := weakest(lambda logic: {} if logic == "single" else deductions(layout, position, PARTS[logic])):
            stalls.append(Stall(position=position, logic=found[0], guess=None))
            return found[1]
        cell = guess(position)
        stalls.append(Stall(position=position, logic=None, guess=cell))
        return {} if cell is None else {cell: False}

    *_, last = play_through(layout, first_click, BASIC_LOGIC, next_move)
    return Trace(stalls=tuple(stalls), position=last, won=is_won(last))


def trace(layout: Any, *, first_click: FirstClick = "random", strategy: Strategy | None = None, seed: int = 0) -> Trace:
    """Take every safe probe, by the weakest logic that gives one. Without a strategy, stop where a guess is due."""
    layout = checked_layout(layout)
    start = start_on(layout, first_click, seed)
    strategy = None if strategy is None else checked_strategy(strategy)
    if strategy in ("random", "local"):
        raise ValueError(f"The strategy {strategy!r} passes over safe probes, so it can't be traced; try 'safest'.")
    ties = np.random.default_rng(checked_seed(seed))

    def guess(position: Position) -> Cell | None:
        if isinstance(strategy, str):
            return compiled_guess(position, strategy, int(ties.integers(1 << 62)))
        return None if strategy is None else ask(strategy, position)

    return traced(layout, start, guess)
