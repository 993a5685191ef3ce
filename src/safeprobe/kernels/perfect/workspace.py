"""What the search works with. A cell is known by its bit in a mask, whatever its place on the board."""

from typing import NamedTuple

from numba import types

from ..base.jit import inlined
from ..base.masks import MASK_BITS, MaskShape, mask_type
from ..base.memory import Struct, array
from ..ways.lists import OVERRUN, Regions, WayList
from ..ways.memo import Memo

MOST_MIRRORS = 7  # The turns and flips of a square, but for that which moves nothing.
_MOST_GUESSES = MASK_BITS * MASK_BITS  # Each stall on the way down has fewer cells than the last.
_STEPS_A_STATE = 20  # What a state costs, beside its ways.


class State(NamedTuple):
    """A position. Its list of ways is the last on the stack, so the next one is written at `fitting.end`."""

    regions: Regions
    fitting: WayList


class Guesses(Struct):
    """A stack of the cells that each stall on the way down could guess."""

    count: int
    cell = array(types.int64, _MOST_GUESSES)
    risk = array(types.int64, _MOST_GUESSES)  # The layouts with a mine there.
    lost = array(types.int64, _MOST_GUESSES)  # At least so many are lost by guessing it, the risk included,
    level = array(types.int64, _MOST_GUESSES)  # as far as a search at this level can tell.
    risk_by_cell = array(types.int64, MASK_BITS)  # Only while a stall's cells are being listed.


class Search(Struct):
    memo: Memo
    shape: MaskShape
    guesses: Guesses
    mines: int  # Among the cells in play.
    first_ways: int  # How many fit the position that was loaded.
    steps: int  # Each is a look at one way.
    most_steps: int
    room: int  # For ways. `Struct` sets it to the size's nodes, and to zero when the search is abandoned.
    cut_short: int  # Set when a position is given up for want of room or steps. Bounds still hold, but none is exact.
    mirror_count: int
    mirrors = array(types.int64, MOST_MIRRORS * MASK_BITS)  # At `mirror * MASK_BITS + cell`: where the cell goes.
    first_masks = array(mask_type, 3)  # The regions of the position that was loaded.
    ways = array(mask_type, lambda size: 2 * size.nodes + OVERRUN)  # So any list that has room can be copied.


@inlined
def can_afford(search: Search, state: State) -> bool:
    """Charges for a look at the state. A list that ends past the room may be incomplete, and must not be used."""
    search.steps += state.fitting.end - state.fitting.start + _STEPS_A_STATE
    if state.fitting.end > search.room or search.steps > search.most_steps:
        search.cut_short = 1
        return False
    return True
