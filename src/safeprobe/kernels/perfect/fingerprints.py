"""Fingerprints of states, and of their mirror images."""

from typing import NamedTuple

import numpy as np

from ..base.jit import compiled, inlined
from ..base.masks import MASK_BITS, Mask, all_but_first, any_cell, first_of, no_cells, only
from ..base.streams import mix
from ..ways.memo import Fingerprint, added, scrambled
from .moves import left_by
from .workspace import Search, State

AS_IT_IS = -1  # In place of a mirror.
# The one mask that equals its salt is scrambled to zero, and drops out of the sum. So no salt may look like a real way.
_WAY_SALT = np.uint64(0xA0761D6478BD642F)
_WAITING_SALT = np.uint64(0x9E3779B97F4A7C15)
_INTERIOR_SALT = np.uint64(0xD1B54A32D192ED03)


class Upright(NamedTuple):
    """A stall, as it is known in every mirror."""

    fingerprint: Fingerprint  # The least of its images'.
    unlike: Mask  # Its unsettled cells, less those that a symmetry of the stall itself takes to an earlier one.


@inlined
def _image(search: Search, cells: Mask, mirror: int) -> Mask:
    if mirror == AS_IT_IS:
        return cells
    image = no_cells()
    while any_cell(cells):
        image |= only(search.mirrors[mirror * MASK_BITS + first_of(cells)])
        cells = all_but_first(cells)
    return image


@inlined
def fingerprint_of(search: Search, state: State, mirror: int) -> Fingerprint:
    """Of a settled state. It leaves out what the walk's does, for the same reasons: see `count/step.py`."""
    regions = state.regions
    mines_left = left_by(search, search.ways[state.fitting.start] & ~regions.unsettled)
    total = scrambled(_image(search, regions.interior, mirror), mix(_INTERIOR_SALT + np.uint64(mines_left)))
    total = added(total, scrambled(_image(search, regions.waiting, mirror), _WAITING_SALT))
    for index in range(state.fitting.start, state.fitting.end):
        way = search.ways[index] & regions.unsettled
        total = added(total, scrambled(_image(search, way, mirror), _WAY_SALT))
    return total


@inlined
def _sent_earlier(search: Search, cells: Mask, mirror: int) -> Mask:
    sent = no_cells()
    while any_cell(cells):
        cell = first_of(cells)
        cells = all_but_first(cells)
        if search.mirrors[mirror * MASK_BITS + cell] < cell:
            sent |= only(cell)
    return sent


@compiled
def upright(search: Search, stall: State) -> Upright:
    own = fingerprint_of(search, stall, AS_IT_IS)
    least = own
    unlike = stall.regions.unsettled
    for mirror in range(search.mirror_count):
        image = fingerprint_of(search, stall, mirror)
        if image.low == own.low and image.high == own.high:
            unlike &= ~_sent_earlier(search, unlike, mirror)
        if image.low < least.low:
            least = image
    return Upright(fingerprint=least, unlike=unlike)
