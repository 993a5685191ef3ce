"""`make census`, `censuses`, `mirrored`, `lookahead`, `deep` and `ceilings`: start or resume a recorded run."""

import shutil
import sys
from pathlib import Path
from typing import Any

import pandas as pd

import safeprobe as sp
from make_command import from_make, is_redo, make_variable, run_command
from recounts import compare_recount
from safeprobe.exact.by_positions import count_by_positions
from safeprobe.exact.walks import FULL_WALK
from safeprobe.game.checks import whole_number
from safeprobe.game.files import write_atomically
from safeprobe.running.runner import Runner
from study.ceilings import SOLVED, STARTS, ceiling_path, every_ceiling, solve_with_an_opening
from study.records import (
    GAMES_BY_NUMBER,
    MIRRORED_CELLS,
    OPENING_RUNS,
    RECORD_GAMES,
    RECORD_SEED,
    census_path,
    censuses_path,
    file_stem,
    mirrored_wins_in,
    strategy_run,
)
from study.settings import RESULTS, ROOT
from study.tables import as_csv


def _table_bytes() -> int | None:
    given = make_variable("TABLE_BYTES")
    return whole_number("TABLE_BYTES", given, least=1) if given else None


def _count(board: sp.Board, logic: str, folder: Path) -> None:
    record = census_path(board, logic, folder)
    method = "layouts" if logic == "single" else None  # So that it stays a check on the walk for all six.
    census = sp.census(board, logic=logic, method=method, record=record, table_bytes=_table_bytes())
    print(census)


def _count_all_six(board: sp.Board, folder: Path) -> None:
    record = folder / censuses_path(board).name
    if folder == RESULTS and censuses_path(board).exists():
        record = censuses_path(board)
    censuses = sp.censuses(board, record=record, table_bytes=_table_bytes())
    print(*censuses.values(), sep="\n")


def _move_into_the_package(board: sp.Board, folder: Path) -> None:
    finished = censuses_path(board)
    record = folder / finished.name
    if record.exists() and (folder != RESULTS or not finished.exists()):
        finished.parent.mkdir(parents=True, exist_ok=True)
        record.replace(finished)


def _walk_from_mirrored_cells(folder: Path) -> None:
    """A second walk of 9×9/10, from the mirror images of the corner, the edge and the centre."""
    count_by_positions(sp.BEGINNER, FULL_WALK, MIRRORED_CELLS, census_path(sp.BEGINNER, "mirrored", folder), Runner())


def _play_one(strategy: str, board: sp.Board, rule: str, folder: Path) -> None:
    record, click, games = strategy_run(strategy, board, rule, folder)
    conditions: dict[str, Any] = {"strategy": strategy, "first_click": click, "rule": rule, "seed": RECORD_SEED}
    print(sp.estimate(board, **conditions, trials=games, record=record))


def _deep_by_number() -> pd.DataFrame:
    """The first games of its record on Beginner, by the number that the first click shows."""
    games = sp.game_table(sp.BEGINNER, strategy="deep", first_click="corner", trials=GAMES_BY_NUMBER, seed=RECORD_SEED)
    counts = games.groupby("first_number").won.agg(games="size", wins="sum")
    return counts.rename_axis("number").reset_index()


def _play(strategy: str, folder: Path) -> None:
    for board in RECORD_GAMES[strategy]:
        _play_one(strategy, board, "safe", folder)
    if strategy == "deep":
        for board in OPENING_RUNS:
            _play_one(strategy, board, "opening", folder)
        by_number = folder / "deep-by-number.csv"
        if not by_number.exists():
            write_atomically(by_number, as_csv(_deep_by_number()).encode())


def _perfect_play_row(board: sp.Board) -> dict[str, Any]:
    wins, out_of = solve_with_an_opening(board).as_integer_ratio()
    return {"board": board, "first click": STARTS["opening"], "rule": "opening", "wins": wins, "out of": out_of}


def _search_ceilings(folder: Path) -> None:
    for board, rule, click, paths in every_ceiling():
        record = ceiling_path(board, rule, click, paths, folder)
        print(sp.ceiling(board, first_click=click, rule=rule, trials=paths, seed=RECORD_SEED, record=record))
    truth = folder / f"{file_stem('perfect', SOLVED)}.csv"
    if not truth.exists():
        write_atomically(truth, as_csv([_perfect_play_row(SOLVED)]).encode())


def _run(kind: str, board: sp.Board, logic: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if kind == "census":
        _count(board, logic, folder)
    elif kind == "censuses":
        _count_all_six(board, folder)
    elif kind == "mirrored":
        _walk_from_mirrored_cells(folder)
        for cell, wins in (mirrored_wins_in(folder) or {}).items():
            print(f"{cell}: {wins:,} layouts won")
    elif kind == "ceilings":
        _search_ceilings(folder)
    else:
        _play(kind, folder)


def _redo(kind: str, board: sp.Board, logic: str) -> None:
    """In a folder of its own, so that the old records stand until it is done, and agrees with them."""
    name = f"redo-{file_stem(kind, board)}"
    if logic != "single":
        name += f"-{logic}"
    folder = ROOT / "build" / name
    _run(kind, board, logic, folder)
    if kind in ("census", "censuses", "mirrored"):
        print(compare_recount(kind, board, logic, folder))
    if kind == "censuses":
        _move_into_the_package(board, folder)
    RESULTS.mkdir(exist_ok=True)
    for made in folder.glob("[!.]*"):
        made.replace(RESULTS / made.name)
    shutil.rmtree(folder)


def main() -> None:
    kind = sys.argv[1]
    settings = from_make()
    logic = settings.logic or "single"
    if is_redo():
        _redo(kind, settings.board, logic)
        return
    _run(kind, settings.board, logic, RESULTS)
    if kind == "censuses":
        _move_into_the_package(settings.board, RESULTS)


if __name__ == "__main__":
    run_command(main)
