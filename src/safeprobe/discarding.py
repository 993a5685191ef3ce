"""Layouts that need no guess, drawn uniformly."""

import functools
from concurrent.futures import Executor

import numpy as np

from .board import Board, checked_board
from .checks import WorkLimitError, whole_number
from .conditions import FirstClick, fixed_cell
from .dealing import Series, dealt, result_array
from .playing import Experiment, decided
from .progress import progress
from .runner import Runner

CELLS_OF_PATIENCE = 200_000_000  # The default `max_tries` is this over the board's cells: a few seconds' work.


def _winners(experiment: Experiment, games: range) -> tuple[np.ndarray, np.ndarray]:
    numbers = games.start + np.flatnonzero(decided(experiment.play(games)))
    return numbers, dealt(experiment.series, numbers).layouts


def no_guess(
    board: Board,
    *,
    count: int,
    logic: str,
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
    series = Series.checked(board, fixed_cell(first_click, checked_board(board).shape), rule, seed)
    if series.rule == "relocate":
        raise ValueError("The rule 'relocate' doesn't deal uniformly; use 'safe' or 'opening'.")
    experiment, count = Experiment.checked(series, logic, None), whole_number("count", count)
    patience = CELLS_OF_PATIENCE // board.cells if max_tries is None else whole_number("max_tries", max_tries)
    layouts, found, next_game = result_array("count", count, board.shape), 0, 0
    # Little is dealt beyond need, since every winner of a chunk is unpacked.
    largest_chunk = max(count, 16 * experiment.first_chunk)
    task, runner = functools.partial(_winners, experiment), Runner(workers, executor)
    with progress(count, "layouts") as advance:
        for chunk, (numbers, won) in runner.over_games(task, range(1 << 62), experiment.first_chunk, largest_chunk):
            discards = np.diff([next_game - 1, *numbers[: count - found].tolist(), chunk.stop]) - 1
            kept = int(np.cumprod(discards[:-1] < patience).sum())
            layouts[found : found + kept] = won[:kept]
            found, next_game = found + kept, int(numbers[kept - 1]) + 1 if kept else next_game
            advance(kept)
            if found == count or discards[kept] >= patience:
                break
    if found < count:
        raise WorkLimitError(
            f"Only {found:,} of {count:,} layouts that {experiment.logic} wins turned up in {next_game + patience:,} "
            f"tries on {board}, and none in the last {patience:,}; use fewer mines, or raise max_tries."
        )
    return layouts
