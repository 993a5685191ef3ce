"""The running count of a sampled run, and how a record holds it."""

import functools
import itertools
import time
from collections.abc import Iterator
from dataclasses import asdict
from typing import NamedTuple, TypeAlias

import numpy as np

from ..game.conditions import STRATEGY_VERSIONS
from ..kernels.base.codes import GAVE_UP, WON
from ..kernels.play.dealer import DEALER_VERSION
from ..running.files import FilePath
from ..running.progress import progress
from ..running.records import RUN, SAVE_SECONDS, Record
from ..running.runner import Runner
from .experiment import Experiment
from .interval import Interval, interval


def _checkpoints() -> np.ndarray:
    """Twenty to a decade, with two significant digits, so that they are the same on every machine."""
    two_digits = [round(10 ** (1 + step / 20)) for step in range(20)]
    return np.unique([digits * 10**decade // 10 for decade in range(18) for digits in two_digits])


CHECKPOINTS = _checkpoints()


class Tally(NamedTuple):
    trials: int = 0
    wins: int = 0
    undecided: int = 0

    @property
    def interval(self) -> Interval:
        low, _ = interval(self.wins, trials=self.trials)
        _, high = interval(self.wins + self.undecided, trials=self.trials)
        return low, high


Tallies: TypeAlias = tuple[Tally, ...]  # At each checkpoint passed, and at the latest game.


def latest(tallies: Tallies) -> Tally:
    return tallies[-1] if tallies else Tally()


def _tally_chunk(experiment: Experiment, games: range) -> list[Tally]:
    """The counts within a chunk, at each checkpoint inside it and at its end."""
    played = experiment.play(games)
    inside = CHECKPOINTS[(games.start < CHECKPOINTS) & (games.stop > CHECKPOINTS)].tolist()
    tallies = []
    wins = 0
    undecided = 0
    for start, stop in itertools.pairwise([games.start, *inside, games.stop]):
        part = played[start - games.start : stop - games.start]
        wins += int(np.count_nonzero(part == WON))
        undecided += int(np.count_nonzero(part == GAVE_UP))
        tallies.append(Tally(stop, wins, undecided))
    return tallies


def play_on(experiment: Experiment, tallies: Tallies, trials: int, runner: Runner) -> Iterator[Tallies]:
    """The tallies as they stand after each further chunk, up to `trials`."""
    checkpoints = set(CHECKPOINTS.tolist())
    task = functools.partial(_tally_chunk, experiment)
    games = range(latest(tallies).trials, trials)
    for _, in_chunk in runner.over_games(task, games, experiment.chunk_sizes):
        before = latest(tallies)
        if before.trials not in checkpoints:
            tallies = tallies[:-1]
        for tally in in_chunk:
            tallies += (Tally(tally.trials, before.wins + tally.wins, before.undecided + tally.undecided),)
        yield tallies


def play_to_end(
    experiment: Experiment, tallies: Tallies, trials: int, runner: Runner, record: Record | None = None
) -> Tallies:
    saved = tallies
    saved_at = time.monotonic()
    try:
        with progress(trials, "games", latest(tallies).trials) as advance:
            for longer in play_on(experiment, tallies, trials, runner):
                advance(latest(longer).trials - latest(tallies).trials)
                tallies = longer
                if record and time.monotonic() > saved_at + SAVE_SECONDS:
                    record.save(tallies)
                    saved = tallies
                    saved_at = time.monotonic()
    finally:  # On Ctrl-C too.
        if record and tallies != saved:
            record.save(tallies)
    return tallies


def run_record(experiment: Experiment, path: FilePath) -> Record:
    player = experiment.player.in_short
    if player.is_python:
        raise ValueError("A record can't tell whether a Python function has changed; leave out record=.")
    series = experiment.series
    conditions = asdict(series.board) | {
        "logic": player.logic,
        "strategy": player.strategy,
        "first click": series.click,
        "rule": series.rule,
        "seed": series.seed,
        "dealer version": DEALER_VERSION,
        "strategy version": STRATEGY_VERSIONS[player.strategy] if isinstance(player.strategy, str) else None,
    }
    return Record(path, RUN, conditions)


def as_tallies(rows: list[list[int]]) -> Tallies:
    return tuple(Tally(*row) for row in rows)
