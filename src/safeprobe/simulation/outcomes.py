"""Sampled games, one boolean each."""

from concurrent.futures import Executor

import numpy as np

from ..game.board import Board
from ..game.checks import whole_number
from ..game.conditions import FirstClick
from ..running.progress import progress
from .deal import result_arrays
from .experiment import Experiment, Strategy, decided
from .series import Series


def outcomes(
    board: Board,
    *,
    logic: str | None = None,
    strategy: Strategy | None = None,
    first_click: FirstClick = "random",
    rule: str = "safe",
    trials: int = 1_000_000,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
) -> np.ndarray:
    """The games of `estimate`, one boolean each: True where it is won."""
    experiment = Experiment.checked(Series.checked(board, first_click, rule, seed), logic, strategy)
    [won] = result_arrays("trials", whole_number("trials", trials), np.dtype(bool))
    runner = experiment.runner(workers, executor)
    with progress(len(won), "games") as advance:
        for chunk, played in runner.over_games(experiment.play, range(len(won)), experiment.first_chunk):
            won[chunk.start : chunk.stop] = decided(played)
            advance(len(chunk))
    return won
