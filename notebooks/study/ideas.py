"""What each of `deep`'s ideas is worth. `make ideas` measures it, into results/deep-ideas.csv."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

import safeprobe as sp
from safeprobe.player import Cell

from .command import run_command
from .files import write_atomically
from .insides import DEEP_IDEAS, guess_of_deep, score_deep
from .intervals import mean
from .settings import RESULTS
from .tables import as_csv

GAMES = 120_000
SEED = 1  # No tuning used this seed.

_CROWDED = sp.Board(width=6, height=6, mines=9)
_SEARCHED_GAMES = 20_000
_MOST_LAYOUTS = 4000


def measure() -> None:
    """Add one idea at a time, and play the same games."""
    ladder = [DEEP_IDEAS[:count] for count in range(len(DEEP_IDEAS) + 1)]
    scores = score_deep(sp.EXPERT, ladder, trials=GAMES, seed=SEED)
    gains = dict(zip(DEEP_IDEAS, np.diff(scores, axis=0), strict=True))
    gains["all three"] = sum(gains.values())
    about = {"board": sp.EXPERT, "first click": "corner", "rule": "safe", "trials": GAMES, "seed": SEED}
    rows = [{"idea": name, "gain": mean(gain), **about} for name, gain in gains.items()]
    write_atomically(RESULTS / "deep-ideas.csv", as_csv(rows).encode())


class Guess(NamedTuple):
    cell: Cell
    win_chance: float


class Disagreement(NamedTuple):
    position: sp.Position
    by_two_moves: Guess
    by_three_moves: Guess

    @property
    def gain(self) -> float:
        return self.by_three_moves.win_chance - self.by_two_moves.win_chance


def _guessed_positions(seed: int) -> Iterator[sp.Position]:
    for game in range(_SEARCHED_GAMES):
        played = sp.replay(_CROWDED, game=game, strategy="deep", first_click="corner", seed=seed)
        for stall in played.stalls:
            if stall.guess is not None:
                yield stall.position


def disagreements(seed: int) -> Iterator[Disagreement]:
    """Where the third move changes the guess: in positions too large for `deep` to search, but not for `advise`."""
    other_ideas = set(DEEP_IDEAS) - {"a third move"}
    for position in _guessed_positions(seed):
        by_two = guess_of_deep(position, ideas=other_ideas)
        by_three = guess_of_deep(position, ideas=DEEP_IDEAS)
        if by_two == by_three or sp.analyse(position).layout_count >= _MOST_LAYOUTS:
            continue
        candidates = sp.advise(position).candidates.set_index(["row", "column"])
        chances = candidates.win_chance.to_dict()
        if np.isnan(chances[by_two]) or np.isnan(chances[by_three]):
            continue
        yield Disagreement(
            position,
            by_two_moves=Guess(by_two, chances[by_two]),
            by_three_moves=Guess(by_three, chances[by_three]),
        )


if __name__ == "__main__":
    run_command(measure)
