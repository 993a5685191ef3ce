"""Where the mines are."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .board import Board, Cell
from .checks import refuse_masked, shown


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """`layout[row, column]` is True for a mine. Only a game ID or a replay knows its first click."""

    layout: np.ndarray
    first_click: Cell | None = None
    skipped: tuple[tuple[int, str], ...] = ()  # The lines that a reader took for remarks, with their numbers.


def checked_layout(layout: Any) -> np.ndarray:
    refuse_masked(layout, "False")
    try:
        array = np.asarray(layout.layout if isinstance(layout, Game) else layout)
    except ValueError:
        raise ValueError("The rows of the layout differ in length.") from None
    if array.ndim != 2 or array.dtype.kind not in "biuf":
        raise ValueError(f"{shown(layout)} is not a layout; give rows of booleans, True for a mine.")
    Board(width=array.shape[1], height=array.shape[0], mines=0)
    if array.dtype != bool and not np.isin(array, (0, 1)).all():
        raise ValueError(
            "A layout holds only True or 1 for a mine and False or 0; compare yours with its mine's value."
        )
    Board(width=array.shape[1], height=array.shape[0], mines=int(array.sum()))
    return np.array(array, bool, order="C")


def numbers_of(layout: np.ndarray) -> np.ndarray:
    """What each safe cell would show."""
    padded = np.zeros((layout.shape[0] + 2, layout.shape[1] + 2), int)
    padded[1:-1, 1:-1] = layout
    across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    return across[:-2] + across[1:-1] + across[2:]
