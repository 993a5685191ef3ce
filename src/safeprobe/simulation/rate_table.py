"""Estimates as data: a row for each."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from ..game.checks import shown
from ..game.wording import name_of
from .estimate import Estimate

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = "width height mines logic strategy first_click rule seed wins undecided trials p low high".split()  # noqa: SIM905


def _row(e: Estimate) -> list[Any]:
    if not isinstance(e, Estimate):
        raise ValueError(f"{shown(e)} is not an estimate; rate_table takes results of estimate.")
    logic, strategy = (None if player is None else name_of(player) for player in (e.logic, e.strategy))
    conditions = [*asdict(e.board).values(), logic, strategy, str(e.first_click), e.rule, e.seed]
    return [*conditions, e.wins, e.undecided, e.trials, e.p, *e.interval]


def rate_table(estimates: Iterable[Estimate]) -> "pd.DataFrame":
    """The board, the conditions, the counts, and the rate `p` with the ends of its 95% interval."""
    import pandas as pd  # Slow to import, and seldom needed.

    if isinstance(estimates, Mapping):
        estimates = estimates.values()
    return pd.DataFrame(map(_row, estimates if isinstance(estimates, Iterable) else [estimates]), columns=_COLUMNS)
