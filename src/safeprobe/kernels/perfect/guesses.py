"""The cells that a stall could guess, each with a bound on what it loses."""

from ..base.jit import compiled, inlined
from ..base.masks import Mask, all_but_first, any_cell, first_of, only, size_of
from .moves import left_by, placings, supposed_safe
from .pockets import doomed_row
from .workspace import Guesses, Search, State


@inlined
def _count_risks(search: Search, stall: State) -> int:
    """Fills in the figures by cell for the frontier, and returns the risk of each interior cell."""
    guesses = search.guesses
    frontier = stall.regions.unsettled & ~stall.regions.interior
    cells = frontier
    while any_cell(cells):
        guesses.risk_by_cell[first_of(cells)] = 0
        guesses.doomed_by_cell[first_of(cells)] = 0
        cells = all_but_first(cells)

    has_pockets = search.pockets.count > 0
    row = doomed_row(search, stall.regions.interior) if has_pockets else 0
    interior = size_of(stall.regions.interior)
    interior_risk = 0
    for index in range(stall.fitting.start, stall.fitting.end):
        left = left_by(search, search.ways[index])
        layouts = placings(interior, left)
        doomed = search.pockets.doomed[row + left] if has_pockets else 0
        if left > 0:
            interior_risk += placings(interior - 1, left - 1)
        mines = search.ways[index] & frontier
        while any_cell(mines):
            guesses.risk_by_cell[first_of(mines)] += layouts
            guesses.doomed_by_cell[first_of(mines)] += doomed
            mines = all_but_first(mines)
    return interior_risk


@inlined
def _count_ways_leaving(search: Search, stall: State) -> None:
    for left in range(search.mines + 1):
        search.guesses.ways_leaving[left] = 0
    for index in range(stall.fitting.start, stall.fitting.end):
        search.guesses.ways_leaving[left_by(search, search.ways[index])] += 1


@inlined
def _doomed_within(search: Search, interior: Mask) -> int:
    """As `doomed_layouts` of the stall in hand, if its interior were only these cells."""
    row = doomed_row(search, interior)
    doomed = 0
    for left in range(search.mines + 1):
        doomed += search.guesses.ways_leaving[left] * search.pockets.doomed[row + left]
    return doomed


@inlined
def _add_doomed(search: Search, stall: State, first: int) -> None:
    """To the bare risk of each cell, add the layouts that survive it and are doomed."""
    guesses = search.guesses
    interior = stall.regions.interior
    _count_ways_leaving(search, stall)
    doomed = _doomed_within(search, interior)
    for place in range(first, guesses.count):
        cell = guesses.cell[place]
        if any_cell(interior & only(cell)):
            guesses.lost[place] += _doomed_within(search, interior & ~only(cell))
        else:
            guesses.lost[place] += doomed - guesses.doomed_by_cell[cell]


@compiled
def push_guesses(search: Search, stall: State, cells: Mask, layouts: int, level: int) -> int:
    """List those of the cells that may be safe, each with a bound that takes no search. Returns the first's place."""
    guesses = search.guesses
    first = guesses.count
    interior_risk = _count_risks(search, stall)
    while any_cell(cells):
        cell = first_of(cells)
        cells = all_but_first(cells)
        risk = interior_risk if any_cell(stall.regions.interior & only(cell)) else guesses.risk_by_cell[cell]
        if risk < layouts:
            guesses.cell[guesses.count] = cell
            guesses.risk[guesses.count] = risk
            guesses.lost[guesses.count] = risk
            guesses.level[guesses.count] = level
            guesses.count += 1
    if search.pockets.count > 0:
        _add_doomed(search, stall, first)
    return first


@inlined
def most_hopeful(guesses: Guesses, first: int) -> int:
    """The place of the lowest bound; among equals, of that which was searched most finely."""
    best = first
    for place in range(first + 1, guesses.count):
        is_tied = guesses.lost[place] == guesses.lost[best]
        if guesses.lost[place] < guesses.lost[best] or (is_tied and guesses.level[place] < guesses.level[best]):
            best = place
    return best


@inlined
def after_guess(search: Search, stall: State, place: int) -> State:
    return supposed_safe(search, stall, only(search.guesses.cell[place]))


@inlined
def raise_bound(guesses: Guesses, place: int, lost_after: int, level: int) -> None:
    """Only for plain bounds: of two that are both true, the larger is."""
    guesses.lost[place] = max(guesses.lost[place], guesses.risk[place] + lost_after)
    guesses.level[place] = level


@inlined
def strike_out(guesses: Guesses, place: int) -> None:
    last = guesses.count - 1
    guesses.cell[place] = guesses.cell[last]
    guesses.risk[place] = guesses.risk[last]
    guesses.lost[place] = guesses.lost[last]
    guesses.level[place] = guesses.level[last]
    guesses.count = last
