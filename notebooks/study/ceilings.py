"""The ceilings that are on record in results/; and ways to try their search where the truth is known."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path

import numpy as np

import safeprobe as sp
from safeprobe.game.board import unlike_cells
from safeprobe.perfect.samples import TUNING
from safeprobe.perfect.starts import after_first_click, covered_board, layouts_by_number, start_from
from safeprobe.perfect.tree import NO_STEP_LIMIT, Tree
from safeprobe.player import Cell

from .records import OPENING_RUNS, file_stem, finished_record, refuse_missing
from .settings import RESULTS

STARTS = {"safe": (0, 0), "opening": OPENING_RUNS[sp.BEGINNER].first_click}
# The longest run is the result, whatever the others give. They only show how a ceiling falls with the effort.
CEILING_PATHS = {
    "safe": (10_000, 100_000, 1_000_000, 10_000_000),
    "opening": (10_000, 100_000, 1_000_000, 10_000_000, 50_000_000),
}
RIVAL_CLICKS = [cell for cell in unlike_cells(sp.BEGINNER) if cell != STARTS["safe"]]
RIVAL_PATHS = 50_000
# Near Beginner, and yet perfect play with an opening can be worked out, in about a minute.
SOLVED = sp.Board(width=9, height=9, mines=8)
SOLVED_PATHS = (10_000, 100_000, 1_000_000, 10_000_000)
_MEMO_BUCKETS = 1 << 18
_SOLVING_BUCKETS = 1 << 22
# With these, contests, pilots and spot checks come into play with few paths, and rivals are sampled and not searched.
_EXACT_LEAVES = TUNING._replace(
    exact_layouts=1, leaf_fineness=1e18, contest_paths=25.0, refuting_fineness=0.0, pilot_paths=2.0
)


def ceiling_path(board: sp.Board, rule: str, click: Cell, paths: int, folder: Path = RESULTS) -> Path:
    row, column = click
    return folder / f"{file_stem('ceiling', board)}-{rule}-{row}_{column}-{paths}.json"


def ceiling_record(rule: str, click: Cell, paths: int, board: sp.Board = sp.BEGINNER) -> sp.Ceiling:
    path = ceiling_path(board, rule, click, paths)
    return finished_record(path) or refuse_missing(path, "ceilings")


def longest_ceiling(rule: str) -> sp.Ceiling:
    return ceiling_record(rule, STARTS[rule], max(CEILING_PATHS[rule]))


def rival_ceiling(click: Cell) -> sp.Ceiling:
    return ceiling_record("safe", click, RIVAL_PATHS)


def every_ceiling() -> Iterator[tuple[sp.Board, str, Cell, int]]:
    """The board, rule, first click and paths of each that is on record."""
    for rule, click in STARTS.items():
        for paths in CEILING_PATHS[rule]:
            yield sp.BEGINNER, rule, click, paths
    for click in RIVAL_CLICKS:
        yield sp.BEGINNER, "safe", click, RIVAL_PATHS
    for paths in SOLVED_PATHS:
        yield SOLVED, "opening", STARTS["opening"], paths


def solve_with_an_opening(board: sp.Board) -> Fraction:
    """Perfect play, by the search of `sp.optimal`, but with no limit on its layouts or its steps."""
    click = STARTS["opening"]
    tree = Tree(covered_board(board), _SOLVING_BUCKETS, NO_STEP_LIMIT)
    return tree.best_starts({click: start_from(board, click, "opening")}, margin=None)[click]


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
