"""What should I click?"""

import html
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..game.cells import Cell
from ..game.conditions import STRATEGIES
from ..game.draw import draw
from ..game.drawing import Drawable, Drawing
from ..game.position import Position, total_for
from ..game.wording import percent
from ..kernels.guess.strategies import Guesser, guess_once, size_for_guessing
from ..kernels.solver.endgame import MAX_LAYOUTS
from .analyse import Analysis, analyse, known_chances
from .explain import easiest_reason
from .optimal import Search, search
from .solver import supposing

if TYPE_CHECKING:
    import pandas as pd

BEST_STRATEGY = "deep"
SEARCH_STEPS = 300_000_000  # About half a second.


class Advice(Drawable):
    """`cell` is the move, and `source` says how it was found: by "proof", "perfect play" or "strategy"."""

    def __init__(self, odds: Analysis) -> None:
        self.position, self._odds = odds.position, odds
        self._choices = [cell for cell in odds.position.covered if cell not in odds.proved_mines]
        if not self._choices:
            raise ValueError("Every covered cell is a proved mine, so this game is won and nothing is left to click.")
        if odds.proved_safe:
            self.cell, self.source = self._easiest_safe_cell(), "proof"
            return
        total_for("No cell is proved safe, and choosing a guess", self.position.mines)
        if self.exact:
            self.cell, self.source = self._perfect.best or self._safest(), "perfect play"
        else:
            self.cell, self.source = self._guess(np.empty(0)), "strategy"

    def _easiest_safe_cell(self) -> Cell:
        safe = dict.fromkeys(sorted(self._odds.proved_safe), False)
        reason = easiest_reason(self.position, safe, within="subset")
        return reason.cell if reason else min(safe)

    def _safest(self) -> Cell:
        return min(self._choices, key=lambda cell: self._odds.probability[cell])

    def _guess(self, merits: np.ndarray) -> Cell:
        cells = supposing(self.position, dict.fromkeys(self._odds.proved_mines, True))
        size, strategy = size_for_guessing(cells.size), STRATEGIES.index(BEST_STRATEGY)
        index = Guesser.run(size, guess_once, cells, self.position.mines, (strategy, 0, 0), merits)
        return self._safest() if index < 0 else divmod(index, cells.shape[1])

    @cached_property
    def _perfect(self) -> Search:
        return search(self._odds, SEARCH_STEPS, margin=0)

    @property
    def exact(self) -> bool:
        """Was perfect play in reach?"""
        return self.position.mines is not None and self._perfect.wins >= 0

    @cached_property
    def reason(self) -> str:
        if self.source == "proof":
            return f"Click {self.cell}: it is proved safe, by {self._odds.explain(self.cell).logic} logic."
        risk, least = (self._odds.probability[cell] for cell in (self.cell, self._safest()))
        if self.source == "perfect play":
            chance = Fraction(self._perfect.wins, self._perfect.layouts)
            why = f"perfect play from it wins with chance {chance} ({float(chance):.1%}), and no other cell does better"
        else:
            why = f"perfect play is out of reach, and our best strategy, {BEST_STRATEGY}, finds it the most promising"
        safety = "no cell is safer" if risk < least + 1e-9 else f"the safest cell's is {percent(least)}%"
        return f"No cell is safe, so guess {self.cell}: {why}. Its chance of a mine is {percent(risk)}%; {safety}."

    def _win_chances(self) -> np.ndarray:
        if not self.exact:
            return np.full(self.position.cells.shape, np.nan)
        wins = search(self._odds, SEARCH_STEPS, margin=MAX_LAYOUTS).wins_from
        for cell in {self.cell, *self._odds.proved_safe}:
            wins[cell] = self._perfect.wins
        return np.where(wins < 0, np.nan, wins / self._perfect.layouts)

    @cached_property
    def candidates(self) -> "pd.DataFrame":
        """The covered cells that aren't proved mines, best first."""
        import pandas as pd  # Slow to import, and seldom needed.

        scores = wins = self._win_chances()
        risks = known_chances(self._odds)
        if self.source == "strategy":
            scores = np.empty(wins.shape)
            self._guess(scores.ravel())
        elif not self.exact:
            scores = 1 - risks
        rows = [(*cell, risks[cell], wins[cell], scores[cell]) for cell in self._choices]
        table = pd.DataFrame(rows, columns=["row", "column", "mine_chance", "win_chance", "score"])
        table["chosen"] = [cell == self.cell for cell in self._choices]
        table = table.sort_values(["chosen", "score", "mine_chance"], ascending=[False, False, True], kind="stable")
        return table.drop(columns="chosen").reset_index(drop=True)

    def __repr__(self) -> str:
        return self.reason

    def _drawing(self) -> Drawing:
        return draw(self._odds, frames=[self.cell])

    def _repr_html_(self) -> str:
        return f'<p>{html.escape(self.reason)}</p><div style="overflow-x:auto">{self._repr_svg_()}</div>'


def advise(position: Position) -> Advice:
    """A proved safe cell; else the move of perfect play, where that is in reach; else our best strategy's move."""
    return Advice(analyse(position))
