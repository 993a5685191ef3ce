"""Sampled bounds: a random count of lost layouts, whose mean is never more than a perfect player's loss.

A position is given so many *paths*, which its safe probes share out among their numbers. At a stall that gets many, the
cells have a *contest*, each with paths of its own. One that gets few is scored by a plain bound, which misses the
losses at the end of the game. So now and then it gets a *spot check*: a contest after all, whose gain over the plain
bound counts for all the stalls that had none.

The mean stays at or below the truth only so long as these rules hold. *Perfect play* gives the argument.

1. Every unsettled cell stays in the minimum. One is passed over only by a symmetry of the stall, or when its plain
   bound is no lower than a finished loss.
2. A sample that decides how many paths a cell gets is thrown away. What enters is drawn afresh.
3. A sample is never raised to a bound, and never enters the memo.
"""

import math
from typing import NamedTuple

from ..base.instructions import lowest_bit, without_lowest_bit
from ..base.jit import compiled, inlined, wide
from ..base.masks import any_cell
from ..base.streams import stream_for
from ..ways.lists import numbers_possible
from .bounds import EXACT, LEVEL_STEP, level_above, level_for, plain_loss
from .fingerprints import upright
from .guesses import after_guess, most_hopeful, push_guesses, raise_bound, strike_out
from .moves import layouts_of, layouts_showing, next_probe, settle, showing
from .workspace import Search, State, can_afford

_NO_CHECKS = 0.0
_PILOT_GROWTH = 4
_FIRST_PILOT = 1 / 64  # Of the stall's paths.
_PILOT_MARGIN = 0.2  # Twice the spread of one path's score, as a share of the layouts.


class Tuning(NamedTuple):
    """How the effort is spent. Any values give a true ceiling, so long as a pilot has a whole path."""

    exact_layouts: int  # A stall of no more is scored exactly.
    contest_paths: float  # A stall with fewer gets a plain bound,
    leaf_fineness: float  # with a grain this much finer than the layouts of one path,
    check_rate: float  # and for each path, this chance of a spot check.
    refuting_fineness: float  # As for a leaf, for each cell of a contest, before it is sampled.
    pilot_paths: float  # The fewest that a pilot gets.
    checking_paths: float  # The fewest with which a cell of a contest makes spot checks.


@inlined
def _key_for(key: int, branch: int) -> int:
    """Every state of a sample has a key of its own, which stands for a random number."""
    return wide(stream_for(key, branch + 1))


@inlined
def _uniform(key: int) -> float:
    """From 0 up to, but not including, 1."""
    return (key & (2**53 - 1)) / 2.0**53


@inlined
def _level_for_paths(layouts: int, paths: float) -> int:
    return level_for(int(layouts / max(paths, 1.0)))


@inlined
def _check_rate_for(paths: float, tuning: Tuning) -> float:
    """Spot checks add noise, and noise in a contest costs slack. So only a cell with very many paths makes them."""
    return tuning.check_rate if paths >= tuning.checking_paths else _NO_CHECKS


@compiled
def sampled_loss(search: Search, state: State, paths: float, check_rate: float, tuning: Tuning, key: int) -> float:
    """`paths` is at least 1."""
    if not can_afford(search, state):
        return 0.0
    layouts = layouts_of(search, state)
    if layouts <= 1:
        return 0.0
    state = settle(search, state)

    if any_cell(state.regions.waiting):
        probe = next_probe(search, state.regions)
        numbers = numbers_possible(search.ways, state.fitting, probe, search.mines)
        lost = 0.0
        owed = _uniform(key)
        while numbers:
            number = lowest_bit(numbers)
            numbers = without_lowest_bit(numbers)
            share = paths * layouts_showing(search, state.fitting, probe, number) / layouts
            if share < 1:
                # It gets a whole path, with just that chance, and counts for so much more when it does.
                owed += share
                if owed < 1:
                    continue
                owed -= 1
            after = showing(search, state.fitting, probe, number)
            lost_after = sampled_loss(search, after, max(share, 1.0), check_rate, tuning, _key_for(key, number))
            lost += lost_after / min(share, 1.0)
        return lost

    if layouts <= tuning.exact_layouts:
        return float(plain_loss(search, state, EXACT).lost)
    if paths < tuning.contest_paths:
        leaf_level = _level_for_paths(layouts, paths * tuning.leaf_fineness)
        plain = float(plain_loss(search, state, leaf_level).lost)
        chance = min(paths * check_rate, 1.0)
        if _uniform(key) >= chance:
            return plain
        checked = sampled_loss(search, state, tuning.contest_paths, _NO_CHECKS, tuning, _key_for(key, 0))
        return plain + (checked - plain) / chance  # On average, every such stall has had a contest.

    guesses = search.guesses
    unlike = upright(search, state).unlike
    first = push_guesses(search, state, unlike, layouts, level_above(state, layouts))
    refuting_level = _level_for_paths(layouts, paths * tuning.refuting_fineness)
    least = math.inf
    while guesses.count > first:
        place = most_hopeful(guesses, first)
        if guesses.lost[place] >= least:
            break
        after = after_guess(search, state, place)
        if guesses.level[place] > refuting_level:
            bound = plain_loss(search, after, max(guesses.level[place] - LEVEL_STEP, refuting_level))
            raise_bound(guesses, place, bound.lost, bound.level)
            continue
        if guesses.level[place] == EXACT:
            least = float(guesses.lost[place])
            break

        # A cell that is clearly worse than the best so far needs few paths to stay above it. Pilots find how few.
        risk = guesses.risk[place]
        cell_key = _key_for(key, guesses.cell[place])
        given = paths
        pilot = max(paths * _FIRST_PILOT, tuning.pilot_paths)
        while least < math.inf and 2 * pilot < given:
            margin = _PILOT_MARGIN * layouts / math.sqrt(pilot)
            pilot_key = _key_for(cell_key, int(pilot))
            by_pilot = sampled_loss(search, after, pilot, _check_rate_for(pilot, tuning), tuning, pilot_key)
            if risk + by_pilot > least + margin:
                given = 2 * pilot
            pilot *= _PILOT_GROWTH
        fresh_key = _key_for(cell_key, 0)
        afresh = sampled_loss(search, after, given, _check_rate_for(given, tuning), tuning, fresh_key)
        least = min(least, risk + afresh)
        strike_out(guesses, place)
    guesses.count = first
    return least
