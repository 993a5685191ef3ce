"""Open a record of any kind, under the conditions that it states."""

from typing import Any

from ..exact.by_layouts import census_record, finished_shares
from ..exact.by_positions import stored_tally, walk_record
from ..exact.census import Census, census
from ..exact.shares import plan
from ..game.board import Board
from ..game.symmetry import unlike_cells
from ..running.files import FilePath, checked_path
from ..running.records import RUN, WALK, stored_content
from ..simulation.estimate import Estimate, estimate


class UnfinishedError(ValueError):
    """The record holds a census that has still to be finished."""


def _is_finished(kind: str, board: Board, logic: str, path: FilePath) -> bool:
    if kind == WALK:
        clicks = unlike_cells(board)
        return not stored_tally(walk_record(board, clicks, path), len(clicks)).pieces
    shares = len(plan(board, logic))
    return len(finished_shares(census_record(board, logic, path), board, shares)) == shares


def read_record(path: FilePath) -> Estimate | Census:
    """The estimate from all the games that a record holds, or its census. Nothing is played or written."""
    content = stored_content(checked_path(path))
    if content is None:
        raise ValueError(f"There is no record at {path}.")
    stated: dict[str, Any] = content["conditions"]
    board, logic = Board(width=stated["width"], height=stated["height"], mines=stated["mines"]), stated["logic"]
    if content["format"] == RUN:
        games = {"first_click": stated["first click"], "rule": stated["rule"], "seed": stated["seed"]}
        trials = content["rows"][-1][0]
        return estimate(board, logic=logic, strategy=stated["strategy"], **games, trials=trials, record=path)
    if not _is_finished(content["format"], board, logic, path):
        raise UnfinishedError(
            f"The census in {path} is unfinished; resume it with census({board!r}, logic={logic!r}, record=…)."
        )
    return census(board, logic=logic, record=path)
