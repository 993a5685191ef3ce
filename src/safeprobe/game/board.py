"""Boards and their cells."""

import operator
from dataclasses import dataclass
from typing import Any, TypeAlias

from ..kernels.base.grid import MAX_SIDE
from .checks import shown, whole_number

Cell: TypeAlias = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Board:
    """A width, a height and a number of mines."""

    width: int
    height: int
    mines: int

    def __post_init__(self) -> None:
        for side in "width", "height":
            object.__setattr__(self, side, whole_number(side, getattr(self, side), most=MAX_SIDE))
        object.__setattr__(self, "mines", whole_number("mines", self.mines, least=0))
        if self.cells < 2:
            raise ValueError("A 1×1 board is too small; it needs at least two cells.")
        if self.mines >= self.cells:
            raise ValueError(
                f"{self.mines:,} mines leave no safe cell on a {self.width}×{self.height} board; "
                f"use at most {self.cells - 1:,}."
            )

    def __str__(self) -> str:
        return f"{self.width}×{self.height}/{self.mines}"

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, columns), as numpy has it."""
        return self.height, self.width


BEGINNER = Board(width=9, height=9, mines=10)
INTERMEDIATE = Board(width=16, height=16, mines=40)
EXPERT = Board(width=30, height=16, mines=99)


def checked_board(board: object) -> Board:
    if not isinstance(board, Board):
        raise ValueError(f"{shown(board)} is not a board; pass one such as Board(width=9, height=9, mines=10).")
    return board


def checked_cell(cell: Any, shape: tuple[int, ...]) -> Cell:
    try:
        row, column = map(operator.index, cell)
    except (TypeError, ValueError):
        raise ValueError(f"{shown(cell)} is not a cell; give two whole numbers, (row, column).") from None
    if not (0 <= row < shape[0] and 0 <= column < shape[1]):
        raise ValueError(
            f"The cell ({row}, {column}) is off the board; "
            f"rows run from 0 to {shape[0] - 1} and columns from 0 to {shape[1] - 1}."
        )
    return row, column


def neighbours(cell: Cell, shape: tuple[int, ...]) -> list[Cell]:
    return [
        (row, column)
        for row in range(max(cell[0] - 1, 0), min(cell[0] + 2, shape[0]))
        for column in range(max(cell[1] - 1, 0), min(cell[1] + 2, shape[1]))
        if (row, column) != cell
    ]
