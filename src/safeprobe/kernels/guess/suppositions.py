"""How a strategy asks "what if?": it changes the view, solves it, and changes it back."""

import math

from ..base.jit import inlined
from ..solver.frontier import FITS, TOO_HARD, Frontier
from ..solver.view import HIDDEN, SolverView, conceal, reveal, settle, unsettle
from ..solver.weights import solve
from .mind import Mind


@inlined
def suppose_showing(view: SolverView, cell: int, new_mines: int) -> int:
    """Take a cell to be safe, with so many unflagged mines around it. Returns its number, for `take_back`."""
    flags = HIDDEN - view.missing[cell]
    number = flags + new_mines
    settle(view, cell, mine=0)
    reveal(view, cell, number)
    return number


@inlined
def take_back(view: SolverView, cell: int, number: int) -> None:
    conceal(view, cell, number)
    unsettle(view, cell)


@inlined
def chance_of_supposition(mind: Mind, frontier: Frontier, with_odds: bool) -> float:
    """Solve the supposed position, and return how likely it is; 0 also if it is past the work limit.

    `with_odds` leaves each cell's chance in the frontier too.
    """
    if frontier.cramped:  # This call's result will be thrown away, so let it end soon.
        return 0.0
    status = solve(frontier, with_odds)
    if status == FITS:
        return math.exp(frontier.log_layouts - mind.log_layouts)
    if status == TOO_HARD:
        mind.unsolved += 1
    return 0.0
