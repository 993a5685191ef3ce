"""Cells, and the names by which a first click picks one."""

import operator
import re
from typing import Any, Literal, TypeAlias

import numpy as np

from .checks import shown

Cell: TypeAlias = tuple[int, int]
FirstClick: TypeAlias = str | Cell

_TYPED_CELL = re.compile(r"\s*[(\[]?\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*[)\]]?\s*")


def checked_cell(cell: Any, shape: tuple[int, ...]) -> Cell:
    try:
        row, column = map(operator.index, cell)
    except (TypeError, ValueError):
        raise ValueError(f"{shown(cell)} is not a cell; give two whole numbers, (row, column).") from None
    if not (0 <= row < shape[0] and 0 <= column < shape[1]):
        raise ValueError(
            f"The cell ({row}, {column}) is off the board; "
            f"rows run from 0 to {shape[0] - 1} and columns from 0 to {shape[1] - 1}."
        )
    return row, column


def neighbours(cell: Cell, shape: tuple[int, ...]) -> list[Cell]:
    return [
        (row, column)
        for row in range(max(cell[0] - 1, 0), min(cell[0] + 2, shape[0]))
        for column in range(max(cell[1] - 1, 0), min(cell[1] + 2, shape[1]))
        if (row, column) != cell
    ]


def cells_where(mask: np.ndarray) -> list[Cell]:
    rows, columns = mask.nonzero()
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


def clicked_cell(first_click: object, shape: tuple[int, ...]) -> Cell | Literal["random"]:
    if not isinstance(first_click, str):
        return checked_cell(first_click, shape)
    if typed := _TYPED_CELL.fullmatch(first_click):
        return checked_cell(tuple(map(int, typed.groups())), shape)
    name = first_click.strip().lower()
    if name == "random":
        return "random"
    height, width = shape
    centre = (height // 2, width // 2)
    named = {"corner": (0, 0), "edge": (0, width // 2), "centre": centre, "center": centre}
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
