"""A table of the positions in which `single` stalls, in games played by `safest-sheltered` from a safe corner."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import safeprobe as sp
from safeprobe.game.board import Cell
from safeprobe.game.layout import numbers_of
from safeprobe.player import Constraint, View

from .rates import Share, mean_by_game
from .settings import Settings

STRATEGY = "safest-sheltered"
CONDITIONS = f"strategy {STRATEGY}, first click corner, rule safe"
_COLUMNS = {
    "game": int,
    "needs": str,  # The first logic that settles a cell, or "guess".
    "progress": float,  # The share of the safe cells that are open.
    "density": float,  # Of mines among the unsettled cells.
    "cluster": float,  # Cells in the smallest cluster in which a `complete` logic settles one.
    "interior": float,  # Mine chances: of an interior cell, and the mean and least on the frontier.
    "frontier_mean": float,
    "frontier_least": float,
    "guessed_fifty": bool,  # Was the guess on a true 50/50?
}


class Stalls(NamedTuple):
    games: int
    table: pd.DataFrame
    local_odds: pd.DataFrame  # A row for each covered neighbour of each number, in the same positions.

    @property
    def guesses(self) -> pd.DataFrame:
        return self.table[self.table.needs == "guess"]

    def per_game(self, chosen: "pd.Series[bool]") -> np.ndarray:
        return np.bincount(chosen.index[chosen.to_numpy()], minlength=self.games)


def _smallest_cluster(constraints: set[Constraint], proved: set[Cell]) -> float:
    clusters: list[frozenset[Cell]] = []
    for cells, _ in constraints:
        joined = cells.union(*(cluster for cluster in clusters if cluster & cells))
        clusters = [cluster for cluster in clusters if not cluster & cells] + [joined]
    return min((len(cluster) for cluster in clusters if cluster & proved), default=np.nan)


def traces(settings: Settings, board: sp.Board, games: int) -> Iterator[sp.Trace]:
    for game, layout in enumerate(sp.deal(board, first_click="corner", trials=games, seed=settings.seed).layouts):
        yield sp.trace(layout, first_click="corner", strategy=STRATEGY, seed=settings.seed << 32 | game)


def _describe(stall: sp.Stall, odds: sp.Analysis, constraints: set[Constraint]) -> tuple[Any, ...]:
    cells, mines = stall.position.cells, stall.position.mines
    covered, near_number = cells == sp.COVERED, numbers_of(cells >= 0) > 0
    interior, frontier = odds.probability[covered & ~near_number], odds.probability[covered & near_number]
    enumerated = stall.logic in ("complete", "complete+count")
    fifties = odds.fifty_fifties if stall.guess else []
    return (
        stall.logic or "guess",
        (cells >= 0).sum() / (cells.size - mines),
        (mines - (cells == sp.FLAGGED).sum()) / covered.sum(),
        _smallest_cluster(constraints, odds.proved_safe | odds.proved_mines) if enumerated else np.nan,
        interior[0] if interior.size else np.nan,
        *((frontier.mean(), frontier.min()) if frontier.size else (np.nan, np.nan)),
        any(stall.guess in pair for pair in fifties),
    )


def measure_stalls(settings: Settings, board: sp.Board) -> Stalls:
    games, rows, local = settings.games(12_000, board, least=100 if board.cells <= 1000 else 5), [], []
    for game, played in enumerate(traces(settings, board, games)):
        for stall in played.stalls:
            odds, constraints = sp.analyse(stall.position), View.of(stall.position).constraints()
            rows.append((game, *_describe(stall, odds, constraints)))
            needs = rows[-1][1]
            for cells, missing in constraints:
                local += [(game, needs, missing, len(cells), odds.probability[cell]) for cell in cells]
    kinds = {"game": int, "needs": str, "missing": int, "covered": int, "exact": float}
    table = pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS).set_index("game")
    return Stalls(games, table, pd.DataFrame(local, columns=list(kinds)).astype(kinds).set_index("game"))


def local_against_exact(stalls: Stalls, missing: int, covered: int) -> "pd.Series[float]":
    """The exact chances, where a guess is needed, of cells that one number would put at `missing` in `covered`."""
    odds = stalls.local_odds
    return odds.exact[(odds.needs == "guess") & (odds.missing == missing) & (odds.covered == covered)]


def density_rise(stalls: Stalls, board: sp.Board) -> Share:
    """From the fresh board to the stalls of a game's second half."""
    return mean_by_game(stalls.table.density[stalls.table.progress >= 0.5] - board.mines / board.cells)


def apparent_fifties_settled(stalls: Stalls) -> "pd.Series[bool]":
    """For each cell of a pair that a number says holds one mine: does a logic settle it there and then?"""
    odds = stalls.local_odds
    return odds.exact[(odds.missing == 1) & (odds.covered == 2)].isin((0, 1))
