"""The turns and flips that leave a board as it is."""

import functools

import numpy as np

from .board import Board, Cell


@functools.cache
def symmetries(board: Board) -> np.ndarray:
    """[symmetry, cell]: where the cell goes."""
    grid = np.arange(board.cells).reshape(board.shape)
    flips = [grid, grid[::-1], grid[:, ::-1], grid[::-1, ::-1]]
    return np.array([image.ravel() for image in flips + [flip.T for flip in flips if board.width == board.height]])


@functools.cache
def orbits(board: Board) -> np.ndarray:
    """A number for each cell, shared by the cells that symmetry makes alike."""
    return np.unique(symmetries(board).min(axis=0), return_inverse=True)[1]


def first_alike(board: Board, cell: Cell) -> Cell:
    """The first cell in reading order that symmetry makes like this one."""
    return divmod(int(symmetries(board)[:, cell[0] * board.width + cell[1]].min()), board.width)


def unlike_cells(board: Board) -> list[Cell]:
    """The first cell of each orbit, in order."""
    return [divmod(index, board.width) for index in np.unique(symmetries(board).min(axis=0)).tolist()]
