"""Links that hold their own file, so that a notebook can offer one without writing it."""

import base64
import html
import tempfile
from pathlib import Path

import numpy as np
from IPython.display import HTML

import safeprobe as sp


def mbf_link(layout: np.ndarray, name: str) -> HTML:
    """The report also writes the file of each such link into results/."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "layout.mbf")
        sp.write_layout(layout, path=path)
        content = base64.b64encode(path.read_bytes()).decode()
    name = html.escape(name)
    return HTML(f'<a download="{name}" href="data:application/octet-stream;base64,{content}">{name}</a>')
