"""The runs too long for the report, as they are on record in results/."""

import contextlib
import functools
from math import comb
from pathlib import Path

import pandas as pd

import safeprobe as sp

from .clicks import every_cell
from .settings import RESULTS

RECORD_GAMES = {
    "lookahead": {sp.BEGINNER: 20_000_000, sp.INTERMEDIATE: 2_000_000, sp.EXPERT: 400_000},
    "deep": {sp.BEGINNER: 10_000_000, sp.INTERMEDIATE: 1_000_000, sp.EXPERT: 1_000_000},
}
RECORD_SEED = 0  # The strategies were tuned on seeds from 100 up.

# About a second's work: in positions, and in layouts times cells under the `single` logics and the others.
_INSTANT_WALK = 5_000_000
_INSTANT_SINGLE = 30_000_000_000
_INSTANT_OTHER = 100_000_000

_LARGEST_WALK = 128  # Counting by positions needs the cells and the shorter side to come to no more than this.


def file_stem(kind: str, board: sp.Board) -> str:
    return f"{kind}-{board.width}x{board.height}-{board.mines}"


def census_path(board: sp.Board, logic: str, folder: Path = RESULTS) -> Path:
    return folder / f"{file_stem('census', board)}-{logic}.json"


def _is_instant(board: sp.Board, logic: str) -> bool:
    if logic == "complete+count" and board.cells + min(board.shape) <= _LARGEST_WALK:
        # A law fitted to the walks of 9×9.
        positions = (4 * comb(max(board.cells - 6, 0), board.mines)) ** 0.735
        return positions < _INSTANT_WALK
    limit = _INSTANT_SINGLE if logic in ("single", "single+count") else _INSTANT_OTHER
    return comb(board.cells, board.mines) * board.cells < limit


@functools.cache
def known_census(board: sp.Board, logic: str) -> sp.Census | None:
    """The census, if a finished one is on record or it takes only a moment."""
    path = census_path(board, logic)
    if path.exists():
        with contextlib.suppress(sp.UnfinishedError):
            stored = sp.read_record(path)
            assert isinstance(stored, sp.Census)
            return stored
    if _is_instant(board, logic):
        return sp.census(board, logic=logic, workers=1)
    return None


def wins_table(census: sp.Census) -> pd.DataFrame:
    """`layouts` is those that leave the clicked cell safe."""
    board = census.board
    table = pd.DataFrame(every_cell(board), columns=["row", "column"])
    return table.assign(wins=census.wins.ravel(), layouts=comb(board.cells - 1, board.mines))


def strategy_record(strategy: str, board: sp.Board, folder: Path = RESULTS) -> sp.Estimate:
    return sp.estimate(
        board,
        strategy=strategy,
        first_click="corner",
        trials=RECORD_GAMES[strategy][board],
        seed=RECORD_SEED,
        record=folder / f"{file_stem(strategy, board)}.json",
    )
