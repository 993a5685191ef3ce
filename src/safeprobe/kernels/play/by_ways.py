"""Finish a game under a `complete` logic, by a list of the ways to place the frontier's mines.

This is the walk over positions, kept to the one branch that the layout takes. While the list is short, which is nearly
always, it is several times quicker than the frontier solver. It sees only a window that fits a mask: all of a small
board, or the part of a large one around the first click, where most lost games stay.
"""

from typing import NamedTuple

from ..base.codes import GAVE_UP, LOST, WON
from ..base.grid import index_of, slot
from ..base.jit import compiled, inlined
from ..base.lanes import Pointer, bit_at
from ..base.masks import (
    MASK_BITS,
    Mask,
    MaskShape,
    any_cell,
    bit_of,
    mask_type,
    no_cells,
    only,
    placed,
    shape_masks,
    size_of,
    touching,
)
from ..base.memory import Struct, array
from ..ways.lists import (
    NO_TOTAL,
    OVERRUN,
    MineRange,
    Regions,
    WayList,
    agreement_of,
    begin_probe,
    extend,
    safe_on_frontier,
    settled,
)
from .batch import Batch

_WINDOW_WIDTH = 10
_LONGEST_LIST = 256
_LIST_ROOM = _LONGEST_LIST + OVERRUN
_TOP, _BOTTOM, _LEFT, _RIGHT = range(4)


class Window(Struct):
    shape: MaskShape
    width: int
    height: int
    cells = array(mask_type, 1)
    sides = array(mask_type, 4)
    ways = array(mask_type, 2 * _LIST_ROOM)  # Two lists, each made from the other in turn.


class _Placing(NamedTuple):
    """Where the window lies on the board."""

    corner: int  # The slot of its top left cell.
    border: Mask  # Its cells that touch the rest of the board.


@compiled
def shape_window(window: Window, board_width: int, board_height: int) -> None:
    width = min(board_width, max(_WINDOW_WIDTH, MASK_BITS // board_height - 1))
    height = min(board_height, MASK_BITS // (width + 1))
    window.width = width
    window.height = height
    window.cells[0] = shape_masks(window.shape, width, height)
    for side in range(4):
        window.sides[side] = no_cells()
    for column in range(width):
        window.sides[_TOP] |= only(bit_of(width, 0, column))
        window.sides[_BOTTOM] |= only(bit_of(width, height - 1, column))
    for row in range(height):
        window.sides[_LEFT] |= only(bit_of(width, row, 0))
        window.sides[_RIGHT] |= only(bit_of(width, row, width - 1))


@inlined
def _centre_on_first_click(window: Window, batch: Batch, lane: int) -> _Placing:
    row, column = divmod(index_of(batch.width, batch.first_click[lane]), batch.width)
    last_top = batch.height - window.height
    last_left = batch.width - window.width
    top = min(max(row - window.height // 2, 0), last_top)
    left = min(max(column - window.width // 2, 0), last_left)
    border = no_cells()
    if top > 0:
        border |= window.sides[_TOP]
    if top < last_top:
        border |= window.sides[_BOTTOM]
    if left > 0:
        border |= window.sides[_LEFT]
    if left < last_left:
        border |= window.sides[_RIGHT]
    return _Placing(corner=slot(batch.width, top, left), border=border)


@inlined
def _mask_of_lane(window: Window, batch: Batch, slices: Pointer, corner: int, lane: int) -> Mask:
    rows = window.height
    length = window.width
    if window.width == batch.width:  # Then the rows lie end to end, and one long run is an eighth quicker in all.
        rows = 1
        length = window.height * (window.width + 1)
    found = no_cells()
    for row in range(rows):
        for start in range(0, length, 64):
            first = corner + row * (batch.width + 1) + start
            bits = 0
            for column in range(min(length - start, 64)):
                bits |= bit_at(slices, first + column, lane) << column
            found |= placed(bits, bit_of(window.width, row, start))
    return found


@compiled
def finish_in_window(window: Window, batch: Batch, lane: int, counts: bool) -> int:
    """WON or LOST; or GAVE_UP, if the list grows too long or the game leaves the window."""
    corner, border = _centre_on_first_click(window, batch, lane)
    unsettled = _mask_of_lane(window, batch, batch.unsettled, corner, lane)
    mine = _mask_of_lane(window, batch, batch.mine, corner, lane)
    opened = window.cells[0] & ~(unsettled | mine)
    if any_cell(opened & border):  # Otherwise nothing beyond is open, since open cells are joined to the first click.
        return GAVE_UP
    cells_beyond = batch.width * batch.height - window.width * window.height
    hidden_mines = mine & unsettled
    mines_left = batch.mines - size_of(mine & ~unsettled)
    total = mines_left if counts else NO_TOTAL

    # Start as if no number had been read: the open cells wait, and the unsettled ones are all interior.
    stride = window.shape.stride
    regions = Regions(unsettled=unsettled, interior=unsettled, waiting=opened & touching(unsettled, stride))
    window.ways[0] = no_cells()
    fitting = WayList(start=0, end=1)
    while True:
        while any_cell(regions.waiting):
            probe = begin_probe(window.shape, regions)
            regions = probe.after
            sizes = MineRange(fewest=0, most=MASK_BITS)
            if counts:
                sizes = MineRange(fewest=mines_left - size_of(regions.interior) - cells_beyond, most=mines_left)
            number = size_of(hidden_mines & probe.around)
            start = _LIST_ROOM - fitting.start
            limit = start + _LONGEST_LIST
            fitting = extend(window.ways, fitting, window.shape, probe, number, sizes, start=start, limit=limit)
            if fitting.end > limit:
                return GAVE_UP

        agreement = agreement_of(window.ways, fitting)
        if any_cell(safe_on_frontier(regions, agreement) & border):
            return GAVE_UP
        if cells_beyond and agreement.sizes.fewest == total:  # The cells beyond are proved safe.
            return GAVE_UP
        regions = settled(regions, agreement, total, stride)
        if not any_cell(regions.unsettled & ~mine):
            return GAVE_UP if cells_beyond else WON
        if not any_cell(regions.waiting):
            return LOST
