"""Follow one game through the places where `single` stalls: did it need a guess, and where?"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..game.board import Board
from ..game.cells import Cell, FirstClick
from ..game.checks import LARGEST, checked_seed, whole_number
from ..game.drawing import Drawable, Drawing
from ..game.logics import PARTS, weakest
from ..game.position import Position
from ..game.wording import name_of
from ..kernels.base.codes import BASIC_LOGIC, NO_LOGIC
from .dealing import series_from
from .games import Games, first_click_in, game_numbers
from .given_games import given_games
from .one_by_one import deductions, guesser_for, play_through, probe
from .players import ZEROS_ONLY, AnyLogic, Move, Player, Strategy, ask_logic


@dataclass(frozen=True, kw_only=True)
class Stall(Drawable):
    """A position in which `single` settles nothing, with the first of LOGICS that does, or None and the guess made.

    Only the player's own logic, and those inside it, are tried. Under "none", a stall comes wherever the zeros end.
    """

    position: Position
    logic: str | None
    guess: Cell | None

    def _drawing(self) -> Drawing:
        if self.logic is not None:
            caption = f"A stall, which {self.logic} gets past."
        elif self.guess is not None:
            caption = f"A stall: the guess is {self.guess}."
        else:
            caption = "A stall: the logic is spent."
        frames = [] if self.guess is None else [self.guess]
        return Drawing(_cells=self.position.cells, _frames=frames, _caption=caption)


@dataclass(frozen=True, kw_only=True)
class Trace(Drawable):
    stalls: tuple[Stall, ...]
    position: Position  # The last one.
    won: bool
    first_click: Cell | None = None

    def _ending(self) -> str:
        if self.won:
            return "Won"
        if not self.stalls:
            return "Lost on the first click"
        return "Stuck" if self.stalls[-1].guess is None else f"Lost at {self.stalls[-1].guess}"

    def _drawing(self) -> Drawing:
        guesses = [stall.guess for stall in self.stalls if stall.guess is not None]
        rings = [] if self.first_click is None else [self.first_click]
        caption = f"{self._ending()}."
        if rings:
            caption += " A ring marks the first click."
        if guesses:
            caption += f" A frame marks each guess ({len(guesses)} in all)."
        return Drawing(_cells=self.position.cells, _rings=rings, _frames=guesses, _caption=caption)


def _deduction(logic: AnyLogic, layout: np.ndarray, position: Position, game: int) -> tuple[str, Move] | None:
    """The weakest logic within this one that gets past a stall, and what it settles."""
    if callable(logic):
        move = ask_logic(logic, position, layout, game)
        return (name_of(logic), move) if move else None
    if logic == ZEROS_ONLY:
        return None

    def attempt(weaker: str) -> Move:
        return {} if weaker == "single" else deductions(layout, position, PARTS[weaker])

    return weakest(attempt, within=logic)


def traced(one_game: Games, player: Player) -> Trace:
    [layout] = one_game.layouts
    number = game_numbers(one_game).item()
    logic = player.logic_in_use
    guess = guesser_for(player, one_game, index=0)
    stalls = []

    def next_move(position: Position) -> Move:
        found = _deduction(logic, layout, position, number)
        if found:
            name, move = found
            stalls.append(Stall(position=position, logic=name, guess=None))
            return move
        cell = None if guess is None else guess(position)
        stalls.append(Stall(position=position, logic=None, guess=cell))
        return {} if cell is None else probe(cell)

    between_stalls = NO_LOGIC if logic == ZEROS_ONLY else BASIC_LOGIC
    last = play_through(one_game, 0, between_stalls, next_move)
    return Trace(stalls=tuple(stalls), position=last, won=last.won, first_click=first_click_in(one_game, 0))


def trace(
    layout: Any,
    *,
    first_click: FirstClick | None = None,
    logic: AnyLogic | None = None,
    strategy: Strategy | None = None,
    seed: int = 0,
) -> Trace:
    """Take every probe that the logic finds, each by the weakest logic that gives one; then guess, or stop.

    Unless they are named, the logic is the strategy's own, or else `complete+count`; and the first click is the
    `Game`'s own, or else a random safe cell. The guesses are those of `game_table` for this one game.
    """
    one_game = given_games([layout], first_click, checked_seed(seed))
    if logic is None and strategy is None:
        logic = "complete+count"
    return traced(one_game, Player.checked(logic, strategy))


def replay(
    board: Board | Position,
    *,
    game: int,
    logic: AnyLogic | None = None,
    strategy: Strategy | None = None,
    first_click: FirstClick | None = None,
    rule: str | None = None,
    seed: int = 0,
) -> Trace:
    """The very game, with the very guesses, that `outcomes` and `game_table` have at this index."""
    series = series_from(board, first_click, rule, seed)
    player = Player.checked(logic, strategy)
    number = whole_number("game", game, least=0, most=LARGEST - 1)
    return traced(series.dealt(range(number, number + 1)), player)
