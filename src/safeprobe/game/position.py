"""What the player sees."""

from dataclasses import dataclass

import numpy as np

from ..kernels.base.codes import COVERED_CELL as COVERED
from ..kernels.base.codes import FLAGGED_CELL as FLAGGED
from .board import Board
from .cells import Cell, cells_where
from .checks import refuse_masked, shown
from .drawing import Drawable, Drawing

__all__ = ["COVERED", "FLAGGED", "Position", "checked_position", "is_unknown", "total_for"]


def is_unknown(total: object) -> bool:
    return isinstance(total, str) and total.strip().lower() == "unknown"


def total_for(purpose: str, total: int | None) -> int:
    if total is None:
        raise ValueError(f"{purpose} needs the total number of mines, and this position's is unknown.")
    return total


@dataclass(frozen=True, eq=False, kw_only=True)
class Position(Drawable):
    """`cells[row, column]` is a number from 0 to 8, COVERED or FLAGGED. `mines` is the total, flagged ones included.

    Where that is given as "unknown", it is None.
    """

    cells: np.ndarray
    mines: int | None
    skipped: tuple[tuple[int, str], ...] = ()  # The lines that a reader took for remarks, with their numbers.
    assumed: tuple[tuple[str, str], ...] = ()  # Each doubtful symbol, and what a reader took it for.

    def __post_init__(self) -> None:
        refuse_masked(self.cells, filling="COVERED")
        cells = np.asarray(self.cells)
        if cells.ndim != 2 or cells.dtype.kind not in "iu" or ((cells < FLAGGED) | (cells > 8)).any():
            raise ValueError("cells must be rows of whole numbers from 0 to 8, COVERED or FLAGGED; see parse_position.")
        object.__setattr__(self, "cells", np.array(cells, np.int8, order="C"))
        mines = None if is_unknown(self.mines) else self.mines
        height, width = cells.shape
        board = Board(width=width, height=height, mines=0 if mines is None else mines)  # Checks all three.
        object.__setattr__(self, "mines", None if mines is None else board.mines)
        self.cells.flags.writeable = False

    @property
    def board(self) -> Board:
        return Board(width=self.cells.shape[1], height=self.cells.shape[0], mines=total_for("A board", self.mines))

    @property
    def covered(self) -> list[Cell]:
        """The cells that are neither open nor flagged, in reading order."""
        return cells_where(self.cells == COVERED)

    @property
    def won(self) -> bool:
        """Are as many cells unopened as there are mines? With an unknown total, nobody can say so."""
        return int(np.count_nonzero(self.cells < 0)) == self.mines

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __repr__(self) -> str:
        """JSMinesweeper's `.mine` form."""
        rows = ["".join("012345678FH"[value] for value in row) for row in self.cells.tolist()]
        total = "?" if self.mines is None else self.mines
        return "\n".join([f"{self.cells.shape[1]}x{self.cells.shape[0]}x{total}", *rows])

    def _drawing(self) -> Drawing:
        return Drawing(_cells=self.cells)


def checked_position(position: object) -> Position:
    if not isinstance(position, Position):
        raise ValueError(f"{shown(position)} is not a position; make one with parse_position or read_position.")
    return position
