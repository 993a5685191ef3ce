"""Sampled win rates."""

import functools
import time
from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .board import Board
from .checks import whole_number
from .conditions import FirstClick
from .dealing import Series, result_array
from .files import FilePath
from .intervals import wilson, with_interval
from .kernels.dealer import DEALER_VERSION
from .kernels.game import GAVE_UP, WON
from .kernels.strategies import STRATEGY_VERSION
from .playing import Experiment, Strategy, decided
from .progress import progress
from .records import Record
from .runner import Runner

if TYPE_CHECKING:
    import pandas as pd

# Twenty to a decade, with two significant digits, so that they are the same on every machine.
CHECKPOINTS = np.unique([round(10 ** (1 + step / 20)) * 10**decade // 10 for decade in range(18) for step in range(20)])
SAVE_SECONDS = 10


class Tally(NamedTuple):
    trials: int
    wins: int
    undecided: int

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.wins, self.trials)[0], wilson(self.wins + self.undecided, self.trials)[1]


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """A sampled win rate, with its conditions. Undecided games, past the solver's work limit, widen the interval."""

    board: Board
    logic: str | None
    strategy: Strategy | None
    first_click: FirstClick
    rule: str
    seed: int
    trials: int
    wins: int
    undecided: int
    _tallies: tuple[Tally, ...] = field(compare=False)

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
        import pandas as pd  # Slow to import, and needed nowhere else.

        rows = [(*tally, tally.wins / tally.trials, *tally.interval) for tally in self._tallies]
        return pd.DataFrame(rows, columns=[*Tally._fields, "p", "low", "high"])

    def __repr__(self) -> str:
        player = (
            f"logic {self.logic}" if self.logic else f"strategy {getattr(self.strategy, '__name__', self.strategy)}"
        )
        undecided = f", {self.undecided:,} undecided" if self.undecided else ""
        return (
            f"{with_interval(self.p, self.interval)[:-1]}, 95% interval): {self.wins:,} of {self.trials:,} games won"
            f"{undecided}; {self.board}, {player}, first click {self.first_click}, rule {self.rule}, seed {self.seed}"
        )


def _runner_for(experiment: Experiment, workers: int | None, executor: Executor | None) -> Runner:
    runner = Runner(workers, executor)
    # Threads can't speed up a Python function, and would upset one that keeps state.
    return Runner(1, None) if callable(experiment.strategy) and executor is None else runner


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


def _play_on(experiment: Experiment, tallies: list[Tally], trials: int, runner: Runner) -> Iterator[int]:
    """Extend the tallies, at checkpoints and the latest game, up to `trials`. Yields the size of each chunk."""
    marks = set(CHECKPOINTS.tolist())
    task, games = functools.partial(_tally_chunk, experiment), range(tallies[-1].trials, trials)
    for chunk, counts in runner.over_games(task, games, experiment.first_chunk):
        before = tallies[-1] if tallies[-1].trials in marks or len(tallies) == 1 else tallies.pop()
        tallies += [Tally(stop, before.wins + wins, before.undecided + rest) for stop, wins, rest in counts]
        yield len(chunk)


def _play_to_end(
    experiment: Experiment, tallies: list[Tally], trials: int, runner: Runner, record: Record | None
) -> None:
    saved_at = time.monotonic()
    with progress(trials, "games", tallies[-1].trials) as advance:
        for played in _play_on(experiment, tallies, trials, runner):
            advance(played)
            if record and (time.monotonic() > saved_at + SAVE_SECONDS or tallies[-1].trials == trials):
                record.save([list(tally) for tally in tallies[1:]])
                saved_at = time.monotonic()


def _run_record(experiment: Experiment, path: FilePath) -> Record:
    if callable(experiment.strategy):
        raise ValueError("A record can't tell whether a Python strategy has changed; leave out record=.")
    series = experiment.series
    conditions = asdict(series.board) | {"logic": experiment.logic, "strategy": experiment.strategy}
    conditions |= {"first click": series.click, "rule": series.rule, "seed": series.seed}
    conditions |= {"dealer version": DEALER_VERSION, "strategy version": experiment.strategy and STRATEGY_VERSION}
    return Record(path, "safeprobe run", conditions)


def _stored_tallies(record: Record) -> list[Tally]:
    return [Tally(0, 0, 0), *(Tally(*row) for row in record.load())]


def _summary(experiment: Experiment, first_click: FirstClick, tallies: list[Tally]) -> Estimate:
    series = experiment.series
    return Estimate(
        board=series.board,
        logic=experiment.logic,
        strategy=experiment.strategy,
        first_click=first_click.strip().lower() if isinstance(first_click, str) else series.click,
        rule=series.rule,
        seed=series.seed,
        _tallies=tuple(tallies[1:]),
        **tallies[-1]._asdict(),
    )


def estimate(
    board: Board,
    *,
    logic: str | None = None,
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
    experiment = Experiment.checked(Series.checked(board, first_click, rule, seed), logic, strategy)
    trials, runner = whole_number("trials", trials), _runner_for(experiment, workers, executor)
    tallies = [Tally(0, 0, 0)]
    if record is not None:
        stored = _run_record(experiment, record)
        if _stored_tallies(stored)[-1].trials < trials:
            with stored.held():
                _play_to_end(experiment, _stored_tallies(stored), trials, runner, stored)
        tallies = [tally for tally in _stored_tallies(stored) if tally.trials <= trials]
    _play_to_end(experiment, tallies, trials, runner, None)
    return _summary(experiment, first_click, tallies)


def growing_estimates(
    board: Board, *, logic: str, first_click: FirstClick, rule: str, trials: int, seed: int
) -> Generator[Estimate, None, None]:
    """`estimate`, as it stands after each chunk. The arguments are checked at once."""
    experiment, tallies = (
        Experiment.checked(Series.checked(board, first_click, rule, seed), logic, None),
        [Tally(0, 0, 0)],
    )
    chunks = _play_on(experiment, tallies, whole_number("trials", trials), Runner(None, None))
    return (_summary(experiment, first_click, tallies) for _ in chunks)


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
    won, runner = result_array("trials", whole_number("trials", trials)), _runner_for(experiment, workers, executor)
    with progress(len(won), "games") as advance:
        for chunk, played in runner.over_games(experiment.play, range(len(won)), experiment.first_chunk):
            won[chunk.start : chunk.stop] = decided(played)
            advance(len(chunk))
    return won
