"""Play on in one given game, for the loop that Python runs."""

import numpy as np

from ..base.codes import COVERED_CELL, FLAGGED_CELL, GAVE_UP, LOST, Logic
from ..base.grid import slot
from ..base.jit import entry, inlined
from ..solver.view import FLAG, OPEN, UNSETTLED
from .game import LiveGame, begin, deduce, play_out, shape_game, take_layout


@inlined
def _state_for(shown: int) -> int:
    if shown >= 0:
        return OPEN
    if shown == FLAGGED_CELL:
        return FLAG
    return UNSETTLED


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
    view = game.frontier.position
    height, width = before.shape
    shape_game(game, width, height, mines=0)  # `take_layout` counts them.
    take_layout(game, layout)
    for row in range(height):
        for column in range(width):
            view.state[slot(width, row, column)] = _state_for(before[row, column])
    begin(game)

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
