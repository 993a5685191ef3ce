"""Measurements of where a layout's mines lie, and of how discarding some layouts changes that."""

import numpy as np

import safeprobe as sp

from .intervals import UNKNOWN, Share, mean


def rings(board: sp.Board) -> np.ndarray:
    """1 for each cell on the rim, 2 for those just inside it, and so on."""
    rows, columns = np.indices(board.shape)
    to_each_wall = [rows, columns, board.height - 1 - rows, board.width - 1 - columns]
    return 1 + np.minimum.reduce(to_each_wall)


def touching_pairs(layouts: np.ndarray) -> np.ndarray:
    """For each layout, how many pairs of its mines are neighbours."""
    across = layouts[:, :, 1:] & layouts[:, :, :-1]
    down = layouts[:, 1:] & layouts[:, :-1]
    down_right = layouts[:, 1:, 1:] & layouts[:, :-1, :-1]
    down_left = layouts[:, 1:, :-1] & layouts[:, :-1, 1:]
    counts = [pairs.sum(axis=(1, 2)) for pairs in (across, down, down_right, down_left)]
    return np.sum(counts, axis=0)


def shift_when_kept(values: np.ndarray, kept: np.ndarray) -> Share:
    """The mean over the kept layouts less that over all. They overlap, so the interval sums each one's influence."""
    if not kept.any():
        return UNKNOWN
    among_kept = values[kept].mean()
    among_all = values.mean()
    influence_on_kept = kept * (values - among_kept) / kept.mean()
    influence_on_all = values - among_all
    return mean(among_kept - among_all + influence_on_kept - influence_on_all)
