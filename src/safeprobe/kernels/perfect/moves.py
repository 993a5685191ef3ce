"""Counting a state's layouts, and the states that follow from it."""

from math import comb

import numpy as np

from ..base.jit import inlined
from ..base.masks import MASK_BITS, Mask, all_but_first, any_cell, first_of, list_subsets, no_cells, only, size_of
from ..ways.lists import (
    MineRange,
    Probe,
    Regions,
    WayList,
    agreement_of,
    extend,
    ways_showing,
    with_waiting,
    without_agreed,
)
from .workspace import Search, State

# An entry that overflows would count more layouts than the search takes, so none such is ever used.
_CHOOSE = np.array(
    [[min(comb(cells, mines), 2**62) for mines in range(MASK_BITS + 1)] for cells in range(MASK_BITS + 1)]
)


@inlined
def placings(cells: int, mines: int) -> int:
    return _CHOOSE[cells, mines]


@inlined
def left_by(search: Search, way: Mask) -> int:
    """The mines that a way leaves for the interior."""
    return search.mines - size_of(way)


@inlined
def layouts_of(search: Search, state: State) -> int:
    interior = size_of(state.regions.interior)
    layouts = 0
    for index in range(state.fitting.start, state.fitting.end):
        layouts += placings(interior, left_by(search, search.ways[index]))
    return layouts


@inlined
def settle(search: Search, state: State) -> State:
    """As `ways.settled`, for cells in any order. An interior that is all mines stays unsettled, which does no harm."""
    regions = without_agreed(state.regions, agreement_of(search.ways, state.fitting), search.mines)
    telling = no_cells()
    rest = regions.waiting
    while any_cell(rest):
        cell = first_of(rest)
        rest = all_but_first(rest)
        if any_cell(search.shape.around[cell] & regions.unsettled):
            telling |= only(cell)
    return State(with_waiting(regions, telling), state.fitting)


@inlined
def probe_of(around: Mask, regions: Regions) -> Probe:
    after = Regions(unsettled=regions.unsettled, interior=regions.interior & ~around, waiting=regions.waiting)
    return Probe(around=around, touched=regions.interior & around, after=after)


@inlined
def next_probe(search: Search, regions: Regions) -> Probe:
    """Of the waiting cell that touches the least of the interior, which keeps the lists short."""
    chosen = first_of(regions.waiting)
    fewest = MASK_BITS
    rest = regions.waiting
    while any_cell(rest) and fewest > 0:
        cell = first_of(rest)
        rest = all_but_first(rest)
        touched = size_of(search.shape.around[cell] & regions.interior)
        if touched < fewest:
            chosen = cell
            fewest = touched
    return probe_of(search.shape.around[chosen], with_waiting(regions, regions.waiting & ~only(chosen)))


@inlined
def showing(search: Search, fitting: WayList, probe: Probe, number: int) -> State:
    """The state after a probe has shown this number."""
    if not any_cell(probe.touched):
        return State(probe.after, ways_showing(search.ways, fitting, probe.around, number, start=fitting.end))
    list_subsets(search.shape, probe.touched)
    sizes = MineRange(fewest=search.mines - size_of(probe.after.interior), most=search.mines)
    longer = extend(search.ways, fitting, search.shape, probe, number, sizes, start=fitting.end, limit=search.room)
    return State(probe.after, longer)


@inlined
def layouts_showing(search: Search, fitting: WayList, probe: Probe, number: int) -> int:
    """As `layouts_of` that state, without making its list."""
    touched = size_of(probe.touched)
    interior = size_of(probe.after.interior)
    layouts = 0
    for index in range(fitting.start, fitting.end):
        way = search.ways[index]
        missing = number - size_of(way & probe.around)
        left = left_by(search, way)
        if 0 <= missing <= left:
            layouts += placings(touched, missing) * placings(interior, left - missing)
    return layouts


@inlined
def supposed_safe(search: Search, state: State, cells: Mask) -> State:
    """The state of the layouts that have no mine on these cells, which now wait to be opened. Its list may be empty."""
    regions = Regions(
        unsettled=state.regions.unsettled & ~cells,
        interior=state.regions.interior & ~cells,
        waiting=state.regions.waiting | cells,
    )
    interior = size_of(regions.interior)
    end = state.fitting.end
    for index in range(state.fitting.start, state.fitting.end):
        way = search.ways[index]
        if not any_cell(way & cells) and left_by(search, way) <= interior:
            search.ways[end] = way
            end += 1
    return State(regions, WayList(state.fitting.end, end))
