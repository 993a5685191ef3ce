"""Boards as SVG, which notebooks, code hosts and browsers all show."""

from collections.abc import Collection

import numpy as np

from ..kernels.base.codes import COVERED_CELL, FLAGGED_CELL
from .board import Cell

CELL, MARGIN = 28, 20
_NUMBER_COLOURS = ("", "#0b5cad", "#007a5a", "#b34700", "#4b2c85", "#7a2e00", "#00707a", "#000", "#555")
_OPEN, _COVERED, _SAFE, _MINE = "#fafafa", "#c9ced6", "#8fd0f5", "#e8853d"


def percent(chance: float) -> str:
    """Rounding never makes a doubt look like a certainty."""
    return "<1" if 0 < chance < 0.005 else ">99" if 0.995 <= chance < 1 else f"{100 * chance:.0f}"


def _text(x: float, y: float, text: object, size: int, colour: str = "#222", weight: int = 400) -> str:
    content = str(text).replace("<", "&lt;")
    style = f'font-size="{size}" fill="{colour}" font-weight="{weight}"'
    return f'<text x="{x:g}" y="{y + size * 0.35:g}" {style}>{content}</text>'


def _square(cell: Cell, style: str, inset: int = 0) -> str:
    x, y, side = MARGIN + CELL * cell[1] + inset, MARGIN + CELL * cell[0] + inset, CELL - 2 * inset
    return f'<rect x="{x}" y="{y}" width="{side}" height="{side}" {style}/>'


def _cell(cell: Cell, shown: int, chance: float, mine: bool) -> str:
    x, y = MARGIN + CELL * cell[1] + CELL // 2, MARGIN + CELL * cell[0] + CELL // 2
    fill, face = _COVERED, ""
    if shown >= 0:
        fill, face = _OPEN, _text(x, y, shown, 16, _NUMBER_COLOURS[shown], 700) if shown else ""
    elif shown == FLAGGED_CELL:
        face = f'<path d="M{x - 4} {y + 8}v-16l11 5l-11 5" fill="#d55e00" stroke="#222"/>'
    elif not np.isnan(chance):
        blend = (
            round(light + chance * (dark - light)) for light, dark in zip((236, 226, 200), (232, 133, 61), strict=True)
        )
        fill = _SAFE if chance == 0 else _MINE if chance == 1 else "#" + bytes(blend).hex()
        face = _text(x, y, percent(chance), 11, weight=700 if chance in (0, 1) else 400)
    elif mine and shown == COVERED_CELL:
        face = f'<circle cx="{x}" cy="{y}" r="6" fill="#333"/>'
    return _square(cell, f'fill="{fill}" stroke="#98a0ab"') + face


def board_svg(
    cells: np.ndarray,
    *,
    chances: np.ndarray | None = None,
    layout: np.ndarray | None = None,
    used: Collection[Cell] = (),
    targets: Collection[Cell] = (),
) -> str:
    """Draw a position, with mine chances in percent, hidden mines as dots, used numbers in rings, targets in frames."""
    rows, columns = cells.shape
    width, height = MARGIN + CELL * columns + 2, MARGIN + CELL * rows + 2
    parts = [f'<rect width="{width}" height="{height}" fill="#fff"/>']
    parts += [_text(MARGIN + CELL * (column + 0.5), MARGIN / 2, column, 10, "#666") for column in range(columns)]
    parts += [_text(MARGIN / 2, MARGIN + CELL * (row + 0.5), row, 10, "#666") for row in range(rows)]
    for row in range(rows):
        for column in range(columns):
            chance = np.nan if chances is None else chances[row, column]
            parts.append(_cell((row, column), cells[row, column], chance, layout is not None and layout[row, column]))
    parts += [_square(cell, 'rx="12" fill="none" stroke="#a8328a" stroke-width="2"', 2) for cell in sorted(used)]
    parts += [_square(cell, 'fill="none" stroke="#000" stroke-width="3"', 1) for cell in sorted(targets)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" aria-label="A board of {rows} rows and {columns} columns" font-family="sans-serif" '
        f'text-anchor="middle">{"".join(parts)}</svg>'
    )
