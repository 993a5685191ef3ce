"""The walk's stack of stops: the positions that it has reached, and has still to count from."""

from numba import types

from ..base.jit import inlined
from ..base.masks import Mask, mask_type
from ..base.memory import Size, Struct, array
from .memo import Fingerprint
from .ways import Regions, WayList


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
