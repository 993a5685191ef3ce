"""The counts that cost nothing: those that the package carries, and those that take a moment to make."""

import functools
from math import comb
from pathlib import Path

from ..game.board import Board
from .census import Census, census, censuses
from .walks import SIX_WALK, obstacle

COUNTS = Path(__file__).with_name("counts")  # Finished records of `censuses`.

# Each is about a second's work. They go by size and not by the clock, so a table is the same on every machine.
_MOST_POSITIONS = 500_000
_MOST_LAYOUT_WORK = 3 * 10**10  # Layouts times cells, for each first click.


def carried_path(board: Board) -> Path:
    return COUNTS / f"censuses-{board.width}x{board.height}-{board.mines}.json"


@functools.lru_cache(64)
def _walked(board: Board) -> dict[str, Census]:
    return censuses(board, workers=1)


@functools.lru_cache(64)
def _played(board: Board, logic: str) -> Census:
    return census(board, logic=logic, method="layouts", workers=1)


def known_census(board: Board, logic: str) -> Census | None:
    if carried_path(board).exists():
        return censuses(board, record=carried_path(board))[logic]
    if obstacle(board, SIX_WALK) is None and SIX_WALK.expected_positions(board) <= _MOST_POSITIONS:
        return _walked(board)[logic]
    if comb(board.cells, board.mines) * board.cells**2 <= _MOST_LAYOUT_WORK:
        return _played(board, logic)
    return None
