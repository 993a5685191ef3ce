"""Count the layouts that `complete+count` wins by walking over positions, in short pieces that share a memo."""

import functools
import hashlib
import time
import uuid
from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from ..game.board import Board
from ..game.cells import Cell
from ..game.logics import PARTS
from ..kernels.base.codes import FULL_LOGIC, Dimensions
from ..kernels.base.limits import WorkLimitError
from ..kernels.base.masks import MASK_BITS
from ..kernels.base.memory import Size
from ..kernels.count.memo import BUCKET_BYTES, COUNT_BITS, ENTRIES_A_BUCKET
from ..kernels.count.walk import LONGEST_PATH, WalkMemory, walk_on
from ..running.files import FilePath
from ..running.progress import FORECAST_SECONDS, forecast, progress
from ..running.records import SAVE_SECONDS, Record
from ..running.runner import CHUNKS_A_WORKER, Runner
from .memos import MEMOS
from .pieces import Piece, Walked, WalkTally, save_tally, stored_tally, walk_record

MEMO_BYTES = 1 << 30
MAX_POSITIONS = 10**12
STEPS_A_PIECE = 200_000  # About a tenth of a second.
_PIECES_WORTH_A_FORECAST = 50


class Job(NamedTuple):
    board: Board
    clicks: tuple[Cell, ...]
    bucket_count: int
    name: str  # Pieces of one name share a memo.


def _is_walked_turned(board: Board) -> bool:
    """Should rows and columns change places? Short rows make more positions meet."""
    fits = board.cells + board.height <= MASK_BITS
    fits_turned = board.cells + board.width <= MASK_BITS
    return fits_turned and (board.width > board.height or not fits)


def expected_positions(board: Board) -> float:
    """A law fitted to the walks of 9×9. Wide boards take a few times more; narrow or crowded ones far fewer."""
    return float((4 * comb(max(board.cells - 6, 0), board.mines)) ** 0.735)


def obstacle(board: Board, logic: str) -> ValueError | None:
    """Why this can't be counted by positions, if it can't."""
    if PARTS[logic] != FULL_LOGIC:
        return ValueError(f"Only complete+count can be counted by positions; for {logic}, use method='layouts'.")
    if board.cells + min(board.shape) > MASK_BITS:
        return ValueError(
            f"{board} is too large to be counted by positions, which needs (width + 1) × height to be at most "
            f"{MASK_BITS}, one way round or the other; use method='layouts', or estimate."
        )
    if comb(board.cells - 1, board.mines) >= 1 << COUNT_BITS:
        return WorkLimitError(f"The counts for {board} could overflow their {COUNT_BITS} bits; use estimate instead.")
    if expected_positions(board) > MAX_POSITIONS:
        return WorkLimitError(
            f"{board} has about {expected_positions(board):.0e} positions, too many for a census ever to finish "
            f"(the limit is {MAX_POSITIONS:.0e}); use estimate instead."
        )
    return None


def walk_piece(job: Job, piece: Piece) -> Walked:
    height, width = job.board.shape
    row, column = job.clicks[piece.click]
    if _is_walked_turned(job.board):
        height, width = width, height
        row, column = column, row
    # Walks from other first clicks get other fingerprints, so that one can be a check on another.
    salt = int.from_bytes(hashlib.sha256(repr(job.clicks).encode()).digest()[:7])
    rest = np.empty(LONGEST_PATH, np.int64)
    stretch = WalkMemory.run(
        Size(job.board.cells),
        walk_on,
        board=Dimensions(width, height, job.board.mines),
        click=(row, column),
        buckets=MEMOS.buckets(job.name, job.bucket_count),
        salt=salt,
        path=np.array(piece.path, np.int64),
        fixed=piece.fixed,
        most_steps=STEPS_A_PIECE,
        rest=rest,
    )
    path = tuple(rest[: stretch.paused_at].tolist())
    return Walked(stretch.wins, stretch.steps, rest=[piece._replace(path=path)] if path else [])


class _Schedule:
    """Hands out the pieces that nobody is working on. Unlike a generator, it can go on after it has run out."""

    def __init__(self, tally: WalkTally) -> None:
        self.tally = tally
        self.busy: set[Piece] = set()

    def __iter__(self) -> "_Schedule":
        return self

    def __next__(self) -> Piece:
        for piece in reversed(self.tally.pieces):
            if piece not in self.busy:
                self.busy.add(piece)
                return piece
        raise StopIteration

    def take_in(self, piece: Piece, walked: Walked, pieces_wanted: int) -> None:
        if walked.rest and len(self.tally.pieces) < pieces_wanted:
            walked = walked._replace(rest=walked.rest[0].halves())
        self.tally = self.tally.after(piece, walked)
        self.busy.remove(piece)


def _announce(job: Job, to_go: int, workers: int) -> None:
    """Time a piece on a memo of its own, and say how long the whole will take."""
    trial = job._replace(bucket_count=min(job.bucket_count, STEPS_A_PIECE), name=f"trial {job.name}")
    for _ in range(2):  # Compiling is not part of the pace.
        with MEMOS.held(trial.name):
            start = time.perf_counter()
            walked = walk_piece(trial, Piece(click=0))
            seconds = (time.perf_counter() - start) * to_go / STEPS_A_PIECE
    if walked.rest and seconds > FORECAST_SECONDS:
        forecast(f"Census of {job.board}: roughly {to_go:,} positions", seconds, workers)


def _finish(job: Job, tally: WalkTally, record: Record, runner: Runner) -> WalkTally:
    expected = int(float(f"{expected_positions(job.board):.0e}"))  # One digit is all that the law supports.
    done = sum(tally.positions)
    if expected - done > _PIECES_WORTH_A_FORECAST * STEPS_A_PIECE:
        _announce(job, expected - done, runner.workers)
    schedule = _Schedule(tally)
    saved_at = time.monotonic()
    try:
        with progress(expected, "positions", done) as advance:
            for piece, walked in runner.map(functools.partial(walk_piece, job), schedule):
                schedule.take_in(piece, walked, pieces_wanted=CHUNKS_A_WORKER * runner.workers)
                advance(walked.positions)
                if time.monotonic() > saved_at + SAVE_SECONDS:
                    save_tally(record, schedule.tally)
                    saved_at = time.monotonic()
    finally:  # On Ctrl-C too.
        save_tally(record, schedule.tally)
    return schedule.tally


def _bucket_count(board: Board, memo_bytes: int) -> int:
    wanted = int(2 * expected_positions(board)) // ENTRIES_A_BUCKET + 1024
    allowed = max(memo_bytes // BUCKET_BYTES, 1)
    return min(wanted, allowed)


def count_by_positions(
    board: Board, clicks: Sequence[Cell], record: FilePath | None, runner: Runner, memo_bytes: int = MEMO_BYTES
) -> WalkTally:
    stored = walk_record(board, clicks, record)
    tally = stored_tally(stored, len(clicks))
    if not tally.pieces:
        return tally
    job = Job(board, tuple(clicks), _bucket_count(board, memo_bytes), name=uuid.uuid4().hex)
    with stored.held(), MEMOS.held(job.name):
        tally = stored_tally(stored, len(clicks))  # Another run may have gone on before we had the lock.
        return _finish(job, tally, stored, runner)
