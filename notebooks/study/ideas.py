"""What each of `deep`'s ideas is worth. `make ideas` measures it, into results/deep-ideas.csv."""

import numpy as np

import safeprobe as sp

from .command import run_command
from .files import write_atomically
from .insides import DEEP_IDEAS, score_deep
from .intervals import mean
from .settings import RESULTS
from .tables import as_csv

GAMES = 120_000
SEED = 1  # No tuning used this seed.


def measure() -> None:
    """Add one idea at a time, and play the same games."""
    ladder = [DEEP_IDEAS[:count] for count in range(len(DEEP_IDEAS) + 1)]
    scores = score_deep(sp.EXPERT, ladder, trials=GAMES, seed=SEED)
    gains = dict(zip(DEEP_IDEAS, np.diff(scores, axis=0), strict=True))
    gains["all three"] = sum(gains.values())
    about = {"board": sp.EXPERT, "first click": "corner", "rule": "safe", "trials": GAMES, "seed": SEED}
    rows = [{"idea": name, "gain": mean(gain), **about} for name, gain in gains.items()]
    write_atomically(RESULTS / "deep-ideas.csv", as_csv(rows).encode())


if __name__ == "__main__":
    run_command(measure)
