"""The entry that asks a strategy about a single position."""

import math
from typing import Any, NamedTuple

import numpy as np
from numba import types

from ..base.grid import MAX_CELLS, NO_CELL, index_of
from ..base.jit import compiled, entry, inlined
from ..base.memory import Struct, array
from ..solver.frontier import Frontier
from ..solver.view import load_view
from .mind import BY_COIN_TOSS, BY_CREDITED_SAFETY, BY_MERIT, BY_THIRD_MOVE, Mind
from .strategies import choose_guess


class GuessMemory(Struct):
    """A thorough guess leaves its scores here, in reading order, with NaN for a cell that has none."""

    frontier: Frontier
    mind: Mind
    scores = array(types.float64, MAX_CELLS)  # Merits; or where no cell has any, credited safeties.
    deeper_scores = array(types.float64, MAX_CELLS)


class Guess(NamedTuple):
    """A guess and its account, as `Mind` gives them. Each cell is an index in reading order, or NO_CELL."""

    cell: int
    grounds: int
    win_chance: float
    unsolved: int
    favourite: int
    toss_top_left: int
    toss_bottom_right: int
    unavoidable_risk: float  # As estimated, if it went into the choice by way of a credit; otherwise 0.


@inlined
def _index_if_any(width: int, cell: int) -> int:
    return NO_CELL if cell == NO_CELL else index_of(width, cell)


@inlined
def _was_weighed(mind: Mind) -> bool:
    """Was the guess chosen by comparing the candidates' credited figures?"""
    return mind.grounds in (BY_MERIT, BY_THIRD_MOVE, BY_CREDITED_SAFETY)


@compiled
def _copy_scores(memory: GuessMemory) -> None:
    mind = memory.mind
    view = memory.frontier.position
    for index in range(view.width * view.height):
        memory.scores[index] = math.nan
        memory.deeper_scores[index] = math.nan
    if not (_was_weighed(mind) or mind.grounds == BY_COIN_TOSS):
        return
    scores = mind.credited_safety if mind.grounds == BY_CREDITED_SAFETY else mind.merit
    for place in range(mind.unsettled_count):
        cell = mind.unsettled[place]
        index = index_of(view.width, cell)
        memory.scores[index] = scores[cell]
        memory.deeper_scores[index] = mind.deeper_merit[cell]


@entry
def guess_once(
    memory: GuessMemory,
    cells: np.ndarray,
    mines: int,
    strategy: int,
    work_limit: int,
    tie_stream: int,
    left_out: int,
    thorough: bool,
) -> tuple[Any, ...]:
    """The fields of a `Guess`, in a position with no safe probe. The last three arguments are as in `Mind`."""
    mind = memory.mind
    mind.tie_stream = tie_stream
    mind.left_out = left_out
    mind.thorough = thorough
    frontier = memory.frontier
    frontier.limit = work_limit
    load_view(frontier.position, cells, mines)

    cell = choose_guess(mind, frontier, strategy)
    if thorough:
        _copy_scores(memory)
    unavoidable_risk = 0.0
    if cell != NO_CELL and _was_weighed(mind):
        unavoidable_risk = min(mind.unavoidable_risk[cell], mind.chance[cell])
    width = frontier.position.width
    guess = Guess(
        cell=_index_if_any(width, cell),
        grounds=mind.grounds,
        win_chance=mind.win_chance,
        unsolved=mind.unsolved,
        favourite=_index_if_any(width, mind.favourite),
        toss_top_left=_index_if_any(width, mind.toss_top_left),
        toss_bottom_right=_index_if_any(width, mind.toss_bottom_right),
        unavoidable_risk=unavoidable_risk,
    )
    return guess[:]
