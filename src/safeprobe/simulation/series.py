"""Seeded games. Game i depends on the board, first click, rule, seed and i alone."""

import hashlib
from dataclasses import dataclass
from typing import Literal, Self

from ..game.board import Board, checked_board, checked_rule
from ..game.cells import Cell, FirstClick, clicked_cell
from ..game.checks import checked_seed
from ..game.conditions import RULES
from ..kernels.base.codes import Dimensions
from ..kernels.play.dealer import DEALER_VERSION, RANDOM_CLICK, Deal


def key_for(purpose: str, *conditions: object) -> int:
    name = " ".join(map(str, [purpose, DEALER_VERSION, *conditions]))
    digest = hashlib.sha256(name.encode()).digest()
    return int.from_bytes(digest[:8], "little") >> 1  # 63 bits, which a kernel's signed integer holds.


@dataclass(frozen=True)
class Series:
    """An endless sequence of games."""

    board: Board
    click: Cell | Literal["random"]
    rule: str
    seed: int

    @classmethod
    def checked(cls, board: Board, first_click: FirstClick, rule: str, seed: int) -> Self:
        click = clicked_cell(first_click, checked_board(board).shape)
        return cls(board, click, checked_rule(rule, board, click), checked_seed(seed))

    def name_for(self, first_click: FirstClick) -> FirstClick:
        """The first click as results show it: by the name that it was given, if it had one."""
        return first_click.strip().lower() if isinstance(first_click, str) else self.click

    def key(self, purpose: str) -> int:
        board = self.board
        return key_for(purpose, board.width, board.height, board.mines, self.click, self.rule, self.seed)

    @property
    def dimensions(self) -> Dimensions:
        return Dimensions(self.board.width, self.board.height, self.board.mines)

    @property
    def deal(self) -> Deal:
        click = RANDOM_CLICK
        if self.click != "random":
            row, column = self.click
            click = row * self.board.width + column
        return Deal(click, rule=RULES.index(self.rule), key=self.key("layouts"))
