"""The runs too long for the report, as they are on record in results/."""

import functools
from math import comb
from pathlib import Path
from typing import NamedTuple

import pandas as pd

import safeprobe as sp
from safeprobe.exact import known
from safeprobe.exact.walks import FULL_WALK, obstacle
from safeprobe.player import Cell

from .clicks import every_cell
from .settings import RESULTS, ROOT


class OpeningRun(NamedTuple):
    first_click: Cell  # That of the published rates.
    games: int


# From a safe corner.
RECORD_GAMES = {
    "lookahead": {sp.BEGINNER: 20_000_000, sp.INTERMEDIATE: 2_000_000, sp.EXPERT: 400_000},
    "deep": {sp.BEGINNER: 120_000_000, sp.INTERMEDIATE: 1_000_000, sp.EXPERT: 1_000_000},
}
# Only of `deep`.
OPENING_RUNS = {
    sp.BEGINNER: OpeningRun((2, 2), games=45_000_000),
    sp.INTERMEDIATE: OpeningRun((2, 2), games=1_000_000),
    sp.EXPERT: OpeningRun((3, 3), games=400_000),
}
GAMES_BY_NUMBER = 10_000_000
RECORD_SEED = 0  # The strategies and the ceiling were tuned on seeds from 100 up.

_MOST_POSITIONS = 5_000_000  # Of a walk for `complete+count` that is made on the spot: a few seconds.


def file_stem(kind: str, board: sp.Board) -> str:
    return f"{kind}-{board.width}x{board.height}-{board.mines}"


def census_path(board: sp.Board, logic: str, folder: Path = RESULTS) -> Path:
    return folder / f"{file_stem('census', board)}-{logic}.json"


def censuses_path(board: sp.Board) -> Path:
    """Of a finished count of all six logics. It lies in the package, where `sp.rates` finds it."""
    return ROOT / "src" / "safeprobe" / "exact" / "counts" / known.carried_path(board).name


def _on_record(path: Path, logic: str) -> sp.Census | None:
    """None, if the record is missing or unfinished."""
    if not path.exists():
        return None
    try:
        stored = sp.read_record(path)
    except sp.UnfinishedError:
        return None
    census = stored[logic] if isinstance(stored, dict) else stored
    assert isinstance(census, sp.Census)
    return census


@functools.cache
def known_census(board: sp.Board, logic: str) -> sp.Census | None:
    """If a finished one is on record, or it takes only a moment. A count of this logic alone comes first."""
    stored = _on_record(census_path(board, logic), logic)
    if stored:
        return stored
    can_be_walked = logic in FULL_WALK.logics and obstacle(board, FULL_WALK) is None
    if can_be_walked and FULL_WALK.expected_positions(board) < _MOST_POSITIONS:
        return sp.census(board, logic=logic, workers=1)
    return known.known_census(board, logic)


def wins_table(census: sp.Census) -> pd.DataFrame:
    """`layouts` is those that leave the clicked cell safe."""
    board = census.board
    table = pd.DataFrame(every_cell(board), columns=["row", "column"])
    return table.assign(wins=census.wins.ravel(), layouts=comb(board.cells - 1, board.mines))


def strategy_record(strategy: str, board: sp.Board, folder: Path = RESULTS, rule: str = "safe") -> sp.Estimate:
    first_click: Cell | str = "corner"
    games = RECORD_GAMES[strategy][board]
    name = file_stem(strategy, board)
    if rule == "opening":
        first_click, games = OPENING_RUNS[board]
        name += "-opening"
    record = folder / f"{name}.json"
    return sp.estimate(
        board, strategy=strategy, first_click=first_click, rule=rule, trials=games, seed=RECORD_SEED, record=record
    )


def deep_by_number() -> pd.DataFrame:
    """The first games of its record on Beginner, by the number that the first click shows."""
    games = sp.game_table(sp.BEGINNER, strategy="deep", first_click="corner", trials=GAMES_BY_NUMBER, seed=RECORD_SEED)
    counts = games.groupby("first_number").won.agg(games="size", wins="sum")
    return counts.rename_axis("number").reset_index()
