"""Play a batch under a logic: the cheap rules on all lanes at once, then the games that outlast them one by one."""

import numpy as np

from ..base.codes import COMPLETE, GAVE_UP, LOST, SINGLE, SUBSET, WON, Dimensions, Logic
from ..base.grid import board_slots, row_slots
from ..base.instructions import lowest_bit, without_lowest_bit
from ..base.jit import compiled, entry, inlined
from ..base.lanes import LANES, WORDS, Lanes, all_lanes, clear_bit, lanes_type, no_lanes, set_bit, word_of
from ..base.memory import Struct, array
from .batch import Batch, mark_stale, sweep, sweep_pairs, with_a_safe_cell_left
from .by_ways import Window, finish_in_window, shape_window
from .dealer import Deal, Dealer, deal_from, shape_dealer, take_layouts
from .game import LiveGame, play_out, shape_game, take_lane
from .unwinnable import at_a_dead_end, doomed

_WORTH_A_PAIR_SWEEP = 6  # Games that the last sweep moved. With fewer, the frontier solver is cheaper.


class BatchMemory(Struct):
    dealer: Dealer
    game: LiveGame
    window: Window
    by_outcome = array(lanes_type, 3)  # The games that are WON, and those that GAVE_UP. Nobody reads the LOST.


@compiled
def shape_memory(memory: BatchMemory, board: Dimensions) -> None:
    shape_dealer(memory.dealer, board)
    shape_game(memory.game, board.width, board.height, board.mines)
    shape_window(memory.window, board.width, board.height)


@compiled
def _close(batch: Batch, playing: Lanes) -> None:
    """Apply `single` until nothing more follows."""
    turn = 0
    while sweep(batch, turn, playing):
        turn += 1


@inlined
def cover_all(batch: Batch) -> None:
    for row in range(batch.height):
        for cell in row_slots(batch.width, row):
            batch.unsettled[cell] = all_lanes()
    mark_stale(batch, first_row=0, last_row=batch.height - 1)


@inlined
def _with_an_unflagged_mine(batch: Batch) -> Lanes:
    found = no_lanes()
    for cell in board_slots(batch.width, batch.height):
        found |= batch.unsettled[cell] & batch.mine[cell]
    return found


@inlined
def _finish_lane(memory: BatchMemory, logic: Logic, lane: int, by_ways: bool) -> int:
    batch = memory.dealer.batch
    if by_ways:
        outcome = finish_in_window(memory.window, batch, lane, logic.counts)
        if outcome == LOST:  # What `complete` loses, `subset` loses too.
            return LOST
        if outcome == WON and logic.reading == COMPLETE:
            return WON
    take_lane(memory.game, batch, lane)
    return play_out(memory.game, logic)


@compiled
def finish(memory: BatchMemory, logic: Logic, playing: Lanes, by_ways: bool) -> None:
    """Play the batch to the end, and sort the playing games into `by_outcome`."""
    batch = memory.dealer.batch
    _close(batch, playing)
    if logic.reading != SINGLE:
        playing &= ~doomed(batch)
    if logic.reading >= SUBSET:
        moved = LANES
        while moved >= _WORTH_A_PAIR_SWEEP:
            moved = sweep_pairs(batch, playing, logic.reading)
            _close(batch, playing)
    stuck = playing & with_a_safe_cell_left(batch)
    if logic.reading == SINGLE and logic.counts:
        stuck &= _with_an_unflagged_mine(batch)
    memory.by_outcome[WON] = playing & ~stuck
    memory.by_outcome[GAVE_UP] = no_lanes()
    if logic.reading == SINGLE:
        return

    stuck &= ~at_a_dead_end(batch)
    for word in range(WORDS):
        bits = word_of(stuck, word)
        while bits:
            lane = 64 * word + lowest_bit(bits)
            outcome = _finish_lane(memory, logic, lane, by_ways)
            set_bit(memory.by_outcome, outcome, lane)
            bits = without_lowest_bit(bits)


@inlined
def _open_first_clicks(batch: Batch, lanes: int) -> Lanes:
    """Returns the games that survive theirs."""
    cover_all(batch)
    for lane in range(lanes):
        clear_bit(batch.unsettled, batch.first_click[lane], lane)
    survivors = no_lanes()
    for row in range(batch.height):
        for cell in row_slots(batch.width, row):
            survivors |= ~(batch.unsettled[cell] | batch.mine[cell])
    return survivors


@inlined
def _write_outcomes(memory: BatchMemory, lanes: int, outcomes: np.ndarray, start: int) -> None:
    # Arithmetic on whole words, in which LOST is 0. An `if` for each lane makes `single` a tenth slower on Beginner.
    for word in range(WORDS):
        won_bits = word_of(memory.by_outcome[WON], word)
        gave_up_bits = word_of(memory.by_outcome[GAVE_UP], word)
        for bit in range(min(64, lanes - 64 * word)):
            won = (won_bits >> bit) & 1
            gave_up = (gave_up_bits >> bit) & 1
            game = np.uint64(start + 64 * word + bit)  # numba would test a signed index for being negative.
            outcomes[game] = won * WON + gave_up * GAVE_UP


@entry
def play_games(
    memory: BatchMemory,
    board: Dimensions,
    deal: Deal,
    logic: Logic,
    first_game: int,
    layouts: np.ndarray,
    outcomes: np.ndarray,
) -> None:
    """Fill `outcomes` by playing `layouts[game, cell]` from the deal's first click; with none, dealt games."""
    dealer = memory.dealer
    shape_memory(memory, board)
    for start in range(0, len(outcomes), LANES):
        lanes = min(LANES, len(outcomes) - start)
        if len(layouts):
            take_layouts(dealer, layouts, start, lanes, deal.click)
        else:
            deal_from(dealer, deal, first_game + start)
        playing = _open_first_clicks(dealer.batch, lanes)
        finish(memory, logic, playing, by_ways=True)
        _write_outcomes(memory, lanes, outcomes, start)
