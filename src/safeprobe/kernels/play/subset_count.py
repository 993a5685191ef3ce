"""The counting of `subset+count`.

A *cover* is some disjoint constraints that together hold every unsettled cell of one kind: every mine, or every safe
cell. The cells that it leaves out are then of the other kind. A blind player would find one by adding up constraints;
looking at the layout finds the same covers sooner.

No constraint spans two components of the frontier, so each is covered by itself.
"""

from numba import types

from ..base.grid import MAX_CELLS, SLOTS, board_slots
from ..base.instructions import bit_count, without_lowest_bit
from ..base.jit import compiled, inlined, wide
from ..base.lanes import Pointer
from ..base.memory import Struct, array
from ..solver.frontier import Frontier
from ..solver.groups import group_cells
from ..solver.view import OPEN, UNSETTLED, SolverView, neighbour, settle
from .subset import NO_CONSTRAINT, Constraints, first_cell, patch_of

SAFE_KIND, MINE_KIND = 0, 1  # The kinds of cell, as `is_mine` holds them and `settle` takes them.

# From worst to best: a whole cover leaves no cell of its component out, and so settles nothing there.
_NO_COVER, _WHOLE_COVER, _PARTIAL_COVER = range(3)
_MOST_STEPS = 1_000_000
_LARGEST_COMPONENT = 2000  # The search recurses.


class Cover(Struct):
    kind: int
    steps_left: int
    component_size: int
    component = array(types.int32, MAX_CELLS)  # The cells of the one in hand.
    gathered = array(types.uint8, SLOTS)  # Is the cell in this component or an earlier one?
    uses = array(types.uint8, SLOTS)  # How many of the chosen constraints hold the cell.


@inlined
def _add_to_component(cover: Cover, cell: int) -> None:
    cover.component[cover.component_size] = cell
    cover.component_size += 1
    cover.gathered[cell] = True


@inlined
def _gather_component(cover: Cover, view: SolverView, cell: int) -> None:
    """List the cells that a chain of shared numbers joins to this one."""
    cover.component_size = 0
    _add_to_component(cover, cell)
    done = 0
    while done < cover.component_size:
        for direction in range(8):
            number = cover.component[done] + view.offsets[direction]
            if view.state[number] != OPEN:
                continue
            directions = wide(view.around[number])
            while directions:
                near = neighbour(view, number, directions)
                if not cover.gathered[near]:
                    _add_to_component(cover, near)
                directions = without_lowest_bit(directions)
        done += 1


@inlined
def _choose(cover: Cover, view: SolverView, owner: int, patch: int) -> bool:
    """Add a constraint to the chosen ones. Are they still disjoint?"""
    disjoint = True
    while patch:
        cell = first_cell(patch, owner, view.width)
        if cover.uses[cell]:
            disjoint = False
        cover.uses[cell] += 1
        patch = without_lowest_bit(patch)
    return disjoint


@inlined
def _take_back(cover: Cover, view: SolverView, owner: int, patch: int) -> None:
    while patch:
        cover.uses[first_cell(patch, owner, view.width)] -= 1
        patch = without_lowest_bit(patch)


@inlined
def _next_to_cover(cover: Cover, is_mine: Pointer, start: int) -> int:
    """The first place in the component, from `start` on, with a cell still to be covered; or else its end."""
    for place in range(start, cover.component_size):
        cell = cover.component[place]
        if is_mine[cell] == cover.kind and not cover.uses[cell]:
            return place
    return cover.component_size


@compiled
def _search(cover: Cover, known: Constraints, view: SolverView, is_mine: Pointer, start: int, left_out: int) -> int:
    """The best way to finish covering the component. Only a partial cover is left in `uses`.

    The places before `start` are dealt with, and the constraints chosen so far leave `left_out` cells out.
    """
    place = _next_to_cover(cover, is_mine, start)
    if place == cover.component_size:
        return _PARTIAL_COVER if left_out else _WHOLE_COVER
    cover.steps_left -= 1
    best = wide(_NO_COVER)
    for direction in range(8):
        owner = cover.component[place] + view.offsets[direction]
        if view.state[owner] != OPEN:
            continue
        opposite = 7 - direction
        cell_in_patch = patch_of(1 << opposite)
        constraint = known.latest[owner]
        while constraint != NO_CONSTRAINT and cover.steps_left > 0:
            patch = wide(known.patch[constraint])
            if not known.redundant[constraint] and patch & cell_in_patch:
                if _choose(cover, view, owner, patch):
                    found = _search(cover, known, view, is_mine, place, left_out - bit_count(patch))
                    if found == _PARTIAL_COVER:
                        return found
                    best = max(best, found)
                _take_back(cover, view, owner, patch)
            constraint = known.earlier[constraint]
    return best


@inlined
def _interior_holds(frontier: Frontier, is_mine: Pointer, kind: int) -> bool:
    """Does some cell of this kind lie beyond the reach of every constraint?"""
    view = frontier.position
    mines_in_frontier = 0
    for index in range(frontier.cell_count):
        mines_in_frontier += is_mine[frontier.cells[index]]
    if kind == MINE_KIND:
        return mines_in_frontier < view.mines_left
    return frontier.cell_count - mines_in_frontier < view.unsettled - view.mines_left


@compiled
def apply_counting(cover: Cover, known: Constraints, frontier: Frontier, is_mine: Pointer, kind: int) -> bool:
    """If the cells of one kind have a cover, settle those that it leaves out. False if the search passed its limit."""
    view = frontier.position
    group_cells(frontier)
    if _interior_holds(frontier, is_mine, kind):
        return True

    cover.kind = kind
    cover.steps_left = _MOST_STEPS
    for cell in board_slots(view.width, view.height):
        cover.uses[cell] = 0
        cover.gathered[cell] = False

    for index in range(frontier.cell_count):
        if cover.gathered[frontier.cells[index]]:
            continue
        _gather_component(cover, view, frontier.cells[index])
        if cover.component_size > _LARGEST_COMPONENT:
            return False
        found = _search(cover, known, view, is_mine, start=0, left_out=cover.component_size)
        if cover.steps_left <= 0:
            return False
        if found == _NO_COVER:
            return True
        if found == _WHOLE_COVER:
            for place in range(cover.component_size):
                cover.uses[cover.component[place]] = 1

    other_kind = SAFE_KIND if kind == MINE_KIND else MINE_KIND
    for cell in board_slots(view.width, view.height):
        if view.state[cell] == UNSETTLED and not cover.uses[cell]:
            settle(view, cell, other_kind)
    return True
