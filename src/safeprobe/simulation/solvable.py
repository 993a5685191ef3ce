"""Can one given layout be won without a guess?"""

from typing import Any

from ..game.conditions import FirstClick
from ..game.layout import checked_layout
from ..game.logics import checked_logic
from .experiment import won_from
from .one_game import start_on


def solvable(layout: Any, *, logic: str, first_click: FirstClick = "random", seed: int = 0) -> bool:
    """Does the logic win this layout (rows of booleans, True for a mine) from this first click?"""
    layout = checked_layout(layout)
    return bool(won_from(layout[None], start_on(layout, first_click, seed), checked_logic(logic))[0])
