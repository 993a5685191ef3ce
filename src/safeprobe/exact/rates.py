"""A table of win rates: exact where a count is at hand, and sampled elsewhere."""

import functools
import itertools
import numbers
from collections.abc import Iterable
from concurrent.futures import Executor
from math import comb
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..game.board import Board
from ..game.cells import FirstClick
from ..game.checks import as_list, shown, whole_number
from ..game.position import Position
from ..running.runner import Runner
from ..simulation.dealing import Series
from ..simulation.estimate import estimate
from ..simulation.players import AnyLogic, Player, Strategy
from ..simulation.rate_table import COLUMNS, NAMED_CONDITIONS, conditions_in_a_row, results_in_a_row
from .census import Census, census, censuses
from .walks import SIX_WALK, obstacle

if TYPE_CHECKING:
    import pandas as pd

COUNTS = Path(__file__).with_name("counts")  # Finished records of `censuses`.

# Each is about a second's work. They go by size and not by the clock, so a table is the same on every machine.
_MOST_POSITIONS = 500_000
_MOST_LAYOUT_WORK = 3 * 10**10  # Layouts times cells, for each first click.


def carried_path(board: Board) -> Path:
    return COUNTS / f"censuses-{board.width}x{board.height}-{board.mines}.json"


@functools.lru_cache(64)
def _walked(board: Board) -> dict[str, Census]:
    return censuses(board, workers=1)


@functools.lru_cache(64)
def _played(board: Board, logic: str) -> Census:
    return census(board, logic=logic, method="layouts", workers=1)


def is_quick_to_walk(board: Board) -> bool:
    return obstacle(board, SIX_WALK) is None and SIX_WALK.expected_positions(board) <= _MOST_POSITIONS


def known_census(board: Board, logic: str) -> Census | None:
    """If the package carries it, or it takes a moment to make."""
    if logic in SIX_WALK.logics:
        if carried_path(board).exists():
            return censuses(board, record=carried_path(board))[logic]
        if is_quick_to_walk(board):
            return _walked(board)[logic]
    if comb(board.cells, board.mines) * board.cells**2 <= _MOST_LAYOUT_WORK:
        return _played(board, logic)
    return None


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

    if isinstance(board, Position):
        raise ValueError("rates takes boards; to play on from a position, give estimate's results to rate_table.")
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
