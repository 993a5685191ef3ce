"""What should I click?"""

import html
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..game.cells import Cell
from ..game.draw import draw
from ..game.drawing import Drawable, Drawing
from ..game.position import Position, total_for
from ..game.wording import percent
from ..kernels.guess.knowledge import BY_ENDGAME, GIVEN_UP, TIE
from ..odds.analyse import Analysis, analyse, chain_remark, known_chances
from ..odds.explain import easiest_reason
from ..perfect.best_play import BestPlay, Effort, best_play
from ..running.interruptible import interruptible
from .ask_deep import DeepGuess, deep_guess, deep_scores
from .reasons import perfect_play_reason, strategy_reason

if TYPE_CHECKING:
    import pandas as pd


# Each search gets two or three seconds. Past a million layouts, so short a search seldom ends.
_EFFORT = Effort(listing_steps=1_000_000_000, tree_steps=500_000_000, tree_layouts=1_000_000, listed_first=1_000_000)


def _risk_sentence(risk: float, least: float) -> str:
    if risk < least + TIE:
        comparison = "no cell is safer"
    elif percent(risk) == percent(least):
        comparison = "the safest cell's is a little lower"
    else:
        comparison = f"the safest cell's is {percent(least)}%"
    return f"Its chance of a mine is {percent(risk)}%; {comparison}."


class Advice(Drawable):
    """`cell` is the move, and `source` says how it was found: by "proof", "perfect play" or "strategy"."""

    @interruptible()
    def __init__(self, odds: Analysis) -> None:
        self.position = odds.position
        self._odds = odds
        self._choices = [cell for cell in odds.position.covered if cell not in odds.proved_mines]
        if not self._choices:
            raise ValueError("Every covered cell is a proved mine, so this game is won and nothing is left to click.")
        if odds.proved_safe:
            self.source = "proof"
            self.cell = self._easiest_safe_cell()
            return
        total_for("No cell is proved safe, and choosing a guess", self.position.mines)
        self.source = "perfect play" if self.exact else "strategy"
        chosen = self._search.best if self._search_finished else self._deep.cell
        self.cell = chosen or self._safest()

    def _easiest_safe_cell(self) -> Cell:
        safe = dict.fromkeys(sorted(self._odds.proved_safe), False)
        reason = easiest_reason(self.position, safe, within="subset")
        return reason.cell if reason else min(safe)

    def _safest(self) -> Cell:
        return min(self._choices, key=lambda cell: self._odds.probability[cell])

    @cached_property
    def _search(self) -> BestPlay:
        return best_play(self._odds, _EFFORT, margin=0)

    @property
    def _search_finished(self) -> bool:
        return self._search.wins >= 0

    @cached_property
    def _deep(self) -> DeepGuess:
        return deep_guess(self._odds)

    def _win_chance(self) -> Fraction | None:
        """Under perfect play; None if that is out of reach."""
        if self.position.mines is None:
            return None
        if self._search_finished:
            return Fraction(self._search.wins, self._search.layouts)
        if self._odds.proved_safe:
            return None
        return self._deep.win_chance  # It has a small search of its own.

    @property
    @interruptible()
    def exact(self) -> bool:
        """Was perfect play in reach?"""
        return self._win_chance() is not None

    def _why_this_guess(self) -> str:
        win_chance = self._win_chance()
        if win_chance is None:
            return strategy_reason(self.position, self.cell, self._deep)
        if self._search_finished:
            return perfect_play_reason(win_chance, can_learn=self._search.best is not None)
        return perfect_play_reason(win_chance, can_learn=self._deep.grounds == BY_ENDGAME)

    @cached_property
    @interruptible()
    def reason(self) -> str:
        if self.source == "proof":
            return f"Click {self.cell}: it is proved safe, by {self._odds.explain(self.cell).logic} logic."
        risk = self._odds.probability[self.cell]
        least = self._odds.probability[self._safest()]
        chain = chain_remark(self._odds, self.cell) if self.exact else ""  # A strategy's own reason tells of one.
        return f"No cell is safe, so guess {self.cell}: {self._why_this_guess()}.{chain} {_risk_sentence(risk, least)}"

    def _win_chances(self) -> np.ndarray:
        """By the cell probed first; NaN where that is not known."""
        chances = np.full(self.position.cells.shape, np.nan)
        best = self._win_chance()
        if best is None:
            return chances
        found = best_play(self._odds, _EFFORT, margin=_EFFORT.tree_layouts)
        known = found.wins_from >= 0
        chances[known] = found.wins_from[known] / found.layouts
        for cell in {self.cell, *self._odds.proved_safe}:
            chances[cell] = float(best)
        return chances

    def _figures(self) -> dict[str, np.ndarray]:
        """The columns of `candidates`, each as a map of the board."""
        risks = known_chances(self._odds)
        wins = self._win_chances()
        figures = {"mine_chance": risks, "win_chance": wins}
        if self.exact:
            figures["score"] = wins
        elif self.source == "proof":
            figures["score"] = 1 - risks
        elif self._deep.grounds == GIVEN_UP:
            figures["score"] = 1 - risks
            figures["deeper_score"] = np.full(risks.shape, np.nan)
        else:
            figures["score"], figures["deeper_score"] = deep_scores(self._odds)
        return figures

    @cached_property
    @interruptible()
    def candidates(self) -> "pd.DataFrame":
        """The covered cells that aren't proved mines: the chosen one, and then the others from the highest score."""
        import pandas as pd  # Slow to import, and seldom needed.

        table = pd.DataFrame(self._choices, columns=["row", "column"])
        for name, figure in self._figures().items():
            table[name] = figure[table["row"], table["column"]]
        table["chosen"] = [cell == self.cell for cell in self._choices]
        table = table.sort_values(["chosen", "score", "mine_chance"], ascending=[False, False, True], kind="stable")
        return table.drop(columns="chosen").reset_index(drop=True)

    def __repr__(self) -> str:
        return self.reason

    def _drawing(self) -> Drawing:
        return draw(self._odds, frames=[self.cell])

    def _repr_html_(self) -> str:
        return f'<p>{html.escape(self.reason)}</p><div style="overflow-x:auto">{self._repr_svg_()}</div>'


@interruptible()
def advise(position: Position) -> Advice:
    """A proved safe cell; else the move of perfect play, where that is in reach; else our best strategy's move."""
    return Advice(analyse(position))
