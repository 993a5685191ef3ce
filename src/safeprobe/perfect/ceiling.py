"""A win rate that no strategy can pass."""

import math
import numbers
import statistics
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

from ..game.board import Board, checked_board
from ..game.cells import Cell, FirstClick
from ..game.checks import checked_seed, shown, whole_number
from ..game.files import FilePath
from ..kernels.base.limits import WorkLimitError
from ..kernels.perfect.bounds import LAYOUT_BITS
from ..running.runner import Runner
from ..simulation.intervals import t_quantile
from .samples import REPEATS, Losses, Part, Plan, all_losses, win_chance
from .starts import searchable_rule, start_from
from .tree import MAX_CELLS

if TYPE_CHECKING:
    import pandas as pd

CONFIDENCE = 0.975
MAX_TRIALS = 10**12
_DIGITS = 5  # Of `high`, which is then printed whole.


def _standard_error(repeats: Sequence[float]) -> float:
    return statistics.stdev(repeats) / math.sqrt(len(repeats))


def _share_unmet(paths: float, confidence: float) -> float:
    """The games that no path met may be this common, and all won. The repeats can't show that: they may even agree."""
    return -math.log(1 - confidence) / max(paths, REPEATS)


def _upper_limit(repeats: Sequence[float], paths: float, confidence: float) -> float:
    margin = t_quantile(confidence, REPEATS - 1) * _standard_error(repeats) + _share_unmet(paths, confidence)
    limit = statistics.mean(repeats) + margin
    return min(math.ceil(Fraction(limit) * 10**_DIGITS) / 10**_DIGITS, 1.0)


@dataclass(frozen=True, kw_only=True)
class Ceiling:
    """No player wins more than `high`, with 97.5% confidence. The mean of a repeat is at least perfect play's rate."""

    board: Board
    first_click: Cell
    rule: str
    trials: int
    seed: int
    repeats: tuple[float, ...]
    _chances: dict[int, float] = field(compare=False)  # Of each number that the first click could show,
    _repeats_after: dict[int, list[float]] = field(compare=False)  # and the repeats among those games.

    @property
    def mean(self) -> float:
        return statistics.mean(self.repeats)

    @property
    def standard_error(self) -> float:
        return _standard_error(self.repeats)

    @property
    def high(self) -> float:
        return self.high_at(CONFIDENCE)

    def high_at(self, confidence: float) -> float:
        """With another confidence, such as one that allows for several comparisons."""
        if not (isinstance(confidence, numbers.Real) and 0.5 <= float(confidence) < 1):
            raise ValueError(f"confidence must be at least 0.5 and below 1, such as 0.99, not {shown(confidence)}.")
        return _upper_limit(self.repeats, self.trials, float(confidence))

    @property
    def by_number(self) -> "pd.DataFrame":
        """For each number that the first click could show: its chance, and the ceiling on the games that begin so."""
        import pandas as pd  # Slow to import, and seldom needed.

        rows = []
        for number, repeats in self._repeats_after.items():
            chance = self._chances[number]
            paths = self.trials * chance / sum(self._chances.values())
            high = _upper_limit(repeats, paths, CONFIDENCE)
            rows.append((number, chance, statistics.mean(repeats), _standard_error(repeats), high))
        return pd.DataFrame(rows, columns=["number", "chance", "mean", "standard_error", "high"]).set_index("number")

    def __repr__(self) -> str:
        return (
            f"No player wins more than {self.high:.3%}, with {CONFIDENCE:.1%} confidence: {self.trials:,} paths in "
            f"{REPEATS} repeats; {self.board}, first click {self.first_click}, rule {self.rule}, seed {self.seed}"
        )


def ceiling_from(plan: Plan, losses: Losses) -> Ceiling:
    out_of = start_from(plan.board, plan.click, plan.rule).out_of
    chances = {number: Fraction(layouts, out_of) for number, layouts in plan.layouts.items()}
    after = {number: [win_chance(losses, Part(repeat, number)) for repeat in range(REPEATS)] for number in chances}
    repeats = [sum(chances[number] * after[number][repeat] for number in chances) for repeat in range(REPEATS)]
    return Ceiling(
        board=plan.board,
        first_click=plan.click,
        rule=plan.rule,
        trials=plan.trials,
        seed=plan.seed,
        repeats=tuple(map(float, repeats)),
        _chances={number: float(chance) for number, chance in chances.items()},
        _repeats_after={number: list(map(float, each)) for number, each in after.items()},
    )


def has_a_ceiling(board: Board, click: Cell, rule: str) -> bool:
    """Is the game within the limit of `ceiling`?"""
    return board.cells <= MAX_CELLS and start_from(board, click, rule).out_of < 2**LAYOUT_BITS


def ceiling(
    board: Board,
    *,
    first_click: FirstClick = "corner",
    rule: str = "safe",
    trials: int = 1_000_000,
    seed: int = 0,
    record: FilePath | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Ceiling:
    """A rate that no strategy can pass. More `trials`, the paths that stand for the board's layouts, bring it down.

    `record` names a progress file, from which a run that is stopped resumes.
    """
    plan = Plan(
        board=checked_board(board),
        click=board.cell_of(first_click),
        rule=searchable_rule(rule),
        trials=whole_number("trials", trials, most=MAX_TRIALS),
        seed=checked_seed(seed),
    )
    if not has_a_ceiling(board, plan.click, plan.rule):
        raise WorkLimitError(
            f"{board} is past the limit of ceiling, which is {MAX_CELLS} cells and 2^{LAYOUT_BITS} layouts; "
            "estimate still gives what a strategy wins."
        )
    return ceiling_from(plan, all_losses(plan, Runner(workers, executor), record))
