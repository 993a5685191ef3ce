"""The conditions that give a rate its meaning: strategy, first click and rule."""

import re
from typing import Literal, TypeAlias

from .board import Board, Cell, checked_cell, neighbours
from .checks import one_of, shown

FirstClick: TypeAlias = str | Cell

# Kernels know each name by its place in its list.
RULES = ("safe", "opening", "relocate", "unprotected")
STRATEGIES = (
    "random",
    "local",
    "safest",
    "safest-sheltered",
    "interior-first",
    "edges-first",
    "informative",
    "lookahead",
    "deep",
)


def clicked_cell(first_click: object, shape: tuple[int, ...]) -> Cell | Literal["random"]:
    if not isinstance(first_click, str):
        return checked_cell(first_click, shape)
    if typed := re.fullmatch(r"\s*[(\[]?\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*[)\]]?\s*", first_click):
        return checked_cell(tuple(map(int, typed.groups())), shape)
    name, middle = first_click.strip().lower(), (shape[0] // 2, shape[1] // 2)
    named = {"corner": (0, 0), "edge": (0, middle[1]), "centre": middle, "center": middle}
    if name == "random":
        return "random"
    if name not in named:
        raise ValueError(
            f"There is no first click called {shown(first_click)}; "
            "choose corner, edge, centre, random or a cell (row, column)."
        )
    return named[name]


def fixed_cell(first_click: object, shape: tuple[int, ...]) -> Cell:
    cell = clicked_cell(first_click, shape)
    if cell == "random":
        raise ValueError("The first click can't be 'random' here; choose corner, edge, centre or a cell (row, column).")
    return cell


def protected(board: Board, cell: Cell, rule: str) -> int:
    """How many cells the rule keeps clear of mines before they are dealt."""
    return 1 + len(neighbours(cell, board.shape)) if rule == "opening" else int(rule == "safe")


def has_room(board: Board, cell: Cell, rule: str) -> bool:
    return board.mines <= board.cells - protected(board, cell, rule)


def checked_rule(rule: object, board: Board, click: Cell | Literal["random"]) -> str:
    name = one_of("rule", rule, RULES)
    tightest = fixed_cell("centre", board.shape) if click == "random" else click
    if not has_room(board, tightest, name):
        room = board.cells - protected(board, tightest, name)
        raise ValueError(
            f"{board} has no room for an opening at {tightest}; use at most {room:,} mines, or another rule."
        )
    return name
