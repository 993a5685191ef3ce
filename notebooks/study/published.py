"""Other people's figures, in percent, as their pages state them."""

import math
from statistics import NormalDist
from typing import Any, NamedTuple

import safeprobe as sp
from safeprobe.player import Cell

from .intervals import Exact

# Each is the page that states the figures.
LAB = "github.com/anishortsnow-bit/brute-force-lab/blob/2d24b29d0d452ea0cf31ade1f3a3cbd4481d0d85/04-minesweeper"
LAB_LOG = f"{LAB}/run_all.log"  # It also gives the number of games behind the rates in the README.
LAB_README = f"{LAB}/README.md"
PSEQ = "github.com/b1f6c1c4/MineSweeperProb#winning-rate"
HILL_README = "github.com/DavidNHill/JSMinesweeper#overview"
HILL_THREAD = "github.com/DavidNHill/JSMinesweeper/issues/38"

ASSUMED_GAMES = 100_000  # Where a source gives no number of games, we take it to be only this.


class Published(NamedTuple):
    player: str
    ours: str  # The logic or strategy to set beside it.
    board: sp.Board
    first_click: Cell
    rule: str
    percent: str
    games: int | None  # As the source states it.
    source: str


_CORNER = (0, 0)
PUBLISHED = [
    Published("no guessing", "complete+count", sp.BEGINNER, _CORNER, "safe", "54.507", 25_000_000, LAB_LOG),
    Published("no guessing", "complete+count", sp.INTERMEDIATE, _CORNER, "safe", "34.502", 25_000_000, LAB_LOG),
    Published("no guessing", "complete+count", sp.EXPERT, _CORNER, "safe", "5.090", 25_000_000, LAB_LOG),
    Published("no guessing", "complete+count", sp.BEGINNER, (2, 2), "opening", "91.853", 25_000_000, LAB_LOG),
    Published("no guessing", "complete+count", sp.INTERMEDIATE, (3, 2), "opening", "72.170", 25_000_000, LAB_LOG),
    Published("no guessing", "complete+count", sp.EXPERT, (3, 3), "opening", "16.244", 25_000_000, LAB_LOG),
    Published("safest cell", "safest", sp.BEGINNER, _CORNER, "safe", "89.54", 25_000_000, LAB_README),
    Published("safest cell", "safest", sp.INTERMEDIATE, _CORNER, "safe", "74.29", 25_000_000, LAB_README),
    Published("safest cell", "safest", sp.EXPERT, _CORNER, "safe", "35.58", 25_000_000, LAB_README),
    Published("safest, sheltered", "safest-sheltered", sp.BEGINNER, _CORNER, "safe", "91.53", 25_000_000, LAB_README),
    Published(
        "safest, sheltered", "safest-sheltered", sp.INTERMEDIATE, _CORNER, "safe", "77.56", 25_000_000, LAB_README
    ),
    Published("safest, sheltered", "safest-sheltered", sp.EXPERT, _CORNER, "safe", "38.27", 25_000_000, LAB_README),
    Published("PSEQ-D256", "deep", sp.BEGINNER, _CORNER, "safe", "91.695", 100_000_000, PSEQ),
    Published("PSEQ-D256", "deep", sp.INTERMEDIATE, _CORNER, "safe", "78.230", 100_000_000, PSEQ),
    Published("PSEQ-D256", "deep", sp.EXPERT, _CORNER, "safe", "40.047", 100_000_000, PSEQ),
    Published("PSEQ-D256", "deep", sp.BEGINNER, (2, 2), "opening", "97.167", 100_000_000, PSEQ),
    Published("PSEQ-D256", "deep", sp.INTERMEDIATE, (2, 2), "opening", "89.076", 100_000_000, PSEQ),
    Published("PSEQ-D256", "deep", sp.EXPERT, (3, 3), "opening", "53.450", 100_000_000, PSEQ),
    Published("David Hill's solver", "deep", sp.EXPERT, _CORNER, "safe", "41.132", 10_000_000, HILL_THREAD),
    Published("David Hill's solver", "deep", sp.EXPERT, (3, 3), "opening", "54.3", None, HILL_README),
]


def standing(ours: Any, theirs: Published) -> str:
    """A verdict must survive both sides' sampling error, their rounding, and our making so many comparisons."""
    p = float(theirs.percent) / 100
    _, _, decimals = theirs.percent.partition(".")
    rounding = 0.005 * 10 ** -len(decimals)
    their_part = 1 / (theirs.games or ASSUMED_GAMES)
    our_part = 0 if isinstance(ours, Exact) else 1 / ours.trials
    standard_error = math.sqrt(p * (1 - p) * (their_part + our_part))
    z = NormalDist().inv_cdf(1 - 0.025 / len(PUBLISHED))
    margin = z * standard_error + rounding
    if ours.p > p + margin:
        return "ahead"
    if ours.p < p - margin:
        return "behind"
    return "can't tell"
