"""What each of `deep`'s ideas is worth. `make ideas` measures it, into results/deep-ideas.csv."""

import functools
from collections.abc import Collection, Sequence

import numpy as np

import safeprobe as sp
from make_command import run_command
from safeprobe.game.files import write_atomically
from safeprobe.kernels.guess.knowledge import (
    ALL_IDEAS,
    CHAINS,
    COSTS_BY_DENSITY,
    DEAD_CELLS,
    REGIONS,
    THIRD_MOVE,
    WIDER_COIN_TOSSES,
)
from safeprobe.kernels.guess.strategies import size_for_guessing
from safeprobe.kernels.play.scoring import ScoringMemory, score_games
from safeprobe.running.progress import progress
from safeprobe.running.runner import ChunkSizes, Runner
from safeprobe.simulation.dealing import Series
from safeprobe.simulation.games import start_cells
from study.intervals import mean
from study.settings import RESULTS
from study.tables import as_csv

GAMES = {sp.BEGINNER: 1_500_000, sp.EXPERT: 150_000}
SEED = 1  # No tuning used this seed.
_IDEA_BITS = {
    "dead cells": DEAD_CELLS,
    "wider coin tosses": WIDER_COIN_TOSSES,
    "a third move": THIRD_MOVE,
    "costs by density": COSTS_BY_DENSITY,
    "chains": CHAINS,
    "walled-off regions": REGIONS,
}
DEEP_IDEAS = tuple(_IDEA_BITS)


def _left_out(ideas: Collection[str]) -> int:
    """The bits of all the ideas but these."""
    bits = ALL_IDEAS
    for idea in ideas:
        bits &= ~_IDEA_BITS[idea]
    return bits


def _score_chunk(series: Series, left_out: int, numbers: range) -> np.ndarray:
    games = series.dealt(numbers)
    scores = np.empty(len(numbers))
    size = size_for_guessing(series.board.cells)
    ScoringMemory.run(size, score_games, left_out, start_cells(games), games.layouts, games.first_clicks, scores)
    return scores


def score_deep(board: sp.Board, choices: Sequence[Collection[str]], *, trials: int, seed: int) -> np.ndarray:
    """[choice, game]: how `deep` scores from a safe corner with each choice of DEEP_IDEAS, on the same games.

    Scores have the mean of wins, and less noise.
    """
    series = Series.checked(board, first_click="corner", rule="safe", seed=seed)
    runner = Runner()
    scores = np.empty((len(choices), trials))
    with progress(scores.size, "games") as advance:
        for row, ideas in zip(scores, choices, strict=True):
            score_chunk = functools.partial(_score_chunk, series, _left_out(ideas))
            for chunk, found in runner.over_games(score_chunk, range(trials), ChunkSizes(first=1)):
                row[chunk.start : chunk.stop] = found
                advance(len(chunk))
    return scores


def _gains_on(board: sp.Board, trials: int) -> list[dict[str, object]]:
    """Add one idea at a time, and play the same games."""
    ladder = [DEEP_IDEAS[:count] for count in range(len(DEEP_IDEAS) + 1)]
    scores = score_deep(board, ladder, trials=trials, seed=SEED)
    gains = dict(zip(DEEP_IDEAS, np.diff(scores, axis=0), strict=True))
    gains["all six"] = sum(gains.values())
    about = {"board": board, "first click": "corner", "rule": "safe", "trials": trials, "seed": SEED}
    return [{"idea": name, "gain": mean(gain), **about} for name, gain in gains.items()]


def measure() -> None:
    rows = [row for board, trials in GAMES.items() for row in _gains_on(board, trials)]
    write_atomically(RESULTS / "deep-ideas.csv", as_csv(rows).encode())


if __name__ == "__main__":
    run_command(measure)
