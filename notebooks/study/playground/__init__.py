"""The playground's three live panels: the workbench, the stepper and the sampler.
They need a running kernel, so the report shows still pictures in their place.
"""

import os
from dataclasses import asdict

from IPython.display import Markdown, display

import safeprobe as sp

from ..settings import REPORT_VARIABLE, Settings
from .sampler import Sampler
from .stepper import Stepper
from .workbench import Workbench

IS_LIVE = REPORT_VARIABLE not in os.environ
_WAITING = "*Setting up this panel. The first time, that means compiling the solver, which can take a minute or two.*"


def show_panel(name: str, board: sp.Board = sp.BEGINNER, **conditions: object) -> None:
    """The stepper and the sampler start from this board, and any `logic`, `first_click`, `rule` and `seed`."""
    settings = Settings.read(asdict(board) | conditions)
    place = display(Markdown(_WAITING), display_id=True)
    if name == "workbench":
        widget = Workbench().widget
    elif name == "sampler":
        widget = Sampler(settings).widget
    else:
        widget = Stepper(settings).widget
    widget.add_class(name)
    place.update(widget)
