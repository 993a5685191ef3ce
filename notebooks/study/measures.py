"""Measurements that more than one notebook makes. Sharing them keeps the sample, and so the figure, the same."""

from fractions import Fraction
from math import comb

import numpy as np

import safeprobe as sp
from safeprobe.game.board import Cell, neighbours
from safeprobe.game.conditions import fixed_cell, has_room
from safeprobe.game.position import cells_where
from safeprobe.game.symmetry import first_alike

from .rates import Share, mean
from .settings import Settings

CLICKS = ("corner", "edge", "centre", "random")
# Beginner games that fit in the report's time, and so the sample for each strategy.
_STRATEGY_GAMES = {"informative": 20_000, "lookahead": 300_000}


def first_number_odds(board: sp.Board, first_click: str) -> list[Fraction]:
    """The exact chance of each number under a safe first click."""
    near = len(neighbours(fixed_cell(first_click, board.shape), board.shape))
    far, layouts = board.cells - 1 - near, comb(board.cells - 1, board.mines)
    return [Fraction(comb(near, k) * comb(far, board.mines - k), layouts) for k in range(min(near, board.mines) + 1)]


def first_numbers(settings: Settings, board: sp.Board, first_click: str) -> np.ndarray:
    games = sp.deal(board, first_click=first_click, trials=settings.games(1e6, board), seed=settings.seed)
    rows, columns = np.transpose(neighbours(fixed_cell(first_click, board.shape), board.shape))
    return games.layouts[:, rows, columns].sum(axis=1)


def by_first_click(settings: Settings, board: sp.Board, rule: str, seed: int | None = None) -> dict[Cell, sp.Estimate]:
    """`complete+count` from every cell. Cells alike by symmetry share one run, except under `relocate`."""

    cells = {
        cell: cell if rule == "relocate" else first_alike(board, cell) for cell in cells_where(np.ones(board.shape))
    }
    played = sorted({cell for cell in cells.values() if has_room(board, cell, rule)})
    trials = max(settings.games(15e6, board) // max(len(played), 15), 100)
    seed = settings.seed if seed is None else seed
    runs = {
        cell: sp.estimate(board, logic="complete+count", first_click=cell, rule=rule, trials=trials, seed=seed)
        for cell in played
    }
    return {cell: runs[twin] for cell, twin in cells.items() if twin in runs}


def best_first_click(settings: Settings) -> str | Cell:
    """Under `complete+count` and `safe`. Close cells go on to longer rounds, none on the study's own games."""
    board, seed = settings.board, settings.seed + 1
    field = list(dict.fromkeys(by_first_click(settings, board, "safe", seed).values()))
    while True:
        field.sort(key=lambda run: -run.p)
        field = [run for run in field[: len(field) // 2 + 1] if run.interval[1] >= field[0].interval[0]]
        trials = 3 * field[0].trials
        if len(field) == 1 or trials > max(settings.trials, 10_000):
            break
        clicks = [run.first_click for run in field]
        field = [sp.estimate(board, logic="complete+count", first_click=c, trials=trials, seed=seed) for c in clicks]
    cell = field[0].first_click
    return next((name for name in CLICKS[:-1] if fixed_cell(name, board.shape) == cell), cell)


def strategy_outcomes(settings: Settings, board: sp.Board, strategy: str) -> np.ndarray:
    """From a safe corner. Larger boards need more guesses a cell, so their samples shrink faster than `games` says."""
    effort = _STRATEGY_GAMES.get(strategy, 500_000) * min(sp.BEGINNER.cells / board.cells, 1) ** 0.5
    trials = settings.games(effort, board, least=200 if board.cells <= 1000 else 10)
    return sp.outcomes(board, strategy=strategy, first_click="corner", trials=trials, seed=settings.seed)


def paired(a: np.ndarray, b: np.ndarray) -> sp.Difference:
    """On the games that both played."""
    return sp.difference(a[: len(b)], b[: len(a)])


def random_clicking(settings: Settings, board: sp.Board) -> tuple[Fraction, sp.Estimate]:
    """The win chance without cascades, when the mines must be the last cells in a random order, and with them."""
    sampled = sp.estimate(board, strategy="random", trials=settings.games(3e6, board), seed=settings.seed)
    return Fraction(1, comb(board.cells - 1, board.mines)), sampled


def zones(board: sp.Board) -> dict[str, np.ndarray]:
    rows, columns = np.indices(board.shape)
    sides = np.isin(rows, (0, board.height - 1)).astype(int) + np.isin(columns, (0, board.width - 1))
    return {
        name: sides == count for name, count in {"corner": 2, "edge": 1, "inner": 0}.items() if (sides == count).any()
    }


def ordinary_and_no_guess(settings: Settings, board: sp.Board) -> tuple[np.ndarray, np.ndarray, str]:
    """Layouts from a click at the centre, whether `complete+count` wins each, and the rule: an opening if it fits."""
    rule = "opening" if has_room(board, fixed_cell("centre", board.shape), "opening") else "safe"
    trials, seed = settings.games(400_000, board), settings.seed
    won = sp.outcomes(board, logic="complete+count", first_click="centre", rule=rule, trials=trials, seed=seed)
    return sp.deal(board, first_click="centre", rule=rule, trials=trials, seed=seed).layouts, won, rule


def touching_pairs(layouts: np.ndarray) -> np.ndarray:
    """For each layout, how many pairs of its mines are neighbours."""
    pairs = [
        layouts[:, :, 1:] & layouts[:, :, :-1],
        layouts[:, 1:] & layouts[:, :-1],
        layouts[:, 1:, 1:] & layouts[:, :-1, :-1],
        layouts[:, 1:, :-1] & layouts[:, :-1, 1:],
    ]
    return np.sum([direction.sum(axis=(1, 2)) for direction in pairs], axis=0)


def shift_when_won(values: np.ndarray, won: np.ndarray) -> Share:
    """The mean over the won games less the mean over all. They overlap, so the interval sums each game's influence."""
    among_won, among_all = values[won].mean(), values.mean()
    return mean(among_won - among_all + won * (values - among_won) / won.mean() - (values - among_all))
