"""Count the layouts that `complete+count` wins, by walking over positions. *The exact answer* has it in plain Python.

Here a way keeps the mines that have been settled, so that its size is all the mines outside the interior. A *stop* is a
position at which the walk has to open a cell beside the interior. A *path* leads from the first click to a stop, by the
place of each stop among those that follow the one before. Unfinished records hold paths, so any change to that order
needs a new version of their format.
"""

import numpy as np
from numba import types

from ..base.instructions import bit_count, lowest_bit
from ..base.jit import compiled, entry, inlined, wide
from ..base.masks import (
    MASK_BITS,
    Mask,
    MaskShape,
    all_but_first,
    any_cell,
    choose,
    first_of,
    list_subsets,
    mask_type,
    no_cells,
    only,
    shape_masks,
    size_of,
    subset_of_size,
    touching,
)
from ..base.memory import Size, Struct, array
from ..base.streams import mix
from .fingerprints import Fingerprints, expect, recall, remember, scrambled


def _room(size: Size) -> int:
    return size.nodes


class Walk(Struct):
    table: Fingerprints
    shape: MaskShape
    room: int
    cramped: int
    mines: int
    salt: int
    steps: int
    most_steps: int
    way_count: int
    stop_count: int
    fixed: int  # The walk stays below this much of the path.
    paused_at: int  # The length of the path to where it paused; 0 until then.
    path = array(types.int64, MASK_BITS)
    ways = array(mask_type, _room)  # A stack of lists.
    # A stack of stops:
    unsettled = array(mask_type, _room)
    interior = array(mask_type, _room)
    waiting = array(mask_type, _room)
    first_way = array(types.int64, _room)
    end_of_ways = array(types.int64, _room)
    fingerprint = array(types.uint64, lambda size: 2 * size.nodes)


@inlined
def _has_room(walk: Walk, ways: int) -> bool:
    if walk.way_count + ways > walk.room:
        walk.cramped = 1
    return not walk.cramped


@inlined
def _push_stop(walk: Walk, unsettled: Mask, interior: Mask, waiting: Mask, first: int, end: int) -> None:
    """Its fingerprint is a sum, so that the order of the ways doesn't matter."""
    salt, left = np.uint64(walk.salt), walk.mines - size_of(walk.ways[first] & ~unsettled)
    low, high = scrambled(interior, mix(salt + np.uint64(left)))
    part = scrambled(waiting, ~salt)
    low, high = low + part[0], high + part[1]
    for way in range(first, end):
        part = scrambled(walk.ways[way] & unsettled, salt)
        low, high = low + part[0], high + part[1]
    expect(walk.table, (low, high))
    stop = walk.stop_count
    walk.unsettled[stop], walk.interior[stop], walk.waiting[stop] = unsettled, interior, waiting
    walk.first_way[stop], walk.end_of_ways[stop] = first, end
    walk.fingerprint[2 * stop], walk.fingerprint[2 * stop + 1] = low, high
    walk.stop_count = stop + 1


@compiled
def _arrive(walk: Walk, unsettled: Mask, interior: Mask, waiting: Mask, first: int, end: int) -> int:
    """Settle a position, and follow it to its stops. Returns the layouts that are won on the way."""
    ways = walk.ways
    in_some = in_all = ways[first]
    fewest = most = size_of(in_some)
    for way in range(first + 1, end):
        in_some, in_all = in_some | ways[way], in_all & ways[way]
        fewest, most = min(fewest, size_of(ways[way])), max(most, size_of(ways[way]))
    waiting |= unsettled & ~interior & ~in_some
    if fewest == walk.mines:
        waiting, interior = waiting | interior, no_cells()
    elif walk.mines - most == size_of(interior):
        interior = no_cells()
    unsettled = interior | in_some & ~in_all
    if not any_cell(unsettled):
        return 1
    waiting &= touching(unsettled, walk.shape.stride)
    sorting = waiting & ~touching(interior, walk.shape.stride)
    while any_cell(sorting):
        cell, numbers = first_of(sorting), 0
        sorting, waiting = all_but_first(sorting), waiting ^ only(cell)
        around = walk.shape.around[cell]
        for way in range(first, end):
            numbers |= 1 << size_of(ways[way] & around)
        if bit_count(numbers) > 1:
            wins = 0
            while numbers and _has_room(walk, end - first):
                start = top = walk.way_count
                for way in range(first, end):
                    ways[top] = ways[way]
                    top += size_of(ways[way] & around) == lowest_bit(numbers)
                walk.way_count, numbers = top, numbers & numbers - 1
                wins += _arrive(walk, unsettled, interior, waiting, start, top)
            return wins
    if any_cell(waiting):
        _push_stop(walk, unsettled, interior, waiting, first, end)
    return 0


@inlined
def _open_next(walk: Walk, stop: int) -> int:
    """Open the first waiting cell, and arrive at a position for each number that it could show."""
    ways, first, end = walk.ways, walk.first_way[stop], walk.end_of_ways[stop]
    around = walk.shape.around[first_of(walk.waiting[stop])]
    touched, interior = walk.interior[stop] & around, walk.interior[stop] & ~around
    size, outside, wins, numbers = size_of(touched), size_of(interior), 0, 0
    list_subsets(walk.shape, touched)
    for way in range(first, end):
        left = walk.mines - size_of(ways[way])
        numbers |= (2 << min(left, size)) - (1 << max(left - outside, 0)) << size_of(ways[way] & around)
    while numbers and _has_room(walk, (end - first) * choose(size, size >> 1)):
        start = top = walk.way_count
        for way in range(first, end):
            old = ways[way]
            new, left = lowest_bit(numbers) - size_of(old & around), walk.mines - size_of(old)
            if max(left - outside, 0) <= new <= min(left, size):
                for choice in range(choose(size, new)):
                    ways[top] = old | subset_of_size(walk.shape, new, choice)
                    top += 1
        walk.way_count, numbers = top, numbers & numbers - 1
        wins += _arrive(walk, walk.unsettled[stop], interior, all_but_first(walk.waiting[stop]), start, top)
    return wins


@compiled
def _count(walk: Walk, stop: int, depth: int, path_length: int) -> int:
    """The layouts won from a stop; if the path goes deeper, only those from there on; and if it pauses, until then."""
    way_count, first = walk.way_count, walk.stop_count
    wins = _open_next(walk, stop)
    start, end = first, walk.stop_count
    if depth < path_length:
        wins, start = 0, first + walk.path[depth]
        end = min(end, start + 1) if depth < walk.fixed else end
    else:
        walk.steps += 1
    for child in range(start, end):
        fingerprint = walk.fingerprint[2 * child], walk.fingerprint[2 * child + 1]
        if child == start and depth + 1 < path_length:
            wins += _count(walk, child, depth + 1, path_length)
        else:
            count = recall(walk.table, fingerprint)
            if count < 0 and (walk.steps >= walk.most_steps or walk.cramped):
                walk.paused_at, count = depth + 1, 0
            elif count < 0:
                steps = walk.steps
                count = _count(walk, child, depth + 1, depth)
                if not (walk.paused_at or walk.cramped):
                    remember(walk.table, fingerprint, count, walk.steps - steps)
            wins += count
        if walk.paused_at:
            walk.path[depth] = child - first
            break
    walk.way_count, walk.stop_count = way_count, first
    return wins


@entry
def walk_on(
    walk: Walk,
    game: tuple[int, int, int, int],
    table: np.ndarray,
    piece: tuple[int, int, int],
    path: np.ndarray,
    rest: np.ndarray,
) -> tuple[int, int, int]:
    """Count for at most so many steps. Returns the wins, the steps, and the length of the path to the `rest`, or 0."""
    (width, height, walk.mines, walk.salt), (click, walk.fixed, walk.most_steps) = game, piece
    walk.table.address, walk.table.buckets = wide(table.ctypes.data), len(table)
    board = shape_masks(walk.shape, width, height)
    for depth in range(len(path)):
        walk.path[depth] = path[depth]
    walk.paused_at = walk.steps = 0
    walk.ways[0], walk.way_count, walk.stop_count = no_cells(), 1, 0
    clicked = only(click + click // width)
    _push_stop(walk, board ^ clicked, board ^ clicked, clicked, 0, 1)
    wins = _count(walk, 0, 0, len(path))
    for depth in range(walk.paused_at):
        rest[depth] = walk.path[depth]
    return wins, walk.steps, walk.paused_at
