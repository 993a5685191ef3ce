"""Play games with guesses. The strategy is handed the view; only this file looks under the cell that it names."""

import numpy as np

from ..base.codes import GAVE_UP, LOST
from ..base.jit import compiled, entry, wide
from ..base.lanes import LANES
from ..base.memory import Struct
from ..base.streams import stream_for
from ..guess.mind import Mind
from ..guess.strategies import choose_guess, logic_of
from ..solver.view import settle
from .dealer import Deal, deal_from
from .game import LiveGame, play_out, take_lane
from .table import Table, cover_all, set_table


class GuessingTable(Struct):
    table: Table
    mind: Mind


@compiled
def _play(game: LiveGame, mind: Mind, strategy: int, cell: int) -> int:
    while not game.is_mine[cell]:
        settle(game.frontier.position, cell, 0)
        outcome = play_out(game, logic_of(strategy))
        if outcome != LOST:
            return outcome
        cell = choose_guess(mind, game.frontier, strategy)
        if cell < 0:
            return GAVE_UP
    return LOST


@entry
def guess_games(
    memory: GuessingTable, deal: Deal, strategy: int, tie_key: int, first_game: int, outcomes: np.ndarray
) -> None:
    table, batch = memory.table, memory.table.dealer.batch
    set_table(table, deal)
    cover_all(batch)
    for index in range(len(outcomes)):
        if index % LANES == 0:
            deal_from(table.dealer, first_game + index)
        take_lane(table.game, batch, index % LANES)
        memory.mind.tie_stream = wide(stream_for(tie_key, first_game + index))
        outcomes[index] = _play(table.game, memory.mind, strategy, batch.first_click[index % LANES])
