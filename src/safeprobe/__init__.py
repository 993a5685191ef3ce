"""How often can Minesweeper be won by safe probes alone? The names here are the public ones."""

from .analysis import Analysis, analyse
from .board import BEGINNER, EXPERT, INTERMEDIATE, Board
from .checks import WorkLimitError
from .comparison import Difference, difference
from .conditions import LOGICS, RULES, STRATEGIES
from .dealing import Games, deal
from .discarding import no_guess
from .enumeration import Census, census
from .explanation import Explanation
from .layouts import Game, parse_layout, read_layout, write_layout
from .notation import parse_position, read_position, write_position
from .perfect_play import Optimal, optimal
from .playing import solvable
from .position import COVERED, FLAGGED, Position
from .sampling import Estimate, estimate, outcomes
from .tracing import Stall, Trace, trace

__version__ = "1.0.0"

__all__ = [
    "BEGINNER", "COVERED", "EXPERT", "FLAGGED", "INTERMEDIATE", "LOGICS", "RULES", "STRATEGIES",
    "Analysis", "Board", "Census", "Difference", "Estimate", "Explanation", "Game", "Games", "Optimal", "Position",
    "Stall", "Trace", "WorkLimitError",
    "analyse", "census", "deal", "difference", "estimate", "no_guess", "optimal", "outcomes", "parse_layout",
    "parse_position", "read_layout", "read_position", "solvable", "trace", "write_layout", "write_position",
]  # fmt: skip
