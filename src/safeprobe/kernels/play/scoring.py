"""A quiet measure of `deep`: a score for each game that has the mean of won-or-lost, with much less noise.

An endgame that is searched to the end scores its exact chance. And each guess gives back its luck: whether it was safe,
less its chance of being so, times a rough worth of the game. Luck averages to zero whatever that worth is taken to be.
"""

import numpy as np

from ..base.codes import FULL_LOGIC, LOST, WON
from ..base.grid import slot
from ..base.jit import compiled, entry
from ..base.memory import Struct
from ..guess.mind import Mind
from ..guess.strategies import DEEP, choose_guess
from ..solver.view import settle
from .game import LiveGame, begin_covered, play_out, shape_game

_WORTH_AT_FIRST, _WORTH_GAINED = 0.45, 0.15  # Of an Expert game, from its start to its end.


class ScoringTable(Struct):
    game: LiveGame
    mind: Mind


@compiled
def _score(game: LiveGame, mind: Mind, cell: int) -> float:
    view, luck = game.frontier.position, 0.0
    while not game.is_mine[cell]:
        settle(view, cell, 0)
        outcome = play_out(game, FULL_LOGIC)
        cell = choose_guess(mind, game.frontier, DEEP) if outcome == LOST else -1
        if cell < 0:
            return (outcome == WON) - luck
        if mind.win_chance >= 0:
            return mind.win_chance - luck
        worth = _WORTH_AT_FIRST + _WORTH_GAINED * (1 - view.unsettled / (view.width * view.height))
        luck += (mind.chance[cell] - game.is_mine[cell]) * worth
    return -luck


@entry
def score_games(
    memory: ScoringTable, left_out: int, layouts: np.ndarray, clicks: np.ndarray, scores: np.ndarray
) -> None:
    _, height, width = layouts.shape
    shape_game(memory.game, width, height, 0)
    memory.mind.left_out = left_out
    for index in range(len(layouts)):
        begin_covered(memory.game, layouts[index])
        scores[index] = _score(memory.game, memory.mind, slot(width, clicks[index, 0], clicks[index, 1]))
