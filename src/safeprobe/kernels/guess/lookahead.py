"""The `lookahead` strategy, and `deep`, which adds to it. Most of their ideas come from David Hill's solvers.

Stored records rest on them: to change how either guesses, raise its own entry in STRATEGY_VERSIONS.
"""

import math

from ..base.instructions import bit_count
from ..base.jit import compiled, inlined, wide
from ..solver.endgame import search
from ..solver.frontier import Frontier
from ..solver.layouts import list_layouts
from .coin_tosses import note_coin_tosses
from .mind import THIRD_MOVE, TIE, WIDER_COIN_TOSSES, Mind, far_from_numbers
from .outlook import promise
from .third_move import CLOSENESS, best_by_third_move

ENDGAME_LAYOUTS, ENDGAME_STEPS = 1000, 2_000_000
_COIN_TOSS_CREDIT = 0.9


@inlined
def _credited_safety(mind: Mind, cell: int) -> float:
    """A risk that must be run sooner or later hardly counts. `score` holds the part of the cell's risk that is such."""
    risk, unavoidable = mind.chance[cell], mind.score[cell]
    if mind.ideas & WIDER_COIN_TOSSES:
        return 1 - risk + _COIN_TOSS_CREDIT * min(unavoidable, risk, 1 - risk)
    return (1 - risk) * (1 + _COIN_TOSS_CREDIT * unavoidable)


@inlined
def _take_most_hopeful(mind: Mind, frontier: Frontier) -> int:
    """Remove and return the cell of highest score, and among equals the most sheltered."""
    top, top_key = 0, -1.0
    for index in range(mind.count):
        key = mind.score[mind.cells[index]] - TIE * bit_count(frontier.position.around[mind.cells[index]])
        if key > top_key + TIE / 2:
            top, top_key = index, key
    cell = wide(mind.cells[top])
    mind.count -= 1
    mind.cells[top] = mind.cells[mind.count]
    return cell


@compiled
def _weigh_guesses(mind: Mind, frontier: Frontier) -> int:
    """Scores bound promises from above, so a good early cell cuts the others short."""
    best, best_cell, tried_far_cell = 0.0, -1, False
    closeness = 0.0 if mind.thorough else CLOSENESS if mind.ideas & THIRD_MOVE else 1.0
    for index in range(mind.count):
        cell = wide(mind.cells[index])
        mind.score[cell], mind.merit[cell] = _credited_safety(mind, cell), math.nan
    while mind.count:
        cell = _take_most_hopeful(mind, frontier)
        if mind.score[cell] <= closeness * best:
            break
        best_cell = cell if best_cell < 0 else best_cell
        if far_from_numbers(mind, frontier.position, cell):
            if tried_far_cell:
                continue
            tried_far_cell = True
        safety = 1 - mind.chance[cell]
        credit = mind.score[cell] / safety
        mind.merit[cell] = credit * promise(mind, frontier, cell, safety, closeness * best / credit)
        if mind.merit[cell] > best + TIE:
            best, best_cell = mind.merit[cell], cell
    return best_by_third_move(mind, frontier, best_cell) if mind.ideas & THIRD_MOVE and best > 0 else best_cell


@compiled
def look_ahead(mind: Mind, frontier: Frontier) -> int:
    endgame, mind.win_chance = mind.endgame, -1.0
    if list_layouts(endgame, frontier, ENDGAME_LAYOUTS, ENDGAME_STEPS):
        wins = search(endgame, 0, -1)
        if endgame.steps_left >= 0:
            mind.win_chance = wins / endgame.layout_count
            if endgame.best_cell >= 0:
                return endgame.best_cell
    forced = note_coin_tosses(mind, frontier)
    if forced < 0:
        return _weigh_guesses(mind, frontier)
    mind.merit[forced] = 1.0
    return forced
