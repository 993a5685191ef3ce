"""Play a tile of layouts from every first click."""

from typing import TypeAlias

import numpy as np
from numba import types

from ..base.codes import GAVE_UP, SINGLE, WON, Logic
from ..base.grid import MAX_CELLS, slot_count
from ..base.jit import compiled, entry, inlined, wide
from ..base.lanes import LANES, Lanes, Pointer, all_lanes, any_lane, lane_count, lanes_type, no_lanes, set_bit
from ..base.memory import Struct, array
from .dealer import Dealer
from .openings import Openings, close_opening, find_zeros, mark_outcome, next_opening
from .table import Table, cover_all, finish, set_table

Patterns: TypeAlias = tuple[np.ndarray, np.ndarray, int]  # The cells of a half, its first pattern, and how many.


class CensusMemory(Struct):
    gave_up: int
    table: Table
    openings: Openings
    playing = array(lanes_type, 1)
    lane_pattern = array(types.int32, MAX_CELLS)
    shared_pattern = array(types.int32, MAX_CELLS)
    shared_cells = array(types.int32, MAX_CELLS)
    is_shared = array(types.uint8, MAX_CELLS)


@inlined
def _advance(pattern: Pointer, size: int) -> None:
    """Step an increasing list to the next in colexicographic order."""
    place = 0
    while place + 1 < size and pattern[place] + 1 == pattern[place + 1]:
        pattern[place] = place
        place += 1
    pattern[place] += 1


@inlined
def _orbit_size(memory: CensusMemory, size: int, images: np.ndarray, sources: np.ndarray) -> int:
    """How many different images the shared mines have; or 0, unless they come first among them."""
    unchanged = 1
    for symmetry in range(1, len(images)):
        last_gained = last_lost = -1
        for place in range(size):
            cell = memory.shared_cells[place]
            image, source = images[symmetry, cell], sources[symmetry, cell]
            last_gained = max(last_gained, -1 if memory.is_shared[image] else image)
            last_lost = max(last_lost, -1 if memory.is_shared[source] else cell)
        if last_gained < last_lost:
            return 0
        unchanged += last_gained == last_lost
    return len(images) // unchanged


@inlined
def _finish(memory: CensusMemory, logic: Logic, playing: Lanes) -> Lanes:
    finish(memory.table, logic, playing, False)  # This count is a check on the walk, so it must not use its method.
    memory.gave_up |= any_lane(memory.table.by_outcome[GAVE_UP])
    return memory.table.by_outcome[WON]


@inlined
def _without_distant_mines(dealer: Dealer, lanes: Lanes, index: int) -> Lanes:
    width = dealer.batch.width
    for other in range(width * dealer.batch.height):
        mine = lanes & dealer.batch.mine[dealer.slots[other]]
        if any_lane(mine) and max(abs(other // width - index // width), abs(other % width - index % width)) > 1:
            lanes &= ~mine
            if not any_lane(lanes):
                break
    return lanes


@compiled
def _play_lucky_numbers(memory: CensusMemory, logic: Logic) -> None:
    """A first click that is no zero can win only if it is the one safe cell, or touches every mine."""
    dealer, batch = memory.table.dealer, memory.table.dealer.batch
    for index in range(batch.width * batch.height):
        click = dealer.slots[index]
        lucky = memory.playing[0] & ~batch.mine[click]
        if batch.mines + 1 < batch.width * batch.height:
            lucky = _without_distant_mines(dealer, lucky, index)
        if any_lane(lucky):
            cover_all(batch)
            batch.unsettled[click] = ~lucky
            memory.openings.winning[click] |= _finish(memory, logic, lucky)


@compiled
def _play_clicks(memory: CensusMemory, logic: Logic) -> None:
    batch, openings = memory.table.dealer.batch, memory.openings
    find_zeros(openings, batch, memory.playing[0])
    any_winning = False
    while True:
        started = next_opening(openings, batch)
        if not any_lane(started):
            break
        won = started & ~close_opening(openings, batch, started, any_winning)
        if logic.reading != SINGLE or logic.counts:
            won |= _finish(memory, logic, started & ~won)
        mark_outcome(openings, batch, won)
        any_winning |= any_lane(won)
    if batch.mines + 1 == batch.width * batch.height or (logic.counts and 0 < batch.mines <= 8):
        _play_lucky_numbers(memory, logic)


@inlined
def _fill_lanes(memory: CensusMemory, cells: np.ndarray, size: int, lanes: int) -> None:
    mine, slots = memory.table.dealer.batch.mine, memory.table.dealer.slots
    memory.playing[0] = no_lanes()
    for index in cells:
        mine[slots[index]] = no_lanes()
    for lane in range(lanes):
        set_bit(memory.playing, 0, lane)
        for place in range(size):
            set_bit(mine, slots[cells[memory.lane_pattern[place]]], lane)
        _advance(memory.lane_pattern, size)


@inlined
def _set_shared(memory: CensusMemory, size: int, lanes: Lanes) -> None:
    for place in range(size):
        memory.is_shared[memory.shared_cells[place]] = any_lane(lanes)
        memory.table.dealer.batch.mine[memory.table.dealer.slots[memory.shared_cells[place]]] = lanes


@entry
def play_tile(
    memory: CensusMemory,
    game: tuple[int, int, Logic],
    symmetries: tuple[np.ndarray, np.ndarray],
    shared: Patterns,
    laned: Patterns,
    wins: np.ndarray,
) -> int:
    """Fill in each first click's wins, weighted by orbit size. Returns the layouts so weighted, or -1 past a limit."""
    (width, height, logic), (images, sources) = game, symmetries
    (shared_half, first_shared, shared_count), (lane_half, first_laned, laned_count) = shared, laned
    openings, size, layouts = memory.openings, len(first_shared), 0
    set_table(memory.table, (width, height, size + len(first_laned), wide(0), wide(0), wide(0)))
    memory.gave_up = 0
    for index in range(width * height):
        wins[index] = 0
    for cell in range(slot_count(width, height)):
        openings.pending[cell] = openings.current[cell] = openings.winning[cell] = no_lanes()
    for place in range(len(first_laned)):
        memory.lane_pattern[place] = first_laned[place]
    for done in range(0, laned_count, LANES):
        lanes = min(LANES, laned_count - done)
        _fill_lanes(memory, lane_half, len(first_laned), lanes)
        for place in range(size):
            memory.shared_pattern[place] = first_shared[place]
        for _ in range(shared_count):
            for place in range(size):
                memory.shared_cells[place] = shared_half[memory.shared_pattern[place]]
            _set_shared(memory, size, all_lanes())
            weight = _orbit_size(memory, size, images, sources)
            if weight:
                _play_clicks(memory, logic)
                layouts += weight * lanes
                for index in range(width * height):
                    wins[index] += weight * lane_count(openings.winning[memory.table.dealer.slots[index]])
            _set_shared(memory, size, no_lanes())
            _advance(memory.shared_pattern, size)
    return -1 if memory.gave_up else layouts
