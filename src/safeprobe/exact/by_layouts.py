"""Count by playing every layout of a board, from every first click."""

import functools
import time
from collections import Counter, defaultdict
from collections.abc import Generator, Iterable, Iterator
from dataclasses import asdict
from math import comb
from typing import NamedTuple

import numpy as np

from ..game.board import Board, orbits, symmetries, unlike_cells
from ..game.files import FilePath
from ..game.logics import PARTS
from ..kernels.base.codes import Dimensions
from ..kernels.base.lanes import LANES
from ..kernels.base.limits import WorkLimitError
from ..kernels.base.memory import Size
from ..kernels.count.tiles import PAST_THE_LIMIT, CensusMemory, Patterns, Symmetries, play_tile
from ..running.progress import forecast, progress
from ..running.records import CENSUS, Record, Rows
from ..running.runner import Runner
from .shares import Tile, halves, plan, sample_tiles, share_work

PARTS_A_SHARE = 512  # Parts are short, for Ctrl-C's sake; shares are long, to keep the record small.


def count_tile(board: Board, logic: str, tile: Tile) -> np.ndarray:
    """The layouts that a tile stands for, and then their wins, summed over each set of cells alike by symmetry."""
    folded, laned = halves(board, tile.outer_mines)
    first_laned = tile.blocks.start * LANES
    end_of_laned = min(tile.blocks.stop * LANES, laned.patterns)
    images = symmetries(board)
    wins = np.zeros(board.cells, np.int64)
    layouts = CensusMemory.run(
        Size(board.cells),
        play_tile,
        board=Dimensions(board.width, board.height, board.mines),
        logic=PARTS[logic],
        symmetries=Symmetries(images=images, sources=np.argsort(images)),
        shared=Patterns(folded.cells, first=folded.pattern(tile.ranks.start), length=len(tile.ranks)),
        laned=Patterns(laned.cells, first=laned.pattern(first_laned), length=end_of_laned - first_laned),
        wins=wins,
    )
    if layouts == PAST_THE_LIMIT:
        raise WorkLimitError(f"A game on {board} is past the solver's work limit, so it has no exact count.")
    orbit_wins = np.zeros(orbits(board).max() + 1, np.int64)
    np.add.at(orbit_wins, orbits(board), wins)
    return np.append(layouts, orbit_wins)


def census_record(board: Board, logic: str, path: FilePath | None) -> Record:
    return Record(path, CENSUS, asdict(board) | {"logic": logic})


def _finished_shares(record: Record, rows: Rows, board: Board, shares: int) -> dict[int, list[int]]:
    """By its number, each one's counts, as `count_tile` gives them."""
    row_length = 2 + len(unlike_cells(board))
    finished: dict[int, list[int]] = {}
    for row in rows:
        if len(row) != row_length or not 0 <= row[0] < shares or row[0] in finished:
            record.refuse_as_damaged("a share is repeated or malformed")
        finished[row[0]] = list(row[1:])
    return finished


def _total_work(tiles: Iterable[Tile]) -> int:
    return sum(tile.work for tile in tiles)


def _announce(board: Board, logic: str, shares: list[Tile], workers: int) -> None:
    """Time a few small tiles from all over the work, and say how long the whole will take."""
    samples = sample_tiles(shares, count=200, ranks_each=max(share_work(board, logic) >> 15, 1))
    count_tile(board, logic, samples[0])  # Compiling is not part of the pace.
    start = time.perf_counter()
    for tile in samples:
        count_tile(board, logic, tile)
    seconds = (time.perf_counter() - start) * _total_work(shares) / _total_work(samples)
    forecast(f"Census of {board}: {len(shares):,} shares", seconds, workers)


class _Part(NamedTuple):
    share: int
    tile: Tile


def _parts(waiting: dict[int, Tile], work: int) -> Iterator[_Part]:
    for number, share in waiting.items():
        for tile in share.cut(work):
            yield _Part(number, tile)


def _play_shares(
    board: Board, logic: str, shares: list[Tile], finished: dict[int, list[int]], runner: Runner
) -> Generator[Rows, None, None]:
    waiting = {number: share for number, share in enumerate(shares) if number not in finished}
    work_left = Counter({number: share.work for number, share in waiting.items()})
    if work_left.total() > share_work(board, logic):
        _announce(board, logic, list(waiting.values()), runner.workers)
    parts = _parts(waiting, work=max(share_work(board, logic) // PARTS_A_SHARE, 1))
    task = functools.partial(count_tile, board, logic)
    total = _total_work(shares)
    counts_of_parts = defaultdict(list)  # By share, for those in hand.
    with progress(total * LANES, "layouts", done=(total - work_left.total()) * LANES) as advance:
        for part, counts in runner.map(task, parts, argument_for=lambda part: part.tile):
            counts_of_parts[part.share].append(counts)
            work_left[part.share] -= part.tile.work
            advance(part.tile.work * LANES)
            if not work_left[part.share]:
                finished[part.share] = np.sum(counts_of_parts.pop(part.share), axis=0).tolist()
                yield [[share, *row] for share, row in sorted(finished.items())]


def count_by_layouts(board: Board, logic: str, record: FilePath | None, runner: Runner) -> np.ndarray:
    """The layouts won from each first click."""
    shares = plan(board, logic)
    stored = census_record(board, logic, record)

    def finished_in(rows: Rows) -> dict[int, list[int]]:
        return _finished_shares(stored, rows, board, len(shares))

    rows = stored.finish(
        is_finished=lambda rows: len(finished_in(rows)) == len(shares),
        go_on=lambda rows: _play_shares(board, logic, shares, finished_in(rows), runner),
    )
    _, layouts, *orbit_wins = np.sum(rows, axis=0)
    all_layouts = comb(board.cells, board.mines)
    if layouts != all_layouts:
        stored.refuse_as_damaged(f"its shares hold {layouts:,} layouts, not {all_layouts:,}")
    wins_a_cell = orbit_wins // np.bincount(orbits(board))
    return wins_a_cell[orbits(board)].reshape(board.shape)
