"""`make census`, `make mirrored`, `make lookahead` and `make deep`: start or resume a run, and put it on record."""

import shutil
import sys
from pathlib import Path

import safeprobe as sp

from .checks import yes_or_no
from .command import from_make, make_variable, run_command
from .files import write_atomically
from .insides import mirrored_wins
from .records import RECORD_GAMES, census_path, file_stem, strategy_record, wins_table
from .settings import RESULTS, ROOT


def _count(board: sp.Board, logic: str, folder: Path) -> None:
    record = census_path(board, logic, folder)
    census = sp.census(board, logic=logic, record=record)
    text = wins_table(census).to_csv(index=False, lineterminator="\n")
    write_atomically(record.with_suffix(".csv"), text.encode())
    print(census)


def _run(kind: str, board: sp.Board, logic: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if kind == "census":
        _count(board, logic, folder)
    elif kind == "mirrored":
        for cell, wins in mirrored_wins(folder).items():
            print(f"{cell}: {wins:,} layouts won")
    else:
        for standard in RECORD_GAMES[kind]:
            print(strategy_record(kind, standard, folder))


def _redo(kind: str, board: sp.Board, logic: str) -> None:
    """In a folder of its own, so that the old records stand until it is done."""
    name = f"redo-{file_stem(kind, board)}"
    if logic != "single":
        name += f"-{logic}"
    folder = ROOT / "build" / name
    _run(kind, board, logic, folder)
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
