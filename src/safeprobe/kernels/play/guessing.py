"""Play games one by one. A strategy is handed the view; only this file looks under the cell that it names."""

import numpy as np
from numba import types

from ..base.codes import GAVE_UP, LOST, Logic
from ..base.grid import MAX_CELLS, index_of, slot
from ..base.jit import compiled, entry, wide
from ..base.memory import Struct, array
from ..base.streams import stream_for
from ..guess.mind import Mind
from ..guess.strategies import choose_guess
from ..solver.view import settle
from .game import LiveGame, begin_covered, play_out, shape_game
from .measure import Measure, cells_opened, openings_and_three_bv

NO_STRATEGY = -1
COLUMNS = ("first_number", "outcome", "guesses", "opened", "openings", "three_bv")


class GuessingTable(Struct):
    game: LiveGame
    mind: Mind
    measure: Measure
    guess_count: int
    guesses = array(types.int32, MAX_CELLS)  # Those of the latest game, by index in reading order.


@compiled
def _play(memory: GuessingTable, logic: Logic, strategy: int, cell: int) -> int:
    game, view = memory.game, memory.game.frontier.position
    memory.guess_count = 0
    while not game.is_mine[cell]:
        settle(view, cell, 0)
        outcome = play_out(game, logic)
        if outcome != LOST or strategy == NO_STRATEGY:
            return outcome
        cell = choose_guess(memory.mind, game.frontier, strategy)
        if cell < 0:
            return GAVE_UP
        memory.guesses[memory.guess_count] = index_of(view.width, cell)
        memory.guess_count += 1
    return LOST


@entry
def play_singly(
    memory: GuessingTable,
    player: tuple[Logic, int, int],
    first_game: int,
    layouts: np.ndarray,
    clicks: np.ndarray,
    rows: np.ndarray,
) -> None:
    """Play `layouts[game, row, column]` with a logic, a strategy and a key for ties. Fills in the first few COLUMNS."""
    (logic, strategy, tie_key), game, (_, height, width) = player, memory.game, layouts.shape
    shape_game(game, width, height, 0)
    for index in range(len(layouts)):
        begin_covered(game, layouts[index])
        memory.mind.tie_stream = wide(stream_for(tie_key, first_game + index))
        click = slot(width, clicks[index, 0], clicks[index, 1])
        rows[index, 0] = -1 if game.is_mine[click] else game.number[click]
        rows[index, 1] = _play(memory, logic, strategy, click)
        if rows.shape[1] == len(COLUMNS):
            rows[index, 2], rows[index, 3] = memory.guess_count, cells_opened(game)
            rows[index, 4], rows[index, 5] = openings_and_three_bv(memory.measure, game)
