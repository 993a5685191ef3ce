"""Sampled win rates."""

import functools
import time
from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from ..game.board import Board
from ..game.cells import FirstClick
from ..game.checks import whole_number
from ..game.conditions import STRATEGY_VERSIONS
from ..kernels.base.codes import GAVE_UP, WON
from ..kernels.play.dealer import DEALER_VERSION
from ..running.files import FilePath
from ..running.progress import progress
from ..running.records import RUN, SAVE_SECONDS, Record
from ..running.runner import Runner
from .experiment import Experiment
from .interval import interval, with_interval
from .players import AnyLogic, Player, Strategy
from .series import Series

if TYPE_CHECKING:
    import pandas as pd

# Twenty to a decade, with two significant digits, so that they are the same on every machine.
CHECKPOINTS = np.unique([round(10 ** (1 + step / 20)) * 10**decade // 10 for decade in range(18) for step in range(20)])


class Tally(NamedTuple):
    trials: int
    wins: int
    undecided: int

    @property
    def interval(self) -> tuple[float, float]:
        low, _ = interval(self.wins, trials=self.trials)
        _, high = interval(self.wins + self.undecided, trials=self.trials)
        return low, high


Tallies: TypeAlias = tuple[Tally, ...]  # At each checkpoint passed, and at the latest game.


def _latest(tallies: Tallies) -> Tally:
    return tallies[-1] if tallies else Tally(0, 0, 0)


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """A sampled win rate, with its conditions. Undecided games, past the solver's work limit, widen the interval."""

    board: Board
    logic: AnyLogic | None
    strategy: Strategy | None
    first_click: FirstClick = field(compare=False)
    rule: str
    seed: int
    trials: int
    wins: int
    undecided: int
    _tallies: Tallies = field(compare=False)
    _series: Series  # Compared in place of `first_click`, so that a named click equals its cell.

    @property
    def p(self) -> float:
        return self.wins / self.trials

    @property
    def interval(self) -> tuple[float, float]:
        """95%: Wilson's low for the wins, and Wilson's high for the wins and undecided games together."""
        return self._tallies[-1].interval

    @property
    def history(self) -> "pd.DataFrame":
        """The running count at log-spaced numbers of trials."""
        import pandas as pd  # Slow to import, and seldom needed.

        rows = [(*tally, tally.wins / tally.trials, *tally.interval) for tally in self._tallies]
        return pd.DataFrame(rows, columns=[*Tally._fields, "p", "low", "high"])

    def __repr__(self) -> str:
        player = Player(self.logic, self.strategy)
        rate = with_interval(self.p, self.interval, remark=", 95% interval")
        undecided = f", {self.undecided:,} undecided" if self.undecided else ""
        return (
            f"{rate}: {self.wins:,} of {self.trials:,} games won"
            f"{undecided}; {self.board}, {player}, first click {self.first_click}, rule {self.rule}, seed {self.seed}"
        )


def _tally_chunk(experiment: Experiment, games: range) -> list[Tally]:
    """The counts within a chunk, at each checkpoint inside it and at its end."""
    played = experiment.play(games)
    inside = CHECKPOINTS[(games.start < CHECKPOINTS) & (games.stop > CHECKPOINTS)].tolist()
    tallies = [Tally(games.start, 0, 0)]
    for stop in *inside, games.stop:
        start, wins, undecided = tallies[-1]
        part = played[start - games.start : stop - games.start]
        won, gave_up = (int(np.count_nonzero(part == outcome)) for outcome in (WON, GAVE_UP))
        tallies.append(Tally(stop, wins + won, undecided + gave_up))
    return tallies[1:]


def _play_on(experiment: Experiment, tallies: Tallies, trials: int, runner: Runner) -> Iterator[Tallies]:
    """The tallies as they stand after each further chunk, up to `trials`."""
    marks = set(CHECKPOINTS.tolist())
    task, games = functools.partial(_tally_chunk, experiment), range(_latest(tallies).trials, trials)
    for _, counts in runner.over_games(task, games, *experiment.chunk_sizes):
        before = _latest(tallies)
        kept = tallies if before.trials in marks else tallies[:-1]
        tallies = *kept, *(Tally(stop, before.wins + wins, before.undecided + rest) for stop, wins, rest in counts)
        yield tallies


def _play_to_end(
    experiment: Experiment, tallies: Tallies, trials: int, runner: Runner, record: Record | None
) -> Tallies:
    saved, saved_at = tallies, time.monotonic()
    try:
        with progress(trials, "games", _latest(tallies).trials) as advance:
            for longer in _play_on(experiment, tallies, trials, runner):
                advance(longer[-1].trials - _latest(tallies).trials)
                tallies = longer
                if record and time.monotonic() > saved_at + SAVE_SECONDS:
                    record.save(tallies)
                    saved, saved_at = tallies, time.monotonic()
    finally:  # On Ctrl-C too.
        if record and tallies != saved:
            record.save(tallies)
    return tallies


def run_record(experiment: Experiment, path: FilePath) -> Record:
    if experiment.player.is_python:
        raise ValueError("A record can't tell whether a Python function has changed; leave out record=.")
    series = experiment.series
    conditions = asdict(series.board) | {"logic": experiment.player.logic, "strategy": experiment.player.strategy}
    conditions |= {"first click": series.click, "rule": series.rule, "seed": series.seed}
    conditions |= {
        "dealer version": DEALER_VERSION,
        "strategy version": STRATEGY_VERSIONS.get(str(experiment.player.strategy)),
    }
    return Record(path, RUN, conditions)


def _stored_tallies(record: Record) -> Tallies:
    return tuple(Tally(*row) for row in record.load())


def _summary(experiment: Experiment, first_click: FirstClick, tallies: Tallies) -> Estimate:
    series = experiment.series
    return Estimate(
        board=series.board,
        logic=experiment.player.logic,
        strategy=experiment.player.strategy,
        first_click=first_click.strip().lower() if isinstance(first_click, str) else series.click,
        rule=series.rule,
        seed=series.seed,
        _tallies=tallies,
        _series=series,
        **tallies[-1]._asdict(),
    )


def estimate(
    board: Board,
    *,
    logic: AnyLogic | None = None,
    strategy: Strategy | None = None,
    first_click: FirstClick = "random",
    rule: str = "safe",
    trials: int = 1_000_000,
    seed: int = 0,
    record: FilePath | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Estimate:
    """The share of games won by a logic alone, or by a strategy, which guesses when no safe probe is left.

    `record` names a progress file: a run that is stopped resumes from it, and games that it holds aren't played again.
    """
    experiment = Experiment(Series.checked(board, first_click, rule, seed), Player.checked(logic, strategy))
    trials, runner = whole_number("trials", trials), experiment.player.runner(workers, executor)
    tallies: Tallies = ()
    if record is not None:
        stored = run_record(experiment, record)
        if _latest(_stored_tallies(stored)).trials < trials:
            with stored.held():
                _play_to_end(experiment, _stored_tallies(stored), trials, runner, stored)
        tallies = tuple(tally for tally in _stored_tallies(stored) if tally.trials <= trials)
    return _summary(experiment, first_click, _play_to_end(experiment, tallies, trials, runner, None))


def growing_estimates(
    board: Board,
    *,
    logic: AnyLogic | None = None,
    strategy: Strategy | None = None,
    first_click: FirstClick = "random",
    rule: str = "safe",
    trials: int = 1_000_000,
    seed: int = 0,
) -> Generator[Estimate, None, None]:
    """`estimate`, as it stands after each chunk. The arguments are checked at once."""
    experiment = Experiment(Series.checked(board, first_click, rule, seed), Player.checked(logic, strategy))
    stages = _play_on(experiment, (), whole_number("trials", trials), Runner(None, None))
    return (_summary(experiment, first_click, tallies) for tallies in stages)
