"""How often can Minesweeper be won by safe probes alone? The names here are the public ones."""

from .exact.census import Census, census
from .formats.layouts import parse_layout, read_layout, write_layout
from .formats.positions import parse_position, read_position, write_position
from .game.board import BEGINNER, EXPERT, INTERMEDIATE, Board
from .game.conditions import RULES, STRATEGIES
from .game.layout import Game
from .game.logics import LOGICS
from .game.position import COVERED, FLAGGED, Position
from .kernels.base.limits import WorkLimitError
from .odds.analyse import Analysis, analyse
from .odds.explain import Explanation
from .odds.optimal import Optimal, optimal
from .simulation.deal import Games, deal
from .simulation.difference import Difference, difference
from .simulation.estimate import Estimate, estimate
from .simulation.no_guess import no_guess
from .simulation.outcomes import outcomes
from .simulation.solvable import solvable
from .simulation.trace import Stall, Trace, trace

__version__ = "1.0.0"

__all__ = [
    "BEGINNER", "COVERED", "EXPERT", "FLAGGED", "INTERMEDIATE", "LOGICS", "RULES", "STRATEGIES",
    "Analysis", "Board", "Census", "Difference", "Estimate", "Explanation", "Game", "Games", "Optimal", "Position",
    "Stall", "Trace", "WorkLimitError",
    "analyse", "census", "deal", "difference", "estimate", "no_guess", "optimal", "outcomes", "parse_layout",
    "parse_position", "read_layout", "read_position", "solvable", "trace", "write_layout", "write_position",
]  # fmt: skip
