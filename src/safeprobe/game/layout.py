"""Where the mines are."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..kernels.base.codes import COVERED_CELL
from .board import Board
from .cells import Cell, clicked_cell
from .checks import refuse_masked, shown
from .drawing import Drawable, Drawing
from .position import Position


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(Drawable):
    """`layout[row, column]` is True for a mine. Only a dealt game, a game ID or a replay knows its first click.

    A game that is taken from `Games` keeps their `tie_key` and its own `number`, by which a strategy breaks its ties.
    One that was dealt from a `position` goes on from there.
    """

    layout: np.ndarray
    first_click: Cell | None = None
    skipped: tuple[tuple[int, str], ...] = ()  # The lines that a reader took for remarks, with their numbers.
    read_from: str | None = None  # What a reader took its input for, such as "an MBF file".
    tie_key: int | None = None
    number: int | None = None
    position: Position | None = None

    def _drawing(self) -> Drawing:
        layout = checked_layout(self)
        cells = np.where(layout, COVERED_CELL, numbers_of(layout))
        click = clicked_cell("random" if self.first_click is None else self.first_click, layout.shape)
        return Drawing(_cells=cells, _layout=layout, _frames=[] if click == "random" else [click])


def checked_layout(layout: Any) -> np.ndarray:
    if isinstance(layout, Game):
        layout = layout.layout
    if isinstance(layout, Position):
        raise ValueError("A position is not a layout, since it hides its mines; deal(position) gives layouts that fit.")
    refuse_masked(layout, filling="False")
    try:
        array = np.asarray(layout)
    except ValueError:
        raise ValueError("The rows of the layout differ in length.") from None
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        raise ValueError(f"{shown(layout)} is not a layout; give rows of booleans, True for a mine.")
    height, width = array.shape
    Board(width=width, height=height, mines=0)  # Refuses a size past the limit, before any cell is read.
    if array.dtype != bool and not np.isin(array, (0, 1)).all():
        raise ValueError(
            "A layout holds only True or 1 for a mine and False or 0; compare yours with its mine's value."
        )
    Board(width=width, height=height, mines=int(array.sum()))  # Refuses a layout with no safe cell.
    return np.array(array, bool, order="C")


def mines_nearby(marked: np.ndarray) -> np.ndarray:
    """For each cell, how many of it and its neighbours are marked. The last two axes are the rows and the columns."""
    *layouts, height, width = marked.shape
    padded = np.zeros((*layouts, height + 2, width + 2), int)
    padded[..., 1:-1, 1:-1] = marked
    across = padded[..., :-2] + padded[..., 1:-1] + padded[..., 2:]
    return across[..., :-2, :] + across[..., 1:-1, :] + across[..., 2:, :]


def numbers_of(layout: Any) -> np.ndarray:
    """The mines beside each cell of a layout or a `Game`: what the cell shows, if it is safe."""
    mines = checked_layout(layout)
    return mines_nearby(mines) - mines
