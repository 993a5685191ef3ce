"""A table of the positions in which `single` stalls, in games played by `safest-sheltered`."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import safeprobe as sp
from safeprobe.game.cells import FirstClick
from safeprobe.game.layout import mines_nearby
from safeprobe.player import Cell, Cells, Constraint, View, cells_where, frontier

STRATEGY = "safest-sheltered"
LOCAL_KINDS = (1, 2), (1, 3), (2, 3), (3, 4)  # Mines among cells.
_ENUMERATING = "complete", "complete+count"
_COLUMNS = {
    "game": int,
    "needs": str,  # The first logic that settles a cell, or "guess".
    "progress": float,  # The share of the safe cells that are open.
    "density": float,  # Of mines among the unsettled cells.
    "cluster": float,  # Cells in the smallest cluster in which a `complete` logic settles one.
    "by_two": bool,  # Where a `complete` logic is needed, would two overlapping numbers do?
    "interior": float,  # Mine chances: of an interior cell, and the mean and least on the frontier.
    "frontier_mean": float,
    "frontier_least": float,
    "frontier_share": float,  # Of the unsettled cells.
}
_LOCAL_COLUMNS = {
    "game": int,
    "needs": str,
    "missing": int,  # A number needs so many mines,
    "covered": int,  # among so many cells.
    "exact": float,  # One such cell's chance of a mine.
}


class Stalls(NamedTuple):
    games: int
    conditions: str
    table: pd.DataFrame
    local_odds: pd.DataFrame  # A row for each covered neighbour of each number of the LOCAL_KINDS, in those positions.

    @property
    def guesses(self) -> pd.DataFrame:
        return self.table[self.table.needs == "guess"]

    @property
    def enumerated(self) -> "pd.Series[bool]":
        """Whether each stall needs a `complete` logic."""
        return self.table.needs.isin(_ENUMERATING)

    def exact_chances(self, missing: int, covered: int) -> "pd.Series[float]":
        """Where a guess is needed, of the cells that one number would put at `missing` in `covered`."""
        odds = self.local_odds
        at_a_guess = odds.needs == "guess"
        of_that_kind = (odds.missing == missing) & (odds.covered == covered)
        return odds.exact[at_a_guess & of_that_kind]


def _constraints_of(position: sp.Position) -> set[Constraint]:
    """Those of `View.constraints`, several times as fast on Expert, where most numbers have nothing left to say."""
    touches_a_covered_cell = mines_nearby(position.cells == sp.COVERED) > 0
    view = View.of(position)
    return {view.constraint(cell) for cell in cells_where(touches_a_covered_cell & (position.cells >= 0))}


def _clusters(constraints: set[Constraint]) -> list[Cells]:
    clusters: list[Cells] = []
    for constraint in constraints:
        touched = [cluster for cluster in clusters if cluster & constraint.cells]
        clusters = [cluster for cluster in clusters if cluster not in touched]
        clusters.append(constraint.cells.union(*touched))
    return clusters


def _smallest_cluster(constraints: set[Constraint], proved: set[Cell]) -> float:
    sizes = [len(cluster) for cluster in _clusters(constraints) if cluster & proved]
    return min(sizes, default=np.nan)


def two_numbers_settle(constraints: set[Constraint]) -> bool:
    """Does one number need so many more mines than another that all the cells that are its alone must be mines?"""
    for one, other in permutations(constraints, 2):
        overlap = one.cells != other.cells and one.cells & other.cells
        if overlap and one.mines - other.mines == len(one.cells - other.cells):
            return True
    return False


def _describe(stall: sp.Stall, odds: sp.Analysis, constraints: set[Constraint]) -> dict[str, Any]:
    """The columns that belong to the position. One that is left out has no value there."""
    cells = stall.position.cells
    mines = stall.position.board.mines
    covered = cells == sp.COVERED
    flags = (cells == sp.FLAGGED).sum()
    on_frontier = np.zeros_like(covered)
    for cell in frontier(constraints):
        on_frontier[cell] = True
    row = {
        "progress": (cells >= 0).sum() / (cells.size - mines),
        "density": (mines - flags) / covered.sum(),
        "by_two": False,
        "frontier_share": on_frontier.sum() / covered.sum(),
    }
    if stall.logic in _ENUMERATING:
        row["cluster"] = _smallest_cluster(constraints, odds.proved_safe | odds.proved_mines)
        row["by_two"] = two_numbers_settle(constraints)
    interior_chances = odds.probability[covered & ~on_frontier]
    if interior_chances.size:
        row["interior"] = interior_chances[0]
    frontier_chances = odds.probability[on_frontier]
    if frontier_chances.size:
        row["frontier_mean"] = frontier_chances.mean()
        row["frontier_least"] = frontier_chances.min()
    return row


def _local_odds(odds: sp.Analysis, constraints: set[Constraint]) -> Iterator[dict[str, Any]]:
    chances = odds.probability
    for cells, missing in constraints:
        if (missing, len(cells)) not in LOCAL_KINDS:
            continue
        for cell in cells:
            yield {"missing": missing, "covered": len(cells), "exact": chances[cell]}


def _as_table(rows: list[dict[str, Any]], columns: dict[str, type]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=list(columns)).astype(columns).set_index("game")


def measure_stalls(board: sp.Board, *, first_click: FirstClick, rule: str, games: int, seed: int) -> Stalls:
    rows = []
    local_rows = []
    start: dict[str, Any] = {"first_click": first_click, "rule": rule, "seed": seed}
    never_stalls = sp.outcomes(board, logic="single", trials=games, **start)
    for game in np.flatnonzero(~never_stalls).tolist():
        played = sp.replay(board, game=game, strategy=STRATEGY, **start)
        for stall in played.stalls:
            odds = sp.analyse(stall.position)
            constraints = _constraints_of(stall.position)
            about = {"game": game, "needs": stall.logic or "guess"}
            rows.append(about | _describe(stall, odds, constraints))
            local_rows += [about | row for row in _local_odds(odds, constraints)]
    return Stalls(
        games=games,
        conditions=f"{games:,} games of {board}, strategy {STRATEGY}, first click {first_click}, rule {rule}",
        table=_as_table(rows, _COLUMNS),
        local_odds=_as_table(local_rows, _LOCAL_COLUMNS),
    )
