"""Step through a game."""

import ipywidgets as widgets

from safeprobe.game.board import checked_cell
from safeprobe.simulation.deal import dealt
from safeprobe.simulation.series import Series

from ..settings import Settings
from ..stepping import Step, SteppedGame
from .controls import Conditions, button, guarded, paragraph, row


class Stepper:
    def __init__(self, settings: Settings) -> None:
        self.conditions, self.screen, self.games_dealt = Conditions(settings), widgets.HTML(), 0
        self.game: SteppedGame | None = None
        self.conditions.logic.observe(guarded(self.screen, self.retry), "value")
        buttons = row(button("New game", self.screen, self.deal), button("Next step", self.screen, self.step))
        self.widget = widgets.VBox([self.conditions.widget, buttons, self.screen])

    def _show(self, step: Step) -> None:
        self.screen.value = f'<div style="overflow-x:auto">{step.picture}</div>{paragraph(step.sentence)}'

    def deal(self) -> None:
        games = dealt(Series.checked(**self.conditions.games()), range(self.games_dealt, self.games_dealt + 1))
        self.games_dealt += 1
        self.game = SteppedGame(games.layouts[0], checked_cell(games.first_clicks[0], games.layouts[0].shape))
        self._show(self.game.latest)

    def step(self) -> None:
        if self.game is None:
            self.deal()
        else:
            self._show(self.game.step(self.conditions.logic.value))

    def retry(self) -> None:
        if self.game is not None and self.game.latest.ending == "stuck":
            self.step()
