"""Follow one game through the places where `single` stalls: did it need a guess, and where?"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .board import Cell
from .checks import checked_seed
from .conditions import LOGICS, STRATEGIES, FirstClick
from .kernels.game import GAVE_UP, LOST, SINGLE, WON, Game
from .kernels.guessing import GuessingTable, guess_once
from .kernels.queries import advance
from .layouts import checked_layout
from .playing import Strategy, ask, checked_strategy, decided, start_on
from .position import COVERED, Position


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


def _guess(strategy: Strategy, position: Position, ties: np.random.Generator) -> Cell:
    if callable(strategy):
        return ask(strategy, position)
    with GuessingTable.borrow() as memory:
        index = guess_once(
            memory, position.cells.copy(), position.mines, STRATEGIES.index(strategy), int(ties.integers(1 << 62))
        )
    decided(np.array([GAVE_UP if index < 0 else LOST]))
    return divmod(index, position.cells.shape[1])


def trace(layout: Any, *, first_click: FirstClick = "random", strategy: Strategy | None = None, seed: int = 0) -> Trace:
    """Take every safe probe, by the weakest logic that gives one. Without a strategy, stop where a guess is due."""
    layout = checked_layout(layout)
    probe: Cell | None = start_on(layout, first_click, seed)
    strategy = None if strategy is None else checked_strategy(strategy)
    if strategy in ("random", "local"):
        raise ValueError(f"The strategy {strategy!r} passes over safe probes, so it can't be traced; try 'safest'.")
    ties = np.random.default_rng(checked_seed(seed))
    cells, mines, stalls, outcome = np.full(layout.shape, COVERED, np.int8), int(layout.sum()), [], LOST
    with Game.borrow() as game:
        while probe is not None and not layout[probe]:
            outcome = advance(game, layout, cells, probe[0] * layout.shape[1] + probe[1], SINGLE, True)
            probe, moved = None, True
            while outcome == LOST and moved:
                position = Position(cells=cells, mines=mines)
                for logic in LOGICS[1:]:
                    outcome = advance(game, layout, cells, -1, LOGICS.index(logic), False)
                    if moved := not np.array_equal(cells, position.cells):
                        break
                if outcome == LOST and not moved and strategy is not None:
                    probe = _guess(strategy, position, ties)
                stalls.append(Stall(position=position, logic=logic if moved else None, guess=probe))
    decided(np.array([outcome]))
    return Trace(stalls=tuple(stalls), position=Position(cells=cells, mines=mines), won=outcome == WON)
