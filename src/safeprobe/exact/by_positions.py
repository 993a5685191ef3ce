"""Count the layouts that `complete+count` wins by walking over positions, in short pieces that share a table."""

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
from ..kernels.base.codes import FULL_LOGIC
from ..kernels.base.limits import WorkLimitError
from ..kernels.base.masks import MASK_BITS
from ..kernels.base.memory import Size
from ..kernels.play.fingerprints import BUCKET_BYTES, COUNT_BITS, ENTRIES_A_BUCKET
from ..kernels.play.walk import Walk, walk_on
from ..running.files import FilePath
from ..running.progress import FORECAST_SECONDS, forecast, progress
from ..running.records import SAVE_SECONDS, WALK, Record
from ..running.runner import CHUNKS_A_WORKER, Runner
from .tables import TABLES

TABLE_BYTES = 1 << 30
MAX_POSITIONS = 10**12
STEPS_A_PIECE = 200_000  # About a tenth of a second.


class Piece(NamedTuple):
    """The part of one first click's walk that lies below the first `fixed` places of a path, from that path on."""

    click: int  # Its place in the list of first clicks.
    fixed: int
    path: tuple[int, ...]

    def halves(self) -> list["Piece"]:
        """What comes after the branch in hand, and that branch."""
        if self.fixed == len(self.path):
            return [self]
        after = (*self.path[: self.fixed], self.path[self.fixed] + 1)
        return [self._replace(path=after), self._replace(fixed=self.fixed + 1)]


class Job(NamedTuple):
    board: Board
    clicks: tuple[Cell, ...]
    buckets: int
    name: str  # Pieces of one name share a table.


class Tally(NamedTuple):
    """For each first click, the layouts won and the positions met so far; and the pieces still to do, next last.

    It is replaced and never changed, so that Ctrl-C can't leave a piece both counted and still to do.
    """

    wins: list[int]
    positions: list[int]
    pieces: list[Piece]

    def after(self, piece: Piece, wins: int, positions: int, rest: list[Piece]) -> "Tally":
        tally, at = Tally(*(part.copy() for part in self)), self.pieces.index(piece)  # type: ignore[arg-type]
        tally.wins[piece.click] += wins
        tally.positions[piece.click] += positions
        tally.pieces[at : at + 1] = rest
        return tally


def _narrow_way_round(board: Board) -> bool:
    """Should rows and columns change places? Short rows make more positions meet."""
    fits, fits_turned = (board.cells + side <= MASK_BITS for side in (board.height, board.width))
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
    if comb(board.cells - 1, board.mines) >> COUNT_BITS:
        return WorkLimitError(f"The counts for {board} could overflow their {COUNT_BITS} bits; use estimate instead.")
    if expected_positions(board) > MAX_POSITIONS:
        return WorkLimitError(
            f"{board} has about {expected_positions(board):.0e} positions, too many for a census ever to finish "
            f"(the limit is {MAX_POSITIONS:.0e}); use estimate instead."
        )
    return None


def walk_piece(job: Job, piece: Piece) -> tuple[int, int, list[Piece]]:
    """The wins and positions of a short stretch, and what is left of the piece."""
    (height, width), (row, column) = job.board.shape, job.clicks[piece.click]
    if _narrow_way_round(job.board):
        height, width, row, column = width, height, column, row
    # Walks from other first clicks get other fingerprints, so that one can be a check on another.
    salt = int.from_bytes(hashlib.sha256(repr(job.clicks).encode()).digest()[:7])
    rest = np.empty(MASK_BITS, np.int64)
    wins, steps, length = Walk.run(
        Size(job.board.cells),
        walk_on,
        (width, height, job.board.mines, salt),
        TABLES.get(job.name, job.buckets),
        (row * width + column, piece.fixed, STEPS_A_PIECE),
        np.array(piece.path, np.int64),
        rest,
    )
    return wins, steps, [piece._replace(path=tuple(rest[:length].tolist()))] if length else []


def walk_record(board: Board, clicks: Sequence[Cell], path: FilePath | None) -> Record:
    conditions = {"width": board.width, "height": board.height, "mines": board.mines, "logic": "complete+count"}
    return Record(path, WALK, conditions | {"first clicks": clicks})


def stored_tally(record: Record, clicks: int) -> Tally:
    rows = record.load()
    if not rows:
        return Tally([0] * clicks, [0] * clicks, [Piece(click, 0, ()) for click in reversed(range(clicks))])
    counts, pieces = rows[:clicks], rows[clicks:]
    if [len(row) for row in counts] != [2] * clicks or not all(
        2 <= len(row) <= MASK_BITS and min(row) >= 0 and row[0] < clicks and row[1] <= len(row) - 2 for row in pieces
    ):
        record.refuse("is damaged (a row is malformed)")
    wins, positions = map(list, zip(*counts, strict=True))
    return Tally(wins, positions, [Piece(click, fixed, tuple(path)) for click, fixed, *path in pieces])


def _save(record: Record, tally: Tally) -> None:
    pieces = [(piece.click, piece.fixed, *piece.path) for piece in tally.pieces]
    record.save([*zip(tally.wins, tally.positions, strict=True), *pieces])


class _Schedule:
    """Hands out the pieces that nobody is working on. Unlike a generator, it can go on after it has run out."""

    def __init__(self, tally: Tally) -> None:
        self.tally, self.busy = tally, set[Piece]()

    def __iter__(self) -> "_Schedule":
        return self

    def __next__(self) -> Piece:
        piece = next(piece for piece in reversed(self.tally.pieces) if piece not in self.busy)
        self.busy.add(piece)
        return piece


def _announce(job: Job, piece: Piece, to_go: int, workers: int) -> None:
    """Time a piece on a table of its own, and say how long the whole will take."""
    trial = job._replace(buckets=min(job.buckets, STEPS_A_PIECE), name=f"trial {job.name}")
    for _ in range(2):  # Compiling is not part of the pace.
        with TABLES.held(trial.name):
            start = time.perf_counter()
            *_, rest = walk_piece(trial, piece)
            seconds = (time.perf_counter() - start) * to_go / STEPS_A_PIECE
    if rest and seconds > FORECAST_SECONDS:
        forecast(f"Census of {job.board}: roughly {to_go:,} positions", seconds, workers)


def _finish(job: Job, tally: Tally, record: Record, runner: Runner) -> Tally:
    expected, done = int(float(f"{expected_positions(job.board):.0e}")), sum(tally.positions)
    if expected - done > 50 * STEPS_A_PIECE:
        _announce(job, Piece(0, 0, ()), expected - done, runner.workers)
    schedule, saved_at = _Schedule(tally), time.monotonic()
    try:
        with progress(expected, "positions", done) as advance:
            for piece, (wins, positions, rest), _ in runner.map(functools.partial(walk_piece, job), schedule):
                if rest and len(schedule.tally.pieces) < CHUNKS_A_WORKER * runner.workers:
                    rest = rest[0].halves()
                schedule.tally = schedule.tally.after(piece, wins, positions, rest)
                schedule.busy.remove(piece)
                advance(positions)
                if time.monotonic() > saved_at + SAVE_SECONDS:
                    _save(record, schedule.tally)
                    saved_at = time.monotonic()
    finally:  # On Ctrl-C too.
        _save(record, schedule.tally)
    return schedule.tally


def count_by_positions(
    board: Board, clicks: Sequence[Cell], record: FilePath | None, runner: Runner, table_bytes: int = TABLE_BYTES
) -> Tally:
    stored = walk_record(board, clicks, record)
    tally = stored_tally(stored, len(clicks))
    if tally.pieces:
        wanted = int(2 * expected_positions(board)) // ENTRIES_A_BUCKET + 1024
        job = Job(board, tuple(clicks), max(min(wanted, table_bytes // BUCKET_BYTES), 1), uuid.uuid4().hex)
        with stored.held(), TABLES.held(job.name):
            tally = _finish(job, stored_tally(stored, len(clicks)), stored, runner)
    return tally
