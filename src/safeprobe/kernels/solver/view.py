"""A position as kernels hold it, with the bookkeeping for `single`. It knows nothing of the layout.

A set of directions is a byte, with a bit for each of a cell's neighbours:

    0 1 2
    3 . 4
    5 6 7

Conditions for `append_if` are joined by `&` and `|`. With `and` and `or`, which branch, Expert games by logic alone are
up to 5% slower.
"""

import numpy as np
from numba import types

from ..base.codes import BLANK_CELL, COVERED_CELL, FLAGGED_CELL
from ..base.grid import MAX_CELLS, SLOTS, board_slots, slot, slot_count
from ..base.instructions import bit_count, lowest_bit, without_lowest_bit
from ..base.jit import compiled, inlined, wide
from ..base.lanes import Pointer
from ..base.memory import Struct, array

UNSETTLED, OPEN, FLAG, SAFE, WALL = range(5)  # SAFE is proved, and not yet opened.
HIDDEN = 64  # Stands in for a number that isn't showing; no rule can apply to it.


@inlined
def append_if(items: Pointer, count: int, item: int, wanted: bool) -> int:
    """Add an item to a list if it is wanted, and return the new count. The array needs one place to spare."""
    items[count] = item  # An `if` here makes Expert games by `safest` 6% slower.
    return count + wanted


class SolverView(Struct):
    width: int
    height: int
    mines_left: int  # Those not yet flagged.
    unsettled: int
    number_count: int
    ready_count: int
    safe_count: int

    offsets = array(types.int64, 8)  # From a cell to its neighbour, by direction.

    # By cell.
    state = array(types.uint8, SLOTS)
    around = array(types.uint8, SLOTS)  # The directions in which it has an unsettled neighbour.
    missing = array(types.int8, SLOTS)  # Its number, less the flags around it.
    loaded = array(types.int8, SLOTS)  # What it showed to `load_view`.

    # Lists of cells.
    numbers = array(types.int32, MAX_CELLS + 1)  # Open cells, among them all that touch an unsettled one.
    ready = array(types.int32, 9 * MAX_CELLS)  # Numbers to which `single` applies.
    safe = array(types.int32, MAX_CELLS + 1)  # Cells that wait to be opened.


@inlined
def neighbour(view: SolverView, cell: int, directions: int) -> int:
    """The neighbour in the lowest of some directions."""
    return cell + view.offsets[lowest_bit(directions)]


@inlined
def _bit_of_opposite(direction: int) -> int:
    return 1 << (7 - direction)


@inlined
def _offsets(width: int) -> tuple[int, ...]:
    stride = width + 1
    return -stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1


@compiled
def shape_view(view: SolverView, width: int, height: int) -> None:
    """Set the size, and make every slot a wall."""
    view.width = width
    view.height = height
    for direction, offset in enumerate(_offsets(width)):
        view.offsets[direction] = offset
    for cell in range(slot_count(width, height)):
        view.state[cell] = WALL


@inlined
def _is_spent(view: SolverView, number: int) -> bool:
    """Has it all its mines, and no neighbour left to settle?"""
    return (view.around[number] == 0) & (view.missing[number] == 0)


@inlined
def _note_if_ready(view: SolverView, number: int) -> None:
    unsettled = bit_count(wide(view.around[number]))
    missing = view.missing[number]
    ready = (unsettled > 0) & ((missing == 0) | (missing == unsettled))
    view.ready_count = append_if(view.ready, view.ready_count, number, wanted=ready)


@inlined
def _look_around_each_cell(view: SolverView, numbers: Pointer) -> None:
    """Work out `around` and `missing`."""
    offsets = _offsets(view.width)
    for cell in range(slot_count(view.width, view.height)):
        view.missing[cell] = HIDDEN
    for cell in board_slots(view.width, view.height):
        around = 0
        flags = 0
        for direction, offset in enumerate(offsets):
            state = view.state[cell + offset]
            if state == UNSETTLED:
                around |= 1 << direction
            if state == FLAG:
                flags += 1
        number = numbers[cell]
        showing = number if view.state[cell] == OPEN else HIDDEN
        view.around[cell] = around
        view.missing[cell] = showing - flags


@inlined
def _count_cells(view: SolverView, state: int) -> int:
    count = 0
    for cell in board_slots(view.width, view.height):
        if view.state[cell] == state:
            count += 1
    return count


@inlined
def _list_numbers(view: SolverView) -> None:
    count = 0
    for cell in board_slots(view.width, view.height):
        is_open = view.state[cell] == OPEN
        spent = _is_spent(view, cell)
        count = append_if(view.numbers, count, cell, wanted=is_open & (not spent))
    view.number_count = count


@compiled
def take_stock(view: SolverView, numbers: Pointer, mines: int) -> None:
    """Work out everything else from `state` and the numbers of the open cells."""
    _look_around_each_cell(view, numbers)
    view.unsettled = _count_cells(view, UNSETTLED)
    view.mines_left = mines - _count_cells(view, FLAG)
    _list_numbers(view)
    view.safe_count = 0
    view.ready_count = 0
    for index in range(view.number_count):
        _note_if_ready(view, view.numbers[index])


@inlined
def _state_of(shown: int) -> int:
    if shown == COVERED_CELL:
        return UNSETTLED
    if shown == FLAGGED_CELL:
        return FLAG
    if shown == BLANK_CELL:
        return SAFE
    return OPEN


@compiled
def load_view(view: SolverView, cells: np.ndarray, mines: int) -> None:
    height, width = cells.shape
    shape_view(view, width, height)
    for row in range(height):
        for column in range(width):
            cell = slot(width, row, column)
            shown = cells[row, column]
            view.state[cell] = _state_of(shown)
            view.loaded[cell] = shown
    take_stock(view, view.loaded, mines)


@compiled
def settle(view: SolverView, cell: int, mine: int) -> None:
    """Flag a cell (`mine` is 1) or list it as safe (0), and note the numbers that this makes ready."""
    view.state[cell] = FLAG if mine else SAFE
    view.unsettled -= 1
    view.mines_left -= mine
    view.safe_count = append_if(view.safe, view.safe_count, cell, wanted=not mine)
    ready_count = view.ready_count
    for direction in range(8):
        near = cell + view.offsets[direction]
        around = view.around[near] & ~_bit_of_opposite(direction)
        missing = view.missing[near] - mine
        view.around[near] = around
        view.missing[near] = missing
        # A flag can give a number its last mine, and a safe cell can leave it no room to spare.
        decisive = 0 if mine else bit_count(around)
        ready = (around != 0) & (missing == decisive)
        ready_count = append_if(view.ready, ready_count, near, wanted=ready)
    view.ready_count = ready_count


@compiled
def unsettle(view: SolverView, cell: int) -> None:
    """Take back a supposition, made when nothing was ready or waiting to be opened."""
    mine = 1 if view.state[cell] == FLAG else 0
    view.state[cell] = UNSETTLED
    view.unsettled += 1
    view.mines_left += mine
    view.ready_count = 0
    view.safe_count = 0
    for direction in range(8):
        near = cell + view.offsets[direction]
        view.around[near] |= _bit_of_opposite(direction)
        view.missing[near] += mine


@inlined
def reveal(view: SolverView, cell: int, number: int) -> None:
    """Open a cell that has been settled as safe."""
    view.state[cell] = OPEN
    view.missing[cell] += number - HIDDEN
    view.numbers[view.number_count] = cell
    view.number_count += 1
    _note_if_ready(view, cell)


@inlined
def conceal(view: SolverView, cell: int, number: int) -> None:
    """Take back the latest `reveal`."""
    view.state[cell] = SAFE
    view.missing[cell] -= number - HIDDEN
    view.number_count -= 1


@compiled
def settle_around(view: SolverView, cell: int, directions: int, mine: int) -> None:
    while directions:
        near = neighbour(view, cell, directions)
        if view.state[near] == UNSETTLED:
            settle(view, near, mine)
        directions = without_lowest_bit(directions)


@compiled
def settle_rest(view: SolverView, mine: int) -> None:
    for cell in range(slot_count(view.width, view.height)):
        if view.state[cell] == UNSETTLED:
            settle(view, cell, mine)


@compiled
def apply_single(view: SolverView) -> None:
    """Settle all that `single` can without opening a cell."""
    while view.ready_count:
        view.ready_count -= 1
        number = view.ready[view.ready_count]
        mine = 1 if view.missing[number] > 0 else 0
        settle_around(view, number, view.around[number], mine)


@compiled
def drop_spent_numbers(view: SolverView) -> None:
    kept = 0
    for index in range(view.number_count):
        number = view.numbers[index]
        kept = append_if(view.numbers, kept, number, wanted=not _is_spent(view, number))
    view.number_count = kept
