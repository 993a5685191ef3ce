"""A walk's progress: the pieces still to do, the counts so far, and how a record holds them."""

import operator
from collections.abc import Sequence
from dataclasses import asdict
from typing import NamedTuple

from ..game.board import Board
from ..game.cells import Cell
from ..game.files import FilePath
from ..kernels.count.walk import LONGEST_PATH
from ..running.records import CENSUSES, WALK, Record, Rows


class Piece(NamedTuple):
    """The part of one first click's walk that lies below the first `fixed` places of a path, from that path on."""

    click: int  # Its place in the list of first clicks.
    fixed: int = 0
    path: tuple[int, ...] = ()

    def halves(self) -> list["Piece"]:
        """What comes after the branch in hand, and that branch."""
        if self.fixed == len(self.path):
            return [self]
        next_branch = (*self.path[: self.fixed], self.path[self.fixed] + 1)
        return [self._replace(path=next_branch), self._replace(fixed=self.fixed + 1)]


class Walked(NamedTuple):
    """The result of a short stretch of a piece."""

    wins: tuple[int, ...]  # Under each logic that is counted.
    positions: int
    rest: list[Piece]


class WalkTally(NamedTuple):
    """For each first click, the layouts won and the positions met so far; and the pieces still to do, next last.

    It is replaced and never changed, so that Ctrl-C can't leave a piece both counted and still to do.
    """

    wins: list[tuple[int, ...]]
    positions: list[int]
    pieces: list[Piece]

    def after(self, piece: Piece, walked: Walked) -> "WalkTally":
        wins = self.wins.copy()
        wins[piece.click] = tuple(map(operator.add, wins[piece.click], walked.wins))
        positions = self.positions.copy()
        positions[piece.click] += walked.positions
        at = self.pieces.index(piece)
        return WalkTally(wins, positions, pieces=self.pieces[:at] + walked.rest + self.pieces[at + 1 :])


def walk_record(board: Board, logics: Sequence[str], clicks: Sequence[Cell], path: FilePath | None) -> Record:
    if len(logics) == 1:
        return Record(path, WALK, asdict(board) | {"logic": logics[0], "first clicks": clicks})
    return Record(path, CENSUSES, asdict(board) | {"logics": logics, "first clicks": clicks})


def _is_piece(row: Sequence[int], clicks: int) -> bool:
    if not 2 <= len(row) <= LONGEST_PATH or min(row) < 0:
        return False
    click, fixed, *path = row
    return click < clicks and fixed <= len(path)


def tally_in(record: Record, rows: Rows, logics: int, clicks: int) -> WalkTally:
    if not rows:
        whole_walks = [Piece(click) for click in reversed(range(clicks))]
        return WalkTally(wins=[(0,) * logics] * clicks, positions=[0] * clicks, pieces=whole_walks)
    counts = rows[:clicks]
    pieces = rows[clicks:]
    has_counts = len(counts) == clicks and all(len(row) == logics + 1 for row in counts)
    if not has_counts or not all(_is_piece(row, clicks) for row in pieces):
        record.refuse_as_damaged("a row is malformed")
    return WalkTally(
        wins=[tuple(wins) for *wins, _ in counts],
        positions=[positions for *_, positions in counts],
        pieces=[Piece(click, fixed, tuple(path)) for click, fixed, *path in pieces],
    )


def as_rows(tally: WalkTally) -> Rows:
    counts = [(*wins, positions) for wins, positions in zip(tally.wins, tally.positions, strict=True)]
    pieces = [(piece.click, piece.fixed, *piece.path) for piece in tally.pieces]
    return [*counts, *pieces]
