"""Rates as data, a row for each, and such a table's rates as text."""

from collections.abc import Iterable
from dataclasses import astuple
from typing import TYPE_CHECKING, Any

from ..game.cells import FirstClick
from ..game.checks import as_list, shown
from ..game.wording import name_of
from .dealing import AnySeries, OnwardSeries, key_for
from .estimate import Estimate
from .intervals import with_interval
from .players import Player

if TYPE_CHECKING:
    import pandas as pd

FROM_POSITION = "from position"
NAMED_CONDITIONS = ["logic", "strategy", "first_click", "rule"]
COLUMNS = ["width", "height", "mines", *NAMED_CONDITIONS, "seed", "wins", "undecided", "trials", "p", "low", "high"]


def _rule_of(series: AnySeries) -> str:
    """A position has none, so the column tells it from other positions."""
    if isinstance(series, OnwardSeries):
        return f"{FROM_POSITION} {key_for('name', series.position) % 16**6:06x}"
    return series.rule


def conditions_in_a_row(series: AnySeries, player: Player, first_click: FirstClick | None) -> list[Any]:
    logic = None if player.logic is None else name_of(player.logic)
    strategy = None if player.strategy is None else name_of(player.strategy)
    click = str(series.name_for(first_click) or "the player's own")
    return [*astuple(series.board), logic, strategy, click, _rule_of(series), series.seed]


def results_in_a_row(run: Estimate) -> list[Any]:
    return [run.wins, run.undecided, run.trials, run.p, *run.interval]


def _row(run: Estimate) -> list[Any]:
    if not isinstance(run, Estimate):
        raise ValueError(f"{shown(run)} is not an estimate; rate_table takes results of estimate.")
    player = Player(run.logic, run.strategy)
    return conditions_in_a_row(run._series, player, run.first_click) + results_in_a_row(run)


def rate_table(estimates: Iterable[Estimate]) -> "pd.DataFrame":
    """The board, the conditions, the counts, and the rate `p` with the ends of its 95% interval."""
    import pandas as pd  # Slow to import, and seldom needed.

    return pd.DataFrame(map(_row, as_list(estimates)), columns=COLUMNS)


def checked_table(table: object, columns: Iterable[str]) -> "pd.DataFrame":
    import pandas as pd

    if not isinstance(table, pd.DataFrame):
        raise ValueError(f"{shown(table)} is not a table; pass one from rates or rate_table.")
    for name in columns:
        if name not in table.columns:
            raise ValueError(f"The table has no column {name!r}; pass rows of a table from rates or rate_table.")
    return table


def percents(table: "pd.DataFrame") -> "pd.Series[str]":
    """Each row's rate as text: "36.186%" if it is exact, and otherwise with its 95% interval in brackets."""
    import pandas as pd

    table = checked_table(table, ["p", "low", "high"])
    texts = []
    for p, low, high in zip(table.p, table.low, table.high, strict=True):
        texts.append(f"{100 * p:#.5g}%" if low == high else with_interval(p, (low, high)))
    return pd.Series(texts, index=table.index, name="won", dtype=str)
