"""Boards as SVG, which notebooks, code hosts and browsers all show."""

import html
import textwrap
from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

import numpy as np

from ..kernels.base.codes import FLAGGED_CELL
from .cells import Cell
from .wording import percent

Colour: TypeAlias = tuple[int, int, int]

_SIDE = 28  # Of a cell, in pixels.
_MARGIN = 20
_LINE_HEIGHT = 17  # Of a caption,
_LETTER_WIDTH = 7.2  # and a generous width for its letters.
_NARROWEST_CAPTION = 190

_NUMBER_COLOURS = ("", "#0b5cad", "#007a5a", "#b34700", "#4b2c85", "#7a2e00", "#00707a", "#000", "#555")
_OPEN = "#fafafa"
_COVERED = "#c9ced6"
_PROVED_SAFE = "#8fd0f5"
_RISK_SHADES = ((236, 226, 200), (232, 133, 61))
_WIN_SHADES = ((240, 246, 250), (86, 180, 233))
_RING = 'rx="12" fill="none" stroke="#a8328a" stroke-width="2"'
_FRAME = 'fill="none" stroke="#000" stroke-width="3"'


def _blend(shades: tuple[Colour, Colour], share: float) -> str:
    channels = [round(light + share * (dark - light)) for light, dark in zip(*shades, strict=True)]
    return "#" + bytes(channels).hex()


def _text(x: float, y: float, text: object, *, size: int, colour: str = "#222", bold: bool = False) -> str:
    style = f'font-size="{size}" fill="{colour}" font-weight="{700 if bold else 400}"'
    return f'<text x="{x:g}" y="{y + size * 0.35:g}" {style}>{html.escape(str(text), quote=False)}</text>'


def _middle(cell: Cell) -> tuple[int, int]:
    row, column = cell
    return _MARGIN + _SIDE * column + _SIDE // 2, _MARGIN + _SIDE * row + _SIDE // 2


def _square(cell: Cell, style: str, inset: int = 0) -> str:
    x, y = _middle(cell)
    half = _SIDE // 2 - inset
    return f'<rect x="{x - half}" y="{y - half}" width="{2 * half}" height="{2 * half}" {style}/>'


def _tile(cell: Cell, fill: str) -> str:
    return _square(cell, f'fill="{fill}" stroke="#98a0ab"')


def _dot(x: int, y: int, radius: int) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="#333"/>'


def _open_cell(cell: Cell, number: int) -> str:
    if number == 0:
        return _tile(cell, _OPEN)
    x, y = _middle(cell)
    return _tile(cell, _OPEN) + _text(x, y, number, size=16, colour=_NUMBER_COLOURS[number], bold=True)


def _flagged_cell(cell: Cell) -> str:
    x, y = _middle(cell)
    return _tile(cell, _COVERED) + f'<path d="M{x - 4} {y + 8}v-16l11 5l-11 5" fill="#d55e00" stroke="#222"/>'


def _covered_cell(cell: Cell, chance: float, mine: bool) -> str:
    x, y = _middle(cell)
    if np.isnan(chance):
        return _tile(cell, _COVERED) + (_dot(x, y, radius=6) if mine else "")
    fill = _PROVED_SAFE if chance == 0 else _blend(_RISK_SHADES, chance)
    label = _text(x, y, percent(chance), size=11, bold=chance in (0, 1))
    return _tile(cell, fill) + label + (_dot(x + 9, y - 9, radius=3) if mine else "")


def _rated_cell(cell: Cell, rate: float, lowest: float, highest: float) -> str:
    shade = (rate - lowest) / (highest - lowest) if highest > lowest else 0.5
    label = f"{100 * rate:.1f}" if 0.001 <= rate <= 0.999 else percent(rate)
    return _tile(cell, _blend(_WIN_SHADES, shade)) + _text(*_middle(cell), label, size=10)


class Drawable:
    """What `draw` takes, and a notebook shows as a picture."""

    def _drawing(self) -> "Drawing":
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        return self._drawing().svg


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Drawing(Drawable):
    """A board as a picture, whose text is `svg`. Cells are `cell_size` pixels wide, and start after a `margin`."""

    cell_size: ClassVar[int] = _SIDE
    margin: ClassVar[int] = _MARGIN

    _cells: np.ndarray
    _layout: np.ndarray | None = None
    _chances: np.ndarray | None = None
    _rings: Collection[Cell] = ()
    _frames: Collection[Cell] = ()
    _win_rates: np.ndarray | None = None  # By first click. These are drawn in place of the cells.
    _caption: str = ""

    def _drawing(self) -> "Drawing":
        return self

    def __repr__(self) -> str:
        rows, columns = self._cells.shape
        board = f"A board of {rows} rows and {columns} columns"
        return f"{board}. {self._caption}" if self._caption else board

    def _cell(self, cell: Cell) -> str:
        if self._win_rates is not None:
            return _rated_cell(cell, self._win_rates[cell], self._win_rates.min(), self._win_rates.max())
        if self._cells[cell] >= 0:
            return _open_cell(cell, self._cells[cell])
        if self._cells[cell] == FLAGGED_CELL:
            return _flagged_cell(cell)
        chance = np.nan if self._chances is None else self._chances[cell]
        return _covered_cell(cell, chance, mine=self._layout is not None and self._layout[cell])

    def _labels(self) -> list[str]:
        rows, columns = self._cells.shape
        labels = []
        for column in range(columns):
            x, _ = _middle((0, column))
            labels.append(_text(x, _MARGIN / 2, column, size=10, colour="#666"))
        for row in range(rows):
            _, y = _middle((row, 0))
            labels.append(_text(_MARGIN / 2, y, row, size=10, colour="#666"))
        return labels

    @property
    def svg(self) -> str:
        rows, columns = self._cells.shape
        width = _MARGIN + _SIDE * columns + 2
        height = _MARGIN + _SIDE * rows + 2
        parts = self._labels()
        parts += [self._cell((row, column)) for row in range(rows) for column in range(columns)]
        parts += [_square(cell, _RING, inset=2) for cell in sorted(self._rings)]
        parts += [_square(cell, _FRAME, inset=1) for cell in sorted(self._frames)]
        if self._caption:
            width = max(width, _NARROWEST_CAPTION)
            for line in textwrap.wrap(self._caption, int((width - _MARGIN) / _LETTER_WIDTH)):
                text = _text(_MARGIN, height + _LINE_HEIGHT / 2, line, size=13)
                parts.append(f'<g text-anchor="start">{text}</g>')
                height += _LINE_HEIGHT
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
            f'role="img" aria-label="{html.escape(repr(self))}" font-family="sans-serif" text-anchor="middle">'
            f'<rect width="{width}" height="{height}" fill="#fff"/>{"".join(parts)}</svg>'
        )
