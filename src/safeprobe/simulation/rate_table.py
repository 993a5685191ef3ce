"""Estimates as data: a row for each."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple
from typing import TYPE_CHECKING, Any

from ..game.checks import shown
from ..game.wording import name_of
from .estimate import Estimate

if TYPE_CHECKING:
    import pandas as pd

_CONDITIONS = ["width", "height", "mines", "logic", "strategy", "first_click", "rule", "seed"]
_RESULTS = ["wins", "undecided", "trials", "p", "low", "high"]


def _row(run: Estimate) -> list[Any]:
    if not isinstance(run, Estimate):
        raise ValueError(f"{shown(run)} is not an estimate; rate_table takes results of estimate.")
    logic = None if run.logic is None else name_of(run.logic)
    strategy = None if run.strategy is None else name_of(run.strategy)
    conditions = [*astuple(run.board), logic, strategy, str(run.first_click), run.rule, run.seed]
    return [*conditions, run.wins, run.undecided, run.trials, run.p, *run.interval]


def rate_table(estimates: Iterable[Estimate]) -> "pd.DataFrame":
    """The board, the conditions, the counts, and the rate `p` with the ends of its 95% interval."""
    import pandas as pd  # Slow to import, and seldom needed.

    if isinstance(estimates, Mapping):
        estimates = estimates.values()
    if not isinstance(estimates, Iterable):
        estimates = [estimates]
    return pd.DataFrame(map(_row, estimates), columns=_CONDITIONS + _RESULTS)
