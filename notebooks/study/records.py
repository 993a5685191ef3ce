"""The runs too long for the report: reading them, and `make census` and `make lookahead`."""

import os
import shutil
import sys
from math import comb
from pathlib import Path

import safeprobe as sp
from safeprobe.exact.by_layouts import census_record
from safeprobe.exact.shares import plan

from .command import from_make, run_command
from .settings import RESULTS, ROOT, yes_or_no

LOOKAHEAD_GAMES = {sp.BEGINNER: 20_000_000, sp.INTERMEDIATE: 2_000_000, sp.EXPERT: 200_000}
LOOKAHEAD_SEED = 0  # The strategy's weights were tuned on seeds from 100 up.
_INSTANT_CENSUS = 30_000_000_000  # Layouts times cells: about a second's work.


def _name(kind: str, board: sp.Board) -> str:
    return f"{kind}-{board.width}x{board.height}-{board.mines}"


def census_path(board: sp.Board, folder: Path = RESULTS) -> Path:
    return folder / f"{_name('census', board)}-single.json"


def known_census(board: sp.Board) -> sp.Census | None:
    """The census under `single`, if it is on record or takes only a moment."""
    path = census_path(board)
    if path.exists() and len(census_record(board, "single", path).load()) == len(plan(board, "single")):
        return sp.census(board, logic="single", record=path)
    return sp.census(board, logic="single") if comb(board.cells, board.mines) * board.cells < _INSTANT_CENSUS else None


def lookahead_run(board: sp.Board, folder: Path = RESULTS) -> sp.Estimate:
    trials, record = LOOKAHEAD_GAMES[board], folder / f"{_name('lookahead', board)}.json"
    return sp.estimate(
        board, strategy="lookahead", first_click="corner", trials=trials, seed=LOOKAHEAD_SEED, record=record
    )


def main() -> None:
    kind, board, redo = sys.argv[1], from_make().board, yes_or_no("REDO", os.environ.get("STUDY_REDO") or False)
    # A redo plays into a folder of its own, so that the old records stand until it is done.
    folder = ROOT / "build" / f"redo-{_name(kind, board)}" if redo else RESULTS
    folder.mkdir(parents=True, exist_ok=True)
    if kind == "census":
        print(sp.census(board, logic="single", record=census_path(board, folder)))
    else:
        for board in LOOKAHEAD_GAMES:
            print(lookahead_run(board, folder))
    if redo:
        for record in folder.glob("*.json"):
            record.replace(RESULTS / record.name)
        shutil.rmtree(folder)


if __name__ == "__main__":
    run_command(main)
