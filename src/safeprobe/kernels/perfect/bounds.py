"""Plain bounds: how many of a position's layouts even a perfect player must lose, with nothing left to chance.

Safe probes are free, so they are all taken, and the losses after each number add up. At a stall, the loss is the least,
over the unsettled cells, of the layouts with a mine there plus the loss after opening it.

A search at some *level* gives up on a position with fewer than 2^level layouts for each of its ways: the layouts are
what is at stake, and the ways what it costs. It then counts the risk of the safest cell at a stall, and elsewhere
nothing. So the result is never more than the true loss, and at level 0 it is exact. The notebook *Perfect play* has
the idea in plain Python.
"""

from typing import NamedTuple

from ..base.instructions import highest_bit, lowest_bit, without_lowest_bit
from ..base.jit import compiled, inlined
from ..base.masks import any_cell
from ..ways.lists import numbers_possible
from ..ways.memo import COUNT_BITS, NOT_FOUND, Fingerprint, recall, revise
from .fingerprints import AS_IT_IS, Upright, fingerprint_of, upright
from .guesses import after_guess, most_hopeful, push_guesses, raise_bound
from .moves import layouts_of, next_probe, settle, showing
from .workspace import Search, State, can_afford

EXACT = 0
LEVEL_STEP = 2  # Each look at a cell is four times finer than the last.
_LEVEL_BITS = 6
LAYOUT_BITS = COUNT_BITS - _LEVEL_BITS  # The memo holds a bound and its level in place of a count.
_WORTH_MIRRORING = 6  # Levels to go. The images of a stall take longer than a shallower search of it.


class Bound(NamedTuple):
    lost: int
    level: int  # No search at this level, or at a coarser one, would add to it.


@inlined
def level_for(grain: int) -> int:
    return highest_bit(max(grain, 1))


@inlined
def level_above(state: State, layouts: int) -> int:
    """The finest level that gives up on the state."""
    return level_for(layouts // (state.fitting.end - state.fitting.start)) + 1


@inlined
def _recall(search: Search, fingerprint: Fingerprint, otherwise: Bound) -> Bound:
    packed = recall(search.memo, fingerprint)
    if packed == NOT_FOUND:
        return otherwise
    return Bound(lost=packed >> _LEVEL_BITS, level=packed & ((1 << _LEVEL_BITS) - 1))


@inlined
def _remember(search: Search, fingerprint: Fingerprint, bound: Bound, steps: int) -> None:
    revise(search.memo, fingerprint, (bound.lost << _LEVEL_BITS) | bound.level, steps)


@inlined
def _as_known(search: Search, stall: State, levels_to_go: int) -> Upright:
    if levels_to_go > _WORTH_MIRRORING:
        return upright(search, stall)
    return Upright(fingerprint=fingerprint_of(search, stall, AS_IT_IS), unlike=stall.regions.unsettled)


@compiled
def plain_loss(search: Search, state: State, level: int) -> Bound:
    """The level of the result is `level`, or a finer one. Two kernels can't call each other, so this is one."""
    if not can_afford(search, state):
        return Bound(lost=0, level=EXACT)
    layouts = layouts_of(search, state)
    if layouts <= 1:
        return Bound(lost=0, level=EXACT)
    state = settle(search, state)
    unsearched = level_above(state, layouts)
    unknown = Bound(lost=0, level=level + 1)
    steps_before = search.steps

    if any_cell(state.regions.waiting):
        if level >= unsearched:
            return Bound(lost=0, level=unsearched)
        probe = next_probe(search, state.regions)
        is_costly = any_cell(probe.touched)  # Otherwise the ways need only be sorted, which beats a look-up.
        if is_costly:
            fingerprint = fingerprint_of(search, state, AS_IT_IS)
            known = _recall(search, fingerprint, unknown)
            if known.level <= level:
                return known
        total = Bound(lost=0, level=EXACT)
        numbers = numbers_possible(search.ways, state.fitting, probe, search.mines)
        while numbers:
            part = plain_loss(search, showing(search, state.fitting, probe, lowest_bit(numbers)), level)
            total = Bound(lost=total.lost + part.lost, level=max(total.level, part.level))
            numbers = without_lowest_bit(numbers)
        if is_costly:
            _remember(search, fingerprint, total, search.steps - steps_before)
        return total

    stall = _as_known(search, state, levels_to_go=unsearched - level)
    known = _recall(search, stall.fingerprint, unknown)
    if known.level <= level:
        return known
    # Look more finely at whichever cell has the lowest bound, until that has been seen at the full level. No other
    # can then be lower, and most have hardly been searched.
    guesses = search.guesses
    first = push_guesses(search, state, stall.unlike, layouts, unsearched)
    best = most_hopeful(guesses, first)
    while guesses.level[best] > level:
        finer = max(guesses.level[best] - LEVEL_STEP, level)
        after = plain_loss(search, after_guess(search, state, best), finer)
        raise_bound(guesses, best, after.lost, after.level)
        best = most_hopeful(guesses, first)
    guesses.count = first
    least = Bound(lost=guesses.lost[best], level=guesses.level[best])
    _remember(search, stall.fingerprint, least, search.steps - steps_before)
    return least
