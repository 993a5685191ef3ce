"""What the player sees."""

from dataclasses import dataclass

import numpy as np

from ..kernels.base.codes import COVERED_CELL as COVERED
from ..kernels.base.codes import FLAGGED_CELL as FLAGGED
from .board import Board, Cell
from .checks import refuse_masked, shown
from .drawing import board_svg

__all__ = ["COVERED", "FLAGGED", "Position", "cells_where", "checked_position", "is_unknown", "is_won", "total_for"]


def cells_where(mask: np.ndarray) -> list[Cell]:
    rows, columns = mask.nonzero()
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


def is_unknown(total: object) -> bool:
    return isinstance(total, str) and total.strip().lower() == "unknown"


def total_for(purpose: str, total: int | None) -> int:
    if total is None:
        raise ValueError(f"{purpose} needs the total number of mines, and this position's is unknown.")
    return total


@dataclass(frozen=True, eq=False, kw_only=True)
class Position:
    """`cells[row, column]` is a number from 0 to 8, COVERED or FLAGGED. `mines` is the total, flagged ones included.

    Where that is given as "unknown", it is None.
    """

    cells: np.ndarray
    mines: int | None
    skipped: tuple[tuple[int, str], ...] = ()  # The lines that a reader took for remarks, with their numbers.

    def __post_init__(self) -> None:
        refuse_masked(self.cells, "COVERED")
        cells = np.asarray(self.cells)
        if cells.ndim != 2 or cells.dtype.kind not in "iu" or ((cells < FLAGGED) | (cells > 8)).any():
            raise ValueError("cells must be rows of whole numbers from 0 to 8, COVERED or FLAGGED; see parse_position.")
        object.__setattr__(self, "cells", np.array(cells, np.int8, order="C"))
        known = self.mines is not None and not is_unknown(self.mines)
        board = Board(width=cells.shape[1], height=cells.shape[0], mines=self.mines if known else 0)  # type: ignore[arg-type]
        object.__setattr__(self, "mines", board.mines if known else None)
        self.cells.flags.writeable = False

    @property
    def board(self) -> Board:
        return Board(width=self.cells.shape[1], height=self.cells.shape[0], mines=total_for("A board", self.mines))

    @property
    def covered(self) -> list[Cell]:
        """The cells that are neither open nor flagged, in reading order."""
        return cells_where(self.cells == COVERED)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __repr__(self) -> str:
        """JSMinesweeper's `.mine` form."""
        rows = ["".join("012345678FH"[value] for value in row) for row in self.cells.tolist()]
        total = "?" if self.mines is None else self.mines
        return "\n".join([f"{self.cells.shape[1]}x{self.cells.shape[0]}x{total}", *rows])

    def _repr_svg_(self) -> str:
        return board_svg(self.cells)


def checked_position(position: object) -> Position:
    if not isinstance(position, Position):
        raise ValueError(f"{shown(position)} is not a position; make one with parse_position or read_position.")
    return position


def is_won(position: Position) -> bool:
    return int(np.count_nonzero(position.cells < 0)) == position.mines
