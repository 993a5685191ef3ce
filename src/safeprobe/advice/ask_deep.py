"""Our best strategy, as Python sees it."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..game.cells import Cell
from ..kernels.base.grid import NO_CELL
from ..kernels.guess.guess_once import Guess, GuessMemory, guess_once
from ..kernels.guess.knowledge import ENDGAME_LAYOUTS, NO_IDEAS, UNKNOWN_CHANCE
from ..kernels.guess.strategies import DEEP, size_for_guessing
from ..kernels.solver.frontier import PLAY_LIMIT
from ..odds.analyse import Analysis
from ..odds.solver import supposing


class DeepGuess(NamedTuple):
    cell: Cell | None  # None if `deep` gave up.
    grounds: int  # One of those in `kernels.guess.knowledge`.
    win_chance: Fraction | None  # If it searched the position to the end.
    unsolved: int  # How many suppositions were past the solver's work limit.
    favourite: Cell | None  # The cell of most merit, before any third move.
    toss: list[Cell]  # The pattern that it took for a coin toss, if any. Mines and safe cells alternate along it.
    unavoidable_risk: float  # The part of the cell's risk for which it gave credit.


class DeepScores(NamedTuple):
    """By `[row, column]`, with NaN for a cell that has none."""

    scores: np.ndarray
    deeper_scores: np.ndarray  # With a third move.


def _guess_in(memory: GuessMemory, odds: Analysis, thorough: bool) -> Guess:
    cells = supposing(odds.position, dict.fromkeys(odds.proved_mines, True))
    fields = guess_once(
        memory,
        cells,
        odds.position.board.mines,
        strategy=DEEP,
        work_limit=PLAY_LIMIT,
        tie_stream=0,
        left_out=NO_IDEAS,
        thorough=thorough,
    )
    return Guess(*fields)


def _cell_at(index: int, width: int) -> Cell | None:
    return None if index == NO_CELL else divmod(index, width)


def _exact_win_chance(guess: Guess) -> Fraction | None:
    if guess.win_chance == UNKNOWN_CHANCE:
        return None
    return Fraction(guess.win_chance).limit_denominator(ENDGAME_LAYOUTS)


def _deep_guess_in(memory: GuessMemory, odds: Analysis) -> DeepGuess:
    guess = _guess_in(memory, odds, thorough=False)
    width = odds.position.cells.shape[1]
    return DeepGuess(
        cell=_cell_at(guess.cell, width),
        grounds=guess.grounds,
        win_chance=_exact_win_chance(guess),
        unsolved=guess.unsolved,
        favourite=_cell_at(guess.favourite, width),
        toss=[divmod(index, width) for index in memory.toss[: memory.known.toss_size].tolist()],
        unavoidable_risk=guess.unavoidable_risk,
    )


def deep_guess(odds: Analysis) -> DeepGuess:
    """For a position with a total and no safe probe."""
    return GuessMemory.run(size_for_guessing(odds.position.cells.size), _deep_guess_in, odds)


def _scores_in(memory: GuessMemory, odds: Analysis) -> DeepScores:
    _guess_in(memory, odds, thorough=True)
    cells = odds.position.cells
    scores = memory.scores[: cells.size].reshape(cells.shape)
    deeper_scores = memory.deeper_scores[: cells.size].reshape(cells.shape)
    return DeepScores(scores.copy(), deeper_scores.copy())  # The memory will be used again.


def deep_scores(odds: Analysis) -> DeepScores:
    """Slower than the guess alone, for which a cell is dropped as soon as it can't be chosen."""
    return GuessMemory.run(size_for_guessing(odds.position.cells.size), _scores_in, odds)
