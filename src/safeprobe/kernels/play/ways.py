"""Finish a game under a `complete` logic, by a list of the ways to place the frontier's mines.

This is the walk over positions, kept to the one branch that the layout takes. While the list is short, which is nearly
always, it is several times quicker than the frontier solver. It sees only a window that fits a mask: all of a small
board, or the part of a large one around the first click, where most lost games stay.
"""

from ..base.codes import GAVE_UP, LOST, WON
from ..base.grid import index_of, slot
from ..base.jit import compiled, inlined
from ..base.lanes import Pointer, bit_at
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
    placed,
    shape_masks,
    size_of,
    subset_of_size,
    touching,
)
from ..base.memory import Struct, array
from .batch import Batch

_WINDOW_WIDTH, _LONGEST = 10, 256
_HALF = _LONGEST + 70  # One way has at most 70 extensions.


class Ways(Struct):
    shape: MaskShape
    width: int  # Of the window.
    height: int
    window = array(mask_type, 1)
    sides = array(mask_type, 4)  # Its top, bottom, left and right cells.
    lists = array(mask_type, 2 * _HALF)  # Two, in turn.


@compiled
def shape_ways(ways: Ways, width: int, height: int) -> None:
    ways.width = width = min(width, max(_WINDOW_WIDTH, MASK_BITS // height - 1))
    ways.height = height = min(height, MASK_BITS // (width + 1))
    ways.window[0] = shape_masks(ways.shape, width, height)
    for side in range(4):
        ways.sides[side] = no_cells()
    for index in range(width * height):
        row, column = divmod(index, width)
        for side, is_on_it in enumerate((row == 0, row == height - 1, column == 0, column == width - 1)):
            if is_on_it:
                ways.sides[side] |= only(index + row)


@inlined
def _place_window(ways: Ways, batch: Batch, lane: int) -> tuple[int, Mask]:
    """The slot of its top left cell, and those of its cells that touch the rest of the board."""
    row, column = divmod(index_of(batch.width, batch.first_click[lane]), batch.width)
    last_row, last_column, edge = batch.height - ways.height, batch.width - ways.width, no_cells()
    row, column = min(max(row - ways.height // 2, 0), last_row), min(max(column - ways.width // 2, 0), last_column)
    for side, is_cut in enumerate((row > 0, row < last_row, column > 0, column < last_column)):
        if is_cut:
            edge |= ways.sides[side]
    return slot(batch.width, row, column), edge


@inlined
def _mask_of_lane(ways: Ways, batch: Batch, slices: Pointer, corner: int, lane: int) -> Mask:
    found, rows, length = no_cells(), ways.height, ways.width
    if ways.width == batch.width:  # Then the rows lie end to end, and one long run is an eighth quicker in all.
        rows, length = 1, ways.height * (ways.width + 1)
    for row in range(rows):
        for start in range(0, length, 64):
            first, bits = corner + row * (batch.width + 1) + start, 0
            for column in range(min(length - start, 64)):
                bits |= bit_at(slices, first + column, lane) << column
            found |= placed(bits, row * (ways.width + 1) + start)
    return found


@inlined
def _extend(ways: Ways, old: range, new: int, around: Mask, touched: Mask, number: int, total: tuple[int, int]) -> int:
    """List from `new` on the ways that give a cell its number, and return the end; or -1 if they are too many.

    `total` is the fewest and the most mines that a way may have.
    """
    size, end = size_of(touched), new
    list_subsets(ways.shape, touched)
    for index in old:
        way = ways.lists[index]
        missing = number - size_of(way & around)
        if 0 <= missing <= size and total[0] <= size_of(way) + missing <= total[1]:
            for choice in range(choose(size, missing)):
                ways.lists[end] = way | subset_of_size(ways.shape, missing, choice)
                end += 1
            if end - new > _LONGEST:
                return -1
    return end


@compiled
def finish_by_ways(ways: Ways, batch: Batch, lane: int, counts: bool) -> int:
    """WON or LOST; or GAVE_UP, if the list grows too long or the game leaves the window."""
    (corner, edge), beyond = _place_window(ways, batch, lane), batch.width * batch.height - ways.width * ways.height
    unsettled = interior = _mask_of_lane(ways, batch, batch.unsettled, corner, lane)
    mine = _mask_of_lane(ways, batch, batch.mine, corner, lane)
    waiting, hidden = ways.window[0] & ~(unsettled | mine), mine & unsettled
    if any_cell(waiting & edge):  # Otherwise nothing beyond is open, since open cells are joined to the first click.
        return GAVE_UP
    ways.lists[0], start, end, mines = no_cells(), 0, 1, batch.mines - size_of(mine & ~unsettled)
    waiting &= touching(unsettled, ways.shape.stride)
    while True:
        while any_cell(waiting):
            around, waiting = ways.shape.around[first_of(waiting)], all_but_first(waiting)
            touched, interior = interior & around, interior & ~around
            total = (mines - size_of(interior) - beyond, mines) if counts else (0, MASK_BITS)
            old, start = range(start, end), _HALF - start
            end = _extend(ways, old, start, around, touched, size_of(hidden & around), total)
            if end < 0:
                return GAVE_UP
        in_some, in_all, fewest = no_cells(), ~no_cells(), mines
        for index in range(start, end):
            way = ways.lists[index]
            in_some, in_all, fewest = in_some | way, in_all & way, min(fewest, size_of(way))
        waiting = unsettled & ~interior & ~in_some
        if any_cell(waiting & edge) or (beyond and counts and fewest == mines):
            return GAVE_UP
        if counts and fewest == mines:
            waiting, interior = waiting | interior, no_cells()
        unsettled = interior | in_some & ~in_all
        if not any_cell(unsettled & ~mine):
            return GAVE_UP if beyond else WON
        waiting &= touching(unsettled, ways.shape.stride)
        if not any_cell(waiting):
            return LOST
