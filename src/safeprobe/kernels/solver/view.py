"""A position as kernels hold it, with the bookkeeping for `single`. It knows nothing of the layout."""

import numpy as np
from numba import types

from ..base.codes import COVERED_CELL
from ..base.grid import MAX_CELLS, SLOTS, slot, slot_count
from ..base.instructions import bit_count, lowest_bit
from ..base.jit import compiled, inlined, wide
from ..base.lanes import Pointer
from ..base.memory import Struct, array

UNSETTLED, OPEN, FLAG, SAFE, WALL = range(5)  # SAFE is proved, and not yet opened.
HIDDEN = 64  # Stands in for a number that isn't showing; no rule can apply to it.


class SolverView(Struct):
    width: int
    height: int
    mines_left: int
    unsettled: int
    number_count: int
    ready_count: int
    safe_count: int
    offsets = array(types.int64, 8)  # Direction d is opposite to 7 - d.
    state = array(types.uint8, SLOTS)
    around = array(types.uint8, SLOTS)  # A bit for each direction with an unsettled neighbour.
    missing = array(types.int8, SLOTS)  # The number, less the flags around it.
    loaded = array(types.int8, SLOTS)
    numbers = array(types.int32, MAX_CELLS + 1)  # Open cells, among them all that touch an unsettled one.
    ready = array(types.int32, 9 * MAX_CELLS)  # Numbers to which `single` applies.
    safe = array(types.int32, MAX_CELLS + 1)


@compiled
def shape_view(view: SolverView, width: int, height: int) -> None:
    view.width, view.height = width, height
    for direction in range(8):
        square = direction + (direction > 3)
        view.offsets[direction] = (square // 3 - 1) * (width + 1) + square % 3 - 1
    for cell in range(slot_count(width, height)):
        view.state[cell] = WALL


@inlined
def neighbour(view: SolverView, cell: int, directions: int) -> int:
    """The neighbour in the lowest of some directions."""
    return cell + view.offsets[lowest_bit(directions)]


@inlined
def _note_if_ready(view: SolverView, cell: int) -> None:
    around, missing = view.around[cell], view.missing[cell]
    view.ready[view.ready_count] = cell
    view.ready_count += (around != 0) & ((missing == 0) | (missing == bit_count(wide(around))))


@compiled
def take_stock(view: SolverView, numbers: Pointer, mines: int) -> None:
    """Work out everything else from `state` and the numbers of the open cells."""
    stride, state = view.width + 1, view.state
    first, stop = slot(view.width, 0, 0), slot(view.width, view.height - 1, view.width)
    for cell in range(slot_count(view.width, view.height)):
        view.missing[cell] = HIDDEN
    for cell in range(first, stop):
        around = flags = direction = 0
        for offset in (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1):
            around |= (state[cell + offset] == UNSETTLED) << direction
            flags += state[cell + offset] == FLAG
            direction += 1
        view.around[cell] = around
        number = numbers[cell]
        view.missing[cell] = (number if state[cell] == OPEN else HIDDEN) - flags
    unsettled = count = 0
    for cell in range(first, stop):
        unsettled += state[cell] == UNSETTLED
        mines -= state[cell] == FLAG
    for cell in range(first, stop):
        view.numbers[count] = cell
        count += (state[cell] == OPEN) & ((view.around[cell] | view.missing[cell]) != 0)
    view.unsettled, view.mines_left, view.number_count = unsettled, mines, count
    view.ready_count = view.safe_count = 0
    for index in range(count):
        _note_if_ready(view, view.numbers[index])


@compiled
def load_view(view: SolverView, cells: np.ndarray, mines: int) -> None:
    height, width = cells.shape
    shape_view(view, width, height)
    for row in range(height):
        for column in range(width):
            cell, shown = slot(width, row, column), cells[row, column]
            view.state[cell] = OPEN if shown >= 0 else (UNSETTLED, FLAG, SAFE)[COVERED_CELL - shown]
            view.loaded[cell] = shown
    take_stock(view, view.loaded, mines)


@compiled
def settle(view: SolverView, cell: int, mine: int) -> None:
    view.state[cell] = FLAG if mine else SAFE
    view.unsettled -= 1
    view.mines_left -= mine
    view.safe[view.safe_count] = cell
    view.safe_count += 1 - mine
    ready = view.ready_count
    for direction in range(8):
        near = cell + view.offsets[direction]
        around, missing = view.around[near] & ~(128 >> direction), view.missing[near] - mine
        view.around[near], view.missing[near], view.ready[ready] = around, missing, near
        ready += (around != 0) & (missing == (0 if mine else bit_count(around)))
    view.ready_count = ready


@compiled
def unsettle(view: SolverView, cell: int) -> None:
    """Take back a supposition, made when nothing was ready or waiting to be opened."""
    mine = view.state[cell] == FLAG
    view.state[cell] = UNSETTLED
    view.unsettled += 1
    view.mines_left += mine
    view.ready_count = view.safe_count = 0
    for direction in range(8):
        view.around[cell + view.offsets[direction]] |= 128 >> direction
        view.missing[cell + view.offsets[direction]] += mine


@inlined
def reveal(view: SolverView, cell: int, number: int) -> None:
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
        directions &= directions - 1


@compiled
def settle_rest(view: SolverView, mine: int) -> None:
    for cell in range(slot_count(view.width, view.height)):
        if view.state[cell] == UNSETTLED:
            settle(view, cell, mine)


@compiled
def apply_single(view: SolverView) -> None:
    while view.ready_count:
        view.ready_count -= 1
        cell = view.ready[view.ready_count]
        settle_around(view, cell, view.around[cell], int(view.missing[cell] > 0))


@compiled
def drop_spent_numbers(view: SolverView) -> None:
    count = 0
    for index in range(view.number_count):
        cell = view.numbers[index]
        view.numbers[count] = cell
        count += (view.around[cell] | view.missing[cell]) != 0
    view.number_count = count
