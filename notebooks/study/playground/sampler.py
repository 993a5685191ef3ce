"""Watch an estimate converge."""

import io
import threading
import time
from collections.abc import Generator
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from matplotlib.figure import Figure

import safeprobe as sp
from safeprobe.simulation.estimate import growing_estimates

from ..settings import Settings
from ..style import COLOURS, plot_history
from .controls import Conditions, button, field, guarded, paragraph, row

_REDRAW_SECONDS = 0.4
_runs: list[threading.Event] = []  # Of every panel that this kernel has shown. Setting one stops its run.


def stop_all(*_: object) -> None:
    while _runs:
        _runs.pop().set()


class Sampler:
    def __init__(self, settings: Settings) -> None:
        stop_all()  # This panel replaces an earlier one, whose run would go on unseen.
        if kernel := getattr(get_ipython(), "kernel", None):
            kernel.saved_sigint_handler = stop_all  # What Interrupt does between cells; by default, nothing.
        self.conditions, self.trials, self.screen = Conditions(settings), field("Trials", "10,000,000"), widgets.HTML()
        self.plot = widgets.Image(format="png", layout={"display": "none", "max_width": "40em"})
        self.current, self.lock = threading.Event(), threading.Lock()
        controls = row(self.trials, button("Run", self.screen, self.start), button("Stop", self.screen, stop_all))
        self.widget = widgets.VBox([self.conditions.widget, controls, self.screen, self.plot])

    def start(self) -> None:
        stop_all()
        with self.lock:  # From here on, only this run may write to the screen.
            self.current = stop = threading.Event()
        self.plot.layout.display = "none"
        run = growing_estimates(**self.conditions.games(), logic=self.conditions.logic.value, trials=self.trials.value)
        self.screen.value = paragraph("Starting. The first run compiles the simulator.")
        _runs.append(stop)
        threading.Thread(target=guarded(self.screen, lambda: self._follow(run, stop)), daemon=True).start()

    def _follow(self, run: Generator[sp.Estimate, None, None], stop: threading.Event) -> None:
        drawn_at = 0.0
        for latest in run:
            if stop.is_set():
                break
            if time.monotonic() > drawn_at + _REDRAW_SECONDS:
                self._draw(latest, "Running", stop)
                drawn_at = time.monotonic()
        run.close()
        self._draw(latest, "Stopped" if stop.is_set() else "Finished", stop)

    def _draw(self, estimate: Any, state: str, run: threading.Event) -> None:
        figure, image = Figure(figsize=(5.6, 2.8)), io.BytesIO()
        plot_history(figure.subplots(), estimate.history, COLOURS[estimate.logic])
        figure.savefig(image, format="png")
        with self.lock:
            if run is self.current:
                self.plot.value, self.plot.layout.display = image.getvalue(), None
                self.screen.value = paragraph(f"{state}: {estimate}")
