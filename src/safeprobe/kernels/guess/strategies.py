"""Choose a guess from the position alone."""

import math

import numpy as np

from ..base.codes import BASIC_LOGIC, FULL_LOGIC, NO_LOGIC, Logic
from ..base.grid import index_of, slot_of
from ..base.instructions import bit_count
from ..base.jit import compiled, entry, inlined, wide
from ..base.memory import Size, Struct
from ..base.streams import draw_below
from ..solver.frontier import FITS, PLAY_LIMIT, Frontier
from ..solver.view import OPEN, SolverView, load_view
from ..solver.weights import solve
from .lookahead import ENDGAME_LAYOUTS, ENDGAME_STEPS, look_ahead
from .mind import (
    ALL_IDEAS,
    TIE,
    Mind,
    far_from_numbers,
    list_unsettled,
    note_chances,
    solved_chance,
    suppose_showing,
    take_back,
)

RANDOM, LOCAL, SAFEST, SAFEST_SHELTERED, INTERIOR_FIRST, EDGES_FIRST, INFORMATIVE, LOOKAHEAD, DEEP = range(9)
_CLOSE_ODDS, _NO_CHANCE = 0.05, 1e-13


def size_for_guessing(cells: int) -> Size:
    return Size(cells, layouts=ENDGAME_LAYOUTS, steps=ENDGAME_STEPS)


def logic_of(strategy: int) -> Logic:
    """What a strategy deduces before it guesses."""
    return {RANDOM: NO_LOGIC, LOCAL: BASIC_LOGIC}.get(strategy, FULL_LOGIC)


@compiled
def _keep_lowest_scores(mind: Mind) -> None:
    lowest, count = math.inf, 0
    for index in range(mind.count):
        lowest = min(lowest, mind.score[mind.cells[index]])
    for index in range(mind.count):
        mind.cells[count] = mind.cells[index]
        count += mind.score[mind.cells[index]] <= lowest + TIE
    mind.count = count


@inlined
def _rough_chance(view: SolverView, cell: int) -> float:
    worst = -1.0
    for direction in range(8):
        near = cell + view.offsets[direction]
        if view.state[near] == OPEN:
            worst = max(worst, view.missing[near] / bit_count(wide(view.around[near])))
    return worst if worst >= 0 else view.mines_left / view.unsettled


@inlined
def _sides_touched(view: SolverView, cell: int) -> int:
    row, column = divmod(index_of(view.width, cell), view.width)
    return int(row == 0 or row == view.height - 1) + int(column == 0 or column == view.width - 1)


@compiled
def _information(mind: Mind, frontier: Frontier, cell: int, bar: float) -> float:
    """Safety times the entropy of the cell's number; or 0, once that can't reach the bar."""
    safety = unseen = 1 - mind.chance[cell]
    neighbours, found = bit_count(wide(frontier.position.around[cell])), 0.0
    for new_mines in range(neighbours + 1):
        if unseen < _NO_CHANCE:
            break
        # The most that is still to come is from an even spread over the numbers that are left.
        if found + unseen * math.log2((neighbours + 1 - new_mines) * safety / unseen) < bar:
            return 0.0
        number = suppose_showing(frontier.position, cell, new_mines)
        chance = solved_chance(mind, frontier, False)
        take_back(frontier.position, cell, number)
        if chance > 0:
            found, unseen = found - chance * math.log2(chance / safety), unseen - chance
    return found


@compiled
def _score_information(mind: Mind, frontier: Frontier) -> None:
    """Each number that a cell could show costs a solve, so the likely best go first, and cut the others short."""
    view, best = frontier.position, 0.0
    for neighbours in range(8, -1, -1):
        far_score = math.nan
        for index in range(mind.count):
            cell = wide(mind.cells[index])
            if bit_count(wide(view.around[cell])) != neighbours:
                continue
            far = far_from_numbers(mind, view, cell)
            if mind.chance[cell] > mind.least_chance + _CLOSE_ODDS + TIE:
                mind.score[cell] = math.inf
            elif far and not math.isnan(far_score):
                mind.score[cell] = far_score
            else:
                mind.score[cell] = -_information(mind, frontier, cell, best - 2 * TIE)
                best, far_score = max(best, -mind.score[cell]), mind.score[cell] if far else far_score


@compiled
def choose_guess(mind: Mind, frontier: Frontier, strategy: int) -> int:
    """The slot to probe, or -1 if the position is past the solver's work limit."""
    view = frontier.position
    list_unsettled(mind, view)
    if strategy != RANDOM and strategy != LOCAL:
        if solve(frontier, True) != FITS:
            return -1
        note_chances(mind, frontier)
    if strategy == LOOKAHEAD or strategy == DEEP:
        mind.ideas = ALL_IDEAS & ~mind.left_out if strategy == DEEP else 0
        return look_ahead(mind, frontier)
    if strategy == INFORMATIVE:
        _score_information(mind, frontier)
        _keep_lowest_scores(mind)
    if strategy != RANDOM and strategy != INFORMATIVE:
        for index in range(mind.count):
            cell = mind.cells[index]
            mind.score[cell] = _rough_chance(view, cell) if strategy == LOCAL else mind.chance[cell]
            # A whole point outweighs any difference in chance.
            mind.score[cell] -= mind.inside[cell] if strategy == INTERIOR_FIRST else 0
            mind.score[cell] -= _sides_touched(view, cell) if strategy == EDGES_FIRST else 0
        _keep_lowest_scores(mind)
    if strategy == SAFEST_SHELTERED:
        for index in range(mind.count):
            mind.score[mind.cells[index]] = bit_count(wide(view.around[mind.cells[index]]))
        _keep_lowest_scores(mind)
    stream, index = draw_below(np.uint64(mind.tie_stream), mind.count)
    mind.tie_stream = wide(stream)
    return mind.cells[index]


class Guesser(Struct):
    frontier: Frontier
    mind: Mind


@entry
def guess_once(
    guesser: Guesser, cells: np.ndarray, mines: int, player: tuple[int, int, int], merits: np.ndarray
) -> int:
    """The index of the guess in a position with no safe probe, or -1. Unless `merits` is empty, it is filled in.

    The player is a strategy, a stream for its ties, and the ideas that it leaves out.
    """
    mind, width = guesser.mind, cells.shape[1]
    strategy, tie_stream, mind.left_out = player
    load_view(guesser.frontier.position, cells, mines)
    guesser.frontier.limit, mind.tie_stream, mind.thorough = PLAY_LIMIT, tie_stream, len(merits) > 0
    for index in range(len(merits)):
        mind.merit[slot_of(width, index)] = math.nan
    cell = choose_guess(mind, guesser.frontier, strategy)
    for index in range(len(merits)):
        merits[index] = mind.merit[slot_of(width, index)]
    return cell if cell < 0 else index_of(width, cell)
