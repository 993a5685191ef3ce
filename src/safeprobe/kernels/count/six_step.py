"""One step of the walk that counts for all six logics. `step.py` has the simpler step, for `complete+count` alone.

The player here applies `single`, so a cell may stay unsettled though the ways agree on it. And a position also has its
*numbers*, the open cells that touch an unsettled one, since what a weaker logic can see depends on where they are.
A position with no cell waiting is a *stall*. There the stronger logics are asked, and the walk goes on for those that
can. A stall is no stop: to settle it costs no more than to look it up, and stalls would crowd the memo.

A stored walk resumes by the order in which stops follow each other: to change it, or what `stronger_logics.py`
returns, needs a new version of that format.
"""

from typing import NamedTuple

import numpy as np

from ..base.instructions import bit_count, lowest_bit, without_lowest_bit
from ..base.jit import compiled, inlined, wide
from ..base.masks import Mask, all_but_first, any_cell, first_alone, first_of, lesser, no_cells, only, size_of, touching
from ..base.streams import mix
from ..ways.lists import (
    Agreement,
    Regions,
    WayList,
    agreement_of,
    begin_probe,
    numbers_possible,
    numbers_shown,
    with_waiting,
)
from ..ways.memo import Fingerprint, added, prefetch_bucket, scrambled
from .six_counts import (
    ALL_LOGICS,
    COMPLETE_BIT,
    COMPLETE_COUNT_BIT,
    SINGLE_COUNT_BIT,
    SUBSET_BIT,
    SUBSET_COUNT_BIT,
    Wins,
    no_wins,
    plus,
    won_by,
)
from .stronger_logics import proved_by_complete, proved_by_counting, proved_by_subset, read_numbers
from .workspace import Walk, mines_left, push_extended, push_showing, push_stop, regions_at, ways_at

_COUNTING_LOGICS = SINGLE_COUNT_BIT | SUBSET_COUNT_BIT | COMPLETE_COUNT_BIT
_CONTAINING_SUBSET = SUBSET_BIT | SUBSET_COUNT_BIT | COMPLETE_BIT | COMPLETE_COUNT_BIT


class _Deduction(NamedTuple):
    proved: Mask
    logics: int  # Those that go on from it.


@inlined
def _fingerprint(walk: Walk, regions: Regions, numbers: Mask, fitting: WayList) -> Fingerprint:
    """One way says what each number needs, and so stands for the whole list. The least is the same in any order."""
    least_way = walk.ways[fitting.start]
    for index in range(fitting.start + 1, fitting.end):
        least_way = lesser(least_way, walk.ways[index])
    salt = np.uint64(walk.salt)
    total = scrambled(regions.unsettled, mix(salt + np.uint64(mines_left(walk, regions.unsettled, fitting))))
    total = added(total, scrambled(regions.waiting, ~salt))
    return added(total, scrambled(numbers | (least_way & regions.unsettled), salt))  # No number is unsettled.


@inlined
def six_stop_at(walk: Walk, regions: Regions, numbers: Mask, fitting: WayList, logics: int) -> None:
    fingerprint = _fingerprint(walk, regions, numbers, fitting)
    prefetch_bucket(walk.memo, fingerprint)
    push_stop(walk.stops, regions, numbers, fitting, fingerprint, logics)


@inlined
def _take_over_interior(walk: Walk, interior: Mask, fitting: WayList, agreement: Agreement) -> Mask:
    """If the total decides the interior, the ways take it over: the walk then knows it, though the player may not.

    Returns the interior that is left, which is all of it or none.
    """
    if agreement.sizes.fewest == walk.mines:
        return no_cells()
    if agreement.sizes.most + size_of(interior) == walk.mines:
        for index in range(fitting.start, fitting.end):
            walk.ways[index] |= interior
        return no_cells()
    return interior


@inlined
def _after_proving(regions: Regions, proved: Mask, way: Mask) -> Regions:
    waiting = regions.waiting | (proved & ~way)
    return Regions(unsettled=regions.unsettled & ~proved, interior=regions.interior, waiting=waiting)


@inlined
def _close_single(regions: Regions, numbers: Mask, way: Mask, disputed: Mask, stride: int) -> tuple[Regions, Mask]:
    """Apply `single` until it is spent. A waiting cell whose neighbours are all known to the walk is opened at once."""
    uncertain = touching(regions.interior | disputed, stride)
    while True:
        numbers |= regions.waiting & ~uncertain
        regions = with_waiting(regions, regions.waiting & uncertain)
        beside_a_mine = touching(regions.unsettled & way, stride)
        beside_a_safe_cell = touching(regions.unsettled & ~way, stride)
        firing = numbers & (beside_a_mine ^ beside_a_safe_cell)
        if not any_cell(firing):
            return regions, numbers & beside_a_mine  # The other numbers touch nothing unsettled.
        regions = _after_proving(regions, regions.unsettled & touching(firing, stride), way)


@compiled
def _deductions(
    walk: Walk, regions: Regions, numbers: Mask, way: Mask, disputed: Mask
) -> tuple[_Deduction, _Deduction]:
    """At a stall, each logic goes on from the first deduction that it contains. It is monotone, so any one will do.

    There may be two, since neither of `complete` and `subset+count` contains the other. `single+count` has none: it
    goes on only if no mine is left, and `_arrive` has dealt with that.
    """
    nothing = _Deduction(no_cells(), wide(0))
    agreed = regions.unsettled & ~(regions.interior | disputed)
    if not any_cell(agreed):
        return nothing, nothing

    known = walk.constraints
    read_numbers(known, walk.shape, numbers, regions.unsettled)
    by_subset = proved_by_subset(known, way)
    if any_cell(by_subset):
        return _Deduction(by_subset, wide(_CONTAINING_SUBSET)), nothing

    by_complete = proved_by_complete(known, way, agreed & touching(numbers, walk.shape.stride))
    by_counting = no_cells()
    # A cover leaves out the whole interior, and so decides it. Where there still is an interior, there is no cover.
    if not any_cell(regions.interior):
        by_counting = proved_by_counting(known, way, regions.unsettled, disputed)

    if any_cell(by_complete):
        counting = _Deduction(by_counting, wide(SUBSET_COUNT_BIT)) if any_cell(by_counting) else nothing
        return _Deduction(by_complete, wide(COMPLETE_BIT | COMPLETE_COUNT_BIT)), counting
    if any_cell(by_counting):
        return _Deduction(by_counting, wide(SUBSET_COUNT_BIT | COMPLETE_COUNT_BIT)), nothing
    return _Deduction(agreed, wide(COMPLETE_COUNT_BIT)), nothing


@compiled
def _arrive(walk: Walk, regions: Regions, numbers: Mask, fitting: WayList, logics: int) -> Wins:
    """Deduce, and open each waiting cell that doesn't touch the interior. Returns the layouts won so.

    Only these `logics` have come this far. Each branch ends in a win, in a stop, or where no logic could go on.
    """
    agreement = agreement_of(walk.ways, fitting)
    disputed = agreement.in_some & ~agreement.in_all
    interior = _take_over_interior(walk, regions.interior, fitting, agreement)
    regions = Regions(unsettled=regions.unsettled, interior=interior, waiting=regions.waiting)
    way = walk.ways[fitting.start]
    regions, numbers = _close_single(regions, numbers, way, disputed, walk.shape.stride)

    left = mines_left(walk, regions.unsettled, fitting)
    if left == size_of(regions.unsettled):  # Every safe cell is open.
        return won_by(logics, 1)
    if left == 0:  # Safe cells lie walled in by flags, where only the total can reach them.
        return won_by(logics & _COUNTING_LOGICS, 1)

    clear_of_interior = regions.waiting & ~touching(interior, walk.shape.stride)
    while any_cell(clear_of_interior):
        cell = first_of(clear_of_interior)
        clear_of_interior = all_but_first(clear_of_interior)
        regions = with_waiting(regions, regions.waiting & ~only(cell))
        numbers |= only(cell)
        around = walk.shape.around[cell]
        shown = numbers_shown(walk.ways, fitting, around)
        if bit_count(shown) == 1:
            continue  # It can't fire either, since it touches a disputed cell.
        wins = no_wins()
        while shown:
            branch = push_showing(walk, fitting, around, lowest_bit(shown))
            if walk.cramped:
                break
            wins = plus(wins, _arrive(walk, regions, numbers, branch, logics))
            shown = without_lowest_bit(shown)
        return wins  # The branches have opened the remaining cells.

    if any_cell(regions.waiting):
        six_stop_at(walk, regions, numbers, fitting, logics)
        return no_wins()

    wins = no_wins()
    for deduction in _deductions(walk, regions, numbers, way, disputed):
        going_on = logics & deduction.logics
        if going_on:
            wins = plus(wins, _arrive(walk, _after_proving(regions, deduction.proved, way), numbers, fitting, going_on))
    return wins


@compiled
def six_step_from(walk: Walk, stop: int) -> Wins:
    """Open the stop's first waiting cell. Pushes the stops that follow, and returns the layouts won before them."""
    fitting = ways_at(walk.stops, stop)
    regions = regions_at(walk.stops, stop)
    numbers = walk.stops.numbers[stop] | first_alone(regions.waiting)
    probe = begin_probe(walk.shape, regions)
    possible = numbers_possible(walk.ways, fitting, probe, walk.mines)
    wins = no_wins()
    while possible:
        branch = push_extended(walk, fitting, probe, lowest_bit(possible))
        if walk.cramped:
            break
        wins = plus(wins, _arrive(walk, probe.after, numbers, branch, ALL_LOGICS))
        possible = without_lowest_bit(possible)
    return wins
