"""The `subset` logics.

A derived constraint lies inside the neighbourhood of some number, its owner. So it is a mask of three rows, eight bits
apart, and two constraints are compared by shifting one.
"""

from numba import types

from ..base.grid import MAX_CELLS, SLOTS, board_slots, slot_count
from ..base.instructions import bit_count, lowest_bit
from ..base.jit import compiled, inlined, wide
from ..base.lanes import Pointer
from ..base.memory import Size, Struct, array
from ..solver.frontier import Frontier
from ..solver.groups import group_cells
from ..solver.view import OPEN, UNSETTLED, SolverView, neighbour, settle

_CENTRED = 18  # Shifts a mask to the middle of a frame in which any overlapping mask fits.
_COVER_STEPS, _COVER_CELLS = 1_000_000, 2000
_NO_COVER, _WHOLE_COVER, _PARTIAL_COVER = range(3)


def _most_constraints(size: Size) -> int:
    """Every subset of every neighbourhood."""
    return 256 * size.cells


class Constraints(Struct):
    count: int
    steps_left: int
    latest = array(types.int32, SLOTS)  # Of each owner; the others follow through `earlier`.
    used = array(types.uint8, SLOTS)
    seen = array(types.uint8, SLOTS)
    component = array(types.int32, MAX_CELLS)
    owner = array(types.int32, _most_constraints)
    mask = array(types.int32, _most_constraints)
    mines = array(types.int8, _most_constraints)
    earlier = array(types.int32, _most_constraints)
    redundant = array(types.uint8, _most_constraints)  # A copy of another, or the sum of two.


@inlined
def _mask_of(directions: int) -> int:
    return directions & 7 | (directions & 8) << 5 | (directions & 16) << 6 | (directions & 224) << 11


@inlined
def _cell_in(view: SolverView, owner: int, mask: int) -> int:
    bit = lowest_bit(mask)
    return owner + ((bit >> 3) - 1) * (view.width + 1) + (bit & 7) - 1


@compiled
def _add(known: Constraints, view: SolverView, owner: int, mask: int, mines: int) -> None:
    if mines == 0 or mines == bit_count(mask):
        while mask:
            if view.state[_cell_in(view, owner, mask)] == UNSETTLED:
                settle(view, _cell_in(view, owner, mask), int(mines > 0))
            mask &= mask - 1
        return
    other = known.latest[owner]
    while other >= 0:
        if known.mask[other] == mask:
            return
        other = known.earlier[other]
    new = known.count
    known.owner[new], known.mask[new], known.mines[new], known.redundant[new] = owner, mask, mines, 0
    known.earlier[new], known.latest[owner], known.count = known.latest[owner], new, new + 1


@inlined
def _compare(known: Constraints, view: SolverView, this: int, owner: int, shift: int) -> None:
    """Set a constraint against the earlier ones of a nearby owner."""
    ours, other = wide(known.mask[this]) << _CENTRED, known.latest[owner]
    while other >= 0:
        theirs, extra = wide(known.mask[other]) << shift, known.mines[this] - known.mines[other]
        if other < this:
            if not theirs & ~ours:
                known.redundant[this] = 1
                _add(known, view, known.owner[this], (ours ^ theirs) >> _CENTRED, extra)
            elif not ours & ~theirs:
                known.redundant[other] = 1
                _add(known, view, owner, (ours ^ theirs) >> shift, -extra)
        other = known.earlier[other]


@compiled
def apply_subset(known: Constraints, view: SolverView) -> None:
    """Settle what differences show. If nothing is settled, `known` is left holding every derived constraint."""
    known.count, unsettled, stride = 0, view.unsettled, view.width + 1
    for index in range(view.number_count):
        number = view.numbers[index]
        known.latest[number] = -1
        _add(known, view, number, _mask_of(view.around[number]), view.missing[number])
    this, given, slots = 0, known.count, slot_count(view.width, view.height)
    while this < known.count and (this < given or view.unsettled == unsettled):
        for row in range(5):
            first = known.owner[this] + (row - 2) * stride - 2
            for owner in range(max(first, 0), min(first + 5, slots)):
                if (view.state[owner] == OPEN) & (view.around[owner] != 0):
                    _compare(known, view, this, owner, 8 * row + owner - first)
        this += 1


@inlined
def _set_used(known: Constraints, view: SolverView, constraint: int, used: int) -> int:
    """Add to the use count of a constraint's cells, and return the highest."""
    mask, highest = wide(known.mask[constraint]), 0
    while mask:
        cell = _cell_in(view, known.owner[constraint], mask)
        known.used[cell] += used
        highest = max(highest, known.used[cell])
        mask &= mask - 1
    return highest


@compiled
def _cover(known: Constraints, view: SolverView, is_mine: Pointer, kind: int, start: int, stop: int, spare: int) -> int:
    """Cover a component's cells of one kind by disjoint constraints, leaving some other cell out if it can."""
    while start < stop and (is_mine[known.component[start]] != kind or known.used[known.component[start]]):
        start += 1
    if start == stop:
        return _PARTIAL_COVER if spare else _WHOLE_COVER
    cell, best = known.component[start], wide(_NO_COVER)
    known.steps_left -= 1
    for direction in range(8):
        owner = cell + view.offsets[direction]
        constraint = known.latest[owner] if view.state[owner] == OPEN else -1
        while constraint >= 0 and known.steps_left > 0:
            if not known.redundant[constraint] and known.mask[constraint] & _mask_of(128 >> direction):
                if _set_used(known, view, constraint, 1) == 1:
                    left = spare - bit_count(wide(known.mask[constraint]))
                    best = max(best, _cover(known, view, is_mine, kind, start, stop, left))
                    if best == _PARTIAL_COVER:
                        return best
                _set_used(known, view, constraint, -1)
            constraint = known.earlier[constraint]
    return best


@inlined
def _gather_component(known: Constraints, view: SolverView, cell: int) -> int:
    known.component[0], known.seen[cell], size, done = cell, 1, 1, 0
    while done < size:
        for direction in range(8):
            number = known.component[done] + view.offsets[direction]
            directions = wide(view.around[number]) if view.state[number] == OPEN else 0
            while directions:
                near = neighbour(view, number, directions)
                directions &= directions - 1
                if not known.seen[near]:
                    known.component[size], known.seen[near] = near, 1
                    size += 1
        done += 1
    return size


@compiled
def apply_counting(known: Constraints, frontier: Frontier, is_mine: Pointer, kind: int) -> bool:
    """If disjoint constraints hold every remaining mine (kind 1) or safe cell (kind 0), settle the other cells.

    A blind player would add up the constraints. Looking at the layout finds the same covers sooner. False if the
    search passed its limit.
    """
    view, held = frontier.position, 0
    group_cells(frontier)
    for index in range(frontier.cell_count):
        held += is_mine[frontier.cells[index]] == kind
    if held < (view.mines_left if kind else view.unsettled - view.mines_left):
        return True
    for cell in board_slots(view.width, view.height):
        known.used[cell] = known.seen[cell] = 0
    known.steps_left = _COVER_STEPS
    for index in range(frontier.cell_count):
        if not known.seen[frontier.cells[index]]:
            size = _gather_component(known, view, frontier.cells[index])
            if size > _COVER_CELLS:  # The search recurses.
                return False
            found = _cover(known, view, is_mine, kind, 0, size, size)
            if found == _NO_COVER or known.steps_left <= 0:
                return known.steps_left > 0
            if found == _WHOLE_COVER:
                for place in range(size):
                    known.used[known.component[place]] = 1
    for cell in board_slots(view.width, view.height):
        if view.state[cell] == UNSETTLED and not known.used[cell]:
            settle(view, cell, 1 - kind)
    return True
