"""Can one given layout be won without a guess?"""

from typing import Any

import numpy as np

from ..game.cells import FirstClick
from .deal import Games
from .experiment import decided, won_from
from .one_game import layout_and_start
from .players import OUTCOME, AnyLogic, Player


def solvable(layout: Any, *, logic: AnyLogic, first_click: FirstClick | None = None, seed: int = 0) -> bool:
    """Does the logic win this layout (rows of booleans, True for a mine) or `Game`?

    Unless a first click is named, it is the game's own, or else a random safe cell.
    """
    (layout, start), player = layout_and_start(layout, first_click, seed), Player.checked(logic, None)
    if isinstance(player.logic, str):
        return bool(won_from(layout[None], start, player.logic)[0])
    return bool(decided(player.play(Games(layout[None], np.array([start])), 0, 0, False)[0, OUTCOME]))
