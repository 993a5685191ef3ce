"""Boards: their sizes, the room that each first-click rule leaves on them, and their symmetries."""

import functools
import itertools
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..kernels.base.grid import MAX_SIDE as MAX_SIDE
from .cells import Cell, FirstClick, clicked_cell, fixed_cell, neighbours
from .checks import one_of, shown, whole_number

# Kernels know each by its place here.
RULES = ("safe", "opening", "relocate", "unprotected")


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

    def cell_of(self, first_click: FirstClick) -> Cell:
        """The cell that a first click such as "centre" names."""
        return fixed_cell(first_click, self.shape)

    def cells_like(self, cell: FirstClick) -> list[Cell]:
        """The cell and its images under the board's turns and flips, in reading order."""
        row, column = self.cell_of(cell)
        rows = (row, self.height - 1 - row)
        columns = (column, self.width - 1 - column)
        images = set(itertools.product(rows, columns))
        if self.width == self.height:
            images.update(itertools.product(columns, rows))
        return sorted(images)

    def has_room(self, first_click: FirstClick, *, rule: str) -> bool:
        """Do the mines fit outside the cells that the rule protects? For "random": wherever the click may fall."""
        cell = _most_protected(self, clicked_cell(first_click, self.shape))
        return self.mines <= self.cells - protected_cells(cell, self.shape, one_of("rule", rule, RULES))


BEGINNER = Board(width=9, height=9, mines=10)
INTERMEDIATE = Board(width=16, height=16, mines=40)
EXPERT = Board(width=30, height=16, mines=99)


def checked_board(board: object) -> Board:
    if not isinstance(board, Board):
        raise ValueError(f"{shown(board)} is not a board; pass one such as Board(width=9, height=9, mines=10).")
    return board


def _most_protected(board: Board, click: Cell | Literal["random"]) -> Cell:
    return board.cell_of("centre") if click == "random" else click


def checked_rule(rule: object, board: Board, click: Cell | Literal["random"]) -> str:
    name = one_of("rule", rule, RULES)
    if not board.has_room(click, rule=name):
        cell = _most_protected(board, click)
        room = board.cells - protected_cells(cell, board.shape, name)
        raise ValueError(f"{board} has no room for an opening at {cell}; use at most {room:,} mines, or another rule.")
    return name


def protected_cells(cell: Cell, shape: tuple[int, ...], rule: str) -> int:
    """How many cells the rule keeps clear of mines before they are dealt."""
    if rule == "opening":
        return 1 + len(neighbours(cell, shape))
    return 1 if rule == "safe" else 0


@functools.cache
def symmetries(board: Board) -> np.ndarray:
    """[turn or flip, cell]: where the cell goes, by its index in reading order."""
    grid = np.arange(board.cells).reshape(board.shape)
    images = [grid, grid[::-1], grid[:, ::-1], grid[::-1, ::-1]]
    if board.width == board.height:
        images += [image.T for image in images]
    return np.array([image.ravel() for image in images])


@functools.cache
def orbits(board: Board) -> np.ndarray:
    """A number for each cell, shared by the cells that symmetry makes alike."""
    _, numbers = np.unique(symmetries(board).min(axis=0), return_inverse=True)
    return numbers


def unlike_cells(board: Board) -> list[Cell]:
    """The first cell of each orbit, in order."""
    firsts = np.unique(symmetries(board).min(axis=0))
    return [divmod(index, board.width) for index in firsts.tolist()]
