"""Play a batch under a logic: the cheap rules on all lanes at once, then the games that outlast them one by one."""

import numpy as np

from ..base.codes import COMPLETE, GAVE_UP, SINGLE, WON, Logic
from ..base.grid import board_slots, slot
from ..base.instructions import lowest_bit
from ..base.jit import compiled, entry, inlined
from ..base.lanes import (
    LANES,
    WORDS,
    Lanes,
    all_lanes,
    bit_at,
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

_WORTH_A_PAIR_SWEEP = 6  # Games that the last sweep moved. With fewer, the frontier solver is cheaper.


class Table(Struct):
    dealer: Dealer
    game: LiveGame
    by_outcome = array(lanes_type, 3)


@compiled
def set_table(table: Table, deal: Deal) -> None:
    prepare(table.dealer, deal)
    shape_game(table.game, deal[0], deal[1], deal[2])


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
def _hopeless(batch: Batch, lane: int, logic: Logic) -> bool:
    """A first click that is no zero opens nothing more, unless its number is the total and that is counted."""
    number, stride = 0, batch.width + 1
    for offset in (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1):
        number += bit_at(batch.mine, batch.first_click[lane] + offset, lane)
    return number > 0 and not (logic.counts and number == batch.mines)


@compiled
def finish(table: Table, logic: Logic, playing: Lanes, from_clicks: bool) -> None:
    """Play the batch to the end, and sort the playing games into `by_outcome`."""
    batch = table.dealer.batch
    _close(batch, playing)
    if logic.reading == COMPLETE:
        moved = LANES
        while moved >= _WORTH_A_PAIR_SWEEP:
            moved = sweep_pairs(batch, playing)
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
    for word in range(WORDS):
        lanes = word_of(stuck, word)
        while lanes:
            lane = 64 * word + lowest_bit(lanes)
            lanes ^= 1 << lowest_bit(lanes)
            if not (from_clicks and _hopeless(batch, lane, logic)):
                take_lane(table.game, batch, lane)
                set_bit(table.by_outcome, play_out(table.game, logic), lane)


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
