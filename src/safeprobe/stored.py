"""Open a record of any kind, under the conditions that it states."""

from collections.abc import Sequence
from typing import Any, NoReturn

from .exact.census import Census, census, censuses
from .exact.pieces import tally_in, walk_record
from .exact.shares import plan
from .exact.walks import SIX_WALK
from .game.board import Board, unlike_cells
from .game.files import FilePath, checked_path
from .game.wording import listed
from .perfect.ceiling import Ceiling, ceiling_from
from .perfect.samples import Plan, losses_in
from .running.records import CEILING, CENSUSES, ONWARD_RUN, RUN, WALK, Rows, UnfinishedError, stored_content
from .simulation.estimate import Estimate, stored_estimate


def _refuse_unfinished(path: FilePath, resuming_call: str) -> NoReturn:
    raise UnfinishedError(f"The census in {path} is unfinished; resume it with {resuming_call}.")


def _is_walk_finished(board: Board, logics: Sequence[str], stated: dict[str, Any], path: FilePath) -> bool:
    clicks = [(row, column) for row, column in stated["first clicks"]]
    record = walk_record(board, logics, clicks, path)
    tally = tally_in(record, record.load(), len(logics), len(clicks))
    if clicks != unlike_cells(board):
        counts = listed(f"{wins[-1]:,} from {click}" for click, wins in zip(clicks, tally.wins, strict=True))
        raise ValueError(
            f"The record {path} is sound, but is no census: it holds a walk of {board} from chosen first clicks only, "
            f"as a check on one. The layouts won{' so far' if tally.pieces else ''} are {counts}."
        )
    return not tally.pieces


def _stored_ceiling(board: Board, stated: dict[str, Any], rows: Rows, path: FilePath) -> Ceiling:
    """Nothing is searched, so the version of the search doesn't matter."""
    plan = Plan(board, board.cell_of(stated["first click"]), stated["rule"], stated["trials"], stated["seed"])
    losses = losses_in(rows)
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
    if content["format"] in (RUN, ONWARD_RUN):
        return stored_estimate(board, stated, content["rows"])
    if content["format"] == CEILING:
        return _stored_ceiling(board, stated, content["rows"], path)
    if content["format"] == CENSUSES:
        if not _is_walk_finished(board, SIX_WALK.logics, stated, path):
            _refuse_unfinished(path, f"censuses({board!r}, record=…)")
        return censuses(board, record=path)

    logic = stated["logic"]
    if content["format"] == WALK:
        finished = _is_walk_finished(board, [logic], stated, path)
    else:
        finished = len(content["rows"]) >= len(plan(board, logic))
    if not finished:
        _refuse_unfinished(path, f"census({board!r}, logic={logic!r}, record=…)")
    return census(board, logic=logic, record=path)
