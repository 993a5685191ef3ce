"""Watch an estimate converge."""

import io

import ipywidgets as widgets
from matplotlib.figure import Figure

import safeprobe as sp

from ..settings import Settings
from ..style import WIDTH
from .background import Background
from .controls import Conditions, button, field, paragraph, row


class Sampler:
    def __init__(self, settings: Settings) -> None:
        self.conditions = Conditions(settings)
        self.trials = field("Trials", "10,000,000")
        self.refusal = widgets.HTML()  # Apart from the screen, which a run in progress keeps writing to.
        self.screen = widgets.HTML()
        self.plot = widgets.Image(format="png", layout={"display": "none", "max_width": "40em"})
        self.run = Background("sampler", self.screen, self._show)
        run_button = button("Run", self.refusal, self.start)
        stop_button = button("Stop", self.screen, self.run.stop)
        controls = row(self.trials, run_button, stop_button)
        self.widget = widgets.VBox([self.conditions.widget, controls, self.refusal, self.screen, self.plot])

    def start(self) -> None:
        # This checks the fields, so it comes before the run in progress is stopped.
        stages = sp.growing_estimates(
            **self.conditions.games(), logic=self.conditions.logic.value, trials=self.trials.value
        )
        self.run.forget()
        self.refusal.value = ""
        self.plot.layout.display = "none"
        self.screen.value = paragraph("Starting. The first run compiles the simulator.")
        self.run.start(stages)

    def _show(self, estimate: sp.Estimate, state: str) -> None:
        figure = Figure(figsize=(WIDTH, 3.4), layout="constrained")
        sp.plot.convergence(estimate, ax=figure.subplots())
        image = io.BytesIO()
        figure.savefig(image, format="png")
        self.plot.value = image.getvalue()
        self.plot.layout.display = None
        self.screen.value = paragraph(f"{state}: {estimate}")
