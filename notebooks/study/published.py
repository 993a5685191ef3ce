"""Other people's figures, in percent, as their pages state them."""

import math
from statistics import NormalDist
from typing import Any, NamedTuple

import safeprobe as sp

from .rates import Exact

LAB = "github.com/anishortsnow-bit/brute-force-lab"
PSEQ = "github.com/b1f6c1c4/MineSweeperProb"
HILL = "github.com/DavidNHill/JSMinesweeper"


class Published(NamedTuple):
    player: str
    ours: str  # The logic or strategy to set beside it.
    board: sp.Board
    first_click: tuple[int, int]
    rule: str
    percent: str
    games: int
    source: str


def _rows(
    player: str, ours: str, rule: str, source: str, games: int, *figures: tuple[tuple[int, int], str] | None
) -> list[Published]:
    boards = zip((sp.BEGINNER, sp.INTERMEDIATE, sp.EXPERT), figures, strict=True)
    return [
        Published(player, ours, board, figure[0], rule, figure[1], games, source) for board, figure in boards if figure
    ]


_CORNER = (0, 0)
_UNSTATED = 100_000  # Where a source gives no number of games, we take it to be only this.
PUBLISHED = [
    *_rows(
        "no guessing",
        "complete+count",
        "safe",
        LAB,
        25 * 10**6,
        (_CORNER, "54.507"),
        (_CORNER, "34.502"),
        (_CORNER, "5.090"),
    ),
    *_rows(
        "no guessing",
        "complete+count",
        "opening",
        LAB,
        25 * 10**6,
        ((2, 2), "91.853"),
        ((3, 2), "72.170"),
        ((3, 3), "16.244"),
    ),
    *_rows("safest cell", "safest", "safe", LAB, _UNSTATED, (_CORNER, "89.54"), (_CORNER, "74.29"), (_CORNER, "35.58")),
    *_rows(
        "safest, sheltered",
        "safest-sheltered",
        "safe",
        LAB,
        _UNSTATED,
        (_CORNER, "91.53"),
        (_CORNER, "77.56"),
        (_CORNER, "38.27"),
    ),
    *_rows("PSEQ-D256", "deep", "safe", PSEQ, 10**8, (_CORNER, "91.695"), (_CORNER, "78.230"), (_CORNER, "40.047")),
    *_rows("PSEQ-D256", "deep", "opening", PSEQ, _UNSTATED, ((2, 2), "97.167"), ((2, 2), "89.076"), ((3, 3), "53.450")),
    *_rows("David Hill's solver", "deep", "safe", HILL, 10**7, None, None, (_CORNER, "41.132")),
    *_rows("David Hill's solver", "deep", "opening", HILL, _UNSTATED, None, None, ((3, 3), "54.3")),
]


def standing(ours: Any, theirs: Published) -> str:
    """A verdict must survive both sides' sampling error, their rounding, and our making so many comparisons."""
    p, rounding = float(theirs.percent) / 100, 0.005 * 10 ** -len(theirs.percent.partition(".")[2])
    variance = p * (1 - p) * (1 / theirs.games + (0 if isinstance(ours, Exact) else 1 / ours.trials))
    margin = NormalDist().inv_cdf(1 - 0.025 / len(PUBLISHED)) * math.sqrt(variance) + rounding
    return "ahead" if ours.p > p + margin else "behind" if ours.p < p - margin else "can't tell"
