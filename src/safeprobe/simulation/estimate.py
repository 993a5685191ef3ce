"""Sampled win rates."""

from collections.abc import Generator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..game.board import Board
from ..game.cells import FirstClick
from ..game.checks import whole_number
from ..running.files import FilePath
from ..running.records import Record
from ..running.runner import Runner
from .experiment import Experiment
from .interval import with_interval
from .players import AnyLogic, Player, Strategy
from .series import Series
from .tallies import Tallies, Tally, as_tallies, latest, play_on, play_to_end, run_record

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """A sampled win rate, with its conditions. Undecided games, past the solver's work limit, widen the interval."""

    board: Board
    logic: AnyLogic | None = field(compare=False)
    strategy: Strategy | None
    first_click: FirstClick = field(compare=False)
    rule: str
    seed: int
    trials: int
    wins: int
    undecided: int
    _tallies: Tallies = field(compare=False)
    _series: Series  # Compared in place of `first_click`, so that a named click equals its cell.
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
        return (
            f"{rate}: {self.wins:,} of {self.trials:,} games won"
            f"{undecided}; {self.board}, {player}, first click {self.first_click}, rule {self.rule}, seed {self.seed}"
        )


def _summary(experiment: Experiment, first_click: FirstClick, tallies: Tallies) -> Estimate:
    series = experiment.series
    return Estimate(
        board=series.board,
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


def stored_estimate(board: Board, stated: dict[str, Any], rows: list[list[int]]) -> Estimate:
    """From a run's record. No game is played, so the versions of its dealer and its strategy don't matter."""
    series = Series.checked(board, stated["first click"], stated["rule"], stated["seed"])
    player = Player.checked(stated["logic"], stated["strategy"])
    return _summary(Experiment(series, player), series.click, as_tallies(rows))


def _recorded_tallies(experiment: Experiment, trials: int, runner: Runner, record: Record) -> Tallies:
    """Those up to `trials`, after the record has been played on as far as that."""
    if latest(as_tallies(record.load())).trials < trials:
        with record.held():
            tallies = as_tallies(record.load())  # Another run may have gone on before we had the lock.
            play_to_end(experiment, tallies, trials, runner, record)
    return tuple(tally for tally in as_tallies(record.load()) if tally.trials <= trials)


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
    """The share of games won by a logic alone, or with a strategy, which guesses whenever the logic is spent.

    `record` names a progress file: a run that is stopped resumes from it, and games that it holds aren't played again.
    """
    experiment = Experiment(Series.checked(board, first_click, rule, seed), Player.checked(logic, strategy))
    trials = whole_number("trials", trials)
    runner = experiment.player.runner(workers, executor)
    tallies: Tallies = ()
    if record is not None:
        tallies = _recorded_tallies(experiment, trials, runner, run_record(experiment, record))
    # A longer record may have no row at `trials`; the games since its last checkpoint are then played again.
    tallies = play_to_end(experiment, tallies, trials, runner)
    return _summary(experiment, first_click, tallies)


def growing_estimates(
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
) -> Generator[Estimate, None, None]:
    """`estimate`, as it stands after each chunk of games. The arguments are checked at once."""
    experiment = Experiment(Series.checked(board, first_click, rule, seed), Player.checked(logic, strategy))
    trials = whole_number("trials", trials)
    runner = experiment.player.runner(workers, executor)
    stages = play_on(experiment, tallies=(), trials=trials, runner=runner)
    return (_summary(experiment, first_click, tallies) for tallies in stages)
