"""What a walk works with, whichever logics it plays."""

from ..base.jit import inlined
from ..base.masks import Mask, MaskShape, mask_type, size_of
from ..base.memory import Struct, array
from .memo import Memo
from .stall import MaskConstraints
from .stops import Stops
from .ways import OVERRUN, MineRange, Probe, WayList, extend, ways_showing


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
