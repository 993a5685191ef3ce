"""Why a guess was advised, in words. Each reason here completes "No cell is safe, so guess (r, c): ..."."""

from fractions import Fraction

import numpy as np

from ..game.cells import Cell
from ..game.position import COVERED, FLAGGED, Position
from ..game.wording import listed, percent
from ..kernels.guess.knowledge import BY_COIN_TOSS, BY_CREDITED_SAFETY, BY_MERIT, BY_REGION, BY_THIRD_MOVE, GIVEN_UP
from ..odds.chains import Chain, witnesses
from ..odds.solver import could_be
from .ask_deep import DeepGuess

_DEEP = "perfect play is out of reach, and our best strategy, deep,"
_CREDIT_WORTH_TELLING = 0.05


def perfect_play_reason(win_chance: Fraction, can_learn: bool) -> str:
    chance = f"{win_chance} ({float(win_chance):.1%})"
    if can_learn:
        return f"perfect play from it wins with chance {chance}, and no other cell does better"
    return f"no probe can teach anything, so perfect play wins with chance {chance} from any cell that may be safe"


def _ways_of(toss: list[Cell]) -> Chain:
    return tuple(sorted(toss[::2])), tuple(sorted(toss[1::2]))


def _layout_of_toss(position: Position, toss: list[Cell], cell: Cell, mine: bool) -> dict[Cell, bool]:
    """What makes a pattern a coin toss, if one of its cells is so. True is a mine.

    The cells alternate, and every cell whose number would give that away is a mine.
    """
    first, second = _ways_of(toss)
    first_is_mined = mine if cell in first else not mine
    layout = dict.fromkeys(first, first_is_mined) | dict.fromkeys(second, not first_is_mined)
    return layout | dict.fromkeys(witnesses((first, second), position.cells.shape), True)


def _is_surely_a_toss(position: Position, toss: list[Cell], cell: Cell, mine: bool) -> bool:
    """Is it proved that every layout in which the cell is so leaves the pattern to a guess?"""
    for other, is_mine in _layout_of_toss(position, toss, cell, mine).items():
        if other == cell or position.cells[other] == FLAGGED:
            continue
        if position.cells[other] != COVERED or could_be(position, {cell: mine, other: not is_mine}):
            return False
    return True


def _coin_toss_reason(position: Position, cell: Cell, toss: list[Cell]) -> str:
    """The strategy goes by estimates, so nothing is called unavoidable until it has been proved here."""
    if not _is_surely_a_toss(position, toss, cell, mine=True):
        return (
            f"{_DEEP} takes {listed(sorted(toss))} for a coin toss that may as well be made now, "
            "but only by an estimate, so waiting might avoid it"
        )
    if len(toss) == 2:
        doubt = f"just one of {listed(toss)} is a mine"
    else:
        first, second = _ways_of(toss)
        is_block = len(toss) == 4 and (np.ptp(toss, axis=0) == 1).all()
        doubt = f"the mines of a {'block' if is_block else 'chain'} are either {listed(first)}, or {listed(second)}"
    if _is_surely_a_toss(position, toss, cell, mine=False):
        fact = f"{doubt}, and no number can ever tell which, so this coin toss can't be avoided"
    else:
        fact = (
            f"in every layout with a mine there, {doubt}, and no number can ever tell which, "
            "so the risk of this coin toss can't be avoided"
        )
    return f"{fact}; {_DEEP} runs such a risk before any other"


def _weighed_reason(guess: DeepGuess) -> str:
    choices = {
        BY_MERIT: "finds it the most promising",
        BY_THIRD_MOVE: f"finds {guess.favourite} a little more promising, but prefers this after trying a third move",
        BY_CREDITED_SAFETY: "finds no number that could teach anything, so it goes by avoidable risk alone",
    }
    reason = f"{_DEEP} {choices[guess.grounds]}"
    if guess.unavoidable_risk >= _CREDIT_WORTH_TELLING:
        reason += (
            f". It puts at {percent(guess.unavoidable_risk)}% the chance of losing there to a coin toss "
            "that would come anyway, and hardly counts that part of the risk"
        )
    if guess.unsolved:
        reason += ". Some positions that it supposed were past the solver's work limit, so its scores are rough"
    return reason


def strategy_reason(position: Position, cell: Cell, guess: DeepGuess) -> str:
    """For a position that `deep` didn't search to the end."""
    if guess.grounds == GIVEN_UP:
        return f"{_DEEP} gives up, since the position is past its work limit, so this is simply the safest cell"
    if guess.grounds == BY_COIN_TOSS:
        return _coin_toss_reason(position, cell, guess.toss)
    if guess.grounds == BY_REGION:
        return f"{_DEEP} takes the region around it for a small game of its own, in which this is a best move"
    return _weighed_reason(guess)
