"""A guess and what can follow it, drawn as a tree of boards."""

import io
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.offsetbox import AnnotationBbox, OffsetImage

import safeprobe as sp
from safeprobe.game.wording import counted
from safeprobe.player import Cell

from .pictures import as_png
from .style import GREY, WIDTH

_ROW_INCHES = 1.15
_ZOOM = 0.34
# Across the figure, from 0 to 1:
_ROOT = 0.11
_FORK = 0.27
_LABEL = 0.29
_LEAF = 0.6
_VERDICT = 0.74
_HALF_A_BOARD = 0.11


class Branch(NamedTuple):
    label: str
    position: sp.Position | None  # None for a lost game.
    layouts: int
    won: int


def _place_board(axes: Axes, position: sp.Position, frames: list[Cell], spot: tuple[float, float]) -> None:
    picture = plt.imread(io.BytesIO(as_png(sp.draw(sp.analyse(position), frames=frames).svg)))
    axes.add_artist(AnnotationBbox(OffsetImage(picture, zoom=_ZOOM), spot, frameon=False))


def _draw_tree(axes: Axes, root: sp.Position, guess: Cell, branches: Sequence[Branch]) -> None:
    middle = (len(branches) - 1) / 2
    _place_board(axes, root, [guess], (_ROOT, middle))
    for row, branch in enumerate(branches):
        across = [_ROOT + _HALF_A_BOARD, _FORK, _FORK, _LEAF - _HALF_A_BOARD]
        axes.plot(across, [middle, middle, row, row], color=GREY, linewidth=1)
        axes.text(_LABEL, row - 0.06, branch.label, fontsize=10)
        if branch.position is None:
            axes.text(_LEAF, row, "lost", ha="center", va="center")
        else:
            _place_board(axes, branch.position, [], (_LEAF, row))
        axes.text(_VERDICT, row, f"{counted(branch.layouts, 'layout')},\n{branch.won} won", va="center")
    axes.set(xlim=(0, 1), ylim=(len(branches) - 0.5, -0.5))
    axes.set_axis_off()


def draw_trees(root: sp.Position, guesses: Mapping[str, tuple[Cell, Sequence[Branch]]]) -> Figure:
    """One above another, each under its name."""
    rows = [len(branches) for _, branches in guesses.values()]
    size = WIDTH, 1.2 + _ROW_INCHES * sum(rows)
    figure, grid = plt.subplots(nrows=len(rows), figsize=size, height_ratios=rows, squeeze=False, layout="constrained")
    for axes, (name, (guess, branches)) in zip(grid[:, 0], guesses.items(), strict=True):
        _draw_tree(axes, root, guess, branches)
        won = sum(branch.won for branch in branches)
        layouts = sum(branch.layouts for branch in branches)
        axes.set_title(f"{name}, {guess}, wins {won} of {layouts}", loc="left", weight="bold")
    return figure
