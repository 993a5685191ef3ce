"""What a walk works with, whichever logics it plays.

Its *stops* are the positions that it has reached, and has still to count from. They lie on a stack, as do their ways.
"""

from numba import types

from ..base.jit import inlined
from ..base.masks import Mask, MaskShape, mask_type, size_of
from ..base.memory import Size, Struct, array
from ..ways.lists import OVERRUN, MineRange, Probe, Regions, WayList, extend, ways_showing
from ..ways.memo import Fingerprint, Memo
from .stronger_logics import MaskConstraints


def _most_stops(size: Size) -> int:
    """No list is empty, and two stops share one only where `complete` and `subset+count` part ways."""
    return 2 * size.nodes


class Stops(Struct):
    count: int
    unsettled = array(mask_type, _most_stops)
    interior = array(mask_type, _most_stops)
    waiting = array(mask_type, _most_stops)
    numbers = array(mask_type, _most_stops)  # Only the walk for all six logics needs these.
    logics = array(types.int64, _most_stops)  # Those that get here from the stop before.
    ways_start = array(types.int64, _most_stops)
    ways_end = array(types.int64, _most_stops)
    fingerprint_low = array(types.uint64, _most_stops)
    fingerprint_high = array(types.uint64, _most_stops)


@inlined
def push_stop(
    stops: Stops, regions: Regions, numbers: Mask, fitting: WayList, fingerprint: Fingerprint, logics: int
) -> None:
    stop = stops.count
    stops.unsettled[stop] = regions.unsettled
    stops.interior[stop] = regions.interior
    stops.waiting[stop] = regions.waiting
    stops.numbers[stop] = numbers
    stops.logics[stop] = logics
    stops.ways_start[stop] = fitting.start
    stops.ways_end[stop] = fitting.end
    stops.fingerprint_low[stop] = fingerprint.low
    stops.fingerprint_high[stop] = fingerprint.high
    stops.count = stop + 1


@inlined
def regions_at(stops: Stops, stop: int) -> Regions:
    return Regions(unsettled=stops.unsettled[stop], interior=stops.interior[stop], waiting=stops.waiting[stop])


@inlined
def ways_at(stops: Stops, stop: int) -> WayList:
    return WayList(stops.ways_start[stop], stops.ways_end[stop])


@inlined
def fingerprint_at(stops: Stops, stop: int) -> Fingerprint:
    return Fingerprint(stops.fingerprint_low[stop], stops.fingerprint_high[stop])


class Walk(Struct):
    memo: Memo
    shape: MaskShape
    stops: Stops
    constraints: MaskConstraints
    mines: int
    salt: int  # Walks with different salts have unrelated fingerprints.
    # `Struct.run` sets `room`, the most ways that fit, to the size's nodes. If the walk needs more, it sets `cramped`
    # and ends with a wrong count; `run` throws that away, with this memory, and calls it again with more room.
    room: int
    cramped: int
    way_count: int
    ways = array(mask_type, lambda size: size.nodes + OVERRUN)  # A stack of lists.


@inlined
def mines_left(walk: Walk, unsettled: Mask, fitting: WayList) -> int:
    settled_mines = size_of(walk.ways[fitting.start] & ~unsettled)  # The same in every way.
    return walk.mines - settled_mines


@inlined
def push_extended(walk: Walk, fitting: WayList, probe: Probe, number: int) -> WayList:
    """A new list, of the longer ways that give the probed cell this number. Of no use if the walk is then cramped."""
    sizes = MineRange(fewest=walk.mines - size_of(probe.after.interior), most=walk.mines)
    branch = extend(walk.ways, fitting, walk.shape, probe, number, sizes, start=walk.way_count, limit=walk.room)
    if branch.end > walk.room:
        walk.cramped = 1
    else:
        walk.way_count = branch.end
    return branch


@inlined
def push_showing(walk: Walk, fitting: WayList, around: Mask, number: int) -> WayList:
    """A new list, of the ways that give this number to a cell. Of no use if the walk is then cramped."""
    if walk.way_count + fitting.end - fitting.start > walk.room:
        walk.cramped = 1
        return fitting
    branch = ways_showing(walk.ways, fitting, around, number, start=walk.way_count)
    walk.way_count = branch.end
    return branch
