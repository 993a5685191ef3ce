"""Play a batch under a logic: the cheap rules on all lanes at once, then the games that outlast them one by one."""

import numpy as np

from ..base.codes import COMPLETE, GAVE_UP, LOST, SINGLE, WON, Logic
from ..base.grid import board_slots, slot
from ..base.instructions import lowest_bit
from ..base.jit import compiled, entry, inlined
from ..base.lanes import (
    LANES,
    WORDS,
    Lanes,
    all_lanes,
    clear_bit,
    lanes_type,
    no_lanes,
    set_bit,
    word_of,
    words,
)
from ..base.memory import Struct, array
from .batch import Batch, mark_stale, still_safe, sweep, sweep_pairs
from .dealer import Deal, Dealer, deal_from, hand_out, prepare
from .game import LiveGame, play_out, shape_game, take_lane
from .twins import at_a_dead_end, doomed
from .ways import Ways, finish_by_ways, shape_ways

_WORTH_A_PAIR_SWEEP = 6  # Games that the last sweep moved. With fewer, the frontier solver is cheaper.


class Table(Struct):
    dealer: Dealer
    game: LiveGame
    ways: Ways
    by_outcome = array(lanes_type, 3)


@compiled
def set_table(table: Table, deal: Deal) -> None:
    prepare(table.dealer, deal)
    shape_game(table.game, deal[0], deal[1], deal[2])
    shape_ways(table.ways, deal[0], deal[1])


@compiled
def _close(batch: Batch, playing: Lanes) -> None:
    turn = 0
    while sweep(batch, turn, playing):
        turn += 1


@inlined
def cover_all(batch: Batch) -> None:
    for row in range(batch.height):
        for cell in range(slot(batch.width, row, 0), slot(batch.width, row, batch.width)):
            batch.unsettled[cell] = all_lanes()
    mark_stale(batch, 0, batch.height - 1)


@inlined
def _finish_lane(table: Table, logic: Logic, lane: int, by_ways: bool) -> int:
    if by_ways:
        outcome = finish_by_ways(table.ways, table.dealer.batch, lane, logic.counts)
        # What `complete` loses, `subset` loses too.
        if outcome == LOST or (outcome == WON and logic.reading == COMPLETE):
            return outcome
    take_lane(table.game, table.dealer.batch, lane)
    return play_out(table.game, logic)


@compiled
def finish(table: Table, logic: Logic, playing: Lanes, by_ways: bool) -> None:
    """Play the batch to the end, and sort the playing games into `by_outcome`."""
    batch = table.dealer.batch
    _close(batch, playing)
    if logic.reading != SINGLE:
        playing &= ~doomed(batch)
        moved = LANES
        while moved >= _WORTH_A_PAIR_SWEEP:
            moved = sweep_pairs(batch, playing, logic.reading)
            _close(batch, playing)
    stuck = playing & still_safe(batch)
    if logic.reading == SINGLE and logic.counts:
        unflagged = no_lanes()
        for cell in board_slots(batch.width, batch.height):
            unflagged |= batch.unsettled[cell] & batch.mine[cell]
        stuck &= unflagged
    table.by_outcome[WON], table.by_outcome[GAVE_UP] = playing & ~stuck, no_lanes()
    if logic.reading == SINGLE:
        return
    stuck &= ~at_a_dead_end(batch)
    for word in range(WORDS):
        lanes = word_of(stuck, word)
        while lanes:
            lane = 64 * word + lowest_bit(lanes)
            lanes ^= 1 << lowest_bit(lanes)
            set_bit(table.by_outcome, _finish_lane(table, logic, lane, by_ways), lane)


@compiled
def _play_clicks(table: Table, logic: Logic, lanes: int, outcomes: np.ndarray, start: int) -> None:
    batch = table.dealer.batch
    cover_all(batch)
    for lane in range(lanes):
        clear_bit(batch.unsettled, batch.first_click[lane], lane)
    playing = no_lanes()
    for row in range(batch.height):
        for cell in range(slot(batch.width, row, 0), slot(batch.width, row, batch.width)):
            playing |= ~(batch.unsettled[cell] | batch.mine[cell])
    finish(table, logic, playing, True)
    for word in range(WORDS):
        won, gave_up = word_of(table.by_outcome[WON], word), word_of(table.by_outcome[GAVE_UP], word)
        for bit in range(min(64, lanes - 64 * word)):
            outcomes[np.uint64(start + 64 * word + bit)] = (won >> bit & 1) * WON + (gave_up >> bit & 1) * GAVE_UP


@entry
def play_games(
    table: Table, deal: Deal, logic: Logic, first_game: int, layouts: np.ndarray, outcomes: np.ndarray
) -> None:
    """Fill `outcomes` by playing `layouts[game, cell]` from the deal's first click; with none, dealt games."""
    dealer, batch = table.dealer, table.dealer.batch
    set_table(table, deal)
    for start in range(0, len(outcomes), LANES):
        lanes = min(LANES, len(outcomes) - start)
        if len(layouts):
            for lane in range(lanes):
                batch.first_click[lane] = dealer.slots[dealer.click]
                for index in range(layouts.shape[1]):
                    words(dealer.dealt)[WORDS * index + (lane >> 6)] |= layouts[start + lane, index] << (lane & 63)
            hand_out(dealer)
        else:
            deal_from(dealer, first_game + start)
        _play_clicks(table, logic, lanes, outcomes, start)
