"""One given layout, played a move at a time from Python."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from ..game.cells import Cell, FirstClick, cells_where, checked_cell, clicked_cell
from ..game.checks import checked_seed
from ..game.layout import Game
from ..game.position import COVERED, FLAGGED, Position
from ..kernels.base.codes import GAVE_UP, Logic
from ..kernels.base.limits import WorkLimitError
from ..kernels.base.memory import Size
from ..kernels.play.advance import advance
from ..kernels.play.game import LiveGame
from ..kernels.play.measure import pick_safe_cells
from .series import key_for

Move: TypeAlias = dict[Cell, bool]  # True to flag the cell, and False to open it.

_ANY_NUMBER = 0  # Marks a cell as open; the kernel reads its number from the layout.


class UndecidedError(WorkLimitError):
    def __init__(self, *_: object) -> None:
        super().__init__(
            "A game is past the solver's work limit; use a weaker logic, or estimate, which counts it as undecided."
        )


def probe(cell: Cell) -> Move:
    return {cell: False}


def random_clicks(layouts: np.ndarray, seed: int) -> np.ndarray:
    """On given layouts, a random first click is one of the safe cells. It is chosen by the seed and the layout."""
    games, _, width = layouts.shape
    picks = np.empty(games, np.int64)
    pick_safe_cells(layouts.reshape(games, -1), key_for("given clicks", seed), picks)
    return np.stack(divmod(picks, width), axis=1)


def start_of(given: Any, layout: np.ndarray, first_click: FirstClick | None, seed: int) -> Cell:
    """The click that the caller names; else a `Game`'s own; else a random one. `layout` is the given one, checked."""
    seed = checked_seed(seed)
    if first_click is None and isinstance(given, Game):
        first_click = given.first_click
    cell = "random" if first_click is None else clicked_cell(first_click, layout.shape)
    if cell == "random":
        [click] = random_clicks(layout[np.newaxis], seed)
        return checked_cell(click, layout.shape)
    return cell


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


def play_through(
    layout: np.ndarray, first_click: Cell, logic: Logic, next_move: Callable[[Position], Move]
) -> Position:
    """Make each move, and then all that the logic makes of it. Returns the last position.

    It ends when the game is won, when a move is wrong, or when `next_move` has none.
    """
    position = Position(cells=np.full(layout.shape, COVERED), mines=int(layout.sum()))
    move = probe(first_click)
    while move and all(layout[cell] == mine for cell, mine in move.items()):
        cells = position.cells.copy()
        for cell, mine in move.items():
            cells[cell] = FLAGGED if mine else _ANY_NUMBER
        position = Position(cells=_advanced(layout, cells, logic, to_the_end=True), mines=position.mines)
        if position.won:
            break
        move = next_move(position)
    return position
