"""One step of the walk for `complete+count`: from a stop, through every number it could show, to the stops that follow.

A *stop* is a position in which every waiting cell touches the interior, so that the ways must be extended to go on.
A stored walk resumes by the order in which stops follow each other: to change it needs a new version of that format.
"""

import numpy as np

from ..base.instructions import bit_count, lowest_bit, without_lowest_bit
from ..base.jit import compiled, inlined
from ..base.masks import all_but_first, any_cell, first_of, no_cells, only, size_of, touching
from ..base.streams import mix
from ..ways.lists import (
    Regions,
    WayList,
    agreement_of,
    begin_probe,
    numbers_possible,
    numbers_shown,
    settled,
    with_waiting,
)
from ..ways.memo import Fingerprint, added, prefetch_bucket, scrambled
from .six_counts import COMPLETE_COUNT_BIT
from .workspace import Walk, mines_left, push_extended, push_showing, push_stop, regions_at, ways_at


@inlined
def _fingerprint(walk: Walk, regions: Regions, fitting: WayList) -> Fingerprint:
    """Of all that decides the rest of the game, and nothing of how it came about, so that different pasts meet.

    The numbers are left out, since the ways already say all that they do. Of the settled mines only the count matters:
    each adds the same to a later number in every way, which renames the branches and changes none. The frontier is
    the union of the ways. And it is a sum, so that the order of the ways doesn't matter.
    """
    salt = np.uint64(walk.salt)
    total = scrambled(regions.interior, mix(salt + np.uint64(mines_left(walk, regions.unsettled, fitting))))
    total = added(total, scrambled(regions.waiting, ~salt))
    for index in range(fitting.start, fitting.end):
        total = added(total, scrambled(walk.ways[index] & regions.unsettled, salt))
    return total


@inlined
def stop_at(walk: Walk, regions: Regions, fitting: WayList) -> None:
    fingerprint = _fingerprint(walk, regions, fitting)
    prefetch_bucket(walk.memo, fingerprint)
    push_stop(walk.stops, regions, no_cells(), fitting, fingerprint, COMPLETE_COUNT_BIT)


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
            branch = push_showing(walk, fitting, around, lowest_bit(numbers))
            if walk.cramped:
                break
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
    numbers = numbers_possible(walk.ways, fitting, probe, walk.mines)
    wins = 0
    while numbers:
        branch = push_extended(walk, fitting, probe, lowest_bit(numbers))
        if walk.cramped:
            break
        wins += _arrive(walk, probe.after, branch)
        numbers = without_lowest_bit(numbers)
    return wins
