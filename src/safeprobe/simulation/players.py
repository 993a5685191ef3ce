"""Who plays: a logic, and perhaps a strategy for when that is spent.

Either may be a name or a Python function. A function's answers are checked here.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np

from ..game.cells import Cell, checked_cell
from ..game.checks import one_of, shown
from ..game.logics import LOGICS, PARTS
from ..game.position import COVERED, Position
from ..game.wording import name_of, verdict
from ..kernels.base.codes import BASIC_LOGIC, NO_LOGIC, Logic
from ..kernels.guess.strategies import STRATEGIES, STRATEGY_TABLE
from ..running.runner import Runner

OwnLogic: TypeAlias = Callable[[Position], tuple[Iterable[Cell], Iterable[Cell]]]
AnyLogic: TypeAlias = str | OwnLogic
Strategy: TypeAlias = str | Callable[[Position], Cell]

ZEROS_ONLY = "none"  # The logic of a player who does its own thinking.
Move: TypeAlias = dict[Cell, bool]  # True to flag the cell, and False to open it.


def own_logic(strategy: Strategy) -> str:
    """What a strategy deduces before it guesses, unless a logic is named."""
    if callable(strategy):
        return "complete+count"
    return STRATEGY_TABLE[strategy].logic


def _checked_name(logic: object, with_a_strategy: bool) -> str:
    if with_a_strategy:
        return one_of("logic", logic, (*LOGICS, ZEROS_ONLY))
    if str(logic).strip().lower() == ZEROS_ONLY:
        raise ValueError(
            "The logic 'none' only opens zeros, so it needs a strategy, where the call takes one; "
            f"otherwise choose from {', '.join(LOGICS)}."
        )
    return one_of("logic", logic, LOGICS)


@dataclass(frozen=True)
class Player:
    """The logic is None where it was left to the strategy."""

    logic: AnyLogic | None
    strategy: Strategy | None

    @classmethod
    def checked(cls, logic: AnyLogic | None, strategy: Strategy | None = None) -> Self:
        if logic is None and strategy is None:
            raise ValueError("Give a logic, such as logic='single'; a strategy, such as strategy='safest'; or both.")
        if logic is not None and not callable(logic):
            logic = _checked_name(logic, with_a_strategy=strategy is not None)
        if strategy is not None and not callable(strategy):
            strategy = one_of("strategy", strategy, STRATEGIES)
        if isinstance(strategy, str) and strategy != "random" and logic not in (None, own_logic(strategy)):
            raise ValueError(
                f"The strategy {strategy!r} plays with the logic {own_logic(strategy)!r}, not {name_of(logic)!r}; "
                "leave out logic=, or use the strategy 'random' or a function."
            )
        return cls(logic, strategy)

    def __str__(self) -> str:
        parts = {"logic": self.logic, "strategy": self.strategy}
        return ", ".join(f"{kind} {name_of(part)}" for kind, part in parts.items() if part is not None)

    @property
    def logic_in_use(self) -> AnyLogic:
        if self.logic is not None:
            return self.logic
        assert self.strategy is not None
        return own_logic(self.strategy)

    @property
    def in_short(self) -> "Player":
        """The same player, without a logic that its strategy implies."""
        if self.strategy is not None and self.logic == own_logic(self.strategy):
            return Player(logic=None, strategy=self.strategy)
        return self

    @property
    def is_python(self) -> bool:
        return callable(self.logic) or callable(self.strategy)

    @property
    def compiled_logic(self) -> Logic:
        """What the kernels apply between one choice and the next."""
        logic = self.logic_in_use
        if callable(logic):
            return BASIC_LOGIC
        return NO_LOGIC if logic == ZEROS_ONLY else PARTS[logic]

    def runner(self, workers: int | None, executor: Executor | None) -> Runner:
        runner = Runner(workers, executor)
        if self.is_python and executor is None:
            return Runner(workers=1)  # Threads can't speed up a Python function, and would upset one that keeps state.
        return runner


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
        for named in cells:
            cell = checked_cell(named, layout.shape)
            if layout[cell] != mine:
                raise ValueError(
                    f"In game {game}, the logic {name_of(logic)} deduced that {cell} is {verdict(mine)}, "
                    f"but it is {verdict(not mine)}. The position was:\n{position}"
                )
            if position.cells[cell] == COVERED:
                move[cell] = mine
    return move
