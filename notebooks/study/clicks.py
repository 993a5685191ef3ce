"""First clicks: their names, and which of them are alike by symmetry."""

import functools
from typing import Any, TypeAlias

import safeprobe as sp
from safeprobe.player import Cell

FirstClick: TypeAlias = str | Cell

PLACES = ("corner", "edge", "centre")


def named_click(given: Any, board: sp.Board) -> FirstClick:
    """One of PLACES, "random" or a cell of the board, however it was spelt."""
    name = str(given).strip().lower().replace("center", "centre")
    if name == "random" or name in PLACES:
        return name
    return board.cell_of(given)


def every_cell(board: sp.Board) -> list[Cell]:
    return [(row, column) for row in range(board.height) for column in range(board.width)]


def first_alike(board: sp.Board, cell: FirstClick) -> Cell:
    """The first cell in reading order that symmetry makes like this one."""
    return min(board.cells_like(cell))


@functools.cache
def unlike_cells(board: sp.Board) -> tuple[Cell, ...]:
    """One cell of each kind, in reading order."""
    return tuple(cell for cell in every_cell(board) if cell == first_alike(board, cell))
