"""Step through a game."""

import html
from typing import Any

import ipywidgets as widgets

import safeprobe as sp
from safeprobe.game.checks import whole_number

from ..settings import Settings
from ..stepping import Step, SteppedGame
from .controls import Conditions, button, field, guarded, paragraph, row

_MOST_CELLS_DEALT = 10**8


class Stepper:
    """It shows the game that its controls name, so the same controls always bring back the same game."""

    def __init__(self, settings: Settings) -> None:
        self.conditions = Conditions(settings)
        self.number = field("Game", 0)
        self.screen = widgets.HTML()
        self.game: SteppedGame | None = None
        self.dealt: tuple[dict[str, Any], int] | None = None  # The conditions and the number of that game.
        for control in self.conditions.dealing_controls():
            control.observe(guarded(self.screen, self.start_the_series), "value")
        self.number.observe(guarded(self.screen, self.deal), "value")
        self.conditions.logic.observe(guarded(self.screen, self.retry), "value")
        buttons = row(
            self.number,
            button("New game", self.screen, self.next_game),
            button("Next step", self.screen, self.step),
        )
        self.widget = widgets.VBox([self.conditions.widget, buttons, self.screen])
        guarded(self.screen, self.deal)()

    def _typed_number(self) -> int:
        return whole_number("Game", self.number.value, least=0)

    def replay_call(self) -> str:
        """The code that plays this game to its end."""
        games = self.conditions.games()
        board = games["board"]
        seed = whole_number("Seed", games["seed"], least=0)
        return (
            f"sp.replay(sp.Board(width={board.width}, height={board.height}, mines={board.mines}), "
            f"game={self._typed_number()}, logic={self.conditions.logic.value!r}, "
            f"first_click={games['first_click']!r}, rule={games['rule']!r}, seed={seed})"
        )

    def _show(self, step: Step) -> None:
        picture = f'<div style="overflow-x:auto">{step.picture}</div>'
        call = f'<code style="white-space:pre-wrap">{html.escape(self.replay_call())}</code>'
        self.screen.value = f"{picture}{paragraph(step.sentence)}<div>This is game {self._typed_number()}: {call}</div>"

    def _named_game(self) -> SteppedGame:
        """The one in hand, with its steps, unless the controls name another. A bad field leaves it in hand."""
        games = self.conditions.games()
        number = self._typed_number()
        if self.game is None or self.dealt != (games, number):
            last = _MOST_CELLS_DEALT // games["board"].cells
            if number > last:
                raise ValueError(f"On this board, Game goes up to {last:,}; sp.replay plays any game.")
            # A series of games always begins the same way, so each game is the last of a short series.
            game = sp.deal(**games, trials=number + 1, workers=1)[-1]
            assert game.first_click is not None
            self.game = SteppedGame(game.layout, game.first_click)
            self.dealt = (games, number)
        return self.game

    def deal(self) -> None:
        self._show(self._named_game().latest)

    def start_the_series(self) -> None:
        games = self.conditions.games()
        sp.deal(**games, trials=1, workers=1)  # Refuses a bad field, before anything is given up.
        if self.dealt is None or games != self.dealt[0]:
            self.number.value = "0"
        self.deal()

    def next_game(self) -> None:
        self.number.value = str(self._typed_number() + 1)

    def step(self) -> None:
        self._show(self._named_game().step(self.conditions.logic.value))

    def retry(self) -> None:
        if self._named_game().latest.ending == "stuck":
            self.step()
        else:
            self.deal()  # The code under the game names the logic.
