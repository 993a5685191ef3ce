"""The numbers that are half finished while the frontier solver builds its graph.

A number is pending from the first of its boxes to the last. Meanwhile it has a place in every node's needs, which
afterwards passes to another number.
"""

from numba import types

from ..base.grid import SLOTS
from ..base.jit import inlined
from ..base.memory import Struct, array

FEWEST_CELLS_FIRST, BY_ROWS, BY_COLUMNS = range(3)  # Orders in which to finish the pending numbers.
NO_NUMBER = -1
NO_PLACE = -1
_LAST_RANK = 1 << 40


class Pending(Struct):
    order: int
    count: int
    place_count: int  # Both the taken and the free.
    free_count: int

    # By number.
    cells_left = array(types.int8, SLOTS)  # Its unsettled neighbours whose boxes are still to come.
    place_of = array(types.int32, SLOTS)

    # Lists.
    numbers = array(types.int32, SLOTS)
    free_places = array(types.int32, SLOTS)


@inlined
def forget_places(pending: Pending) -> None:
    pending.place_count = 0
    pending.free_count = 0


@inlined
def start_number(pending: Pending, number: int) -> None:
    """List a number as pending, and give it a place."""
    if pending.free_count:
        pending.free_count -= 1
        pending.place_of[number] = pending.free_places[pending.free_count]
    else:
        pending.place_of[number] = pending.place_count
        pending.place_count += 1
    pending.numbers[pending.count] = number
    pending.count += 1


@inlined
def free_place_if_finished(pending: Pending, number: int) -> None:
    if pending.cells_left[number] == 0:
        pending.free_places[pending.free_count] = pending.place_of[number]
        pending.free_count += 1


@inlined
def _rank(pending: Pending, number: int, width: int) -> int:
    if pending.order == FEWEST_CELLS_FIRST:
        return pending.cells_left[number]
    if pending.order == BY_ROWS:
        return number
    column = number % (width + 1)
    return column * SLOTS + number


@inlined
def next_number(pending: Pending, width: int) -> int:
    """Drop the finished numbers, and return the one to finish next, or NO_NUMBER.

    A good order keeps few numbers pending at once, and so the layers small.
    """
    best = NO_NUMBER
    best_rank = _LAST_RANK
    kept = 0
    for index in range(pending.count):
        number = pending.numbers[index]
        if pending.cells_left[number] == 0:
            continue
        pending.numbers[kept] = number
        kept += 1
        rank = _rank(pending, number, width)
        if rank < best_rank:
            best = number
            best_rank = rank
    pending.count = kept
    return best
