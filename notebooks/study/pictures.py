"""Several drawn boards as one picture."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import resvg_py
from matplotlib import get_data_path

# In pixels.
_ROW_WIDTH = 860
_GAP_ACROSS = 10
_GAP_DOWN = 12

_SHARPNESS = 2
_FONTS = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")


class Size(NamedTuple):
    width: int
    height: int


def size_of(svg: str) -> Size:
    stated = re.search(r'width="(\d+)" height="(\d+)"', svg)
    assert stated is not None
    return Size(width=int(stated[1]), height=int(stated[2]))


def side_by_side(panels: Sequence[str]) -> str:
    """In as many rows as they need."""
    content = ""
    left, top = 0, 0  # Of the next panel.
    width, height = 0, 0  # Of the whole, so far.
    for panel in panels:
        size = size_of(panel)
        if left > 0 and left + size.width > _ROW_WIDTH:
            left = 0
            top = height + _GAP_DOWN
        content += f'<g transform="translate({left} {top})">{panel}</g>'
        width = max(width, left + size.width)
        height = max(height, top + size.height)
        left += size.width + _GAP_ACROSS
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="sans-serif"><rect width="{width}" height="{height}" fill="#fff"/>{content}</svg>'
    )


def as_png(svg: str) -> bytes:
    """In matplotlib's fonts, which are the same on every machine."""
    folder = Path(get_data_path(), "fonts", "ttf")
    png = resvg_py.svg_to_bytes(
        svg_string=svg,
        zoom=_SHARPNESS,
        font_files=[str(folder / name) for name in _FONTS],
        skip_system_fonts=True,
        sans_serif_family="DejaVu Sans",
    )
    return bytes(png)
