"""How likely is a win after each of the best few clicks?"""

from collections.abc import Callable, Generator

import ipywidgets as widgets
import pandas as pd

import safeprobe as sp
from safeprobe.player import Cell

from ..intervals import pct
from .background import Background
from .controls import button, paragraph, row

CLICKS = 4
GAMES = 100_000  # After each click, unless the run is stopped.


def best_clicks(position: sp.Position) -> list[Cell]:
    """The advised cell, and those of the next best scores. Of cells that are rated alike, one stands for all."""
    advice = sp.advise(position)
    if advice.source == "proof":  # No guess can do better.
        return [advice.cell]
    unlike = advice.candidates.round(9).drop_duplicates(["mine_chance", "score"]).head(CLICKS)
    return list(zip(unlike["row"].tolist(), unlike["column"].tolist(), strict=True))


def _play_in_turns(position: sp.Position) -> Generator[list[sp.Estimate], None, None]:
    """Each click's estimate so far. The click with the fewest games plays next."""
    runs = {
        cell: sp.growing_estimates(position, strategy="deep", first_click=cell, trials=GAMES, workers=1)
        for cell in best_clicks(position)
    }
    latest = {cell: next(run) for cell, run in runs.items()}
    while True:
        yield list(latest.values())
        behind = min(latest, key=lambda cell: latest[cell].trials)
        if latest[behind].trials == GAMES:
            return
        latest[behind] = next(runs[behind])


def chances_table(position: sp.Position, estimates: list[sp.Estimate]) -> pd.DataFrame:
    risks = sp.analyse(position).probability
    rows = []
    for run in estimates:
        risk = f"{risks[run.first_click]:.1%}"
        rows.append({"click": str(run.first_click), "mine": risk, "won": pct(run), "games": f"{run.trials:,}"})
    return pd.DataFrame(rows)


class WinChances:
    def __init__(self, position_shown: Callable[[], sp.Position | None]) -> None:
        self._position_shown = position_shown
        self.screen = widgets.HTML()
        self.run = Background("win chances", self.screen, self._show)
        buttons = row(button("Win chances", self.screen, self.start), button("Stop", self.screen, self.run.stop))
        self.widget = widgets.VBox([buttons, self.screen])

    def clear(self) -> None:
        self.run.forget()
        self.screen.value = ""

    def start(self) -> None:
        self.clear()
        position = self._position_shown()
        if position is None:
            raise ValueError("There is no position to play on from yet. Click the cell that was opened first.")
        if position.mines is None:
            raise ValueError("Playing on needs a number in Total mines.")
        self.screen.value = paragraph("Starting. The first run compiles the simulator.")
        self.run.start(_play_in_turns(position))

    def _show(self, estimates: list[sp.Estimate], state: str) -> None:
        position = estimates[0].position
        assert position is not None
        heading = f"{state}: the games that deep wins after each click, with 95% intervals. A click may hit a mine."
        table = chances_table(position, estimates).to_html(index=False, border=0)
        self.screen.value = f'{paragraph(heading)}<div class="jp-RenderedHTMLCommon">{table}</div>'
