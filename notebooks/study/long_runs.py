"""`make census`, `censuses`, `mirrored`, `lookahead`, `deep` and `ceilings`: start or resume a recorded run."""

import shutil
import sys
from pathlib import Path

import pandas as pd

import safeprobe as sp

from .ceilings import every_ceiling
from .checks import whole_number, yes_or_no
from .command import from_make, make_variable, run_command
from .files import write_atomically
from .insides import mirrored_wins
from .records import (
    OPENING_RUNS,
    RECORD_GAMES,
    census_path,
    censuses_path,
    deep_by_number,
    file_stem,
    strategy_record,
    wins_table,
)
from .settings import RESULTS, ROOT


def _table_bytes() -> int | None:
    given = make_variable("TABLE_BYTES")
    return whole_number("TABLE_BYTES", given, least=1) if given else None


def _save_beside(record: Path, table: pd.DataFrame) -> None:
    text = table.to_csv(index=False, lineterminator="\n")
    write_atomically(record.with_suffix(".csv"), text.encode())


def _count(board: sp.Board, logic: str, folder: Path) -> None:
    record = census_path(board, logic, folder)
    method = "layouts" if logic == "single" else None  # So that it stays a check on the walk for all six.
    census = sp.census(board, logic=logic, method=method, record=record, table_bytes=_table_bytes())
    _save_beside(record, wins_table(census))
    print(census)


def _count_all_six(board: sp.Board, folder: Path) -> None:
    """The record grows in the folder, and moves into the package when it is finished."""
    finished = censuses_path(board)
    record = folder / finished.name
    if folder == RESULTS and finished.exists():
        record = finished
    censuses = sp.censuses(board, record=record, table_bytes=_table_bytes())
    finished.parent.mkdir(parents=True, exist_ok=True)
    record.replace(finished)
    print(*censuses.values(), sep="\n")


def _play(strategy: str, folder: Path) -> None:
    for board in RECORD_GAMES[strategy]:
        print(strategy_record(strategy, board, folder))
    if strategy == "deep":
        for board in OPENING_RUNS:
            print(strategy_record(strategy, board, folder, rule="opening"))
        by_number = folder / "deep-by-number.csv"
        if not by_number.exists():
            _save_beside(by_number, deep_by_number())


def _run(kind: str, board: sp.Board, logic: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if kind == "census":
        _count(board, logic, folder)
    elif kind == "censuses":
        _count_all_six(board, folder)
    elif kind == "mirrored":
        for cell, wins in mirrored_wins(folder).items():
            print(f"{cell}: {wins:,} layouts won")
    elif kind == "ceilings":
        for top in every_ceiling(folder):
            print(top)
    else:
        _play(kind, folder)


def _redo(kind: str, board: sp.Board, logic: str) -> None:
    """In a folder of its own, so that the old records stand until it is done."""
    name = f"redo-{file_stem(kind, board)}"
    if logic != "single":
        name += f"-{logic}"
    folder = ROOT / "build" / name
    _run(kind, board, logic, folder)
    RESULTS.mkdir(exist_ok=True)
    for made in folder.glob("[!.]*"):
        made.replace(RESULTS / made.name)
    shutil.rmtree(folder)


def main() -> None:
    kind = sys.argv[1]
    settings = from_make()
    logic = settings.logic or "single"
    if yes_or_no("REDO", make_variable("REDO") or "no"):
        _redo(kind, settings.board, logic)
    else:
        _run(kind, settings.board, logic, RESULTS)


if __name__ == "__main__":
    run_command(main)
