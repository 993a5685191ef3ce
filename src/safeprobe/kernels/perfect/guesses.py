"""The cells that a stall could guess, each with a bound on what it loses."""

from ..base.jit import compiled, inlined
from ..base.masks import Mask, all_but_first, any_cell, first_of, only, size_of
from .moves import left_by, placings, supposed_safe
from .workspace import Guesses, Search, State


@inlined
def _count_risks(search: Search, stall: State) -> int:
    """Fills in `risk_by_cell` for the frontier, and returns the risk of each interior cell."""
    risks = search.guesses.risk_by_cell
    frontier = stall.regions.unsettled & ~stall.regions.interior
    cells = frontier
    while any_cell(cells):
        risks[first_of(cells)] = 0
        cells = all_but_first(cells)

    interior = size_of(stall.regions.interior)
    interior_risk = 0
    for index in range(stall.fitting.start, stall.fitting.end):
        left = left_by(search, search.ways[index])
        layouts = placings(interior, left)
        if left > 0:
            interior_risk += placings(interior - 1, left - 1)
        mines = search.ways[index] & frontier
        while any_cell(mines):
            risks[first_of(mines)] += layouts
            mines = all_but_first(mines)
    return interior_risk


@compiled
def push_guesses(search: Search, stall: State, cells: Mask, layouts: int, level: int) -> int:
    """List those of the cells that may be safe, each at its bare risk. Returns the place of the first."""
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
