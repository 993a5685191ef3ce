"""Losses that lie in wait in the interior, whatever is played first.

A *pocket* is a small rectangle of interior cells, in a corner or along an edge. Suppose that a friend told the player
every mine outside the pockets, how many each pocket holds, and what it adds to the number of each cell around it. That
could only help. Each pocket would then be a little game of its own, which has been solved beforehand, and all of them
must be won. So the layouts that are lost even then are *doomed*: at least so many are lost without the friend.
"""

import numpy as np

from ..base.jit import compiled, inlined, wide
from ..base.masks import Mask, any_cell, high_half, low_half, size_of
from ..base.streams import mix
from .moves import left_by, placings
from .workspace import POCKET_ROW, SEEN_INTERIORS, Search, State


@compiled
def _count_doomed(search: Search, interior: Mask, row: int) -> None:
    """The most telling pockets come first, so take each that fits beside those already taken."""
    pockets = search.pockets
    counts = pockets.doomed
    rest = interior
    for pocket in range(pockets.count):
        if not any_cell(pockets.cells[pocket] & ~rest):
            rest &= ~pockets.cells[pocket]
    for mines in range(search.mines + 1):
        counts[row + mines] = placings(size_of(rest), mines)

    # Those are the placings that are won, with no pocket as yet. Bring in each, with every share of the mines.
    rest = interior
    for pocket in range(pockets.count):
        if not any_cell(pockets.cells[pocket] & ~rest):
            rest &= ~pockets.cells[pocket]
            for mines in range(search.mines, 0, -1):
                for inside in range(1, mines + 1):
                    counts[row + mines] += counts[row + mines - inside] * pockets.wins[pocket * POCKET_ROW + inside]
    for mines in range(search.mines + 1):
        counts[row + mines] = placings(size_of(interior), mines) - counts[row + mines]


@inlined
def doomed_row(search: Search, interior: Mask) -> int:
    """Until the next call, `pockets.doomed[row + mines]` counts the doomed placings of so many mines there."""
    pockets = search.pockets
    place = wide(mix(mix(low_half(interior)) + high_half(interior)) % np.uint64(SEEN_INTERIORS))
    if any_cell(pockets.seen[place] ^ interior):
        pockets.seen[place] = interior
        _count_doomed(search, interior, place * POCKET_ROW)
    return place * POCKET_ROW


@inlined
def doomed_layouts(search: Search, state: State) -> int:
    if search.pockets.count == 0:
        return 0
    row = doomed_row(search, state.regions.interior)
    doomed = 0
    for index in range(state.fitting.start, state.fitting.end):
        doomed += search.pockets.doomed[row + left_by(search, search.ways[index])]
    return doomed
