"""Searches for small positions and games that show one thing clearly."""

from collections.abc import Callable, Iterator
from fractions import Fraction

import safeprobe as sp
from safeprobe import player
from safeprobe.player import Cell

SMALL_BOARD = sp.Board(width=6, height=5, mines=6)
_SEARCHED_GAMES = 20_000

ONE_BESIDE_TWO = sp.parse_position(["HHHHHHHHH"] * 4 + ["HHH12HHHH"] + ["HHHHHHHHH"] * 4, mines=10)
# A cell of each zone, and the chances that a popular answer gives.
ZONES = {
    "beside the 1 only": (4, 2),
    "shared": (3, 3),
    "beside the 2 only": (4, 5),
    "elsewhere": (0, 0),
}
POPULAR_ODDS = {
    "beside the 1 only": Fraction(1, 7),
    "shared": Fraction(1, 7),
    "beside the 2 only": Fraction(10, 21),
    "elsewhere": Fraction(53, 483),
}


def stalls_on_a_small_board(seed: int) -> Iterator[sp.Stall]:
    games = sp.deal(SMALL_BOARD, first_click="corner", rule="opening", trials=_SEARCHED_GAMES, seed=seed)
    for layout in games.layouts:
        yield from sp.trace(layout, first_click="corner").stalls


def deductions(position: sp.Position, logic: str) -> player.Deductions:
    view = player.View.of(position)
    return player.DEDUCE[logic](view.constraints(), view.total())


def _safe_by(position: sp.Position, logic: str) -> set[Cell]:
    return {cell for cell, mine in deductions(position, logic).items() if not mine}


def needing(logic: str, seed: int) -> sp.Explanation:
    """The first position met in which this is the weakest logic to find a safe cell, and its shortest reason."""
    for stall in stalls_on_a_small_board(seed):
        if stall.logic != logic:
            continue
        safe = _safe_by(stall.position, logic)
        if safe:
            odds = sp.analyse(stall.position)
            reasons = [odds.explain(cell) for cell in sorted(safe)]
            return min(reasons, key=lambda reason: len(reason.numbers))
    raise LookupError(f"No position that needs {logic} turned up.")


def tempting_pair(seed: int, counting: bool) -> sp.Explanation:
    """A safe cell of a pair that one number makes look even, proved with the counter or without it."""
    for stall in stalls_on_a_small_board(seed):
        if stall.logic is None or stall.logic.endswith("+count") != counting:
            continue
        constraints = player.View.of(stall.position).constraints()
        pairs = {constraint for constraint in constraints if len(constraint.cells) == 2}
        safe = _safe_by(stall.position, stall.logic) & player.frontier(pairs)
        if safe:
            return sp.analyse(stall.position).explain(min(safe))
    raise LookupError("No such pair turned up.")


def first_stuck(seed: int, wanted: Callable[[sp.Analysis], object]) -> sp.Analysis:
    for stall in stalls_on_a_small_board(seed):
        if stall.logic is None:
            odds = sp.analyse(stall.position)
            if wanted(odds):
                return odds
    raise LookupError("No such position turned up.")


def safest_cells(odds: sp.Analysis) -> set[Cell]:
    chances = {cell: odds.fraction(cell) for cell in odds.position.covered}
    least = min(chances.values())
    return {cell for cell, chance in chances.items() if chance == least}
