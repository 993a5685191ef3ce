"""How often can Minesweeper be won by safe probes alone? The names here are the public ones."""

from . import plot
from .advice.advise import Advice, advise
from .exact.census import Census, census, censuses
from .exact.rates import rates
from .formats.layouts import parse_layout, read_layout, write_layout
from .formats.positions import NotAPositionError, NoTotalError, parse_position, read_position, write_position
from .formats.symbols import UnclearError
from .game.board import BEGINNER, EXPERT, INTERMEDIATE, RULES, Board
from .game.draw import draw
from .game.drawing import Drawing
from .game.layout import Game, numbers_of
from .game.logics import LOGICS
from .game.position import COVERED, FLAGGED, Position
from .kernels.base.limits import WorkLimitError
from .kernels.guess.strategies import STRATEGIES
from .odds.analyse import Analysis, analyse
from .odds.explain import Explanation
from .perfect.ceiling import Ceiling, ceiling
from .perfect.optimal import Optimal, optimal
from .running.records import UnfinishedError
from .simulation.dealing import deal
from .simulation.estimate import Estimate, estimate, growing_estimates
from .simulation.game_table import game_table
from .simulation.games import Games
from .simulation.intervals import Difference, difference, interval
from .simulation.no_guess import no_guess
from .simulation.playing import outcomes, solvable
from .simulation.rate_table import percents, rate_table
from .simulation.trace import Stall, Trace, replay, trace
from .stored import read_record

__version__ = "2.0.0"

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
