"""What each of `deep`'s ideas is worth. `make ideas` measures it, into results/deep-ideas.csv."""

import functools
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

import safeprobe as sp
from safeprobe.game.board import Cell
from safeprobe.kernels.guess.mind import ALL_IDEAS, DEAD_CELLS, THIRD_MOVE, WIDER_COIN_TOSSES
from safeprobe.kernels.guess.strategies import size_for_guessing
from safeprobe.kernels.play.scoring import ScoringTable, score_games
from safeprobe.running.files import write_atomically
from safeprobe.running.progress import progress
from safeprobe.running.runner import Runner
from safeprobe.simulation.deal import dealt
from safeprobe.simulation.series import Series
from safeprobe.simulation.trace import compiled_guess

from .command import run_command
from .rates import mean
from .settings import RESULTS
from .tables import as_csv

IDEAS = {"dead cells": DEAD_CELLS, "wider coin tosses": WIDER_COIN_TOSSES, "a third move": THIRD_MOVE}
GAMES, SEED = 120_000, 1  # No tuning used this seed.
_CROWDED, _MOST_LAYOUTS = sp.Board(width=6, height=6, mines=9), 4000


def scores(series: Series, ideas: int, games: range) -> np.ndarray:
    given, found = dealt(series, games), np.empty(len(games))
    size = size_for_guessing(series.board.cells)
    ScoringTable.run(size, score_games, ALL_IDEAS & ~ideas, given.layouts, given.first_clicks, found)
    return found


def measure() -> None:
    """Add one idea at a time, and play the same games."""
    series, ladder = Series.checked(sp.EXPERT, "corner", "safe", SEED), []
    with progress(GAMES * (len(IDEAS) + 1), "games") as advance:
        for ideas in np.cumsum([0, *IDEAS.values()]).tolist():
            ladder.append(np.empty(GAMES))
            for chunk, found in Runner(None, None).over_games(
                functools.partial(scores, series, ideas), range(GAMES), 1
            ):
                ladder[-1][chunk.start : chunk.stop] = found
                advance(len(chunk))
    gains = dict(zip(IDEAS, (after - before for before, after in pairwise(ladder)), strict=True))
    about = {"board": sp.EXPERT, "first click": "corner", "rule": "safe", "trials": GAMES, "seed": SEED}
    rows = [
        {"idea": name, "gain": mean(gain), **about}
        for name, gain in (gains | {"all three": sum(gains.values())}).items()
    ]
    write_atomically(RESULTS / "deep-ideas.csv", as_csv(rows).encode())


class Disagreement(NamedTuple):
    position: sp.Position
    guesses: tuple[Cell, Cell]  # Without the third move, and with it.
    win_chances: tuple[float, float]


def disagreements(seed: int) -> Iterator[Disagreement]:
    """Where the third move changes the guess: in positions too large for `deep` to search, but not for `advise`."""
    games = {"strategy": "deep", "first_click": "corner", "seed": seed}
    replays = (sp.replay(_CROWDED, game=game, **games) for game in range(20_000))  # type: ignore[arg-type]
    for position in (stall.position for played in replays for stall in played.stalls if stall.guess):
        without, within = (compiled_guess(position, "deep", 0, left_out) for left_out in (THIRD_MOVE, 0))
        if without != within and sp.analyse(position).layout_count < _MOST_LAYOUTS:
            chances = sp.advise(position).candidates.set_index(["row", "column"]).win_chance.to_dict()
            if not np.isnan(chances[without] + chances[within]):
                yield Disagreement(position, (without, within), (chances[without], chances[within]))


if __name__ == "__main__":
    run_command(measure)
