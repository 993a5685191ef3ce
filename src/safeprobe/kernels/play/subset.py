"""The `subset` logic: where one constraint lies inside another, their difference is a constraint too.

Every constraint, given or derived, lies among the neighbours of some number, its *owner*. Its cells are a *patch*: the
bits of one word, which gives each row a byte.

    directions      bits of a patch
     0  1  2           0   1   2
     3  .  4           8   .  10
     5  6  7          16  17  18

Two patches can share a cell only if their owners are within `REACH` rows and columns. To compare them, both are shifted
into a *frame* of 7×7 cells, which also gives each row a byte, with the first owner at its centre.
"""

from numba import types

from ..base.grid import SLOTS, slot_count
from ..base.instructions import bit_count, lowest_bit, without_lowest_bit
from ..base.jit import compiled, inlined, wide
from ..base.memory import Size, Struct, array
from ..solver.view import OPEN, UNSETTLED, SolverView, settle

REACH = 2
_ROW_BITS = 8
_ABOVE, _LEFT, _RIGHT, _BELOW = 0b0000_0111, 0b0000_1000, 0b0001_0000, 0b1110_0000  # As sets of directions.

NO_CONSTRAINT = -1


@inlined
def patch_of(directions: int) -> int:
    """The patch of the neighbours in some directions, which are a bit each."""
    above = directions & _ABOVE
    left = (directions & _LEFT) << (8 - 3)  # From its direction to its bit, as drawn above.
    right = (directions & _RIGHT) << (10 - 4)
    below = (directions & _BELOW) << (16 - 5)
    return above | left | right | below


@inlined
def first_cell(patch: int, owner: int, width: int) -> int:
    """The slot of a patch's first cell, on a board of some width."""
    bit = lowest_bit(patch)
    rows_down = bit // _ROW_BITS - 1
    columns_right = bit % _ROW_BITS - 1
    return owner + rows_down * (width + 1) + columns_right


@inlined
def frame_shift(rows_down: int, columns_right: int) -> int:
    """The shift that puts a patch in a frame, given where its owner lies from the frame's centre."""
    return (rows_down + REACH) * _ROW_BITS + columns_right + REACH


@inlined
def lies_inside(cells: int, others: int) -> bool:
    return (cells & ~others) == 0


def _most_constraints(size: Size) -> int:
    """Every subset of every neighbourhood."""
    return 2**8 * size.cells


class Constraints(Struct):
    """A constraint is an index into the arrays. Those of one owner form a chain, from its `latest` by `earlier`."""

    count: int
    latest = array(types.int32, SLOTS)
    earlier = array(types.int32, _most_constraints)
    owner = array(types.int32, _most_constraints)
    patch = array(types.int32, _most_constraints)
    mines = array(types.int8, _most_constraints)
    redundant = array(types.uint8, _most_constraints)  # A copy of another, or the sum of two.


@inlined
def _settle_patch(view: SolverView, owner: int, patch: int, mine: int) -> None:
    while patch:
        cell = first_cell(patch, owner, view.width)
        if view.state[cell] == UNSETTLED:
            settle(view, cell, mine)
        patch = without_lowest_bit(patch)


@inlined
def _is_known(known: Constraints, owner: int, patch: int) -> bool:
    constraint = known.latest[owner]
    while constraint != NO_CONSTRAINT:
        if known.patch[constraint] == patch:
            return True
        constraint = known.earlier[constraint]
    return False


@inlined
def _append(known: Constraints, owner: int, patch: int, mines: int) -> None:
    new = known.count
    known.count += 1
    known.owner[new] = owner
    known.patch[new] = patch
    known.mines[new] = mines
    known.redundant[new] = False
    known.earlier[new] = known.latest[owner]
    known.latest[owner] = new


@compiled
def _learn(known: Constraints, view: SolverView, owner: int, patch: int, mines: int) -> None:
    """A patch holds so many mines. Settle its cells if that decides them; otherwise keep it, if it is new."""
    if mines == 0:
        _settle_patch(view, owner, patch, mine=0)
    elif mines == bit_count(patch):
        _settle_patch(view, owner, patch, mine=1)
    elif not _is_known(known, owner, patch):
        _append(known, owner, patch, mines)


@inlined
def _compare_with_owner(known: Constraints, view: SolverView, this: int, owner: int, their_shift: int) -> None:
    """Set a constraint against the earlier ones of a nearby owner, in a frame around its own."""
    our_shift = frame_shift(rows_down=0, columns_right=0)
    ours = wide(known.patch[this]) << our_shift
    other = known.latest[owner]
    while other != NO_CONSTRAINT:
        if other < this:
            theirs = wide(known.patch[other]) << their_shift
            if lies_inside(theirs, ours):
                known.redundant[this] = True
                rest = (ours & ~theirs) >> our_shift
                _learn(known, view, known.owner[this], rest, known.mines[this] - known.mines[other])
            elif lies_inside(ours, theirs):
                known.redundant[other] = True
                rest = (theirs & ~ours) >> their_shift
                _learn(known, view, owner, rest, known.mines[other] - known.mines[this])
        other = known.earlier[other]


@inlined
def _compare_with_nearby(known: Constraints, view: SolverView, this: int) -> None:
    """Set a constraint against every earlier one that could share a cell with it."""
    slots = slot_count(view.width, view.height)
    for rows_down in range(-REACH, REACH + 1):
        middle = known.owner[this] + rows_down * (view.width + 1)
        first = max(middle - REACH, 0)
        stop = min(middle + REACH + 1, slots)
        for owner in range(first, stop):
            if view.state[owner] == OPEN and view.around[owner] != 0:
                _compare_with_owner(known, view, this, owner, frame_shift(rows_down, owner - middle))


@compiled
def apply_subset(known: Constraints, view: SolverView) -> None:
    """Settle what differences show. If nothing is settled, `known` is left holding every derived constraint."""
    unsettled_before = view.unsettled
    known.count = 0
    for index in range(view.number_count):
        number = view.numbers[index]
        known.latest[number] = NO_CONSTRAINT
        _learn(known, view, number, patch_of(view.around[number]), view.missing[number])

    # Every given constraint has its turn. The derived ones have theirs only until something is settled.
    given = known.count
    this = 0
    while this < known.count:
        if this >= given and view.unsettled < unsettled_before:
            return
        _compare_with_nearby(known, view, this)
        this += 1
