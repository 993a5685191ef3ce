"""Pairs and 2×2 blocks that no number can ever resolve."""

from ..base.jit import compiled, inlined, wide
from ..solver.frontier import Frontier
from ..solver.view import OPEN, UNSETTLED, SolverView, settle, unsettle
from .mind import TIE, WIDER_COIN_TOSSES, Mind, solved_chance

_ACROSS, _DOWN, _BLOCK = range(3)
_MOST_SUPPOSED, _MOST_IF_WIDER = 1, 3  # Unproved mines that a pattern may need around it.
_WORTH_SOLVING, _IN_THE_RUNNING = 0.002, 0.1  # For a wider pattern: its rough chance, and its cells' extra risk.


@inlined
def _suppose_mines(mind: Mind, view: SolverView, count: int, cell: int, step: int, length: int) -> int:
    """Add cells in a line to the supposed mines. Returns the new count, or -1 if one is open."""
    if count < 0:
        return count
    for place in range(length):
        near = cell + place * step
        if view.state[near] == OPEN:
            return -1
        mind.supposed[count] = near
        count += view.state[near] == UNSETTLED
    return count


@inlined
def _suppose_witnesses_mined(mind: Mind, view: SolverView, cell: int, shape: int) -> int:
    """Suppose a mine on each cell whose number would tell the pattern's two arrangements apart."""
    stride = view.width + 1
    if shape == _BLOCK:
        count = _suppose_mines(mind, view, 0, cell - 1 - stride, 3, 2)
        return _suppose_mines(mind, view, count, cell - 1 + 2 * stride, 3, 2)
    along, across = (stride, 1) if shape == _DOWN else (1, stride)
    count = _suppose_mines(mind, view, 0, cell - along - across, across, 3)
    return _suppose_mines(mind, view, count, cell + 2 * along - across, across, 3)


@compiled
def _chance_of_pattern(mind: Mind, frontier: Frontier, mines: int, safes: int) -> float:
    """The chance that the first of the supposed cells are mines, and the next safe."""
    for index in range(mines + safes):
        settle(frontier.position, mind.supposed[index], int(index < mines))
    chance = solved_chance(mind, frontier, False)
    for index in range(mines + safes):
        unsettle(frontier.position, mind.supposed[index])
    return chance


@inlined
def _chance_if_wider(mind: Mind, frontier: Frontier, mines: int, safes: int, on_frontier: bool) -> float:
    """Such patterns are many, so unless one could decide the guess its cells are taken to be independent."""
    rough, least = 1.0, 1.0
    for index in range(mines + safes):
        risk = mind.chance[mind.supposed[index]]
        rough, least = rough * (risk if index < mines else 1 - risk), min(least, risk)
    if on_frontier and rough > _WORTH_SOLVING and least < mind.least_chance + _IN_THE_RUNNING:
        return _chance_of_pattern(mind, frontier, mines, safes)
    return rough


@compiled
def note_coin_tosses(mind: Mind, frontier: Frontier) -> int:
    """Score each cell by the chance that it is a mine of such a pattern, a risk that must be run sooner or later.

    If that is all of some cell's risk, guessing it costs nothing, and it is returned. Otherwise -1 is.
    """
    view, stride, wider = frontier.position, frontier.position.width + 1, mind.ideas & WIDER_COIN_TOSSES != 0
    for index in range(mind.count):
        mind.score[mind.cells[index]] = 0.0
    for index in range(mind.count):
        cell = wide(mind.cells[index])
        for shape in range(3):
            # Mines and safe cells alternate around this ring; a pair is its first two cells.
            ring = cell, cell + (stride if shape == _DOWN else 1), cell + 1 + stride, cell + stride
            mines, covered, on_frontier = 2 if shape == _BLOCK else 1, True, False
            for place in range(2 * mines):
                covered &= view.state[ring[place]] == UNSETTLED
                on_frontier |= mind.inside[ring[place]] == 0
            witnesses = _suppose_witnesses_mined(mind, view, cell, shape) if covered and (on_frontier or wider) else -1
            if not 0 <= witnesses <= (_MOST_IF_WIDER if wider else _MOST_SUPPOSED):
                continue
            for place in range(2 * mines):
                mind.supposed[witnesses + place // 2 + mines * (place & 1)] = ring[place]
            if on_frontier and witnesses <= _MOST_SUPPOSED:
                chance = _chance_of_pattern(mind, frontier, witnesses + mines, mines)
            else:
                chance = _chance_if_wider(mind, frontier, witnesses + mines, mines, on_frontier)
            if wider and witnesses == 1:  # A mine on the last witness would have left a coin toss anyway.
                mind.score[mind.supposed[0]] += chance
            for place in range(2 * mines):
                mind.score[ring[place]] += chance
                if chance > mind.chance[ring[place]] * (1 - TIE):
                    return ring[place]
    return -1
