"""Checks of the package's own insides, by its inner names.

Those inner names may change in any release. The functions here take and return only public things and plain values.
"""

import functools
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

import safeprobe as sp
from safeprobe.exact.by_layouts import census_record
from safeprobe.exact.by_positions import count_by_positions
from safeprobe.exact.pieces import stored_tally, walk_record
from safeprobe.exact.shares import halves, plan
from safeprobe.exact.walks import FULL_WALK
from safeprobe.game.symmetry import orbits, symmetries
from safeprobe.kernels.base.lanes import LANES
from safeprobe.kernels.guess.mind import ALL_IDEAS, DEAD_CELLS, THIRD_MOVE, WIDER_COIN_TOSSES
from safeprobe.kernels.guess.strategies import size_for_guessing
from safeprobe.kernels.play.scoring import ScoringMemory, score_games
from safeprobe.odds.tree import NO_STEP_LIMIT, Tree
from safeprobe.perfect.repeats import TUNING
from safeprobe.perfect.starts import after_first_click, covered_board, layouts_by_number, start_from
from safeprobe.player import Cell
from safeprobe.running.progress import progress
from safeprobe.running.runner import ChunkSizes, Runner
from safeprobe.simulation.deal import dealt
from safeprobe.simulation.experiment import won_from
from safeprobe.simulation.series import Series

from .clicks import every_cell
from .records import census_path, refuse_missing
from .settings import RESULTS

_MIRRORED_CELLS = [(0, 8), (4, 0), (4, 4)]
_IDEA_BITS = {"dead cells": DEAD_CELLS, "wider coin tosses": WIDER_COIN_TOSSES, "a third move": THIRD_MOVE}
DEEP_IDEAS = tuple(_IDEA_BITS)

_MEMO_BUCKETS = 1 << 18
# With these, contests, pilots and spot checks come into play with few paths, and rivals are sampled and not searched.
_EXACT_LEAVES = TUNING._replace(
    exact_layouts=1, leaf_fineness=1e18, contest_paths=25.0, refuting_fineness=0.0, pilot_paths=2.0
)


def walk_from_mirrored_cells(folder: Path) -> None:
    """A second walk of 9×9/10, from the mirror images of the corner, the edge and the centre."""
    count_by_positions(sp.BEGINNER, FULL_WALK, _MIRRORED_CELLS, census_path(sp.BEGINNER, "mirrored", folder), Runner())


def mirrored_wins_in(folder: Path) -> dict[Cell, int] | None:
    """None, if the record of that walk is missing or unfinished."""
    path = census_path(sp.BEGINNER, "mirrored", folder)
    record = walk_record(sp.BEGINNER, FULL_WALK.logics, _MIRRORED_CELLS, path)
    tally = stored_tally(record, len(FULL_WALK.logics), len(_MIRRORED_CELLS))
    if tally.pieces:
        return None
    return {cell: wins for cell, [wins] in zip(_MIRRORED_CELLS, tally.wins, strict=True)}


def mirrored_wins() -> dict[Cell, int]:
    return mirrored_wins_in(RESULTS) or refuse_missing(census_path(sp.BEGINNER, "mirrored"), "mirrored")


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
        for cell, orbit in zip(every_cell(board), orbits(board), strict=True):
            won = won_from(layouts, cell, logic)
            wins[orbit] += int(weights[won].sum())
    return ShareCounts(layouts=int(weights.sum()), wins=wins)


def _left_out(ideas: Collection[str]) -> int:
    """The bits of all the ideas but these."""
    bits = ALL_IDEAS
    for idea in ideas:
        bits &= ~_IDEA_BITS[idea]
    return bits


def _score_chunk(series: Series, left_out: int, numbers: range) -> np.ndarray:
    games = dealt(series, numbers)
    scores = np.empty(len(numbers))
    size = size_for_guessing(series.board.cells)
    ScoringMemory.run(size, score_games, left_out, games.layouts, games.first_clicks, scores)
    return scores


def score_deep(board: sp.Board, choices: Sequence[Collection[str]], *, trials: int, seed: int) -> np.ndarray:
    """[choice, game]: how `deep` scores from a safe corner with each choice of DEEP_IDEAS, on the same games.

    Scores have the mean of wins, and less noise.
    """
    series = Series.checked(board, first_click="corner", rule="safe", seed=seed)
    runner = Runner()
    scores = np.empty((len(choices), trials))
    with progress(scores.size, "games") as advance:
        for row, ideas in zip(scores, choices, strict=True):
            score_chunk = functools.partial(_score_chunk, series, _left_out(ideas))
            for chunk, found in runner.over_games(score_chunk, range(trials), ChunkSizes(first=1)):
                row[chunk.start : chunk.stop] = found
                advance(len(chunk))
    return scores


def plain_ceilings(board: sp.Board, first_click: str, *, levels: Iterable[int]) -> list[float]:
    """From a safe click, with no sampling. Each level has half the grain of the one above it."""
    start = start_from(board, board.cell_of(first_click), "safe")
    tree = Tree(covered_board(board), _MEMO_BUCKETS, NO_STEP_LIMIT)
    return [float(tree.hope(start, level).chance) for level in levels]


def losses_with_exact_leaves(
    board: sp.Board, first_click: str, *, contests: bool, paths: int, seeds: int, seed: int
) -> np.ndarray:
    """Samples of the share that is lost from a safe click, by the search of `ceiling`."""
    click = board.cell_of(first_click)
    by_number = layouts_by_number(board, click, "safe")
    layouts = sum(by_number.values())
    rng = np.random.default_rng(seed)
    tuning = _EXACT_LEAVES if contests else _EXACT_LEAVES._replace(contest_paths=1e18, check_rate=0.0)
    losses = np.zeros(seeds)
    for number, count in by_number.items():
        tree = Tree(after_first_click(board, click, number), _MEMO_BUCKETS, NO_STEP_LIMIT)
        share = max(paths * count / layouts, 1)
        losses += [tree.sampled_loss(share, tuning, key) for key in rng.integers(2**63, size=seeds).tolist()]
    return losses / layouts
