"""Choose a guess from the position alone."""

import math

import numpy as np

from ..base.grid import NO_CELL, index_of
from ..base.jit import compiled, inlined, wide
from ..base.memory import Size
from ..base.streams import draw_below
from ..solver.frontier import FITS, Frontier
from ..solver.lists import append_if
from ..solver.view import OPEN, SolverView
from ..solver.weights import solve
from .information import rank_by_information
from .lookahead import ENDGAME_LAYOUTS, ENDGAME_STEPS, look_ahead
from .mind import ALL_IDEAS, BY_RANK, GIVEN_UP, NO_IDEAS, TIE, Mind, note_chances, start_afresh
from .surroundings import DIRECTIONS, unsettled_neighbours

RANDOM, LOCAL, SAFEST, SAFEST_SHELTERED, INTERIOR_FIRST, EDGES_FIRST, INFORMATIVE, LOOKAHEAD, DEEP = range(9)


def size_for_guessing(cells: int) -> Size:
    return Size(cells, layouts=ENDGAME_LAYOUTS, steps=ENDGAME_STEPS)


@inlined
def _local_chance(view: SolverView, cell: int) -> float:
    """The worst odds that any one of its numbers gives a cell; or in the interior, the density of what is left."""
    touches_number = False
    worst = 0.0
    for direction in range(DIRECTIONS):
        near = cell + view.offsets[direction]
        if view.state[near] == OPEN:
            touches_number = True
            worst = max(worst, view.missing[near] / unsettled_neighbours(view, near))
    return worst if touches_number else view.mines_left / view.unsettled


@inlined
def _sides_touched(view: SolverView, cell: int) -> int:
    row, column = divmod(index_of(view.width, cell), view.width)
    sides = 0
    if row == 0 or row == view.height - 1:
        sides += 1
    if column == 0 or column == view.width - 1:
        sides += 1
    return sides


@inlined
def _rank_of(mind: Mind, view: SolverView, strategy: int, cell: int) -> float:
    """Its chance of a mine, less a whole point for each thing that the strategy puts first."""
    if strategy == LOCAL:
        return _local_chance(view, cell)
    if strategy == INTERIOR_FIRST and mind.is_interior[cell]:
        return mind.chance[cell] - 1
    if strategy == EDGES_FIRST:
        return mind.chance[cell] - _sides_touched(view, cell)
    return mind.chance[cell]


@compiled
def _rank_by_risk(mind: Mind, view: SolverView, strategy: int) -> None:
    for index in range(mind.candidate_count):
        cell = mind.candidates[index]
        mind.rank[cell] = _rank_of(mind, view, strategy, cell)


@compiled
def _rank_by_shelter(mind: Mind, view: SolverView) -> None:
    for index in range(mind.candidate_count):
        cell = mind.candidates[index]
        mind.rank[cell] = unsettled_neighbours(view, cell)


@compiled
def _keep_lowest_ranks(mind: Mind) -> None:
    lowest = math.inf
    for index in range(mind.candidate_count):
        lowest = min(lowest, mind.rank[mind.candidates[index]])
    kept = 0
    for index in range(mind.candidate_count):
        cell = mind.candidates[index]
        # With an `if`, `local` takes 7% longer on Beginner.
        kept = append_if(mind.candidates, kept, cell, wanted=mind.rank[cell] <= lowest + TIE)
    mind.candidate_count = kept


@inlined
def _draw_candidate(mind: Mind) -> int:
    stream, index = draw_below(np.uint64(mind.tie_stream), mind.candidate_count)
    mind.tie_stream = wide(stream)
    return wide(mind.candidates[index])


@compiled
def choose_guess(mind: Mind, frontier: Frontier, strategy: int) -> int:
    """The slot to probe, or NO_CELL if the position is past the solver's work limit."""
    view = frontier.position
    start_afresh(mind, view)
    needs_odds = strategy != RANDOM and strategy != LOCAL
    if needs_odds:
        if solve(frontier, chances=True) != FITS:
            mind.grounds = GIVEN_UP
            return NO_CELL
        note_chances(mind, frontier)

    if strategy == LOOKAHEAD:
        mind.ideas = NO_IDEAS
        return look_ahead(mind, frontier)
    if strategy == DEEP:
        mind.ideas = ALL_IDEAS & ~mind.left_out
        return look_ahead(mind, frontier)

    mind.grounds = BY_RANK
    if strategy == RANDOM:
        return _draw_candidate(mind)
    if strategy == INFORMATIVE:
        rank_by_information(mind, frontier)
    else:
        _rank_by_risk(mind, view, strategy)
    _keep_lowest_ranks(mind)
    if strategy == SAFEST_SHELTERED:
        _rank_by_shelter(mind, view)
        _keep_lowest_ranks(mind)
    return _draw_candidate(mind)
