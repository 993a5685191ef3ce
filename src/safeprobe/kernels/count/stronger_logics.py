"""What the stronger logics prove where `single` is spent, on a board that fits a mask.

A *constraint* here is only its cells. Its mines are those that any one fitting way puts there, since all such ways give
each number the same value. So the answers don't depend on which way is passed.
"""

from ..base.jit import compiled, inlined
from ..base.masks import (
    Mask,
    MaskShape,
    all_but_first,
    any_cell,
    first_alone,
    first_of,
    mask_type,
    no_cells,
    size_of,
)
from ..base.memory import Size, Struct, array


def _most_constraints(size: Size) -> int:
    """Every subset of every neighbourhood."""
    return 2**8 * size.cells


class MaskConstraints(Struct):
    given: int  # So many come from the numbers. Their differences follow.
    count: int
    cells = array(mask_type, _most_constraints)


@inlined
def _lies_inside(cells: Mask, others: Mask) -> bool:
    return not any_cell(cells & ~others)


@inlined
def _add_if_new(known: MaskConstraints, cells: Mask) -> None:
    for index in range(known.count):
        if not any_cell(known.cells[index] ^ cells):
            return
    known.cells[known.count] = cells
    known.count += 1


@inlined
def read_numbers(known: MaskConstraints, shape: MaskShape, numbers: Mask, unsettled: Mask) -> None:
    known.count = 0
    while any_cell(numbers):
        _add_if_new(known, shape.around[first_of(numbers)] & unsettled)
        numbers = all_but_first(numbers)
    known.given = known.count


@compiled
def proved_by_subset(known: MaskConstraints, way: Mask) -> Mask:
    """Some of the cells that differences settle. If there are none, `known` is left holding every difference."""
    proved = no_cells()
    this = 0
    while this < known.count:
        if this >= known.given and any_cell(proved):
            break  # Every number has had its turn. The differences have theirs only until something is settled.
        ours = known.cells[this]
        for other in range(this):
            theirs = known.cells[other]
            if _lies_inside(ours, theirs) or _lies_inside(theirs, ours):
                difference = ours ^ theirs
                if _lies_inside(difference, way) or _lies_inside(difference, ~way):
                    proved |= difference
                else:
                    _add_if_new(known, difference)
        this += 1
    return proved


@compiled
def _mended(known: MaskConstraints, way: Mask, changed: Mask, free: Mask) -> Mask:
    """Some cells of a way have been changed. Change `free` ones too, until every number is met again.

    Returns all the changed cells, or none if it can't be done.
    """
    trial = way ^ changed
    for index in range(known.given):
        cells = known.cells[index]
        excess = size_of(cells & trial) - size_of(cells & way)
        if excess == 0:
            continue
        remedies = cells & free & (trial if excess > 0 else ~trial)
        while any_cell(remedies):
            remedy = first_alone(remedies)
            free &= ~remedy  # If this one fails, the later ones are tried without it.
            found = _mended(known, way, changed | remedy, free)
            if any_cell(found):
                return found
            remedies = all_but_first(remedies)
        return no_cells()
    return changed


@inlined
def proved_by_complete(known: MaskConstraints, way: Mask, candidates: Mask) -> Mask:
    """Those of these cells that no assignment can change, however many mines it may use."""
    proved = no_cells()
    while any_cell(candidates):
        cell = first_alone(candidates)
        changed = _mended(known, way, cell, ~(cell | proved))
        if not any_cell(changed):
            proved |= cell
        candidates &= ~(cell | changed)
    return proved


@compiled
def _left_out_by_cover(known: MaskConstraints, wanted: Mask, uncovered: Mask) -> Mask:
    """Cover the wanted cells with disjoint constraints that lie among the uncovered ones, and leave some cell out.

    Returns the cells left out, or none if there is no such cover.
    """
    if not any_cell(wanted & uncovered):
        return uncovered
    cell = first_alone(wanted & uncovered)
    for index in range(known.count):
        cells = known.cells[index]
        if any_cell(cells & cell) and _lies_inside(cells, uncovered):
            left_out = _left_out_by_cover(known, wanted, uncovered & ~cells)
            if any_cell(left_out):
                return left_out
    return no_cells()


@inlined
def proved_by_counting(known: MaskConstraints, way: Mask, unsettled: Mask, disputed: Mask) -> Mask:
    """The cells left out by a cover of all the mines, or else of all the safe cells. The way must hold every mine.

    What a cover leaves out is the same in every way, so it has to take in the disputed cells too.
    """
    proved = _left_out_by_cover(known, way | disputed, unsettled)
    if any_cell(proved):
        return proved
    return _left_out_by_cover(known, ~way | disputed, unsettled)
