"""Sampled win rates, their running counts, and how a record holds those."""

import functools
import itertools
from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from ..game.board import Board
from ..game.cells import FirstClick
from ..game.checks import whole_number
from ..game.files import FilePath
from ..game.position import Position
from ..kernels.base.codes import GAVE_UP, WON
from ..kernels.guess.strategies import STRATEGY_TABLE
from ..kernels.play.dealer import DEALER_VERSION
from ..running.progress import progress
from ..running.records import ONWARD_RUN, RUN, Record, Rows
from ..running.runner import Runner
from .dealing import AnySeries, OnwardSeries, series_from
from .intervals import Interval, interval, with_interval
from .players import AnyLogic, Player, Strategy
from .playing import Experiment

if TYPE_CHECKING:
    import pandas as pd


def _checkpoints() -> np.ndarray:
    """Twenty to a decade, with two significant digits, so that they are the same on every machine."""
    two_digits = [round(10 ** (1 + step / 20)) for step in range(20)]
    return np.unique([digits * 10**decade // 10 for decade in range(18) for digits in two_digits])


_CHECKPOINTS = _checkpoints()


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


def _latest(tallies: Tallies) -> Tally:
    return tallies[-1] if tallies else Tally()


def _tally_chunk(experiment: Experiment, games: range) -> list[Tally]:
    """The counts within a chunk, at each checkpoint inside it and at its end."""
    played = experiment.play(games)
    inside = _CHECKPOINTS[(games.start < _CHECKPOINTS) & (games.stop > _CHECKPOINTS)].tolist()
    tallies = []
    wins = 0
    undecided = 0
    for start, stop in itertools.pairwise([games.start, *inside, games.stop]):
        part = played[start - games.start : stop - games.start]
        wins += int(np.count_nonzero(part == WON))
        undecided += int(np.count_nonzero(part == GAVE_UP))
        tallies.append(Tally(stop, wins, undecided))
    return tallies


def _play_on(experiment: Experiment, tallies: Tallies, trials: int, runner: Runner) -> Iterator[Tallies]:
    """The tallies as they stand after each further chunk, up to `trials`."""
    checkpoints = set(_CHECKPOINTS.tolist())
    task = functools.partial(_tally_chunk, experiment)
    games = range(_latest(tallies).trials, trials)
    for _, in_chunk in runner.over_games(task, games, experiment.chunk_sizes):
        before = _latest(tallies)
        if before.trials not in checkpoints:
            tallies = tallies[:-1]
        for tally in in_chunk:
            tallies += (Tally(tally.trials, before.wins + tally.wins, before.undecided + tally.undecided),)
        yield tallies


def _play_with_a_bar(experiment: Experiment, trials: int, runner: Runner, rows: Rows) -> Generator[Tallies, None, None]:
    tallies = _as_tallies(rows)
    with progress(trials, "games", _latest(tallies).trials) as advance:
        for longer in _play_on(experiment, tallies, trials, runner):
            advance(_latest(longer).trials - _latest(tallies).trials)
            tallies = longer
            yield tallies


def _run_record(experiment: Experiment, path: FilePath) -> Record:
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
        "strategy version": STRATEGY_TABLE[player.strategy].version if isinstance(player.strategy, str) else None,
    }
    if isinstance(series, OnwardSeries):
        return Record(path, ONWARD_RUN, {"position": series.position.cells.tolist()} | conditions)
    return Record(path, RUN, conditions)


def _as_tallies(rows: Rows) -> Tallies:
    return tuple(Tally(*row) for row in rows)


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """A sampled win rate, with its conditions. Undecided games, past the solver's work limit, widen the interval.

    From a `position` there is no rule; and no first click, where the player chose its own.
    """

    board: Board
    position: Position | None
    logic: AnyLogic | None = field(compare=False)
    strategy: Strategy | None
    first_click: FirstClick | None = field(compare=False)
    rule: str | None
    seed: int
    trials: int
    wins: int
    undecided: int
    _tallies: Tallies = field(compare=False)
    _series: AnySeries  # Compared in place of `first_click`, so that a named click equals its cell.
    _logic_in_use: AnyLogic  # And this in place of `logic`, which a strategy may imply.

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
        conditions = f"{self.board}, {player}, first click {self.first_click}, rule {self.rule}"
        if self.position is not None:
            click = self.first_click or "the player's own"
            conditions = f"from a position on {self.board}, {player}, next click {click}"
        return f"{rate}: {self.wins:,} of {self.trials:,} games won{undecided}; {conditions}, seed {self.seed}"


def _summary(experiment: Experiment, first_click: FirstClick | None, tallies: Tallies) -> Estimate:
    series = experiment.series
    return Estimate(
        board=series.board,
        position=series.position if isinstance(series, OnwardSeries) else None,
        logic=experiment.player.logic,
        strategy=experiment.player.strategy,
        first_click=series.name_for(first_click),
        rule=series.rule,
        seed=series.seed,
        trials=tallies[-1].trials,
        wins=tallies[-1].wins,
        undecided=tallies[-1].undecided,
        _tallies=tallies,
        _series=series,
        _logic_in_use=experiment.player.logic_in_use,
    )


def stored_estimate(board: Board, stated: dict[str, Any], rows: Rows) -> Estimate:
    """From a run's record. No game is played, so the versions of its dealer and its strategy don't matter."""
    start = Position(cells=np.array(stated["position"]), mines=board.mines) if "position" in stated else board
    series = series_from(start, stated["first click"], stated["rule"], stated["seed"])
    player = Player.checked(stated["logic"], stated["strategy"])
    return _summary(Experiment(series, player), series.click, _as_tallies(rows))


def estimate(
    board: Board | Position,
    *,
    logic: AnyLogic | None = None,
    strategy: Strategy | None = None,
    first_click: FirstClick | None = None,
    rule: str | None = None,
    trials: int = 1_000_000,
    seed: int = 0,
    record: FilePath | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Estimate:
    """The share of games won by a logic alone, or with a strategy, which guesses whenever the logic is spent.

    On a board, the first click is "random" and the rule "safe", unless they are named. From a position, the layouts are
    those that fit it, and `first_click` is the next click, which may hit a mine; without one, the player chooses.

    `record` names a progress file: a run that is stopped resumes from it, and games that it holds aren't played again.
    """
    experiment = Experiment(series_from(board, first_click, rule, seed), Player.checked(logic, strategy))
    trials = whole_number("trials", trials)
    runner = experiment.player.runner(workers, executor)
    go_on = functools.partial(_play_with_a_bar, experiment, trials, runner)

    def is_long_enough(rows: Rows) -> bool:
        return _latest(_as_tallies(rows)).trials >= trials

    recorded = () if record is None else _run_record(experiment, record).finish(is_long_enough, go_on)
    # A longer record may have no row at `trials`; the games since its last checkpoint are then played again.
    tallies = tuple(tally for tally in _as_tallies(recorded) if tally.trials <= trials)
    for longer in go_on(tallies):
        tallies = longer
    return _summary(experiment, first_click, tallies)


def growing_estimates(
    board: Board | Position,
    *,
    logic: AnyLogic | None = None,
    strategy: Strategy | None = None,
    first_click: FirstClick | None = None,
    rule: str | None = None,
    trials: int = 1_000_000,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Generator[Estimate, None, None]:
    """`estimate`, as it stands after each chunk of games. The arguments are checked at once."""
    experiment = Experiment(series_from(board, first_click, rule, seed), Player.checked(logic, strategy))
    trials = whole_number("trials", trials)
    runner = experiment.player.runner(workers, executor)
    stages = _play_on(experiment, tallies=(), trials=trials, runner=runner)
    return (_summary(experiment, first_click, tallies) for tallies in stages)
