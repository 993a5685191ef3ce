"""The list of ways, and the three things that a walk does with it: extend it, sort it by a number, and settle it.

The *frontier* is the unsettled cells that touch a number, and the *interior* the others. A *way* is one placing of
mines outside the interior that fits the numbers, held as a mask. It keeps the mines that have been settled since the
walk began, so its size is all the mines that it accounts for. A position has a list of ways.

Lists lie one after another in an array, `ways`, and a new one is written at a place that the caller names.
"""

from typing import NamedTuple

from ..base.jit import inlined
from ..base.lanes import Pointer
from ..base.masks import (
    MOST_CHOICES,
    Mask,
    MaskShape,
    all_but_first,
    choose,
    first_of,
    list_subsets,
    no_cells,
    size_of,
    subset_of_size,
    touching,
)

NO_TOTAL = -1  # For `settled`, under a logic that doesn't use the mine total.
OVERRUN = MOST_CHOICES  # How far past its limit `extend` may write.


class WayList(NamedTuple):
    """The ways from `ways[start]` up to, but not including, `ways[end]`."""

    start: int
    end: int


class Regions(NamedTuple):
    """The covered cells of a position, but for the proved mines, and for safe cells that have nothing to tell."""

    unsettled: Mask
    interior: Mask  # The unsettled cells that touch no number. The ways say nothing of these.
    waiting: Mask  # Proved safe, and still to be opened.


class Probe(NamedTuple):
    """A waiting cell that is being opened."""

    around: Mask  # Its neighbours.
    touched: Mask  # Those that were interior, and now join the frontier.
    after: Regions


class MineRange(NamedTuple):
    fewest: int
    most: int


class Agreement(NamedTuple):
    """What the ways of a list have in common."""

    in_some: Mask  # The cells that are a mine in some way,
    in_all: Mask  # and in every way.
    sizes: MineRange


@inlined
def with_waiting(regions: Regions, waiting: Mask) -> Regions:
    return Regions(unsettled=regions.unsettled, interior=regions.interior, waiting=waiting)


@inlined
def _bits_between(low: int, high: int) -> int:
    """Bits `low` to `high`, both included."""
    return (2 << high) - (1 << low)


# Extending, for a cell that touches the interior.


@inlined
def begin_probe(shape: MaskShape, regions: Regions) -> Probe:
    """Take the first waiting cell. Until the next probe begins, `shape` lists the subsets of the cells it touched."""
    around = shape.around[first_of(regions.waiting)]
    touched = regions.interior & around
    list_subsets(shape, touched)
    after = Regions(
        unsettled=regions.unsettled,
        interior=regions.interior & ~around,
        waiting=all_but_first(regions.waiting),
    )
    return Probe(around=around, touched=touched, after=after)


@inlined
def numbers_possible(ways: Pointer, old: WayList, probe: Probe, mines: int) -> int:
    """A bit for each number that the probed cell could show, given the total."""
    numbers = 0
    for index in range(old.start, old.end):
        left = mines - size_of(ways[index])
        fewest = max(left - size_of(probe.after.interior), 0)  # The rest of the interior can't hold more.
        most = min(left, size_of(probe.touched))
        known = size_of(ways[index] & probe.around)
        numbers |= _bits_between(fewest, most) << known
    return numbers


@inlined
def extend(
    ways: Pointer, old: WayList, shape: MaskShape, probe: Probe, number: int, sizes: MineRange, start: int, limit: int
) -> WayList:
    """Add mines on the touched cells to each way, in every manner that gives the probed cell its number.

    Only ways of these `sizes` are kept. If the new list ends past `limit`, it is incomplete.
    """
    touched = size_of(probe.touched)
    end = start
    for index in range(old.start, old.end):
        way = ways[index]
        missing = number - size_of(way & probe.around)
        if 0 <= missing <= touched and sizes.fewest <= size_of(way) + missing <= sizes.most:
            for choice in range(choose(touched, missing)):
                ways[end] = way | subset_of_size(shape, missing, choice)
                end += 1
            if end > limit:
                break
    return WayList(start, end)


# Sorting into a list for each number, for a cell that doesn't: each way already says what it will show.


@inlined
def numbers_shown(ways: Pointer, old: WayList, around: Mask) -> int:
    """A bit for each number that some way gives to the cell with these neighbours."""
    numbers = 0
    for index in range(old.start, old.end):
        numbers |= 1 << size_of(ways[index] & around)
    return numbers


@inlined
def ways_showing(ways: Pointer, old: WayList, around: Mask, number: int, start: int) -> WayList:
    """Copy the ways that give the cell this number. There must be room for all of `old`."""
    end = start
    for index in range(old.start, old.end):
        # Always write, and move on only after a match. With an `if`, the whole walk takes 5% to 9% longer.
        ways[end] = ways[index]
        end += size_of(ways[index] & around) == number
    return WayList(start, end)


# Settling.


@inlined
def agreement_of(ways: Pointer, fitting: WayList) -> Agreement:
    """The list must not be empty."""
    in_some = ways[fitting.start]
    in_all = in_some
    fewest = size_of(in_some)
    most = fewest
    for index in range(fitting.start + 1, fitting.end):
        way = ways[index]
        in_some |= way
        in_all &= way
        fewest = min(fewest, size_of(way))
        most = max(most, size_of(way))
    return Agreement(in_some=in_some, in_all=in_all, sizes=MineRange(fewest, most))


@inlined
def safe_on_frontier(regions: Regions, agreement: Agreement) -> Mask:
    return regions.unsettled & ~regions.interior & ~agreement.in_some


@inlined
def without_agreed(regions: Regions, agreement: Agreement, mines: int) -> Regions:
    """Take every cell on which the ways agree out of the unsettled ones. The safe ones wait to be opened.

    An interior that must be all mines is left for the caller, since the ways don't hold those mines.
    """
    waiting = regions.waiting | safe_on_frontier(regions, agreement)
    interior = regions.interior
    if agreement.sizes.fewest == mines:  # No way leaves a mine for the interior.
        waiting |= interior
        interior = no_cells()
    disputed = agreement.in_some & ~agreement.in_all
    return Regions(unsettled=interior | disputed, interior=interior, waiting=waiting)


@inlined
def settled(regions: Regions, agreement: Agreement, mines: int, stride: int) -> Regions:
    """As `without_agreed`, and without the safe cells that touch no unsettled one: they have nothing to tell."""
    regions = without_agreed(regions, agreement, mines)
    return with_waiting(regions, regions.waiting & touching(regions.unsettled, stride))
