"""Play games with guesses. The strategy is handed the view; only this file looks under the cell that it names."""

import numpy as np

from .dealer import Deal, deal_from
from .frontier import PLAY_LIMIT
from .game import (
    COMPLETE_COUNT,
    GAVE_UP,
    LOST,
    SINGLE,
    WON,
    Game,
    is_won,
    open_safe_cells,
    play_out,
    take_lane,
)
from .grid import index_of
from .jit import compiled, entry, wide
from .lanes import LANES
from .logic import Table, cover_all, set_table
from .strategies import LOCAL, RANDOM, choose_guess
from .streams import stream_for
from .structs import Struct
from .supposing import Mind
from .view import load_view, settle, settle_around


class GuessingTable(Struct):
    table: Table
    mind: Mind


@compiled
def _cascade_zeros(game: Game) -> int:
    view = game.frontier.position
    open_safe_cells(game)
    while view.ready_count:
        view.ready_count -= 1
        cell = view.ready[view.ready_count]
        if view.missing[cell] == 0:
            settle_around(view, cell, view.around[cell], 0)
            open_safe_cells(game)
    return WON if is_won(game) else LOST


@compiled
def _play(game: Game, mind: Mind, strategy: int, cell: int) -> int:
    while not game.is_mine[cell]:
        settle(game.frontier.position, cell, 0)
        if strategy == RANDOM:
            outcome = _cascade_zeros(game)
        else:
            outcome = play_out(game, SINGLE if strategy == LOCAL else COMPLETE_COUNT)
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


@entry
def guess_once(memory: GuessingTable, cells: np.ndarray, mines: int, strategy: int, tie_stream: int) -> int:
    """The index of the guess in a position with no safe probe, or -1."""
    frontier = memory.table.game.frontier
    load_view(frontier.position, cells, mines)
    frontier.limit, memory.mind.tie_stream = PLAY_LIMIT, tie_stream
    cell = choose_guess(memory.mind, frontier, strategy)
    return cell if cell < 0 else index_of(cells.shape[1], cell)
