"""One given layout, played a move at a time from Python."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np

from ..game.cells import Cell, FirstClick, cells_where, checked_cell, clicked_cell
from ..game.checks import checked_seed
from ..game.layout import Game, checked_layout
from ..game.position import COVERED, FLAGGED, Position
from ..kernels.base.codes import GAVE_UP, Logic
from ..kernels.base.limits import WorkLimitError
from ..kernels.base.memory import Size
from ..kernels.play.advance import advance
from ..kernels.play.game import LiveGame
from ..kernels.play.measure import pick_safe_cells
from .series import key_for

Move: TypeAlias = dict[Cell, bool]  # True to flag the cell, and False to open it.


class UndecidedError(WorkLimitError):
    def __init__(self, *_: object) -> None:
        super().__init__(
            "A game is past the solver's work limit; use a weaker logic, or estimate, which counts it as undecided."
        )


def random_clicks(layouts: np.ndarray, seed: int) -> np.ndarray:
    """On given layouts, a random first click is one of the safe cells. It is chosen by the seed and the layout."""
    picks = np.empty(len(layouts), np.int64)
    pick_safe_cells(layouts.reshape(len(layouts), -1), key_for("given clicks", seed), picks)
    return np.stack(divmod(picks, layouts.shape[2]), axis=1)


def layout_and_start(given: Any, first_click: FirstClick | None, seed: int) -> tuple[np.ndarray, Cell]:
    """The click that the caller names; else a `Game`'s own; else a random one."""
    layout, seed = checked_layout(given), checked_seed(seed)
    if first_click is None:
        first_click = given.first_click if isinstance(given, Game) and given.first_click is not None else "random"
    cell = clicked_cell(first_click, layout.shape)
    return layout, checked_cell(random_clicks(layout[None], seed)[0], layout.shape) if cell == "random" else cell


def _advanced(layout: np.ndarray, cells: np.ndarray, logic: Logic, to_the_end: bool) -> np.ndarray:
    after = np.empty_like(cells)
    if LiveGame.run(Size(layout.size), advance, layout, cells, logic, to_the_end, after) == GAVE_UP:
        raise UndecidedError
    return after


def deductions(layout: np.ndarray, position: Position, logic: Logic) -> Move:
    """What one round of a logic settles, in a position where `single` is spent."""
    after = _advanced(layout, position.cells.copy(), logic, to_the_end=False)
    return {cell: bool(after[cell] == FLAGGED) for cell in cells_where(after != position.cells)}


def play_through(
    layout: np.ndarray, first_click: Cell, logic: Logic, next_move: Callable[[Position], Move]
) -> Iterator[Position]:
    """The covered board, and then the position after each move and all that the logic makes of it.

    It ends when the game is won, when a move is wrong, or when `next_move` has none.
    """
    position = Position(cells=np.full(layout.shape, COVERED), mines=int(layout.sum()))
    yield position
    move = {first_click: False}
    while move and all(layout[cell] == mine for cell, mine in move.items()):
        cells = position.cells.copy()
        for cell, mine in move.items():
            cells[cell] = FLAGGED if mine else 0
        position = Position(cells=_advanced(layout, cells, logic, to_the_end=True), mines=position.mines)
        yield position
        move = {} if position.won else next_move(position)
