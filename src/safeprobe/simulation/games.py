"""Many games, as arrays."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, overload

import numpy as np

from ..game.cells import Cell, checked_cell
from ..game.checks import shown
from ..game.layout import Game
from ..game.position import COVERED, Position
from ..game.wording import counted
from ..kernels.play.one_by_one import NO_CLICK


@dataclass(frozen=True, eq=False)
class Games:
    """`layouts[game, row, column]` is True for a mine, and `first_clicks[game]` is (row, column).

    A strategy breaks its ties in a game by `tie_key` and that game's entry in `numbers`. The key may be an array, with
    one for each game. With no key, a call's `seed` makes one; with no numbers, the games count from 0.

    Games that were dealt from a `position` go on from there. Their first click is (-1, -1) where the player chooses.
    """

    layouts: np.ndarray
    first_clicks: np.ndarray
    tie_key: int | np.ndarray | None = None
    numbers: np.ndarray | None = None
    position: Position | None = None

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
        return replace(
            self,
            layouts=np.asarray(self.layouts)[index],
            first_clicks=np.asarray(self.first_clicks)[index],
            tie_key=self._tie_key_of(index),
            numbers=game_numbers(self)[index],
        )

    def _tie_key_of(self, index: Any) -> Any:
        return self.tie_key[index] if isinstance(self.tie_key, np.ndarray) else self.tie_key

    def _game(self, index: int) -> Game:
        if not -len(self) <= index < len(self):
            raise IndexError(f"There is no game {index:,} among {counted(len(self), 'game')}; they count from 0.")
        return Game(
            layout=np.asarray(self.layouts[index]),
            first_click=first_click_in(self, index),
            tie_key=self._tie_key_of(index),
            number=index % len(self) if self.numbers is None else int(self.numbers[index]),
            position=self.position,
        )


def game_numbers(games: Games) -> np.ndarray:
    return np.arange(len(games)) if games.numbers is None else np.asarray(games.numbers)


def tie_keys(games: Games) -> np.ndarray:
    """One for each game, of games that have a key."""
    assert games.tie_key is not None
    return np.full(len(games), games.tie_key, np.int64)


def start_cells(games: Games) -> np.ndarray:
    """What the player sees before the first click. A copy, since numba would compile anew for a read-only array."""
    if games.position is None:
        return np.full(games.layouts.shape[1:], COVERED, np.int8)
    return games.position.cells.copy()


def first_click_in(games: Games, index: int) -> Cell | None:
    """None where the player chooses."""
    click = games.first_clicks[index]
    if games.position is not None and np.array_equal(click, (NO_CLICK, NO_CLICK)):
        return None
    return checked_cell(click, np.shape(games.layouts[index]))
