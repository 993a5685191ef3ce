"""Play given games one by one: to the end, or a move at a time for the loop that Python runs.

A strategy is handed the view; only this file looks under the cell that it names.
"""

import numpy as np
from numba import types

from ..base.codes import COVERED_CELL, FLAGGED_CELL, GAVE_UP, LOST, Logic
from ..base.grid import MAX_CELLS, NO_CELL, index_of, slot
from ..base.jit import compiled, entry, inlined, wide
from ..base.memory import Struct, array
from ..base.streams import draw_below, stream_for
from ..guess.book import Book, guess_by_book
from ..guess.knowledge import Knowledge
from ..solver.view import FLAG, UNSETTLED, settle
from .game import LiveGame, begin_from, deduce, play_out, shape_game
from .measure import Measure, cells_opened, openings_and_three_bv

NO_STRATEGY = -1
NO_CLICK = -1  # In place of a row and of a column: the player chooses.
NO_NUMBER = -1  # In place of the first number: the click hit a mine, or there was none.

COLUMNS = ("first_number", "outcome", "guesses", "opened", "openings", "three_bv")
FIRST_NUMBER, OUTCOME, GUESSES, OPENED, OPENINGS, THREE_BV = range(len(COLUMNS))


class GameMemory(Struct):
    game: LiveGame
    known: Knowledge
    book: Book
    measure: Measure
    guess_count: int
    guesses = array(types.int32, MAX_CELLS)  # Those of the latest game, by index in reading order.


@compiled
def _play(memory: GameMemory, logic: Logic, strategy: int, cell: int) -> int:
    """Click on a cell, unless it is NO_CELL, and play on."""
    game = memory.game
    view = game.frontier.position
    memory.guess_count = 0
    while True:
        if cell != NO_CELL:
            if game.is_mine[cell]:
                return LOST
            settle(view, cell, mine=0)
        outcome = play_out(game, logic)
        if outcome != LOST or strategy == NO_STRATEGY:
            return outcome
        cell = guess_by_book(memory.book, memory.known, game.frontier, strategy)
        if cell == NO_CELL:
            return GAVE_UP
        memory.guesses[memory.guess_count] = index_of(view.width, cell)
        memory.guess_count += 1


@entry
def play_one_by_one(
    memory: GameMemory,
    logic: Logic,
    strategy: int,
    tie_keys: np.ndarray,
    numbers: np.ndarray,
    start: np.ndarray,
    layouts: np.ndarray,
    clicks: np.ndarray,
    rows: np.ndarray,
) -> None:
    """Play each layout from the cells `start`. Fill in `rows`, which has all the COLUMNS or ends with the outcome."""
    game = memory.game
    _, height, width = layouts.shape
    shape_game(game, width, height, mines=0)  # Each layout brings its own total.
    for index in range(len(layouts)):
        begin_from(game, layouts[index], start)
        memory.known.tie_stream = wide(stream_for(tie_keys[index], numbers[index]))
        row = clicks[index, 0]
        click = NO_CELL if row == NO_CLICK else slot(width, row, clicks[index, 1])
        shows_a_number = click != NO_CELL and not game.is_mine[click]
        rows[index, FIRST_NUMBER] = game.number[click] if shows_a_number else NO_NUMBER
        rows[index, OUTCOME] = _play(memory, logic, strategy, click)
        if rows.shape[1] == len(COLUMNS):
            rows[index, GUESSES] = memory.guess_count
            rows[index, OPENED] = cells_opened(game)
            rows[index, OPENINGS], rows[index, THREE_BV] = openings_and_three_bv(memory.measure, game)


@entry
def random_choice(tie_key: int, number: int, choices: np.ndarray) -> int:
    """Which unsettled cell `random` takes in a game, where `choices` says how many there were at each guess so far."""
    stream = stream_for(tie_key, number)
    chosen = 0
    for count in choices:
        stream, chosen = draw_below(stream, count)
    return chosen


@inlined
def _shown_at(game: LiveGame, cell: int) -> int:
    """What a position holds for a cell. One that is proved safe shows its number, though it is not yet open."""
    state = game.frontier.position.state[cell]
    if state == UNSETTLED:
        return COVERED_CELL
    if state == FLAG:
        return FLAGGED_CELL
    return game.number[cell]


@entry
def advance(
    game: LiveGame, layout: np.ndarray, before: np.ndarray, logic: Logic, to_the_end: bool, after: np.ndarray
) -> int:
    """Apply a logic to a position, once or to the end. The numbers are read from the layout, not from `before`."""
    height, width = before.shape
    shape_game(game, width, height, mines=0)  # The layout brings its own total.
    begin_from(game, layout, before)

    if to_the_end:
        outcome = play_out(game, logic)
    elif deduce(game, logic):
        outcome = LOST
    else:
        outcome = GAVE_UP

    for row in range(height):
        for column in range(width):
            after[row, column] = _shown_at(game, slot(width, row, column))
    return outcome
