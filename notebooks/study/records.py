"""The runs too long for the report, as they are on record in results/."""

import functools
from math import comb
from pathlib import Path
from typing import NamedTuple

import pandas as pd

import safeprobe as sp
from safeprobe.player import Cell

from .clicks import every_cell
from .settings import RESULTS
from .sharing import shared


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

# A few seconds' work: for a walk, in the layouts of all but six cells, which is how its positions grow;
_INSTANT_WALK = 325_000_000
# and otherwise in layouts times cells, under the `single` logics and the others.
_INSTANT_SINGLE = 30_000_000_000
_INSTANT_OTHER = 100_000_000

_LARGEST_WALK = 128  # Counting by positions needs the cells and the shorter side to come to no more than this.

_censuses = shared(sp.censuses)


def file_stem(kind: str, board: sp.Board) -> str:
    return f"{kind}-{board.width}x{board.height}-{board.mines}"


def census_path(board: sp.Board, logic: str, folder: Path = RESULTS) -> Path:
    return folder / f"{file_stem('census', board)}-{logic}.json"


def censuses_path(board: sp.Board, folder: Path = RESULTS) -> Path:
    return folder / f"{file_stem('censuses', board)}.json"


def _is_a_short_walk(board: sp.Board) -> bool:
    if board.cells + min(board.shape) > _LARGEST_WALK:
        return False
    return comb(max(board.cells - 6, 0), board.mines) < _INSTANT_WALK


def _has_few_layouts(board: sp.Board, logic: str) -> bool:
    limit = _INSTANT_SINGLE if logic in ("single", "single+count") else _INSTANT_OTHER
    return comb(board.cells, board.mines) * board.cells < limit


@functools.cache
def _on_record(path: Path) -> dict[str, sp.Census]:
    """By logic; none, if the record is missing or unfinished."""
    if not path.exists():
        return {}
    try:
        stored = sp.read_record(path)
    except sp.UnfinishedError:
        return {}
    if isinstance(stored, sp.Census):
        return {stored.logic: stored}
    assert isinstance(stored, dict)
    return stored


@functools.cache
def known_censuses(board: sp.Board) -> dict[str, sp.Census]:
    """All six from one walk, if a finished one is on record or it takes only a moment; otherwise none."""
    stored = _on_record(censuses_path(board))
    if not stored and _is_a_short_walk(board):
        return _censuses(board, workers=1)
    return stored


@functools.cache
def known_census(board: sp.Board, logic: str) -> sp.Census | None:
    """The census, if a finished one is on record or it takes only a moment. One of this logic alone comes first."""
    stored = _on_record(census_path(board, logic))
    if logic in stored:
        return stored[logic]
    if logic == "complete+count" and _is_a_short_walk(board):
        return sp.census(board, logic=logic, workers=1)
    if known_censuses(board):
        return known_censuses(board)[logic]
    if _has_few_layouts(board, logic):
        return sp.census(board, logic=logic, workers=1)
    return None


def wins_table(census: sp.Census) -> pd.DataFrame:
    """`layouts` is those that leave the clicked cell safe."""
    board = census.board
    table = pd.DataFrame(every_cell(board), columns=["row", "column"])
    return table.assign(wins=census.wins.ravel(), layouts=comb(board.cells - 1, board.mines))


def six_wins_table(censuses: dict[str, sp.Census]) -> pd.DataFrame:
    """As `wins_table`, with a column of wins for each logic."""
    table = wins_table(censuses["single"]).drop(columns="wins")
    for logic, census in censuses.items():
        table[logic] = census.wins.ravel()
    return table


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
