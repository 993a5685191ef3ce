"""Many games of one size, as arrays."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, overload

import numpy as np

from ..game.cells import checked_cell
from ..game.checks import shown
from ..game.layout import Game
from ..game.wording import counted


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
