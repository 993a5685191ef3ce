"""Compile the kernels in two halves, one for each core, so that no two notebooks or tests compile the same ones."""

import functools
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import safeprobe as sp
from safeprobe.kernels.count.tiles import play_tile
from safeprobe.kernels.play.in_batches import play_games

from .execute import ENVIRONMENT
from .jobs import run_jobs

_BOARD = sp.Board(width=3, height=3, mines=2)


def _playing() -> None:
    sp.estimate(_BOARD, logic="single", trials=1, workers=1)
    layout = sp.deal(_BOARD, first_click="centre", trials=1, workers=1).layouts[0]
    sp.solvable(layout, logic="single")
    played = sp.trace(layout, first_click="centre", strategy="safest")
    sp.optimal(played.stalls[0].position)


def _counting() -> None:
    sp.census(_BOARD, logic="single", method="layouts", workers=1)
    sp.censuses(_BOARD, workers=1)
    sp.optimal(_BOARD)
    sp.ceiling(_BOARD, trials=1, workers=1)


HALVES = {"playing": _playing, "counting": _counting}


def _halves_to_compile() -> list[str]:
    """Each is judged by whether its largest kernel is in numba's cache."""
    largest: dict[str, Any] = {"playing": play_games, "counting": play_tile}
    missing = []
    for half, kernel in largest.items():
        if not any(Path(kernel.stats.cache_path).glob(f"*{kernel.__qualname__}*")):
            missing.append(half)
    return missing


def _compile(half: str) -> None:
    """A failure here is left for a notebook or a test to meet, and to tell of."""
    command = [sys.executable, "-c", f"from publish.warm_up import HALVES; HALVES[{half!r}]()"]
    subprocess.run(command, env=os.environ | ENVIRONMENT, capture_output=True, start_new_session=True)


def warm_up() -> None:
    halves = _halves_to_compile()
    run_jobs({f"compiling the kernels for {half}": functools.partial(_compile, half) for half in halves})


if __name__ == "__main__":
    warm_up()
