"""One step of the walk: from a stop, through every number that could be shown, to the stops that follow.

A *stop* is a position in which every waiting cell touches the interior, so that the ways must be extended to go on.
A stored walk resumes by the order in which stops follow each other: to change it needs a new version of that format.
"""

import numpy as np

from ..base.instructions import bit_count, lowest_bit, without_lowest_bit
from ..base.jit import compiled, inlined
from ..base.masks import MaskShape, all_but_first, any_cell, first_of, mask_type, no_cells, only, size_of, touching
from ..base.memory import Struct, array
from ..base.streams import mix
from .memo import Fingerprint, Memo, added, prefetch_bucket, scrambled
from .stops import Stops, push_stop, regions_at, ways_at
from .ways import (
    OVERRUN,
    MineRange,
    Regions,
    WayList,
    agreement_of,
    begin_probe,
    extend,
    numbers_possible,
    numbers_shown,
    settled,
    ways_showing,
    with_waiting,
)


class Walk(Struct):
    memo: Memo
    shape: MaskShape
    stops: Stops
    mines: int
    salt: int  # Walks with different salts have unrelated fingerprints.
    # `Struct.run` sets `room`, the most ways that fit, to the size's nodes. If the walk needs more, it sets `cramped`
    # and ends with a wrong count; `run` throws that away, with this memory, and calls it again with more room.
    room: int
    cramped: int
    way_count: int
    ways = array(mask_type, lambda size: size.nodes + OVERRUN)  # A stack of lists.


@inlined
def _fingerprint(walk: Walk, regions: Regions, fitting: WayList) -> Fingerprint:
    """Of all that decides the rest of the game, and nothing of how it came about, so that different pasts meet.

    The numbers are left out, since the ways already say all that they do. Of the settled mines only the count matters:
    each adds the same to a later number in every way, which renames the branches and changes none. The frontier is
    the union of the ways. And it is a sum, so that the order of the ways doesn't matter.
    """
    salt = np.uint64(walk.salt)
    settled_mines = size_of(walk.ways[fitting.start] & ~regions.unsettled)  # The same in every way.
    mines_left = walk.mines - settled_mines
    total = scrambled(regions.interior, mix(salt + np.uint64(mines_left)))
    total = added(total, scrambled(regions.waiting, ~salt))
    for index in range(fitting.start, fitting.end):
        total = added(total, scrambled(walk.ways[index] & regions.unsettled, salt))
    return total


@inlined
def stop_at(walk: Walk, regions: Regions, fitting: WayList) -> None:
    fingerprint = _fingerprint(walk, regions, fitting)
    prefetch_bucket(walk.memo, fingerprint)
    push_stop(walk.stops, regions, fitting, fingerprint)


@inlined
def _settle(walk: Walk, regions: Regions, fitting: WayList) -> Regions:
    agreement = agreement_of(walk.ways, fitting)
    regions = settled(regions, agreement, walk.mines, walk.shape.stride)
    fewest_inside = walk.mines - agreement.sizes.most
    if fewest_inside == size_of(regions.interior):
        # The interior is all mines. No way need hold them: with no interior left there is no further stop, so the
        # ways are never again extended or fingerprinted.
        frontier = regions.unsettled & ~regions.interior
        return Regions(unsettled=frontier, interior=no_cells(), waiting=regions.waiting)
    return regions


@compiled
def _arrive(walk: Walk, regions: Regions, fitting: WayList) -> int:
    """Settle a position, and open each waiting cell that doesn't touch the interior. Returns the layouts won so.

    Each branch of this ends in a win, in a stop, which is pushed, or with no cell waiting: a stuck game, worth nothing.
    """
    regions = _settle(walk, regions, fitting)
    if not any_cell(regions.unsettled):
        return 1  # Every cell is known, so just one layout fits.
    waiting = regions.waiting
    clear_of_interior = waiting & ~touching(regions.interior, walk.shape.stride)
    while any_cell(clear_of_interior):
        cell = first_of(clear_of_interior)
        clear_of_interior = all_but_first(clear_of_interior)
        waiting &= ~only(cell)
        around = walk.shape.around[cell]
        numbers = numbers_shown(walk.ways, fitting, around)
        if bit_count(numbers) == 1:
            continue  # Its number is known already, so it teaches nothing.
        wins = 0
        while numbers:
            if walk.way_count + fitting.end - fitting.start > walk.room:
                walk.cramped = 1
                break
            number = lowest_bit(numbers)
            branch = ways_showing(walk.ways, fitting, around, number, start=walk.way_count)
            walk.way_count = branch.end
            wins += _arrive(walk, with_waiting(regions, waiting), branch)
            numbers = without_lowest_bit(numbers)
        return wins  # The branches have opened the remaining cells.
    if any_cell(waiting):
        stop_at(walk, with_waiting(regions, waiting), fitting)
    return 0  # Either the game is stuck, or its wins will be counted from the stop.


@inlined
def step_from(walk: Walk, stop: int) -> int:
    """Open the stop's first waiting cell. Pushes the stops that follow, and returns the layouts won before them."""
    fitting = ways_at(walk.stops, stop)
    probe = begin_probe(walk.shape, regions_at(walk.stops, stop))
    sizes = MineRange(fewest=walk.mines - size_of(probe.after.interior), most=walk.mines)
    numbers = numbers_possible(walk.ways, fitting, probe, walk.mines)
    wins = 0
    while numbers:
        number = lowest_bit(numbers)
        branch = extend(walk.ways, fitting, walk.shape, probe, number, sizes, start=walk.way_count, limit=walk.room)
        if branch.end > walk.room:
            walk.cramped = 1
            break
        walk.way_count = branch.end
        wins += _arrive(walk, probe.after, branch)
        numbers = without_lowest_bit(numbers)
    return wins
