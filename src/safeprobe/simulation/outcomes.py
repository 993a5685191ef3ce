"""Sampled games, one boolean each."""

from concurrent.futures import Executor

import numpy as np

from ..game.board import Board
from ..game.cells import FirstClick
from ..game.checks import whole_number
from ..running.progress import progress
from .deal import result_arrays
from .experiment import Experiment, decided
from .players import AnyLogic, Player, Strategy
from .series import Series


def outcomes(
    board: Board,
    *,
    logic: AnyLogic | None = None,
    strategy: Strategy | None = None,
    first_click: FirstClick = "random",
    rule: str = "safe",
    trials: int = 1_000_000,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
) -> np.ndarray:
    """The games of `estimate`, one boolean each: True where it is won."""
    experiment = Experiment(Series.checked(board, first_click, rule, seed), Player.checked(logic, strategy))
    [won] = result_arrays("trials", whole_number("trials", trials), np.dtype(bool))
    runner = experiment.player.runner(workers, executor)
    with progress(len(won), "games") as advance:
        for chunk, played in runner.over_games(experiment.play, range(len(won)), experiment.chunk_sizes):
            won[chunk.start : chunk.stop] = decided(played)
            advance(len(chunk))
    return won
