"""Open a record of any kind, under the conditions that it states."""

from collections.abc import Sequence
from typing import Any, NoReturn

from ..exact.by_layouts import census_record, finished_shares
from ..exact.census import Census, census, censuses
from ..exact.pieces import stored_tally, walk_record
from ..exact.shares import plan
from ..game.board import Board
from ..game.logics import LOGICS
from ..game.symmetry import unlike_cells
from ..game.wording import listed
from ..perfect.ceiling import Ceiling, ceiling_from
from ..perfect.repeats import Plan, stored_losses
from ..running.files import FilePath, checked_path
from ..running.records import CEILING, CENSUSES, RUN, WALK, stored_content
from ..simulation.estimate import Estimate, stored_estimate


class UnfinishedError(ValueError):
    """The record holds a census, or a ceiling, that has still to be finished."""


def _refuse_unfinished(path: FilePath, resuming_call: str) -> NoReturn:
    raise UnfinishedError(f"The census in {path} is unfinished; resume it with {resuming_call}.")


def _is_walk_finished(board: Board, logics: Sequence[str], stated: dict[str, Any], path: FilePath) -> bool:
    clicks = [(row, column) for row, column in stated["first clicks"]]
    tally = stored_tally(walk_record(board, logics, clicks, path), len(logics), len(clicks))
    if clicks != unlike_cells(board):
        counts = listed(f"{wins[-1]:,} from {click}" for click, wins in zip(clicks, tally.wins, strict=True))
        raise ValueError(
            f"The record {path} is sound, but is no census: it holds a walk of {board} from chosen first clicks only, "
            f"as a check on one. The layouts won{' so far' if tally.pieces else ''} are {counts}."
        )
    return not tally.pieces


def _are_shares_finished(board: Board, logic: str, path: FilePath) -> bool:
    shares = len(plan(board, logic))
    finished = finished_shares(census_record(board, logic, path), board, shares)
    return len(finished) == shares


def _stored_ceiling(board: Board, stated: dict[str, Any], rows: list[list[int]], path: FilePath) -> Ceiling:
    """Nothing is searched, so the version of the search doesn't matter."""
    plan = Plan(board, board.cell_of(stated["first click"]), stated["rule"], stated["trials"], stated["seed"])
    losses = stored_losses(rows)
    if len(losses) < len(plan.parts):
        conditions = f"first_click={plan.click}, rule={plan.rule!r}, trials={plan.trials}, seed={plan.seed}"
        raise UnfinishedError(
            f"The ceiling in {path} is unfinished; resume it with ceiling({board!r}, {conditions}, record=…)."
        )
    return ceiling_from(plan, losses)


def read_record(path: FilePath) -> Estimate | Ceiling | Census | dict[str, Census]:
    """The estimate from all the games that a record holds, or its ceiling, census or six. Nothing is written."""
    content = stored_content(checked_path(path))
    if content is None:
        raise ValueError(f"There is no record at {path}.")
    stated: dict[str, Any] = content["conditions"]
    board = Board(width=stated["width"], height=stated["height"], mines=stated["mines"])
    if content["format"] == RUN:
        return stored_estimate(board, stated, content["rows"])
    if content["format"] == CEILING:
        return _stored_ceiling(board, stated, content["rows"], path)
    if content["format"] == CENSUSES:
        if not _is_walk_finished(board, LOGICS, stated, path):
            _refuse_unfinished(path, f"censuses({board!r}, record=…)")
        return censuses(board, record=path)

    logic = stated["logic"]
    if content["format"] == WALK:
        finished = _is_walk_finished(board, [logic], stated, path)
    else:
        finished = _are_shares_finished(board, logic, path)
    if not finished:
        _refuse_unfinished(path, f"census({board!r}, logic={logic!r}, record=…)")
    return census(board, logic=logic, record=path)
