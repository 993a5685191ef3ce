"""Links that hold their own file, so that a notebook can offer one without writing it."""

import base64
import html

import numpy as np
from IPython.display import HTML

from safeprobe.formats.layout_codes import as_mbf
from safeprobe.game.layout import checked_layout


def mbf_link(layout: np.ndarray, name: str) -> HTML:
    """The report also writes the file of each such link beside its tables."""
    content = base64.b64encode(as_mbf(checked_layout(layout))).decode()
    name = html.escape(name)
    return HTML(f'<a download="{name}" href="data:application/octet-stream;base64,{content}">{name}</a>')
