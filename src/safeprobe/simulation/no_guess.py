"""Layouts that need no guess, drawn uniformly."""

import functools
from concurrent.futures import Executor

import numpy as np

from ..game.board import Board, checked_board
from ..game.cells import FirstClick
from ..game.checks import whole_number
from ..kernels.base.limits import WorkLimitError
from ..running.progress import progress
from .dealing import Series, result_arrays
from .players import AnyLogic, Player
from .playing import Experiment, decided

CELLS_OF_PATIENCE = 200_000_000  # The default `max_tries` is this over the board's cells: a few seconds' work.
_ALL_GAMES = range(1 << 62)


def _winners(experiment: Experiment, games: range) -> tuple[np.ndarray, np.ndarray]:
    """Their numbers and their layouts."""
    numbers = games.start + np.flatnonzero(decided(experiment.play(games)))
    return numbers, experiment.series.dealt(numbers).layouts


def _within_patience(winners: np.ndarray, next_game: int, patience: int) -> int:
    """How many of the winners come before the first run of `patience` discards."""
    discards_before = np.diff(winners, prepend=next_game - 1) - 1
    too_late = np.flatnonzero(discards_before >= patience)
    return int(too_late[0]) if len(too_late) else len(winners)


def no_guess(
    board: Board,
    *,
    count: int,
    logic: AnyLogic,
    first_click: FirstClick,
    rule: str = "safe",
    seed: int = 0,
    max_tries: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> np.ndarray:
    """The first `count` layouts of `deal` that the logic wins, as booleans [layout, row, column].

    Discarding keeps them uniform, where repairing would not. After `max_tries` discards in a row it gives up.
    """
    start = checked_board(board).cell_of(first_click)
    series = Series.checked(board, start, rule, seed)
    if series.rule == "relocate":
        raise ValueError("The rule 'relocate' doesn't deal uniformly; use 'safe' or 'opening'.")
    experiment = Experiment(series, Player.checked(logic))
    count = whole_number("count", count)
    patience = CELLS_OF_PATIENCE // board.cells if max_tries is None else whole_number("max_tries", max_tries)
    [layouts] = result_arrays("count", count, np.dtype((bool, board.shape)))
    found = 0
    next_game = 0  # The games from this one on have been discarded, or are still to come.
    sizes = experiment.chunk_sizes
    # Little is dealt beyond need, since every winner of a chunk is unpacked.
    sizes = sizes._replace(largest=min(max(count, 16 * sizes.first), sizes.largest))
    task = functools.partial(_winners, experiment)
    runner = experiment.player.runner(workers, executor)
    with progress(count, "layouts") as advance:
        for chunk, (numbers, won) in runner.over_games(task, _ALL_GAMES, sizes):
            kept = _within_patience(numbers[: count - found], next_game, patience)
            if kept:
                layouts[found : found + kept] = won[:kept]
                found += kept
                next_game = int(numbers[kept - 1]) + 1
                advance(kept)
            if found == count or chunk.stop - next_game >= patience:
                break
    if found < count:
        raise WorkLimitError(
            f"Only {found:,} of {count:,} layouts that {experiment.player} wins turned up in {next_game + patience:,} "
            f"tries on {board}, and none in the last {patience:,}; use fewer mines, or raise max_tries."
        )
    return layouts
