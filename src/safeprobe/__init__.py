"""How often can Minesweeper be won by safe probes alone? The names here are the public ones."""

from . import plot
from .exact.census import Census, census, censuses
from .exact.rates import rates
from .formats.layouts import parse_layout, read_layout, write_layout
from .formats.positions import NotAPositionError, NoTotalError, parse_position, read_position, write_position
from .formats.read_record import UnfinishedError, read_record
from .formats.symbols import UnclearError
from .game.board import BEGINNER, EXPERT, INTERMEDIATE, Board
from .game.conditions import RULES, STRATEGIES
from .game.draw import draw
from .game.drawing import Drawing
from .game.layout import Game, numbers_of
from .game.logics import LOGICS
from .game.position import COVERED, FLAGGED, Position
from .kernels.base.limits import WorkLimitError
from .odds.advise import Advice, advise
from .odds.analyse import Analysis, analyse
from .odds.explain import Explanation
from .perfect.ceiling import Ceiling, ceiling
from .perfect.optimal import Optimal, optimal
from .simulation.deal import deal
from .simulation.difference import Difference, difference
from .simulation.estimate import Estimate, estimate, growing_estimates
from .simulation.game_table import game_table
from .simulation.games import Games
from .simulation.interval import interval
from .simulation.no_guess import no_guess
from .simulation.outcomes import outcomes
from .simulation.rate_table import percents, rate_table
from .simulation.replay import replay
from .simulation.solvable import solvable
from .simulation.trace import Stall, Trace, trace

__version__ = "1.2.0"

__all__ = [
    "BEGINNER", "COVERED", "EXPERT", "FLAGGED", "INTERMEDIATE", "LOGICS", "RULES", "STRATEGIES",
    "Advice", "Analysis", "Board", "Ceiling", "Census", "Difference", "Drawing", "Estimate", "Explanation", "Game",
    "Games", "Optimal", "Position", "Stall", "Trace",
    "NoTotalError", "NotAPositionError", "UnclearError", "UnfinishedError", "WorkLimitError",
    "advise", "analyse", "ceiling", "census", "censuses", "deal", "difference", "draw", "estimate", "game_table",
    "growing_estimates", "interval", "no_guess", "numbers_of", "optimal", "outcomes", "parse_layout", "parse_position",
    "percents", "plot", "rate_table", "rates", "read_layout", "read_position", "read_record", "replay", "solvable",
    "trace", "write_layout", "write_position",
]  # fmt: skip
