"""Can one given layout be won without a guess?"""

from typing import Any

import numpy as np

from ..game.cells import FirstClick
from ..game.layout import checked_layout
from .experiment import decided, won_from
from .games import Games
from .one_game import start_of
from .players import AnyLogic, Player
from .playing import outcomes_of


def solvable(layout: Any, *, logic: AnyLogic, first_click: FirstClick | None = None, seed: int = 0) -> bool:
    """Does the logic win this layout (rows of booleans, True for a mine) or `Game`?

    Unless a first click is named, it is the game's own, or else a random safe cell.
    """
    mines = checked_layout(layout)
    start = start_of(layout, mines, first_click, seed)
    layouts = mines[np.newaxis]
    player = Player.checked(logic)
    if isinstance(player.logic, str):
        [won] = won_from(layouts, start, player.logic)
    else:
        [won] = decided(outcomes_of(player, Games(layouts, np.array([start]))))
    return bool(won)
