"""The runs too long for the report: reading them, and the make targets that make them."""

import contextlib
import functools
import os
import shutil
import sys
from math import comb
from pathlib import Path

import numpy as np
import pandas as pd

import safeprobe as sp
from safeprobe.exact.by_positions import count_by_positions, expected_positions, obstacle
from safeprobe.formats.read_record import UnfinishedError
from safeprobe.game.board import Cell
from safeprobe.game.logics import PARTS
from safeprobe.kernels.base.codes import SINGLE
from safeprobe.running.files import write_atomically
from safeprobe.running.runner import Runner

from .command import from_make, run_command
from .settings import RESULTS, ROOT, yes_or_no

RECORD_GAMES = {
    "lookahead": {sp.BEGINNER: 20_000_000, sp.INTERMEDIATE: 2_000_000, sp.EXPERT: 400_000},
    "deep": {sp.BEGINNER: 10_000_000, sp.INTERMEDIATE: 1_000_000, sp.EXPERT: 1_000_000},
}
RECORD_SEED = 0  # The strategies were tuned on seeds from 100 up.
MIRRORED_CELLS = [(0, 8), (4, 0), (4, 4)]
# About a second's work: in positions, and in layouts times cells under the `single` logics and the others.
_INSTANT_WALK, _INSTANT_SINGLE, _INSTANT_OTHER = 5_000_000, 30_000_000_000, 100_000_000


def _name(kind: str, board: sp.Board) -> str:
    return f"{kind}-{board.width}x{board.height}-{board.mines}"


def census_path(board: sp.Board, logic: str, folder: Path = RESULTS) -> Path:
    return folder / f"{_name('census', board)}-{logic}.json"


def _is_instant(board: sp.Board, logic: str) -> bool:
    if obstacle(board, logic) is None:
        return expected_positions(board) < _INSTANT_WALK
    limit = _INSTANT_SINGLE if PARTS[logic].reading == SINGLE else _INSTANT_OTHER
    return comb(board.cells, board.mines) * board.cells < limit


@functools.cache
def known_census(board: sp.Board, logic: str) -> sp.Census | None:
    """The census, if a finished one is on record or it takes only a moment."""
    path = census_path(board, logic)
    if path.exists():
        with contextlib.suppress(UnfinishedError):
            stored = sp.read_record(path)
            assert isinstance(stored, sp.Census)
            return stored
    return sp.census(board, logic=logic, workers=1) if _is_instant(board, logic) else None


def wins_table(census: sp.Census) -> pd.DataFrame:
    """`layouts` is those that leave the clicked cell safe."""
    rows, columns = np.indices(census.board.shape).reshape(2, -1)
    layouts = comb(census.board.cells - 1, census.board.mines)
    return pd.DataFrame({"row": rows, "column": columns, "wins": census.wins.ravel(), "layouts": layouts})


def mirrored_wins(folder: Path = RESULTS) -> dict[Cell, int]:
    """A second walk of 9×9/10, from the mirror images of the corner, the edge and the centre."""
    record = census_path(sp.BEGINNER, "mirrored", folder)
    tally = count_by_positions(sp.BEGINNER, MIRRORED_CELLS, record, Runner(None, None))
    return dict(zip(MIRRORED_CELLS, tally.wins, strict=True))


def strategy_record(strategy: str, board: sp.Board, folder: Path = RESULTS) -> sp.Estimate:
    trials, record = RECORD_GAMES[strategy][board], folder / f"{_name(strategy, board)}.json"
    return sp.estimate(board, strategy=strategy, first_click="corner", trials=trials, seed=RECORD_SEED, record=record)


def _make(kind: str, board: sp.Board, logic: str, folder: Path) -> None:
    if kind == "census":
        census = sp.census(board, logic=logic, record=census_path(board, logic, folder))
        table = wins_table(census).to_csv(index=False, lineterminator="\n")
        write_atomically(census_path(board, logic, folder).with_suffix(".csv"), table.encode())
        print(census)
    elif kind == "mirrored":
        print(*(f"{cell}: {wins:,} layouts won" for cell, wins in mirrored_wins(folder).items()), sep="\n")
    else:
        for standard in RECORD_GAMES[kind]:
            print(strategy_record(kind, standard, folder))


def main() -> None:
    kind, settings, redo = sys.argv[1], from_make(), yes_or_no("REDO", os.environ.get("STUDY_REDO") or False)
    board, logic = settings.board, settings.logic or "single"
    # A redo plays into a folder of its own, so that the old records stand until it is done.
    folder = (
        ROOT / "build" / f"redo-{_name(kind, board)}{'' if logic == 'single' else f'-{logic}'}" if redo else RESULTS
    )
    folder.mkdir(parents=True, exist_ok=True)
    _make(kind, board, logic, folder)
    if redo:
        for made in folder.glob("[!.]*"):
            made.replace(RESULTS / made.name)
        shutil.rmtree(folder)


if __name__ == "__main__":
    run_command(main)
