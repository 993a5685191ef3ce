"""The exact answer: every layout of a board, from every first click."""

from concurrent.futures import Executor
from dataclasses import dataclass, field
from fractions import Fraction
from math import comb

import numpy as np

from ..game.board import Board, checked_board
from ..game.conditions import FirstClick, clicked_cell
from ..game.logics import checked_logic
from ..running.files import FilePath
from ..running.runner import Runner
from .by_layouts import count_by_layouts


@dataclass(frozen=True, eq=False, kw_only=True)
class Census:
    """Exact counts under the `safe` rule. `wins[row, column]` is the number of layouts won from that first click."""

    board: Board
    logic: str
    wins: np.ndarray = field(repr=False)
    layouts: int

    def fraction(self, first_click: FirstClick = "random") -> Fraction:
        cell = clicked_cell(first_click, self.board.shape)
        wins = Fraction(sum(map(int, self.wins.flat)), self.board.cells) if cell == "random" else int(self.wins[cell])
        return Fraction(wins, comb(self.board.cells - 1, self.board.mines))

    def __repr__(self) -> str:
        return (
            f"{self.fraction()} = {float(self.fraction()):.6%} exactly: all {self.layouts:,} layouts of {self.board}, "
            f"logic {self.logic}, first click random, rule safe"
        )


def census(
    board: Board,
    *,
    logic: str,
    record: FilePath | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
) -> Census:
    """Play every layout from every first click, under the `safe` rule.

    `record` names a progress file: a run that is stopped resumes from it, and a finished one is only read.
    """
    board, logic, runner = checked_board(board), checked_logic(logic), Runner(workers, executor)
    wins = count_by_layouts(board, logic, record, runner)
    return Census(board=board, logic=logic, wins=wins, layouts=comb(board.cells, board.mines))
