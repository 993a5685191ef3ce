"""The turns and flips that leave a board as it is, as arrays over its cells in reading order."""

import functools

import numpy as np

from .board import Board
from .cells import Cell


@functools.cache
def symmetries(board: Board) -> np.ndarray:
    """[symmetry, cell]: where the cell goes."""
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
