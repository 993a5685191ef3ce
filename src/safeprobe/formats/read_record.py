"""Open a record of any kind, under the conditions that it states."""

from typing import Any

from ..exact.by_layouts import census_record, finished_shares
from ..exact.census import Census, census
from ..exact.pieces import stored_tally, walk_record
from ..exact.shares import plan
from ..game.board import Board
from ..game.cells import Cell
from ..game.symmetry import unlike_cells
from ..game.wording import listed
from ..running.files import FilePath, checked_path
from ..running.records import RUN, WALK, stored_content
from ..simulation.estimate import Estimate, stored_estimate


class UnfinishedError(ValueError):
    """The record holds a census that has still to be finished."""


def _partial_walk_error(board: Board, clicks: list[Cell], path: FilePath) -> ValueError:
    tally = stored_tally(walk_record(board, clicks, path), len(clicks))
    counts = listed(f"{wins:,} from {click}" for click, wins in zip(clicks, tally.wins, strict=True))
    return ValueError(
        f"The record {path} is sound, but is no census: it holds a walk of {board} from chosen first clicks only, "
        f"as a check on one. The layouts won{' so far' if tally.pieces else ''} are {counts}."
    )


def _is_finished(kind: str, board: Board, logic: str, path: FilePath) -> bool:
    if kind == WALK:
        clicks = unlike_cells(board)
        tally = stored_tally(walk_record(board, clicks, path), len(clicks))
        return not tally.pieces
    shares = len(plan(board, logic))
    finished = finished_shares(census_record(board, logic, path), board, shares)
    return len(finished) == shares


def read_record(path: FilePath) -> Estimate | Census:
    """The estimate from all the games that a record holds, or its census. Nothing is played or written."""
    content = stored_content(checked_path(path))
    if content is None:
        raise ValueError(f"There is no record at {path}.")
    stated: dict[str, Any] = content["conditions"]
    board = Board(width=stated["width"], height=stated["height"], mines=stated["mines"])
    if content["format"] == RUN:
        return stored_estimate(board, stated, content["rows"])
    if content["format"] == WALK:
        clicks = [(row, column) for row, column in stated["first clicks"]]
        if clicks != unlike_cells(board):
            raise _partial_walk_error(board, clicks, path)
    logic = stated["logic"]
    if not _is_finished(content["format"], board, logic, path):
        raise UnfinishedError(
            f"The census in {path} is unfinished; resume it with census({board!r}, logic={logic!r}, record=…)."
        )
    return census(board, logic=logic, record=path)
