"""A quiet measure of `deep`: a score for each game that has the mean of won-or-lost, with much less noise.

An endgame that is searched to the end scores its exact chance. And each guess gives back its luck: whether it was safe,
less its chance of being so, times a rough worth of the game. Luck averages to zero whatever that worth is taken to be.
"""

import numpy as np

from ..base.codes import FULL_LOGIC, GAVE_UP, WON
from ..base.grid import NO_CELL, slot
from ..base.jit import compiled, entry
from ..base.memory import Struct
from ..guess.knowledge import Knowledge
from ..guess.strategies import DEEP, choose_guess
from ..solver.view import settle
from .game import LiveGame, begin_from, play_out, shape_game

# Of an Expert game: at its start, and what it gains by its end.
_WORTH_AT_FIRST = 0.45
_WORTH_GAINED = 0.15


class ScoringMemory(Struct):
    game: LiveGame
    known: Knowledge


@compiled
def _score(game: LiveGame, known: Knowledge, cell: int) -> float:
    view = game.frontier.position
    luck = 0.0
    while not game.is_mine[cell]:
        settle(view, cell, mine=0)
        outcome = play_out(game, FULL_LOGIC)
        if outcome == WON:
            return 1 - luck
        if outcome == GAVE_UP:
            break
        cell = choose_guess(known, game.frontier, DEEP)
        if cell == NO_CELL:
            break
        if known.win_chance >= 0:
            return known.win_chance - luck
        progress = 1 - view.unsettled / (view.width * view.height)
        worth = _WORTH_AT_FIRST + _WORTH_GAINED * progress
        luck += (known.chance[cell] - game.is_mine[cell]) * worth
    return -luck


@entry
def score_games(
    memory: ScoringMemory, left_out: int, start: np.ndarray, layouts: np.ndarray, clicks: np.ndarray, scores: np.ndarray
) -> None:
    _, height, width = layouts.shape
    shape_game(memory.game, width, height, mines=0)  # Each layout brings its own total.
    memory.known.left_out = left_out
    for index in range(len(layouts)):
        begin_from(memory.game, layouts[index], start)
        click = slot(width, clicks[index, 0], clicks[index, 1])
        scores[index] = _score(memory.game, memory.known, click)
