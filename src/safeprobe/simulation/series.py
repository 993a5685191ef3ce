"""Seeded games. Game i depends on the board, first click, rule, seed and i alone."""

import hashlib
from dataclasses import dataclass
from typing import Literal, Self

from ..game.board import Board, checked_board, checked_rule
from ..game.cells import Cell, FirstClick, clicked_cell
from ..game.checks import checked_seed
from ..game.conditions import RULES
from ..kernels.play.dealer import DEALER_VERSION, RANDOM_CLICK, Deal


def key_for(purpose: str, *conditions: object) -> int:
    name = " ".join(map(str, [purpose, DEALER_VERSION, *conditions]))
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], "little") >> 1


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

    def key(self, purpose: str) -> int:
        board = self.board
        return key_for(purpose, board.width, board.height, board.mines, self.click, self.rule, self.seed)

    def for_kernel(self) -> Deal:
        board = self.board
        click = RANDOM_CLICK if self.click == "random" else self.click[0] * board.width + self.click[1]
        return board.width, board.height, board.mines, click, RULES.index(self.rule), self.key("layouts")
