"""The shares of a census by layouts: what its record says of each, and the same counted again by the simulator."""

from typing import NamedTuple

import numpy as np

import safeprobe as sp
from safeprobe.exact.by_layouts import census_record
from safeprobe.exact.shares import halves, plan
from safeprobe.game.board import orbits, symmetries
from safeprobe.kernels.base.lanes import LANES
from safeprobe.simulation.playing import won_from

from .records import census_path


class ShareCounts(NamedTuple):
    """What one share of a census by layouts comes to."""

    layouts: int
    wins: list[int]  # Summed over each set of first clicks that are alike by symmetry.


def share_sizes(board: sp.Board, logic: str) -> list[int]:
    """The work in each share of a census by layouts. A share's number is its place in this list."""
    return [share.work for share in plan(board, logic)]


def recorded_shares(board: sp.Board, logic: str) -> dict[int, ShareCounts]:
    record = census_record(board, logic, census_path(board, logic))
    return {number: ShareCounts(layouts, wins) for number, layouts, *wins in record.load()}


def _layouts_in_share(board: sp.Board, logic: str, number: int) -> tuple[np.ndarray, np.ndarray]:
    """The layouts that a share plays, and how many each stands for by symmetry."""
    share = plan(board, logic)[number]
    folded, laned = halves(board, share.outer_mines)
    ranks = range(share.blocks.start * LANES, min(share.blocks.stop * LANES, laned.patterns))
    block = np.zeros((len(ranks), board.cells), bool)
    for layout, rank in zip(block, ranks, strict=True):
        layout[laned.cells[laned.pattern(rank)]] = True
    groups = [block[:0]]  # A share may have no layouts of its own.
    weights = []
    for rank in share.ranks:
        mines = folded.cells[folded.pattern(rank)]
        images = {tuple(sorted(symmetry[mines], reverse=True)) for symmetry in symmetries(board)}
        stands_for_its_images = tuple(sorted(mines, reverse=True)) == min(images)
        if stands_for_its_images:
            group = block.copy()
            group[:, mines] = True
            groups.append(group)
            weights += [len(images)] * len(group)
    return np.concatenate(groups).reshape(-1, *board.shape), np.array(weights, int)


def replay_share(board: sp.Board, logic: str, number: int) -> ShareCounts:
    """Count a share again with the ordinary simulator, one layout and one first click at a time."""
    layouts, weights = _layouts_in_share(board, logic, number)
    wins = [0] * (orbits(board).max() + 1)
    if len(layouts):
        for cell, orbit in zip(np.ndindex(board.shape), orbits(board), strict=True):
            won = won_from(layouts, cell, logic)
            wins[orbit] += int(weights[won].sum())
    return ShareCounts(layouts=int(weights.sum()), wins=wins)
