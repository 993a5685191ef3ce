"""Searches for small positions and games that show one thing clearly."""

from collections.abc import Callable, Iterator
from fractions import Fraction

import safeprobe as sp
from safeprobe import player
from safeprobe.game.board import Cell

SMALL_BOARD = sp.Board(width=6, height=5, mines=6)
_SEARCHED_GAMES = 20_000

ONE_BESIDE_TWO = sp.parse_position(["HHHHHHHHH"] * 4 + ["HHH12HHHH"] + ["HHHHHHHHH"] * 4, mines=10)
ZONES = {
    "beside the 1 only": (4, 2),
    "shared": (3, 3),
    "beside the 2 only": (4, 5),
    "elsewhere": (0, 0),
}  # A cell of each.
POPULAR_ODDS = dict(zip(ZONES, map(Fraction, ["1/7", "1/7", "10/21", "53/483"]), strict=True))


def stalls_on_a_small_board(seed: int) -> Iterator[sp.Stall]:
    for layout in sp.deal(SMALL_BOARD, first_click="corner", rule="opening", trials=_SEARCHED_GAMES, seed=seed).layouts:
        yield from sp.trace(layout, first_click="corner").stalls


def deductions(position: sp.Position, logic: str) -> player.Deductions:
    view = player.View.of(position)
    return player.DEDUCE[logic](view.constraints(), view.total())


def needing(logic: str, seed: int) -> sp.Explanation:
    """The first position met in which this is the weakest logic to find a safe cell, and its shortest reason."""
    for stall in stalls_on_a_small_board(seed):
        if stall.logic == logic and (
            safe := [cell for cell, mine in deductions(stall.position, logic).items() if not mine]
        ):
            return min(map(sp.analyse(stall.position).explain, sorted(safe)), key=lambda reason: len(reason.numbers))
    raise LookupError(f"No position that needs {logic} turned up.")


def tempting_pair(seed: int, counting: bool) -> sp.Explanation:
    """A safe cell of a pair that one number makes look even, proved with the counter or without it."""
    for stall in stalls_on_a_small_board(seed):
        if stall.logic and stall.logic.endswith("+count") == counting:
            constraints = player.View.of(stall.position).constraints()
            pairs = {cell for cells, _ in constraints if len(cells) == 2 for cell in cells}
            if safe := [
                cell for cell, mine in deductions(stall.position, stall.logic).items() if cell in pairs and not mine
            ]:
                return sp.analyse(stall.position).explain(min(safe))
    raise LookupError("No such pair turned up.")


def first_stuck(seed: int, wanted: Callable[[sp.Analysis], object]) -> sp.Analysis:
    stuck = (sp.analyse(stall.position) for stall in stalls_on_a_small_board(seed) if stall.logic is None)
    return next(odds for odds in stuck if wanted(odds))


def safest_cells(odds: sp.Analysis) -> set[Cell]:
    least = min(map(odds.fraction, odds.position.covered))
    return {cell for cell in odds.position.covered if odds.fraction(cell) == least}
