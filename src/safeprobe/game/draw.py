"""Draw a board, with whatever marks the reader wants on it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from .cells import Cell, checked_cell
from .checks import shown
from .drawing import Drawable, Drawing
from .layout import Game, checked_layout


def _same_size(name: str, grid: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    if grid.shape != shape:
        raise ValueError(
            f"{name}= has the shape {grid.shape}, but the board has {shape[0]} rows and {shape[1]} columns."
        )
    return grid


def _checked_chances(given: Any) -> np.ndarray:
    try:
        chances = np.array(given, float)
    except (TypeError, ValueError):
        raise ValueError(
            f"chances= takes rows of numbers, such as an analysis's probability, not {shown(given)}."
        ) from None
    impossible = chances[(chances < 0) | (chances > 1)]
    if impossible.size:
        raise ValueError(f"A chance runs from 0 to 1, or is NaN for none; chances= holds {shown(impossible[0])}.")
    return chances


def _checked_marks(name: str, cells: Any, shape: tuple[int, ...]) -> set[Cell]:
    if isinstance(cells, Iterable) and not isinstance(cells, str):
        marks = list(cells)
        if all(isinstance(mark, Iterable) for mark in marks):
            return {checked_cell(mark, shape) for mark in marks}
    raise ValueError(f"{name}= takes a list of cells, such as [(0, 0)], not {shown(cells)}.")


def _own_drawing(thing: Any) -> Drawing:
    if isinstance(thing, Drawable):
        return thing._drawing()
    try:
        layout = checked_layout(thing)
    except ValueError as error:
        raise ValueError(f"draw takes a layout, a Game, a Position, or a result about one board. {error}") from None
    return Game(layout=layout)._drawing()


def draw(
    thing: Any,
    *,
    layout: Any = None,
    chances: Any = None,
    rings: Iterable[Cell] | None = None,
    frames: Iterable[Cell] | None = None,
    caption: str | None = None,
) -> Drawing:
    """A picture of a layout, a position, or anything else that shows itself as a board.

    `layout` adds the hidden mines as dots, and `chances` each covered cell's chance of a mine. `rings` and `frames`
    mark cells, and `caption` is written below, in place of any that the thing has of its own.
    """
    drawing = _own_drawing(thing)
    shape = drawing._cells.shape
    if layout is not None:
        drawing = replace(drawing, _layout=_same_size("layout", checked_layout(layout), shape))
    if chances is not None:
        drawing = replace(drawing, _chances=_same_size("chances", _checked_chances(chances), shape))
    if rings is not None:
        drawing = replace(drawing, _rings=_checked_marks("rings", rings, shape))
    if frames is not None:
        drawing = replace(drawing, _frames=_checked_marks("frames", frames, shape))
    if caption is not None:
        drawing = replace(drawing, _caption=str(caption))
    return drawing
