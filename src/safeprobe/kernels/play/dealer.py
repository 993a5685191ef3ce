"""Deal games straight into the lanes of a batch. Stored records rest on this: to change it, raise DEALER_VERSION."""

from typing import NamedTuple

import numpy as np
from numba import types

from ..base.codes import Dimensions
from ..base.grid import MAX_CELLS, slot_of
from ..base.jit import compiled, entry, inlined, wide
from ..base.lanes import LANES, WORDS, Pointer, bit_at, clear_bit, lanes_type, no_lanes, set_bit_if, words
from ..base.memory import Struct, array
from ..base.streams import next_bits, scale_below, scaled, stream_for
from .batch import Batch, shape_batch

DEALER_VERSION = 1
SAFE_RULE, OPENING_RULE, RELOCATE_RULE, UNPROTECTED_RULE = range(4)
RANDOM_CLICK = -1


class Deal(NamedTuple):
    """Given layouts need only the click."""

    click: int  # The first click's index in reading order, or RANDOM_CLICK.
    rule: int = UNPROTECTED_RULE
    key: int = 0  # With a game's number, it fixes that game's random stream.


class Dealer(Struct):
    batch: Batch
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
def shape_dealer(dealer: Dealer, board: Dimensions) -> None:
    shape_batch(dealer.batch, board.width, board.height, board.mines)
    for index in range(board.width * board.height):
        dealer.slots[index] = slot_of(board.width, index)
        dealer.dealt[index] = no_lanes()


@compiled
def _hand_out(dealer: Dealer) -> None:
    """Move the dealt layouts into the batch."""
    for index in range(dealer.batch.width * dealer.batch.height):
        dealer.batch.mine[dealer.slots[index]] = dealer.dealt[index]
        dealer.dealt[index] = no_lanes()


@compiled
def _draw(dealer: Dealer, step: int, skipped: int) -> None:
    """For each lane, a number below its vacant cells less `skipped`. Each 64 random bits serve two steps."""
    if step % 2 == 0:
        for lane in range(LANES):
            dealer.stream[lane], dealer.bits[lane] = next_bits(dealer.stream[lane])
    else:
        for lane in range(LANES):
            dealer.bits[lane] >>= np.uint64(32)
    # A first try has no branch, so all lanes take it at once, and it nearly always stands. With the second loop alone,
    # games under `single` take two fifths longer.
    doubtful = False
    for lane in range(LANES):
        dealer.drawn[lane], might_be_rejected = scaled(dealer.bits[lane], dealer.vacant[lane] - skipped)
        doubtful |= might_be_rejected
    if doubtful:
        for lane in range(LANES):
            bound = dealer.vacant[lane] - skipped
            dealer.stream[lane], dealer.drawn[lane] = scale_below(dealer.stream[lane], dealer.bits[lane], bound)


@inlined
def _put(packed: Pointer, at: int, bit: int) -> int:
    """Set a bit, and return it if it was set already."""
    before = packed[at]
    packed[at] = before | bit
    return before & bit


@compiled
def _place(dealt: Pointer, drawn: Pointer, newest: int) -> None:
    """A step of Floyd's sampling: a mine goes on the drawn cell or, if that is taken, on the newest cell in play.

    Cells come into play from the last down, so a drawn number counts from the newest.
    """
    packed = words(dealt)
    base = WORDS * newest
    # The four words take turns, since stores to one may wait for each other. That saves `single` 3%.
    taken0 = 0
    taken1 = 0
    taken2 = 0
    taken3 = 0
    for bit in range(64):
        taken0 |= _put(packed, base + WORDS * drawn[bit], 1 << bit)
        taken1 |= _put(packed, base + WORDS * drawn[bit + 64] + 1, 1 << bit)
        taken2 |= _put(packed, base + WORDS * drawn[bit + 128] + 2, 1 << bit)
        taken3 |= _put(packed, base + WORDS * drawn[bit + 192] + 3, 1 << bit)
    packed[base] |= taken0
    packed[base + 1] |= taken1
    packed[base + 2] |= taken2
    packed[base + 3] |= taken3


@inlined
def _move_mine(dealt: Pointer, lane: int, source: int, target: int) -> None:
    """If the source holds one."""
    mine = bit_at(dealt, source, lane)
    clear_bit(dealt, source, lane)
    set_bit_if(dealt, target, lane, mine)


@inlined
def _opening(batch: Batch, click: int) -> tuple[range, range]:
    """The rows and the columns of a click and its neighbours."""
    row, column = divmod(click, batch.width)
    rows = range(max(row - 1, 0), min(row + 2, batch.height))
    columns = range(max(column - 1, 0), min(column + 2, batch.width))
    return rows, columns


@inlined
def _apply_rule(dealer: Dealer, rule: int, lane: int) -> None:
    """Mines were scattered short of the last few cells, which now take over those of the protected cells."""
    dealt = dealer.dealt
    click = dealer.clicked[lane]
    spare = wide(dealer.vacant[lane])
    if rule == SAFE_RULE:
        _move_mine(dealt, lane, source=click, target=spare)
    elif rule == OPENING_RULE:
        rows, columns = _opening(dealer.batch, click)
        for row in rows:
            for column in columns:
                _move_mine(dealt, lane, source=row * dealer.batch.width + column, target=spare)
                spare += 1
    elif rule == RELOCATE_RULE and bit_at(dealt, click, lane):
        free = 0
        while bit_at(dealt, free, lane):
            free += 1
        _move_mine(dealt, lane, source=click, target=free)


@inlined
def _choose_clicks(dealer: Dealer, click: int, cells: int) -> None:
    if click != RANDOM_CLICK:
        for lane in range(LANES):
            dealer.clicked[lane] = click
        return
    for lane in range(LANES):
        dealer.vacant[lane] = cells
    _draw(dealer, step=0, skipped=0)
    for lane in range(LANES):
        dealer.clicked[lane] = dealer.drawn[lane]


@inlined
def _count_vacant_cells(dealer: Dealer, rule: int, cells: int) -> None:
    if rule == OPENING_RULE:
        for lane in range(LANES):
            rows, columns = _opening(dealer.batch, dealer.clicked[lane])
            dealer.vacant[lane] = cells - (rows.stop - rows.start) * (columns.stop - columns.start)
    else:
        protected = 1 if rule == SAFE_RULE else 0
        for lane in range(LANES):
            dealer.vacant[lane] = cells - protected


@compiled
def _deal_batch(dealer: Dealer, deal: Deal) -> None:
    """Deal the games numbered in `dealer.game` into the batch."""
    batch = dealer.batch
    cells = batch.width * batch.height
    for lane in range(LANES):
        dealer.stream[lane] = stream_for(deal.key, dealer.game[lane])
    _choose_clicks(dealer, deal.click, cells)
    _count_vacant_cells(dealer, deal.rule, cells)
    for step in range(batch.mines):
        newest = batch.mines - 1 - step
        _draw(dealer, step, skipped=newest)
        _place(dealer.dealt, dealer.drawn, newest)
    if deal.rule == SAFE_RULE and deal.click != RANDOM_CLICK:
        # Every lane makes the same move. Making it once saves `single` 8% on Beginner.
        moving = dealer.dealt[deal.click]
        dealer.dealt[deal.click] = no_lanes()
        dealer.dealt[cells - 1] |= moving
    else:
        for lane in range(LANES):
            _apply_rule(dealer, deal.rule, lane)
    for lane in range(LANES):
        batch.first_click[lane] = dealer.slots[dealer.clicked[lane]]
    _hand_out(dealer)


@compiled
def deal_from(dealer: Dealer, deal: Deal, first_game: int) -> None:
    for lane in range(LANES):
        dealer.game[lane] = first_game + lane
    _deal_batch(dealer, deal)


@compiled
def take_layouts(dealer: Dealer, layouts: np.ndarray, start: int, lanes: int, click: int) -> None:
    """In place of a deal, fill some lanes from `layouts[game, cell]`."""
    for lane in range(lanes):
        dealer.batch.first_click[lane] = dealer.slots[click]
        for index in range(layouts.shape[1]):
            set_bit_if(dealer.dealt, index, lane, wide(layouts[start + lane, index]))
    _hand_out(dealer)


@entry
def deal_games(
    dealer: Dealer, board: Dimensions, deal: Deal, games: np.ndarray, layouts: np.ndarray, clicks: np.ndarray
) -> None:
    """Fill `layouts[i, cell]` and `clicks[i]` for each game number `games[i]`."""
    shape_dealer(dealer, board)
    for start in range(0, len(games), LANES):
        lanes = min(LANES, len(games) - start)
        for lane in range(lanes):
            dealer.game[lane] = games[start + lane]
        _deal_batch(dealer, deal)
        for lane in range(lanes):
            clicks[start + lane] = dealer.clicked[lane]
            for index in range(layouts.shape[1]):
                layouts[start + lane, index] = bit_at(dealer.batch.mine, dealer.slots[index], lane)
