"""Play on in one given game, for the loop that Python runs."""

import numpy as np

from ..base.codes import COVERED_CELL, FLAGGED_CELL, GAVE_UP, LOST, Logic
from ..base.grid import slot
from ..base.jit import entry
from ..solver.view import FLAG, OPEN, UNSETTLED
from .game import LiveGame, begin, deduce, play_out, shape_game, take_layout


@entry
def advance(
    game: LiveGame, layout: np.ndarray, before: np.ndarray, logic: Logic, to_the_end: bool, after: np.ndarray
) -> int:
    """Apply a logic to a position, once or to the end. The numbers are read from the layout, not from `before`."""
    view, (height, width) = game.frontier.position, before.shape
    shape_game(game, width, height, 0)
    take_layout(game, layout)
    for row in range(height):
        for column in range(width):
            cell, shown = slot(width, row, column), before[row, column]
            view.state[cell] = OPEN if shown >= 0 else FLAG if shown == FLAGGED_CELL else UNSETTLED
    begin(game)
    if to_the_end:
        outcome = play_out(game, logic)
    else:
        outcome = LOST if deduce(game, logic) else GAVE_UP
    for row in range(height):
        for column in range(width):
            cell = slot(width, row, column)
            if view.state[cell] == UNSETTLED:
                after[row, column] = COVERED_CELL
            else:
                after[row, column] = FLAGGED_CELL if view.state[cell] == FLAG else game.number[cell]
    return outcome
