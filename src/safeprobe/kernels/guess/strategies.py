"""The table of strategies. Each chooses a guess from the position alone."""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from ..base.grid import NO_CELL, index_of
from ..base.jit import compiled, inlined, wide
from ..base.memory import Size
from ..base.streams import draw_below
from ..solver.frontier import FITS, Frontier
from ..solver.view import OPEN, SolverView, append_if
from ..solver.weights import solve
from .informative import rank_by_information
from .knowledge import (
    ALL_IDEAS,
    BY_RANK,
    DIRECTIONS,
    ENDGAME_LAYOUTS,
    ENDGAME_STEPS,
    GIVEN_UP,
    NO_IDEAS,
    TIE,
    Knowledge,
    note_chances,
    start_afresh,
    unsettled_neighbours,
)
from .lookahead import look_ahead


def size_for_guessing(cells: int) -> Size:
    return Size(cells, layouts=ENDGAME_LAYOUTS, steps=ENDGAME_STEPS)


@compiled
def _keep_lowest_ranks(known: Knowledge) -> None:
    """Drop the other candidates."""
    lowest = math.inf
    for index in range(known.candidate_count):
        lowest = min(lowest, known.rank[known.candidates[index]])
    kept = 0
    for index in range(known.candidate_count):
        cell = known.candidates[index]
        # With an `if`, `local` takes 7% longer on Beginner.
        kept = append_if(known.candidates, kept, cell, wanted=known.rank[cell] <= lowest + TIE)
    known.candidate_count = kept


@compiled
def _keep_safest(known: Knowledge) -> None:
    for index in range(known.candidate_count):
        cell = known.candidates[index]
        known.rank[cell] = known.chance[cell]
    _keep_lowest_ranks(known)


@inlined
def _draw_candidate(known: Knowledge) -> int:
    stream, index = draw_below(np.uint64(known.tie_stream), known.candidate_count)
    known.tie_stream = wide(stream)
    return wide(known.candidates[index])


@compiled
def _random(known: Knowledge, frontier: Frontier) -> int:
    return _draw_candidate(known)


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


@compiled
def _local(known: Knowledge, frontier: Frontier) -> int:
    for index in range(known.candidate_count):
        cell = known.candidates[index]
        known.rank[cell] = _local_chance(frontier.position, cell)
    _keep_lowest_ranks(known)
    return _draw_candidate(known)


@compiled
def _safest(known: Knowledge, frontier: Frontier) -> int:
    _keep_safest(known)
    return _draw_candidate(known)


@compiled
def _safest_sheltered(known: Knowledge, frontier: Frontier) -> int:
    _keep_safest(known)
    for index in range(known.candidate_count):
        cell = known.candidates[index]
        known.rank[cell] = unsettled_neighbours(frontier.position, cell)
    _keep_lowest_ranks(known)
    return _draw_candidate(known)


@compiled
def _interior_first(known: Knowledge, frontier: Frontier) -> int:
    for index in range(known.candidate_count):
        cell = known.candidates[index]
        known.rank[cell] = known.chance[cell] - known.is_interior[cell]  # A whole point outweighs any chance.
    _keep_lowest_ranks(known)
    return _draw_candidate(known)


@inlined
def _sides_touched(view: SolverView, cell: int) -> int:
    row, column = divmod(index_of(view.width, cell), view.width)
    sides = 0
    if row == 0 or row == view.height - 1:
        sides += 1
    if column == 0 or column == view.width - 1:
        sides += 1
    return sides


@compiled
def _edges_first(known: Knowledge, frontier: Frontier) -> int:
    for index in range(known.candidate_count):
        cell = known.candidates[index]
        known.rank[cell] = known.chance[cell] - _sides_touched(frontier.position, cell)
    _keep_lowest_ranks(known)
    return _draw_candidate(known)


@compiled
def _informative(known: Knowledge, frontier: Frontier) -> int:
    rank_by_information(known, frontier)
    _keep_lowest_ranks(known)
    return _draw_candidate(known)


@compiled
def _lookahead(known: Knowledge, frontier: Frontier) -> int:
    known.ideas = NO_IDEAS
    return look_ahead(known, frontier)


@compiled
def _deep(known: Knowledge, frontier: Frontier) -> int:
    known.ideas = ALL_IDEAS & ~known.left_out
    return look_ahead(known, frontier)


class CompiledStrategy(NamedTuple):
    guess: Callable[[Knowledge, Frontier], int]  # Every unsettled cell starts as a candidate. It returns one.
    logic: str = "complete+count"  # What it deduces before it guesses. Only with this one is it told the chances.
    version: int = 1  # A run's record states it. To change how a strategy guesses, raise its own, and no other's.
    draws_lots: bool = True  # To break ties. If it doesn't, its guesses are kept in a `Book`.


STRATEGY_TABLE = {
    "random": CompiledStrategy(_random, logic="none"),
    "local": CompiledStrategy(_local, logic="single"),
    "safest": CompiledStrategy(_safest),
    "safest-sheltered": CompiledStrategy(_safest_sheltered),
    "interior-first": CompiledStrategy(_interior_first),
    "edges-first": CompiledStrategy(_edges_first),
    "informative": CompiledStrategy(_informative),
    "lookahead": CompiledStrategy(_lookahead, draws_lots=False),
    "deep": CompiledStrategy(_deep, version=2, draws_lots=False),
}
STRATEGIES = tuple(STRATEGY_TABLE)  # Kernels know each by its place here.
DEEP = STRATEGIES.index("deep")
DRAWS_LOTS = tuple(row.draws_lots for row in STRATEGY_TABLE.values())
_IS_TOLD_THE_CHANCES = tuple(row.logic == "complete+count" for row in STRATEGY_TABLE.values())

_Chain: TypeAlias = Callable[[Knowledge, Frontier, int], int]


@inlined
def _past_the_table(known: Knowledge, frontier: Frontier, strategy: int) -> int:
    return NO_CELL


def _chain_from(place: int) -> _Chain:
    """numba can't look a function up in a table. So this makes an `if` for each row, from this place on."""
    if place == len(STRATEGIES):
        return _past_the_table
    guess = STRATEGY_TABLE[STRATEGIES[place]].guess
    later_rows = _chain_from(place + 1)

    def link(known: Knowledge, frontier: Frontier, strategy: int) -> int:
        if strategy == place:
            return guess(known, frontier)
        return later_rows(known, frontier, strategy)

    link.__qualname__ = f"link_{place}"  # Machine code is linked by name.
    return inlined(link)


_guess_by = _chain_from(0)


@compiled
def choose_guess(known: Knowledge, frontier: Frontier, strategy: int) -> int:
    """The slot to probe, or NO_CELL if the position is past the solver's work limit."""
    start_afresh(known, frontier.position)
    if _IS_TOLD_THE_CHANCES[strategy]:
        if solve(frontier, chances=True) != FITS:
            known.grounds = GIVEN_UP
            return NO_CELL
        note_chances(known, frontier)
    known.grounds = BY_RANK  # Unless the strategy says otherwise.
    return _guess_by(known, frontier, strategy)
