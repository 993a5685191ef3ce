"""The `informative` strategy: among cells that are nearly the safest, prefer the one whose number tells the most."""

import math

from ..base.jit import compiled, wide
from ..solver.frontier import Frontier
from .knowledge import (
    DIRECTIONS,
    TIE,
    Knowledge,
    chance_of_supposition,
    far_from_numbers,
    suppose_showing,
    take_back,
    unsettled_neighbours,
)

_CLOSE_ODDS = 0.05
_NO_CHANCE = 1e-13  # What rounding may leave of a chance that is used up.


@compiled
def _information(known: Knowledge, frontier: Frontier, cell: int, bar: float) -> float:
    """Safety times the entropy of the cell's number; or 0, once that can't reach the bar."""
    view = frontier.position
    numbers = unsettled_neighbours(view, cell) + 1
    safety = 1 - known.chance[cell]
    unseen = safety  # The chance of the numbers not yet tried.
    found = 0.0
    for new_mines in range(numbers):
        if unseen < _NO_CHANCE:
            break
        # The most that is still to come is from an even spread over the numbers that are left.
        most_to_come = unseen * math.log2((numbers - new_mines) * safety / unseen)
        if found + most_to_come < bar:
            return 0.0
        number = suppose_showing(view, cell, new_mines)
        chance = chance_of_supposition(known, frontier, with_odds=False)
        take_back(view, cell, number)
        if chance > 0:
            found -= chance * math.log2(chance / safety)
            unseen -= chance
    return found


@compiled
def rank_by_information(known: Knowledge, frontier: Frontier) -> None:
    """Each number that a cell could show costs a solve, so the likely best go first, and cut the others short."""
    view = frontier.position
    best = 0.0
    for neighbours in range(DIRECTIONS, -1, -1):
        far_rank = math.nan  # Shared by all the far cells with so many neighbours, once one has been tried.
        for index in range(known.candidate_count):
            cell = wide(known.candidates[index])
            if unsettled_neighbours(view, cell) != neighbours:
                continue
            if known.chance[cell] > known.least_chance + _CLOSE_ODDS + TIE:
                known.rank[cell] = math.inf
                continue
            is_far = far_from_numbers(known, view, cell)
            if is_far and not math.isnan(far_rank):
                known.rank[cell] = far_rank
                continue
            information = _information(known, frontier, cell, bar=best - 2 * TIE)
            best = max(best, information)
            known.rank[cell] = -information
            if is_far:
                far_rank = -information
