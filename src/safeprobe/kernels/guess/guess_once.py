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
from .knowledge import BY_COIN_TOSS, BY_CREDITED_SAFETY, BY_MERIT, BY_REGION, BY_THIRD_MOVE, Knowledge
from .strategies import choose_guess


class GuessMemory(Struct):
    """A thorough guess leaves its scores here, in reading order, with NaN for a cell that has none."""

    frontier: Frontier
    known: Knowledge
    scores = array(types.float64, MAX_CELLS)  # Merits; or where no cell has any, credited safeties.
    deeper_scores = array(types.float64, MAX_CELLS)
    toss = array(types.int32, MAX_CELLS)  # That of `known`, by index in reading order.


class Guess(NamedTuple):
    """A guess and its account, as `Knowledge` gives them. Each cell is an index in reading order, or NO_CELL."""

    cell: int
    grounds: int
    win_chance: float
    unsolved: int
    favourite: int
    unavoidable_risk: float  # As estimated, if it went into the choice by way of a credit; otherwise 0.


@inlined
def _index_if_any(width: int, cell: int) -> int:
    return NO_CELL if cell == NO_CELL else index_of(width, cell)


@inlined
def _was_weighed(known: Knowledge) -> bool:
    """Was the guess chosen by comparing the candidates' credited figures?"""
    return known.grounds in (BY_MERIT, BY_THIRD_MOVE, BY_CREDITED_SAFETY)


@compiled
def _copy_scores(memory: GuessMemory) -> None:
    known = memory.known
    view = memory.frontier.position
    for index in range(view.width * view.height):
        memory.scores[index] = math.nan
        memory.deeper_scores[index] = math.nan
    if not (_was_weighed(known) or known.grounds in (BY_COIN_TOSS, BY_REGION)):
        return
    scores = known.credited_safety if known.grounds == BY_CREDITED_SAFETY else known.merit
    for place in range(known.unsettled_count):
        cell = known.unsettled[place]
        index = index_of(view.width, cell)
        memory.scores[index] = scores[cell]
        memory.deeper_scores[index] = known.deeper_merit[cell]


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
    """The fields of a `Guess`, in a position with no safe probe. The last three arguments are as in `Knowledge`."""
    known = memory.known
    known.tie_stream = tie_stream
    known.left_out = left_out
    known.thorough = thorough
    frontier = memory.frontier
    frontier.limit = work_limit
    load_view(frontier.position, cells, mines)

    cell = choose_guess(known, frontier, strategy)
    if thorough:
        _copy_scores(memory)
    unavoidable_risk = 0.0
    if cell != NO_CELL and _was_weighed(known):
        unavoidable_risk = min(known.unavoidable_risk[cell], known.chance[cell])
    width = frontier.position.width
    for place in range(known.toss_size):
        memory.toss[place] = index_of(width, known.toss[place])
    guess = Guess(
        cell=_index_if_any(width, cell),
        grounds=known.grounds,
        win_chance=known.win_chance,
        unsolved=known.unsolved,
        favourite=_index_if_any(width, known.favourite),
        unavoidable_risk=unavoidable_risk,
    )
    return guess[:]
