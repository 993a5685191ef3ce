"""Play a tile of layouts from every first click.

A layout is a pattern of mines in each of two halves of the board. The lanes of a batch differ in one half, the *laned*
one, and share their pattern in the other. `exact/shares.py` has the plan.
"""

from typing import NamedTuple

import numpy as np
from numba import types

from ..base.codes import GAVE_UP, SINGLE, WON, Dimensions, Logic
from ..base.grid import MAX_CELLS, NO_CELL
from ..base.jit import compiled, entry, inlined
from ..base.lanes import LANES, Lanes, Pointer, all_lanes, any_lane, lane_count, lanes_type, no_lanes, set_bit
from ..base.memory import Struct, array
from ..play.batch import Batch
from ..play.dealer import Dealer
from ..play.in_batches import BatchMemory, cover_all, finish, shape_memory
from .openings import Openings, clear_openings, close_opening, find_zeros, mark_outcome, next_opening

PAST_THE_LIMIT = -1
_MOST_NEIGHBOURS = 8


class Patterns(NamedTuple):
    """A run of one half's patterns, in colexicographic order."""

    cells: np.ndarray  # Of the half, by index in reading order.
    first: np.ndarray  # The places in `cells` that hold the first pattern's mines.
    length: int


class Symmetries(NamedTuple):
    """Each is [symmetry, cell]; the first symmetry changes nothing."""

    images: np.ndarray  # Where the cell goes.
    sources: np.ndarray  # Which cell comes to it.


class CensusMemory(Struct):
    gave_up: int
    play: BatchMemory
    openings: Openings
    playing = array(lanes_type, 1)
    laned_pattern = array(types.int32, MAX_CELLS)
    shared_pattern = array(types.int32, MAX_CELLS)
    shared_mines = array(types.int32, MAX_CELLS)  # The cells of that pattern.
    is_shared_mine = array(types.uint8, MAX_CELLS)


@inlined
def _start_pattern(pattern: Pointer, patterns: Patterns) -> None:
    for place in range(len(patterns.first)):
        pattern[place] = patterns.first[place]


@inlined
def _next_pattern(pattern: Pointer, mines: int) -> None:
    """Step an increasing list to the next in colexicographic order."""
    place = 0
    while place + 1 < mines and pattern[place] + 1 == pattern[place + 1]:
        pattern[place] = place
        place += 1
    pattern[place] += 1


@inlined
def _orbit_size(memory: CensusMemory, mines: int, symmetries: Symmetries) -> int:
    """How many different images the shared mines have; or 0, unless they come first among them.

    Of two patterns, the later is the one with a mine on the last cell in which they differ.
    """
    unchanged = 1
    for symmetry in range(1, len(symmetries.images)):
        last_gained = NO_CELL
        last_lost = NO_CELL
        for place in range(mines):
            cell = memory.shared_mines[place]
            image = symmetries.images[symmetry, cell]
            source = symmetries.sources[symmetry, cell]
            last_gained = max(last_gained, NO_CELL if memory.is_shared_mine[image] else image)
            last_lost = max(last_lost, NO_CELL if memory.is_shared_mine[source] else cell)
        if last_gained < last_lost:
            return 0
        if last_gained == last_lost:
            unchanged += 1
    return len(symmetries.images) // unchanged


@inlined
def _games_won(memory: CensusMemory, logic: Logic, playing: Lanes) -> Lanes:
    # This count is a check on the walk, so it must not use the walk's method.
    finish(memory.play, logic, playing, by_ways=False)
    memory.gave_up |= any_lane(memory.play.by_outcome[GAVE_UP])
    return memory.play.by_outcome[WON]


@inlined
def _without_distant_mines(dealer: Dealer, lanes: Lanes, click: int) -> Lanes:
    """Those of the games in which every mine touches the click."""
    width = dealer.batch.width
    for other in range(width * dealer.batch.height):
        mine = lanes & dealer.batch.mine[dealer.slots[other]]
        if not any_lane(mine):
            continue
        rows_apart = abs(other // width - click // width)
        columns_apart = abs(other % width - click % width)
        if max(rows_apart, columns_apart) > 1:
            lanes &= ~mine
            if not any_lane(lanes):
                break
    return lanes


@inlined
def _has_one_safe_cell(batch: Batch) -> bool:
    return batch.mines + 1 == batch.width * batch.height


@compiled
def _play_lucky_numbers(memory: CensusMemory, logic: Logic) -> None:
    """A first click that is no zero can win only if it is the one safe cell, or touches every mine."""
    dealer = memory.play.dealer
    batch = dealer.batch
    for index in range(batch.width * batch.height):
        click = dealer.slots[index]
        lucky = memory.playing[0] & ~batch.mine[click]
        if not _has_one_safe_cell(batch):
            lucky = _without_distant_mines(dealer, lucky, index)
        if any_lane(lucky):
            cover_all(batch)
            batch.unsettled[click] = ~lucky
            memory.openings.winning[click] |= _games_won(memory, logic, lucky)


@compiled
def _play_every_click(memory: CensusMemory, logic: Logic) -> None:
    """Leaves the answer in `openings.winning`."""
    batch = memory.play.dealer.batch
    openings = memory.openings
    find_zeros(openings, batch, memory.playing[0])
    any_winning = False
    while True:
        started = next_opening(openings, batch)
        if not any_lane(started):
            break
        stuck = close_opening(openings, batch, started, any_winning)
        won = started & ~stuck
        if logic.reading != SINGLE or logic.counts:
            won |= _games_won(memory, logic, stuck)
        mark_outcome(openings, batch, won)
        any_winning |= any_lane(won)
    if _has_one_safe_cell(batch) or (logic.counts and 0 < batch.mines <= _MOST_NEIGHBOURS):
        _play_lucky_numbers(memory, logic)


@inlined
def _fill_lanes(memory: CensusMemory, laned: Patterns, lanes: int) -> None:
    """Give each of the first lanes the next pattern of the laned half."""
    dealer = memory.play.dealer
    mines = len(laned.first)
    memory.playing[0] = no_lanes()
    for index in laned.cells:
        dealer.batch.mine[dealer.slots[index]] = no_lanes()
    for lane in range(lanes):
        set_bit(memory.playing, cell=0, lane=lane)
        for place in range(mines):
            index = laned.cells[memory.laned_pattern[place]]
            set_bit(dealer.batch.mine, dealer.slots[index], lane)
        _next_pattern(memory.laned_pattern, mines)


@inlined
def _set_shared_mines(memory: CensusMemory, mines: int, present: bool) -> None:
    dealer = memory.play.dealer
    for place in range(mines):
        index = memory.shared_mines[place]
        memory.is_shared_mine[index] = present
        dealer.batch.mine[dealer.slots[index]] = all_lanes() if present else no_lanes()


@inlined
def _play_shared_patterns(
    memory: CensusMemory, logic: Logic, shared: Patterns, symmetries: Symmetries, wins: np.ndarray
) -> int:
    """Play the lanes with each pattern of the shared half. Returns how many patterns those stand for."""
    mines = len(shared.first)
    stood_for = 0
    _start_pattern(memory.shared_pattern, shared)
    for _ in range(shared.length):
        for place in range(mines):
            memory.shared_mines[place] = shared.cells[memory.shared_pattern[place]]
        _set_shared_mines(memory, mines, present=True)
        weight = _orbit_size(memory, mines, symmetries)
        if weight:
            _play_every_click(memory, logic)
            stood_for += weight
            for index in range(len(wins)):
                click = memory.play.dealer.slots[index]
                wins[index] += weight * lane_count(memory.openings.winning[click])
        _set_shared_mines(memory, mines, present=False)
        _next_pattern(memory.shared_pattern, mines)
    return stood_for


@entry
def play_tile(
    memory: CensusMemory,
    board: Dimensions,
    logic: Logic,
    symmetries: Symmetries,
    shared: Patterns,
    laned: Patterns,
    wins: np.ndarray,
) -> int:
    """Fill in each first click's wins, weighted by orbit size. Returns the layouts so weighted, or PAST_THE_LIMIT."""
    shape_memory(memory.play, board)
    clear_openings(memory.openings, memory.play.dealer.batch)
    memory.gave_up = 0
    for index in range(len(wins)):
        wins[index] = 0
    layouts = 0
    _start_pattern(memory.laned_pattern, laned)
    for done in range(0, laned.length, LANES):
        lanes = min(LANES, laned.length - done)
        _fill_lanes(memory, laned, lanes)
        layouts += lanes * _play_shared_patterns(memory, logic, shared, symmetries, wins)
    return PAST_THE_LIMIT if memory.gave_up else layouts
