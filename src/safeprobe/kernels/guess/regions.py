"""Walled-off regions, which are small games of their own, however large the rest is.

A region's cells touch no other unsettled cell, and share no number with one. If it also holds a fixed number of mines,
nothing outside can ever tell anything about it. So it may as well be played now, and perfectly.
"""

from ..base.grid import NO_CELL, board_slots
from ..base.instructions import without_lowest_bit
from ..base.jit import compiled, inlined, wide
from ..solver.endgame import ANY_CELL, search
from ..solver.frontier import FITS, Frontier
from ..solver.layouts import list_layouts
from ..solver.view import OPEN, SAFE, UNSETTLED, WALL, SolverView, neighbour, shape_view, take_stock
from ..solver.weights import solve
from .knowledge import DIRECTIONS, ENDGAME_LAYOUTS, ENDGAME_STEPS, TIE, Knowledge


@inlined
def _reach_around(known: Knowledge, view: SolverView, cell: int, count: int) -> int:
    """Add a cell's unsettled neighbours to those reached, and return the new count."""
    directions = wide(view.around[cell])
    while directions:
        near = neighbour(view, cell, directions)
        if not known.in_a_region[near]:
            known.in_a_region[near] = True
            known.reached[count] = near
            count += 1
        directions = without_lowest_bit(directions)
    return count


@inlined
def _list_region(known: Knowledge, view: SolverView, start: int) -> int:
    """List a cell's region in `reached`, and return its size."""
    known.in_a_region[start] = True
    known.reached[0] = start
    count = 1
    done = 0
    while done < count:
        cell = wide(known.reached[done])
        done += 1
        count = _reach_around(known, view, cell, count)
        if known.is_interior[cell]:
            continue
        for direction in range(DIRECTIONS):
            near = cell + view.offsets[direction]
            if view.state[near] == OPEN:
                count = _reach_around(known, view, near, count)
    return count


@inlined
def _view_alone(known: Knowledge, view: SolverView, size: int, mines: int) -> None:
    """Make `known.region` a position with only the region's cells and numbers. All the rest is safe and blank."""
    alone = known.region.position
    shape_view(alone, view.width, view.height)
    for cell in board_slots(view.width, view.height):
        if view.state[cell] != WALL:
            alone.state[cell] = SAFE
    for index in range(size):
        cell = known.reached[index]
        alone.state[cell] = UNSETTLED
        for direction in range(DIRECTIONS):
            near = cell + view.offsets[direction]
            if view.state[near] == OPEN:
                alone.state[near] = OPEN
    take_stock(alone, view.missing, mines)


@inlined
def _best_in_region(known: Knowledge, frontier: Frontier, size: int) -> int:
    """The probe of perfect play in the region just listed; or NO_CELL, if its mines vary or it is too large."""
    expected = 0.0
    for index in range(size):
        expected += known.chance[known.reached[index]]
    mines = round(expected)
    if abs(expected - mines) > TIE:  # A number that varies is seldom whole on average.
        return NO_CELL
    _view_alone(known, frontier.position, size, mines)
    known.region.limit = frontier.limit
    if solve(known.region, chances=True) != FITS:
        return NO_CELL
    if not list_layouts(known.endgame, known.region, ENDGAME_LAYOUTS, ENDGAME_STEPS):
        return NO_CELL
    search(known.endgame, bar=0, only=ANY_CELL)
    if known.endgame.steps_left < 0:
        return NO_CELL
    if known.endgame.best_cell == NO_CELL:  # No probe teaches anything, so any will do.
        return wide(known.reached[0])
    return known.endgame.best_cell


@compiled
def best_in_a_region(known: Knowledge, frontier: Frontier) -> int:
    """Of the first region that can be played by itself; or NO_CELL."""
    for index in range(known.unsettled_count):
        known.in_a_region[known.unsettled[index]] = False
    for index in range(known.unsettled_count):
        start = wide(known.unsettled[index])
        if known.in_a_region[start]:
            continue
        size = _list_region(known, frontier.position, start)
        if size == known.unsettled_count:  # That is the whole game, which has been tried.
            break
        cell = _best_in_region(known, frontier, size)
        if cell != NO_CELL:
            return cell
    return NO_CELL
