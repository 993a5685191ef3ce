"""Other people's figures, in percent, as their pages state them."""

from typing import NamedTuple

import safeprobe as sp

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
    source: str


def _rows(
    player: str, ours: str, rule: str, source: str, *figures: tuple[tuple[int, int], str] | None
) -> list[Published]:
    boards = zip((sp.BEGINNER, sp.INTERMEDIATE, sp.EXPERT), figures, strict=True)
    return [Published(player, ours, board, figure[0], rule, figure[1], source) for board, figure in boards if figure]


_CORNER = (0, 0)
PUBLISHED = [
    *_rows("no guessing", "complete+count", "safe", LAB, (_CORNER, "54.507"), (_CORNER, "34.502"), (_CORNER, "5.090")),
    *_rows("no guessing", "complete+count", "opening", LAB, ((2, 2), "91.853"), ((3, 2), "72.170"), ((3, 3), "16.244")),
    *_rows("safest cell", "safest", "safe", LAB, (_CORNER, "89.54"), (_CORNER, "74.29"), (_CORNER, "35.58")),
    *_rows(
        "safest, sheltered", "safest-sheltered", "safe", LAB, (_CORNER, "91.53"), (_CORNER, "77.56"), (_CORNER, "38.27")
    ),
    *_rows("PSEQ-D256", "lookahead", "safe", PSEQ, (_CORNER, "91.695"), (_CORNER, "78.230"), (_CORNER, "40.047")),
    *_rows("PSEQ-D256", "lookahead", "opening", PSEQ, ((2, 2), "97.167"), ((2, 2), "89.076"), ((3, 3), "53.450")),
    *_rows("David Hill's solver", "lookahead", "safe", HILL, None, None, (_CORNER, "41")),
    *_rows("David Hill's solver", "lookahead", "opening", HILL, None, None, ((3, 3), "54.3")),
]


def standing(ours: sp.Estimate, percent: str) -> str:
    """Ours against a figure that is known only to its last printed digit."""
    rounding = 0.5 * 10 ** -len(percent.partition(".")[2])
    low, high = (100 * end for end in ours.interval)
    return "ahead" if low > float(percent) + rounding else "behind" if high < float(percent) - rounding else "level"
