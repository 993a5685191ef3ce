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
from .mind import TIE, Mind, chance_of_showing, far_from_numbers, list_unsettled, note_chances

STRATEGY_VERSION = 1
RANDOM, LOCAL, SAFEST, SAFEST_SHELTERED, INTERIOR_FIRST, EDGES_FIRST, INFORMATIVE, LOOKAHEAD = range(8)
_CLOSE_ODDS = 0.05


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
def _score_information(mind: Mind, frontier: Frontier) -> None:
    view = frontier.position
    for neighbours in range(9):
        mind.far_cell[neighbours] = 0
    for index in range(mind.count):
        cell = wide(mind.cells[index])
        neighbours, safety = bit_count(wide(view.around[cell])), 1 - mind.chance[cell]
        far = far_from_numbers(mind, view, cell)
        if mind.chance[cell] > mind.least_chance + _CLOSE_ODDS + TIE:
            mind.score[cell] = math.inf
        elif far and mind.far_cell[neighbours]:
            mind.score[cell] = mind.score[mind.far_cell[neighbours]]
        else:
            mind.score[cell] = 0.0
            for new_mines in range(neighbours + 1):
                chance = chance_of_showing(mind, frontier, cell, new_mines, False)
                mind.score[cell] += chance * math.log2(chance / safety) if chance > 0 else 0.0
            if far:
                mind.far_cell[neighbours] = cell


@compiled
def choose_guess(mind: Mind, frontier: Frontier, strategy: int) -> int:
    """The slot to probe, or -1 if the position is past the solver's work limit."""
    view = frontier.position
    list_unsettled(mind, view)
    if strategy != RANDOM and strategy != LOCAL:
        if solve(frontier, True) != FITS:
            return -1
        note_chances(mind, frontier)
    if strategy == LOOKAHEAD:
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
    guesser: Guesser, cells: np.ndarray, mines: int, strategy: int, tie_stream: int, merits: np.ndarray
) -> int:
    """The index of the guess in a position with no safe probe, or -1. Unless `merits` is empty, it is filled in."""
    mind, width = guesser.mind, cells.shape[1]
    load_view(guesser.frontier.position, cells, mines)
    guesser.frontier.limit, mind.tie_stream, mind.thorough = PLAY_LIMIT, tie_stream, len(merits) > 0
    for index in range(len(merits)):
        mind.merit[slot_of(width, index)] = math.nan
    cell = choose_guess(mind, guesser.frontier, strategy)
    for index in range(len(merits)):
        merits[index] = mind.merit[slot_of(width, index)]
    return cell if cell < 0 else index_of(width, cell)
