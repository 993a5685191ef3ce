"""How many games a side experiment gets, and on which boards."""

import safeprobe as sp
from safeprobe.game.cells import FirstClick

from .settings import STANDARD_BOARDS

_FULL_TRIALS = 1_000_000  # With at least these, no side experiment is cut short.


def two_digits(number: float) -> int:
    """Rounded to two significant digits."""
    return int(float(f"{number:.1e}"))


def games(on_beginner: float, board: sp.Board, trials: int, least: int = 200) -> int:
    """`on_beginner` in a full run; fewer on a larger board, or in a run with fewer trials."""
    for_the_trials = min(trials / _FULL_TRIALS, 1)
    for_the_board = min(sp.BEGINNER.cells / board.cells, 1)
    return max(two_digits(on_beginner * for_the_trials * for_the_board), least)


def _lies_on(board: sp.Board, first_click: FirstClick) -> bool:
    try:
        return board.has_room(first_click, rule="safe")
    except ValueError:
        return False


def standard_boards(first_click: FirstClick) -> list[sp.Board]:
    """Beginner, Intermediate and Expert, less any that is too small to hold this first click."""
    return [board for board in STANDARD_BOARDS.values() if _lies_on(board, first_click)]
