"""Step through a game."""

import ipywidgets as widgets

import safeprobe as sp

from ..settings import Settings
from ..stepping import Step, SteppedGame
from .controls import Conditions, button, guarded, paragraph, row


class Stepper:
    def __init__(self, settings: Settings) -> None:
        self.conditions = Conditions(settings)
        self.screen = widgets.HTML()
        self.games_dealt = 0
        self.game: SteppedGame | None = None
        self.conditions.logic.observe(guarded(self.screen, self.retry), "value")
        buttons = row(
            button("New game", self.screen, self.deal),
            button("Next step", self.screen, self.step),
        )
        self.widget = widgets.VBox([self.conditions.widget, buttons, self.screen])

    def _show(self, step: Step) -> None:
        self.screen.value = f'<div style="overflow-x:auto">{step.picture}</div>{paragraph(step.sentence)}'

    def deal(self) -> None:
        # A series of games always begins the same way, so its next game is the last of one more.
        game = sp.deal(**self.conditions.games(), trials=self.games_dealt + 1, workers=1)[-1]
        self.games_dealt += 1
        assert game.first_click is not None
        self.game = SteppedGame(game.layout, game.first_click)
        self._show(self.game.latest)

    def step(self) -> None:
        if self.game is None:
            self.deal()
        else:
            self._show(self.game.step(self.conditions.logic.value))

    def retry(self) -> None:
        if self.game is not None and self.game.latest.ending == "stuck":
            self.step()
