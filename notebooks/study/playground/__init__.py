"""The playground's three live panels: the workbench, the stepper and the sampler.
They need a running kernel, so the report shows still pictures in their place.
"""

import os

from IPython.display import display

from ..settings import STAGE_VARIABLE, Settings
from .sampler import Sampler
from .stepper import Stepper
from .workbench import Workbench

IS_LIVE = STAGE_VARIABLE not in os.environ


def show_panel(name: str, settings: Settings) -> None:
    if name == "workbench":
        widget = Workbench().widget
    elif name == "sampler":
        widget = Sampler(settings).widget
    else:
        widget = Stepper(settings).widget
    widget.add_class(name)
    display(widget)
