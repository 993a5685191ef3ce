"""The runs too long for the report, as they are on record. Nothing here starts one: tools/long_runs.py does."""

from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import pandas as pd

import safeprobe as sp
from safeprobe.exact.pieces import tally_in, walk_record
from safeprobe.exact.rates import carried_path, is_quick_to_walk
from safeprobe.exact.walks import FULL_WALK
from safeprobe.player import Cell

from .settings import RESULTS, ROOT

MIRRORED_CELLS = [(0, 8), (4, 0), (4, 4)]


class OpeningRun(NamedTuple):
    first_click: Cell  # That of the published rates.
    games: int


# From a safe corner.
RECORD_GAMES = {
    "lookahead": {sp.BEGINNER: 20_000_000, sp.INTERMEDIATE: 2_000_000, sp.EXPERT: 400_000},
    "deep": {sp.BEGINNER: 120_000_000, sp.INTERMEDIATE: 2_000_000, sp.EXPERT: 5_000_000},
}
# Only of `deep`.
OPENING_RUNS = {
    sp.BEGINNER: OpeningRun((2, 2), games=45_000_000),
    sp.INTERMEDIATE: OpeningRun((2, 2), games=1_000_000),
    sp.EXPERT: OpeningRun((3, 3), games=400_000),
}
GAMES_BY_NUMBER = 10_000_000
RECORD_SEED = 0  # The strategies and the ceiling were tuned on seeds from 100 up.

_TABLE_TARGETS = {
    "benchmark": "bench",
    "deep-by-number": "deep",
    "deep-ideas": "ideas",
    "perfect-9x9-8": "ceilings",
    "verify-9x9-10": "verify",
}


def file_stem(kind: str, board: sp.Board) -> str:
    return f"{kind}-{board.width}x{board.height}-{board.mines}"


def census_path(board: sp.Board, logic: str, folder: Path = RESULTS) -> Path:
    return folder / f"{file_stem('census', board)}-{logic}.json"


def censuses_path(board: sp.Board) -> Path:
    """Of a finished count of all six logics. It lies in the package, where `sp.rates` finds it."""
    return ROOT / "src" / "safeprobe" / "exact" / "counts" / carried_path(board).name


def refuse_missing(path: Path, target: str) -> NoReturn:
    raise ValueError(f"The record {path.relative_to(ROOT)} is missing or unfinished; `make {target}` makes it.")


def finished_record(path: Path) -> Any:
    """As `sp.read_record` gives it, or None if it is missing or unfinished."""
    try:
        path.open("rb").close()  # The build sees what is opened, and so reruns a notebook once its record exists.
        return sp.read_record(path)
    except (FileNotFoundError, sp.UnfinishedError):
        return None


def census_in(path: Path, logic: str) -> sp.Census | None:
    stored = finished_record(path)
    return stored[logic] if isinstance(stored, dict) else stored


def _board_variables(board: sp.Board) -> str:
    return "" if board == sp.BEGINNER else f" WIDTH={board.width} HEIGHT={board.height} MINES={board.mines}"


def lone_census(board: sp.Board, logic: str) -> sp.Census:
    """The count of this logic alone, which is a check on that of all six. A short one is made on the spot."""
    path = census_path(board, logic)
    stored = census_in(path, logic)
    if stored:
        return stored
    if not is_quick_to_walk(board):
        refuse_missing(path, f"census{_board_variables(board)} LOGIC={logic}")
    return sp.census(board, logic=logic, workers=1)


def six_censuses(board: sp.Board) -> dict[str, sp.Census]:
    path = censuses_path(board)
    return finished_record(path) or refuse_missing(path, f"censuses{_board_variables(board)}")


def recorded_table(name: str) -> pd.DataFrame:
    """One that a long run or a benchmark left in results/."""
    path = RESULTS / f"{name}.csv"
    try:
        return pd.read_csv(path)
    except FileNotFoundError:
        refuse_missing(path, _TABLE_TARGETS[name])


class StrategyRun(NamedTuple):
    record: Path
    first_click: Cell | str
    games: int


def strategy_run(strategy: str, board: sp.Board, rule: str, folder: Path = RESULTS) -> StrategyRun:
    name = file_stem(strategy, board)
    if rule == "opening":
        return StrategyRun(folder / f"{name}-opening.json", *OPENING_RUNS[board])
    return StrategyRun(folder / f"{name}.json", "corner", RECORD_GAMES[strategy][board])


def strategy_record(strategy: str, board: sp.Board, rule: str = "safe") -> sp.Estimate:
    run = strategy_run(strategy, board, rule)
    stored = finished_record(run.record)
    if stored is None or stored.trials < run.games:
        refuse_missing(run.record, strategy)
    return stored


def mirrored_wins_in(folder: Path) -> dict[Cell, int] | None:
    """None, if the record of that walk is missing or unfinished."""
    path = census_path(sp.BEGINNER, "mirrored", folder)
    record = walk_record(sp.BEGINNER, FULL_WALK.logics, MIRRORED_CELLS, path)
    tally = tally_in(record, record.load(), len(FULL_WALK.logics), len(MIRRORED_CELLS))
    if tally.pieces:
        return None
    return {cell: wins for cell, [wins] in zip(MIRRORED_CELLS, tally.wins, strict=True)}


def mirrored_wins() -> dict[Cell, int]:
    return mirrored_wins_in(RESULTS) or refuse_missing(census_path(sp.BEGINNER, "mirrored"), "mirrored")
