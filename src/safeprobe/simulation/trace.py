"""Follow one game through the places where `single` stalls: did it need a guess, and where?"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..game.cells import Cell, FirstClick
from ..game.checks import checked_seed
from ..game.conditions import STRATEGIES
from ..game.logics import LOGICS, PARTS, weakest
from ..game.position import Position
from ..game.wording import name_of
from ..kernels.base.codes import BASIC_LOGIC, NO_LOGIC
from ..kernels.guess.guess_once import GuessMemory, guess_once
from ..kernels.guess.mind import NO_CELL
from ..kernels.guess.strategies import size_for_guessing
from ..kernels.solver.frontier import PLAY_LIMIT
from .one_game import Move, UndecidedError, deductions, layout_and_start, play_through
from .players import Player, Strategy, ask_logic, ask_strategy, checked_strategy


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
    first_click: Cell | None = None


def compiled_guess(position: Position, strategy: str, tie_stream: int, left_out: int = 0) -> Cell:
    guess = GuessMemory.run(
        size_for_guessing(position.cells.size),
        guess_once,
        position.cells.copy(),
        position.mines,
        strategy=STRATEGIES.index(strategy),
        work_limit=PLAY_LIMIT,
        tie_stream=tie_stream,
        left_out=left_out,
        thorough=False,
    )
    if guess.cell == NO_CELL:
        raise UndecidedError
    return divmod(guess.cell, position.cells.shape[1])


def _deduction(player: Player, layout: np.ndarray, position: Position, game: int) -> tuple[str, Move] | None:
    """The weakest of the player's logics that gets past a stall, and what it settles."""
    if callable(player.logic):
        move = ask_logic(player.logic, position, layout, game)
        return (name_of(player.logic), move) if move else None
    if player.deduces == NO_LOGIC:
        return None
    [within] = [logic for logic in LOGICS if PARTS[logic] == player.deduces]
    return weakest(lambda logic: {} if logic == "single" else deductions(layout, position, PARTS[logic]), within)


def traced(
    layout: np.ndarray, first_click: Cell, player: Player, guess: Callable[[Position], Cell], game: int = 0
) -> Trace:
    """`guess` stands in for the player's strategy, if that is a compiled one."""
    stalls = []

    def next_move(position: Position) -> Move:
        if found := _deduction(player, layout, position, game):
            stalls.append(Stall(position=position, logic=found[0], guess=None))
            return found[1]
        cell = None
        if player.strategy is not None:
            cell = ask_strategy(player.strategy, position) if callable(player.strategy) else guess(position)
        stalls.append(Stall(position=position, logic=None, guess=cell))
        return {} if cell is None else {cell: False}

    *_, last = play_through(layout, first_click, NO_LOGIC if player.deduces == NO_LOGIC else BASIC_LOGIC, next_move)
    return Trace(stalls=tuple(stalls), position=last, won=last.won, first_click=first_click)


def trace(
    layout: Any, *, first_click: FirstClick | None = None, strategy: Strategy | None = None, seed: int = 0
) -> Trace:
    """Take every safe probe, by the weakest logic that gives one. Without a strategy, stop where a guess is due.

    Unless a first click is named, it is the `Game`'s own, or else a random safe cell.
    """
    layout, start = layout_and_start(layout, first_click, seed)
    player = Player("complete+count", None) if strategy is None else Player(None, checked_strategy(strategy))
    if player.deduces != PARTS["complete+count"]:
        raise ValueError(f"The strategy {strategy!r} passes over safe probes, so it can't be traced; try 'safest'.")
    ties = np.random.default_rng(checked_seed(seed))

    def guess(position: Position) -> Cell:
        return compiled_guess(position, str(player.strategy), int(ties.integers(1 << 62)))

    return traced(layout, start, player, guess)
