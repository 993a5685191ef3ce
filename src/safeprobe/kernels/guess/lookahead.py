"""The `lookahead` strategy, and `deep`, which adds to it. Most of their ideas come from David Hill's solvers.

Stored records rest on them: to change how either guesses, raise its version in STRATEGY_TABLE.
"""

import math

from ..base.grid import NO_CELL
from ..base.jit import compiled, inlined, wide
from ..solver.endgame import search
from ..solver.frontier import Frontier
from ..solver.layouts import list_layouts
from ..solver.view import SolverView
from .coin_tosses import find_coin_toss
from .knowledge import (
    BY_COIN_TOSS,
    BY_CREDITED_SAFETY,
    BY_ENDGAME,
    BY_MERIT,
    BY_REGION,
    BY_THIRD_MOVE,
    ENDGAME_LAYOUTS,
    ENDGAME_STEPS,
    REGIONS,
    THIRD_MOVE,
    TIE,
    WIDER_COIN_TOSSES,
    Knowledge,
    far_from_numbers,
    unsettled_neighbours,
)
from .outlook import credit_for, promise, scale_costs
from .regions import best_in_a_region
from .third_move import CLOSENESS, best_by_third_move

_COIN_TOSS_CREDIT = 0.9


@inlined
def _best_in_endgame(known: Knowledge, frontier: Frontier) -> int:
    """The probe of perfect play; or NO_CELL, if that is out of reach or no probe can teach anything."""
    endgame = known.endgame
    if not list_layouts(endgame, frontier, ENDGAME_LAYOUTS, ENDGAME_STEPS):
        return NO_CELL
    wins = search(endgame, bar=0, only=NO_CELL)
    if endgame.steps_left < 0:
        return NO_CELL
    known.win_chance = wins / endgame.layout_count
    return endgame.best_cell


@inlined
def _credited_safety(known: Knowledge, cell: int) -> float:
    """A risk that must be run sooner or later hardly counts."""
    risk = known.chance[cell]
    safety = 1 - risk
    unavoidable = known.unavoidable_risk[cell]
    if known.ideas & WIDER_COIN_TOSSES:
        return safety + _COIN_TOSS_CREDIT * min(unavoidable, risk, safety)
    return safety * (1 + _COIN_TOSS_CREDIT * unavoidable)


@inlined
def _share_worth_knowing(known: Knowledge) -> float:
    """A cell is dropped once it can't have more than this share of the best merit so far."""
    if known.thorough:
        return 0.0
    if known.ideas & THIRD_MOVE:
        return CLOSENESS
    return 1.0


@inlined
def _take_most_hopeful(known: Knowledge, view: SolverView) -> int:
    """Remove and return the candidate of most credited safety, and among equals the most sheltered."""
    best_index = 0
    best_hope = -1.0
    for index in range(known.candidate_count):
        cell = known.candidates[index]
        hope = known.credited_safety[cell] - TIE * unsettled_neighbours(view, cell)
        if hope > best_hope + TIE / 2:
            best_index = index
            best_hope = hope
    taken = wide(known.candidates[best_index])
    known.candidate_count -= 1
    known.candidates[best_index] = known.candidates[known.candidate_count]
    return taken


@compiled
def _weigh_candidates(known: Knowledge, frontier: Frontier) -> int:
    """Note their merits, and the favourite if any has merit. Returns the one that was most hopeful beforehand.

    No merit is above the cell's credited safety, so a good early cell cuts the others short.
    """
    view = frontier.position
    for index in range(known.candidate_count):
        cell = wide(known.candidates[index])
        known.credited_safety[cell] = _credited_safety(known, cell)
        known.merit[cell] = math.nan
        known.deeper_merit[cell] = math.nan
    share = _share_worth_knowing(known)
    most_hopeful = NO_CELL
    best = 0.0
    tried_far_cell = False
    while known.candidate_count:
        cell = _take_most_hopeful(known, view)
        bar = share * best
        if known.credited_safety[cell] <= bar:
            break
        if most_hopeful == NO_CELL:
            most_hopeful = cell
        if far_from_numbers(known, view, cell):
            if tried_far_cell:
                continue
            tried_far_cell = True
        safety = 1 - known.chance[cell]
        credit = credit_for(known, cell)
        known.merit[cell] = credit * promise(known, frontier, cell, safety, bar / credit)
        if known.merit[cell] > best + TIE:
            known.favourite = cell
            best = known.merit[cell]
    return most_hopeful


@compiled
def look_ahead(known: Knowledge, frontier: Frontier) -> int:
    """The guess in a solved position. Its grounds are left in `known`."""
    perfect = _best_in_endgame(known, frontier)
    if perfect != NO_CELL:
        known.grounds = BY_ENDGAME
        return perfect

    scale_costs(known, frontier.position)
    forced = find_coin_toss(known, frontier)
    known.grounds = BY_COIN_TOSS
    if forced == NO_CELL and known.ideas & REGIONS:
        forced = best_in_a_region(known, frontier)
        known.grounds = BY_REGION
    if forced != NO_CELL:
        if known.thorough:
            _weigh_candidates(known, frontier)
        return forced

    most_hopeful = _weigh_candidates(known, frontier)
    if known.favourite == NO_CELL:
        known.grounds = BY_CREDITED_SAFETY
        return most_hopeful

    cell = known.favourite
    if known.ideas & THIRD_MOVE:
        cell = best_by_third_move(known, frontier)
    known.grounds = BY_MERIT if cell == known.favourite else BY_THIRD_MOVE
    return cell
