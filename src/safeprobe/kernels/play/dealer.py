"""Deal games straight into the lanes of a batch. Stored records rest on this: to change it, raise DEALER_VERSION."""

from typing import TypeAlias

import numpy as np
from numba import types

from ..base.grid import MAX_CELLS, slot_of
from ..base.jit import compiled, entry, inlined, wide
from ..base.lanes import LANES, WORDS, Pointer, bit_at, lanes_type, no_lanes, words
from ..base.memory import Struct, array
from ..base.streams import next_bits, scale_below, scaled, stream_for
from .batch import Batch, shape_batch

DEALER_VERSION = 1
SAFE_RULE, OPENING_RULE, RELOCATE_RULE, UNPROTECTED_RULE = range(4)
RANDOM_CLICK = -1

Deal: TypeAlias = tuple[int, int, int, int, int, int]  # Width, height, mines, first click's index, rule and key.


class Dealer(Struct):
    batch: Batch
    click: int
    rule: int
    key: int
    slots = array(types.int32, MAX_CELLS)
    dealt = array(lanes_type, MAX_CELLS)  # By index in reading order, not by slot.
    # One entry a lane:
    game = array(types.int64, LANES)
    stream = array(types.uint64, LANES)
    bits = array(types.uint64, LANES)
    clicked = array(types.int32, LANES)
    vacant = array(types.int32, LANES)  # How many cells may hold mines.
    drawn = array(types.uint32, LANES)


@compiled
def prepare(dealer: Dealer, deal: Deal) -> None:
    width, height, mines, dealer.click, dealer.rule, dealer.key = deal
    shape_batch(dealer.batch, width, height, mines)
    for index in range(width * height):
        dealer.slots[index], dealer.dealt[index] = slot_of(width, index), no_lanes()


@compiled
def hand_out(dealer: Dealer) -> None:
    """Move the dealt layouts into the batch."""
    for index in range(dealer.batch.width * dealer.batch.height):
        dealer.batch.mine[dealer.slots[index]], dealer.dealt[index] = dealer.dealt[index], no_lanes()


@compiled
def _draw(dealer: Dealer, step: int, skipped: int) -> None:
    """For each lane, a number below its vacant cells less `skipped`. Each 64 random bits serve two steps."""
    if step & 1:
        for lane in range(LANES):
            dealer.bits[lane] >>= np.uint64(32)
    else:
        for lane in range(LANES):
            dealer.stream[lane], dealer.bits[lane] = next_bits(dealer.stream[lane])
    doubtful = False
    for lane in range(LANES):
        dealer.drawn[lane], near_edge = scaled(dealer.bits[lane], dealer.vacant[lane] - skipped)
        doubtful |= near_edge
    if doubtful:
        for lane in range(LANES):
            bound = dealer.vacant[lane] - skipped
            dealer.stream[lane], dealer.drawn[lane] = scale_below(dealer.stream[lane], dealer.bits[lane], bound)


@inlined
def _put(packed: Pointer, at: int, bit: int) -> int:
    before = packed[at]
    packed[at] = before | bit
    return before & bit


@compiled
def _place(dealt: Pointer, drawn: Pointer, newest: int) -> None:
    """A step of Floyd's sampling: a mine goes on the drawn cell or, if that is taken, on the newest cell in play."""
    packed, base = words(dealt), WORDS * newest
    taken0 = taken1 = taken2 = taken3 = 0
    for lane in range(64):  # The four words take turns, since stores to one word may have to wait for each other.
        taken0 |= _put(packed, base + WORDS * drawn[lane], 1 << lane)
        taken1 |= _put(packed, base + WORDS * drawn[lane + 64] + 1, 1 << lane)
        taken2 |= _put(packed, base + WORDS * drawn[lane + 128] + 2, 1 << lane)
        taken3 |= _put(packed, base + WORDS * drawn[lane + 192] + 3, 1 << lane)
    packed[base] |= taken0
    packed[base + 1] |= taken1
    packed[base + 2] |= taken2
    packed[base + 3] |= taken3


@inlined
def _move(dealt: Pointer, lane: int, source: int, target: int) -> None:
    mine = words(dealt)[WORDS * source + (lane >> 6)] & 1 << (lane & 63)
    words(dealt)[WORDS * source + (lane >> 6)] ^= mine
    words(dealt)[WORDS * target + (lane >> 6)] |= mine


@inlined
def _opening(batch: Batch, click: int) -> tuple[range, range]:
    row, column = divmod(click, batch.width)
    return range(max(row - 1, 0), min(row + 2, batch.height)), range(max(column - 1, 0), min(column + 2, batch.width))


@inlined
def _apply_rule(dealer: Dealer, lane: int) -> None:
    """Mines were scattered short of the last few cells, which now take over those of the protected cells."""
    dealt, click, spare = dealer.dealt, dealer.clicked[lane], wide(dealer.vacant[lane])
    if dealer.rule == SAFE_RULE:
        _move(dealt, lane, click, spare)
    elif dealer.rule == OPENING_RULE:
        rows, columns = _opening(dealer.batch, click)
        for row in rows:
            for column in columns:
                _move(dealt, lane, row * dealer.batch.width + column, spare)
                spare += 1
    elif dealer.rule == RELOCATE_RULE and bit_at(dealt, click, lane):
        free = 0
        while bit_at(dealt, free, lane):
            free += 1
        _move(dealt, lane, click, free)


@compiled
def deal_batch(dealer: Dealer) -> None:
    """Deal the games numbered in `dealer.game` into the batch."""
    batch, key, click, rule = dealer.batch, dealer.key, dealer.click, dealer.rule
    cells = batch.width * batch.height
    for lane in range(LANES):
        dealer.stream[lane], dealer.vacant[lane] = stream_for(key, dealer.game[lane]), cells
    if click == RANDOM_CLICK:
        _draw(dealer, 0, 0)
    for lane in range(LANES):
        dealer.clicked[lane] = dealer.drawn[lane] if click == RANDOM_CLICK else click
        dealer.vacant[lane] = cells - (rule == SAFE_RULE)
    if rule == OPENING_RULE:
        for lane in range(LANES):
            rows, columns = _opening(batch, dealer.clicked[lane])
            dealer.vacant[lane] = cells - (rows.stop - rows.start) * (columns.stop - columns.start)
    for step in range(batch.mines):
        newest = batch.mines - 1 - step
        _draw(dealer, step, newest)
        _place(dealer.dealt, dealer.drawn, newest)
    if rule == SAFE_RULE and click != RANDOM_CLICK:
        moving = dealer.dealt[click]
        dealer.dealt[click] = no_lanes()
        dealer.dealt[cells - 1] |= moving
    else:
        for lane in range(LANES):
            _apply_rule(dealer, lane)
    for lane in range(LANES):
        batch.first_click[lane] = dealer.slots[dealer.clicked[lane]]
    hand_out(dealer)


@compiled
def deal_from(dealer: Dealer, first_game: int) -> None:
    for lane in range(LANES):
        dealer.game[lane] = first_game + lane
    deal_batch(dealer)


@entry
def deal_games(dealer: Dealer, deal: Deal, games: np.ndarray, layouts: np.ndarray, clicks: np.ndarray) -> None:
    """Fill `layouts[i, cell]` and `clicks[i]` for each game number `games[i]`."""
    prepare(dealer, deal)
    for start in range(0, len(games), LANES):
        lanes = min(LANES, len(games) - start)
        for lane in range(lanes):
            dealer.game[lane] = games[start + lane]
        deal_batch(dealer)
        for lane in range(lanes):
            clicks[start + lane] = dealer.clicked[lane]
            for index in range(layouts.shape[1]):
                layouts[start + lane, index] = bit_at(dealer.batch.mine, dealer.slots[index], lane)
