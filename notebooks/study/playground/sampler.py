"""Watch an estimate converge."""

import io
import threading
import time
from collections.abc import Generator

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from matplotlib.figure import Figure

import safeprobe as sp

from ..settings import Settings
from ..style import WIDTH
from .controls import Conditions, button, field, guarded, paragraph, row

_REDRAW_SECONDS = 0.4
_runs: list[threading.Event] = []  # Of every panel that this kernel has shown. Setting one stops its run.


def stop_all(*_: object) -> None:
    while _runs:
        _runs.pop().set()


class Sampler:
    def __init__(self, settings: Settings) -> None:
        stop_all()  # This panel replaces an earlier one, whose run would go on unseen.
        kernel = getattr(get_ipython(), "kernel", None)
        if kernel:
            kernel.saved_sigint_handler = stop_all  # What Interrupt does between cells; by default, nothing.
        self.conditions = Conditions(settings)
        self.trials = field("Trials", "10,000,000")
        self.refusal = widgets.HTML()  # Apart from the screen, which a run in progress keeps writing to.
        self.screen = widgets.HTML()
        self.plot = widgets.Image(format="png", layout={"display": "none", "max_width": "40em"})
        self.current = threading.Event()  # What stops the one run that may write to the screen.
        self.lock = threading.Lock()
        run_button = button("Run", self.refusal, self.start)
        stop_button = button("Stop", self.screen, stop_all)
        controls = row(self.trials, run_button, stop_button)
        self.widget = widgets.VBox([self.conditions.widget, controls, self.refusal, self.screen, self.plot])

    def start(self) -> None:
        # This checks the fields, so it comes before the run in progress is stopped.
        run = sp.growing_estimates(
            **self.conditions.games(), logic=self.conditions.logic.value, trials=self.trials.value
        )
        self.refusal.value = ""
        stop_all()
        stop = threading.Event()
        with self.lock:
            self.current = stop
        self.plot.layout.display = "none"
        self.screen.value = paragraph("Starting. The first run compiles the simulator.")
        _runs.append(stop)
        follow = guarded(self.screen, lambda: self._follow(run, stop))
        threading.Thread(target=follow, daemon=True).start()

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

    def _draw(self, estimate: sp.Estimate, state: str, stop: threading.Event) -> None:
        figure = Figure(figsize=(WIDTH, 3.4), layout="constrained")
        sp.plot.convergence(estimate, ax=figure.subplots())
        image = io.BytesIO()
        figure.savefig(image, format="png")
        with self.lock:
            if stop is self.current:
                self.plot.value = image.getvalue()
                self.plot.layout.display = None
                self.screen.value = paragraph(f"{state}: {estimate}")
