"""Count the layouts that are won by walking over positions, in short pieces that share a memo."""

import functools
import hashlib
import time
import uuid
from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np

from ..game.board import Board
from ..game.cells import Cell
from ..game.files import FilePath
from ..kernels.base.codes import Dimensions
from ..kernels.base.masks import MASK_BITS
from ..kernels.base.memory import Size
from ..kernels.count.walk import LONGEST_PATH, WalkMemory, walk_on
from ..kernels.ways.memo import BUCKET_BYTES, ENTRIES_A_BUCKET
from ..running.progress import FORECAST_SECONDS, forecast, progress
from ..running.records import Rows
from ..running.runner import CHUNKS_A_WORKER, Runner
from .memos import MEMOS
from .pieces import Piece, Walked, WalkTally, as_rows, tally_in, walk_record
from .walks import SIX_WALK, WalkKind

STEPS_A_PIECE = 200_000  # Of the quicker walk: about a tenth of a second.
_PIECES_WORTH_A_FORECAST = 50
_SLOWDOWN_AFTER_THE_FIRST_PIECE = 1.7  # Whole walks of 9×9 take 1.2 to 2.3 times as long for each position.


class Job(NamedTuple):
    board: Board
    kind: WalkKind
    clicks: tuple[Cell, ...]
    most_buckets: int
    processes: int  # Each has a memo of its own.
    name: str  # Pieces of one name share a memo.


def _is_walked_turned(board: Board) -> bool:
    """Should rows and columns change places? Short rows make more positions meet."""
    fits = board.cells + board.height <= MASK_BITS
    fits_turned = board.cells + board.width <= MASK_BITS
    return fits_turned and (board.width > board.height or not fits)


def walk_piece(job: Job, piece: Piece) -> Walked:
    height, width = job.board.shape
    row, column = job.clicks[piece.click]
    if _is_walked_turned(job.board):
        height, width = width, height
        row, column = column, row
    # Walks from other first clicks get other fingerprints, so that one can be a check on another.
    salt = int.from_bytes(hashlib.sha256(repr(job.clicks).encode()).digest()[:7])
    rest = np.empty(LONGEST_PATH, np.int64)
    all_wins, steps, paused_at = WalkMemory.run(
        Size(job.board.cells),
        walk_on,
        board=Dimensions(width, height, job.board.mines),
        all_six=job.kind == SIX_WALK,
        click=(row, column),
        buckets=MEMOS.buckets(job.name, job.most_buckets, job.processes),
        salt=salt,
        path=np.array(piece.path, np.int64),
        fixed=piece.fixed,
        most_steps=STEPS_A_PIECE // job.kind.step_cost,
        rest=rest,
    )
    path = tuple(rest[:paused_at].tolist())
    wins = tuple(all_wins[SIX_WALK.logics.index(logic)] for logic in job.kind.logics)
    return Walked(wins, steps, rest=[piece._replace(path=path)] if path else [])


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
    trial = job._replace(most_buckets=min(job.most_buckets, STEPS_A_PIECE), name=f"trial {job.name}")
    for _ in range(2):  # Compiling is not part of the pace.
        with MEMOS.held(trial.name):
            start = time.perf_counter()
            walked = walk_piece(trial, Piece(click=0))
            seconds_a_position = (time.perf_counter() - start) / max(walked.positions, 1)
    seconds = to_go * seconds_a_position * _SLOWDOWN_AFTER_THE_FIRST_PIECE
    if walked.rest and seconds > FORECAST_SECONDS:
        forecast(f"Census of {job.board}: roughly {to_go:,} positions", seconds, workers)


def _walk_pieces(job: Job, tally: WalkTally, runner: Runner) -> Generator[Rows, None, None]:
    yield as_rows(tally)  # The first piece can take seconds, and Ctrl-C during it should leave a record too.
    expected = int(float(f"{job.kind.expected_positions(job.board):.0e}"))  # One digit is all that the law supports.
    done = sum(tally.positions)
    if (expected - done) * job.kind.step_cost > _PIECES_WORTH_A_FORECAST * STEPS_A_PIECE:
        _announce(job, expected - done, runner.workers)
    schedule = _Schedule(tally)
    with MEMOS.held(job.name), progress(expected, "positions", done) as advance:
        for piece, walked in runner.map(functools.partial(walk_piece, job), schedule):
            schedule.take_in(piece, walked, pieces_wanted=CHUNKS_A_WORKER * runner.workers)
            advance(walked.positions)
            yield as_rows(schedule.tally)


def _most_buckets(board: Board, kind: WalkKind, memo_bytes: int | None) -> int:
    wanted = int(2 * kind.expected_positions(board)) // ENTRIES_A_BUCKET + 1024
    allowed = max((memo_bytes or kind.memo_bytes) // BUCKET_BYTES, 1)
    return min(wanted, allowed)


def count_by_positions(
    board: Board,
    kind: WalkKind,
    clicks: Sequence[Cell],
    record: FilePath | None,
    runner: Runner,
    memo_bytes: int | None = None,
) -> WalkTally:
    stored = walk_record(board, kind.logics, clicks, record)
    most_buckets = _most_buckets(board, kind, memo_bytes)
    job = Job(board, kind, tuple(clicks), most_buckets, runner.processes_here, name=uuid.uuid4().hex)

    def tally_of(rows: Rows) -> WalkTally:
        return tally_in(stored, rows, len(kind.logics), len(clicks))

    rows = stored.finish(
        is_finished=lambda rows: not tally_of(rows).pieces,
        go_on=lambda rows: _walk_pieces(job, tally_of(rows), runner),
    )
    return tally_of(rows)
