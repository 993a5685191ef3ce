"""Count by playing every layout of a board, from every first click."""

import functools
import time
from collections import Counter
from math import comb

import numpy as np

from ..game.board import Board
from ..game.logics import PARTS
from ..game.symmetry import orbits, symmetries
from ..kernels.base.lanes import LANES
from ..kernels.base.limits import WorkLimitError
from ..kernels.base.memory import Size
from ..kernels.play.census import CensusMemory, play_tile
from ..running.files import FilePath
from ..running.progress import forecast, progress
from ..running.records import CENSUS, Record
from ..running.runner import Runner
from .shares import Tile, halves, plan, sample_tiles, share_work

PIECES_A_SHARE = 512  # Pieces are short, for Ctrl-C's sake; shares are long, to keep the record small.


def count_tile(board: Board, logic: str, tile: Tile) -> np.ndarray:
    """The layouts that a tile stands for, and then their wins, summed over each set of cells alike by symmetry."""
    folded, laned = halves(board, tile.outer_mines)
    first = tile.blocks.start * LANES
    wins = np.zeros(board.cells, np.int64)
    layouts = CensusMemory.run(
        Size(board.cells),
        play_tile,
        (board.width, board.height, PARTS[logic]),
        (symmetries(board), np.argsort(symmetries(board))),
        (folded.cells, folded.pattern(tile.ranks.start), len(tile.ranks)),
        (laned.cells, laned.pattern(first), min(tile.blocks.stop * LANES, laned.patterns) - first),
        wins,
    )
    if layouts < 0:
        raise WorkLimitError(f"A game on {board} is past the solver's work limit, so it has no exact count.")
    counts = np.zeros(orbits(board).max() + 2, np.int64)
    counts[0] = layouts
    np.add.at(counts, orbits(board) + 1, wins)
    return counts


def census_record(board: Board, logic: str, path: FilePath | None) -> Record:
    conditions = {"width": board.width, "height": board.height, "mines": board.mines, "logic": logic}
    return Record(path, CENSUS, conditions)


def finished_shares(record: Record, board: Board, shares: int) -> dict[int, list[int]]:
    rows = record.load()
    finished = {row[0]: row[1:] for row in rows if len(row) == orbits(board).max() + 3 and 0 <= row[0] < shares}
    if len(finished) < len(rows):
        record.refuse("is damaged (a share is repeated or malformed)")
    return finished


def _announce(board: Board, logic: str, shares: list[Tile], workers: int) -> None:
    """Time a few small tiles from all over the work, and say how long the whole will take."""
    samples = sample_tiles(shares, 200, max(share_work(board, logic) >> 15, 1))
    count_tile(board, logic, samples[0])  # Compiling is not part of the pace.
    start = time.perf_counter()
    for tile in samples:
        count_tile(board, logic, tile)
    seconds = (time.perf_counter() - start) * sum(share.work for share in shares) / sum(tile.work for tile in samples)
    forecast(f"Census of {board}: {len(shares):,} shares", seconds, workers)


def _count_piece(board: Board, logic: str, piece: tuple[int, Tile]) -> np.ndarray:
    return count_tile(board, logic, piece[1])


def _finish(board: Board, logic: str, shares: list[Tile], record: Record, runner: Runner) -> dict[int, list[int]]:
    finished = finished_shares(record, board, len(shares))
    waiting = {number: share for number, share in enumerate(shares) if number not in finished}
    work_left = Counter({number: share.work for number, share in waiting.items()})
    if work_left.total() > share_work(board, logic):
        _announce(board, logic, list(waiting.values()), runner.workers)
    piece_work = max(share_work(board, logic) // PIECES_A_SHARE, 1)
    pieces = ((number, piece) for number, share in waiting.items() for piece in share.cut(piece_work))
    total, counts = sum(share.work for share in shares), 0
    with progress(total * LANES, "layouts", (total - work_left.total()) * LANES) as advance:
        for (number, piece), piece_counts, _ in runner.map(functools.partial(_count_piece, board, logic), pieces):
            counts += piece_counts
            work_left[number] -= piece.work
            advance(piece.work * LANES)
            if not work_left[number]:
                finished[number], counts = np.asarray(counts).tolist(), 0
                record.save([[share, *row] for share, row in sorted(finished.items())])
    return finished


def count_by_layouts(board: Board, logic: str, record: FilePath | None, runner: Runner) -> np.ndarray:
    """The layouts won from each first click."""
    shares, stored = plan(board, logic), census_record(board, logic, record)
    finished = finished_shares(stored, board, len(shares))
    if len(finished) < len(shares):
        with stored.held():
            finished = _finish(board, logic, shares, stored, runner)
    layouts, *orbit_wins = np.sum(list(finished.values()), axis=0)
    if layouts != comb(board.cells, board.mines):
        stored.refuse(f"is damaged (its shares hold {layouts:,} layouts, not {comb(board.cells, board.mines):,})")
    wins = (orbit_wins // np.bincount(orbits(board)))[orbits(board)]
    return wins.reshape(board.shape)
