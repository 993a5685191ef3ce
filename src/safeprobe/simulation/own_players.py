"""Ask a logic or a strategy that is written in Python, and check its answer."""

from collections.abc import Callable

import numpy as np

from ..game.cells import Cell, checked_cell
from ..game.checks import shown
from ..game.position import COVERED, Position
from ..game.wording import name_of, verdict
from .one_game import Move
from .players import OwnLogic


def ask_strategy(strategy: Callable[[Position], Cell], position: Position) -> Cell:
    cell = checked_cell(strategy(position), position.cells.shape)
    if position.cells[cell] != COVERED:
        raise ValueError(f"The strategy chose {cell}, which is open or flagged; choose among position.covered.")
    return cell


def ask_logic(logic: OwnLogic, position: Position, layout: np.ndarray, game: int) -> Move:
    answer = logic(position)
    try:
        safe_cells, mine_cells = map(iter, answer)
    except (TypeError, ValueError):
        raise ValueError(
            f"A logic returns its safe cells and its mines, as two collections, not {shown(answer)}."
        ) from None
    move = {}
    for cells, mine in (safe_cells, False), (mine_cells, True):
        for named in cells:
            cell = checked_cell(named, layout.shape)
            if layout[cell] != mine:
                raise ValueError(
                    f"In game {game}, the logic {name_of(logic)} deduced that {cell} is {verdict(mine)}, "
                    f"but it is {verdict(not mine)}. The position was:\n{position}"
                )
            if position.cells[cell] == COVERED:
                move[cell] = mine
    return move
