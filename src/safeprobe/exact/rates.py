"""A table of win rates: exact where a count is at hand, and sampled elsewhere."""

import functools
import itertools
import numbers
from collections.abc import Iterable
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any

from ..game.board import Board
from ..game.cells import FirstClick
from ..game.checks import as_list, shown, whole_number
from ..running.runner import Runner
from ..simulation.estimate import estimate
from ..simulation.players import AnyLogic, Player, Strategy
from ..simulation.rate_table import COLUMNS, NAMED_CONDITIONS, conditions_in_a_row, results_in_a_row
from ..simulation.series import Series
from .known import known_census

if TYPE_CHECKING:
    import pandas as pd


def _several(name: str, given: Any) -> list[Any]:
    values = as_list(given)
    if not values:
        raise ValueError(f"No {name} is given; rates takes one, or a list of several.")
    return values


def _first_clicks(given: Any) -> list[FirstClick]:
    values = _several("first click", given)
    is_one_cell = len(values) > 1 and all(isinstance(value, numbers.Number) for value in values)
    return [tuple(values)] if is_one_cell else values


def _has_a_census(player: Player, series: Series) -> bool:
    """Is this a kind of rate that a census can give?"""
    return player.strategy is None and not player.is_python and series.rule != "relocate"


def rates(
    board: Board | Iterable[Board],
    *,
    logic: AnyLogic | Iterable[AnyLogic | None] | None = None,
    strategy: Strategy | Iterable[Strategy | None] | None = None,
    first_click: FirstClick | Iterable[FirstClick] = "random",
    rule: str | Iterable[str] = "safe",
    exact: bool = True,
    trials: int = 1_000_000,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
) -> "pd.DataFrame":
    """A row for each combination of the boards, logics, strategies, first clicks and rules; each takes one or several.

    A rate is exact if the package carries the board's count, or if the board is so small that counting takes a moment.
    Then `wins` over `trials` is its fraction. Otherwise, or with `exact=False`, it is that of `estimate`.
    """
    import pandas as pd  # Slow to import, and seldom needed.

    if exact not in (True, False):
        raise ValueError(f"exact must be True or False, not {shown(exact)}.")
    trials = whole_number("trials", trials)
    Runner(workers, executor)  # Checks the two, even where no game is played.
    pairs = itertools.product(_several("logic", logic), _several("strategy", strategy))
    players = [Player.checked(*pair) for pair in pairs]
    combinations = itertools.product(
        _several("board", board), players, _first_clicks(first_click), _several("rule", rule)
    )
    checked = [(player, click, Series.checked(of, click, how, seed)) for of, player, click, how in combinations]

    census_of = functools.cache(known_census)  # Only for this call, so that the next finds a count that has come since.
    rows = []
    for player, click, series in checked:
        conditions = conditions_in_a_row(series, player, click)
        counted = census_of(series.board, player.logic) if exact and _has_a_census(player, series) else None
        if counted:
            fraction = counted.fraction(series.click, rule=series.rule)
            p = float(fraction)
            rows.append([*conditions, fraction.numerator, 0, fraction.denominator, p, p, p, True])
            continue
        run = estimate(
            series.board,
            logic=player.logic,
            strategy=player.strategy,
            first_click=series.click,
            rule=series.rule,
            trials=trials,
            seed=seed,
            workers=workers,
            executor=executor,
        )
        rows.append([*conditions, *results_in_a_row(run), False])

    table = pd.DataFrame(rows, columns=[*COLUMNS, "exact"])
    for name in NAMED_CONDITIONS:  # So that they sort, and pivot, in the order given.
        table[name] = pd.Categorical(table[name], categories=table[name].dropna().unique(), ordered=True)
    return table
