"""How a whole game begins, under each rule."""

from collections.abc import Collection
from math import comb
from typing import NamedTuple

import numpy as np

from ..game.board import RULES, Board, checked_rule
from ..game.cells import Cell, neighbours
from ..game.checks import one_of
from ..game.position import COVERED, Position


class Start(NamedTuple):
    """A way to begin: by opening cells that the rule, or luck, leaves safe."""

    safe: Collection[Cell]
    out_of: int  # The layouts among which its wins are counted.


def searchable_rule(rule: object) -> str:
    name = one_of("rule", rule, RULES)
    if name == "relocate":
        raise ValueError(
            "Perfect play can't be searched under relocate, which makes some layouts likelier than others; "
            "choose safe, opening or unprotected."
        )
    return name


def covered_board(board: Board) -> Position:
    return Position(cells=np.full(board.shape, COVERED), mines=board.mines)


def start_from(board: Board, click: Cell, rule: str) -> Start:
    checked_rule(rule, board, click)
    safe = [click, *neighbours(click, board.shape)] if rule == "opening" else [click]
    protected = 0 if rule == "unprotected" else len(safe)
    return Start(safe=safe, out_of=comb(board.cells - protected, board.mines))


def layouts_by_number(board: Board, click: Cell, rule: str) -> dict[int, int]:
    """For each number that the first click could show, the layouts in which it does."""
    around = len(neighbours(click, board.shape))
    elsewhere = board.cells - 1 - around
    most = 0 if rule == "opening" else min(around, board.mines)
    fewest = max(board.mines - elsewhere, 0)
    return {number: comb(around, number) * comb(elsewhere, board.mines - number) for number in range(fewest, most + 1)}


def after_first_click(board: Board, click: Cell, number: int) -> Position:
    cells = np.full(board.shape, COVERED)
    cells[click] = number
    return Position(cells=cells, mines=board.mines)
