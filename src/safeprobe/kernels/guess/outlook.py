"""How good a position is at a glance, and how good a probe is by the positions that it may lead to."""

from ..base.instructions import bit_count
from ..base.jit import compiled, inlined, wide
from ..solver.frontier import CAN_BE_SAFE, UNDECIDED, Frontier, box_of, interior_size
from ..solver.view import neighbour
from ..solver.weights import chance_of, options_of
from .mind import DEAD_CELLS, TIE, Mind, solved_chance, suppose_showing, take_back

_LONE_PROBE_COST, _PROBE_DECAY = 0.04, 0.8  # One safe probe may lead nowhere; each further one shrinks that worry.
_STUCK_COST, _NEXT_RISK_WEIGHT, _SECOND_CHOICE_WEIGHT = 0.04, 0.8, 0.2
NEGLIGIBLE, TYPICAL_LOSS = 0.002, 0.2  # Numbers this unlikely are not solved, but given a middling outlook.


@inlined
def is_dead(frontier: Frontier, cell: int) -> bool:
    """Can it show only one number? Then it and its neighbours nearly always hold a fixed number of mines.

    So we test whether the mines expected among them are whole, which is quick, and seldom so by coincidence.
    """
    view, expected = frontier.position, chance_of(frontier, cell)
    directions = wide(view.around[cell])
    while directions:
        near = neighbour(view, cell, directions)
        if box_of(frontier, near) < 0 and frontier.interior_options == UNDECIDED:
            return False
        expected += chance_of(frontier, near)
        directions &= directions - 1
    return abs(expected - round(expected)) < TIE


@inlined
def _moves(frontier: Frontier) -> tuple[int, float, float]:
    """The safe probes, and the two least chances of a mine."""
    safe, least, second, interior = 0, 1.0, 1.0, interior_size(frontier)
    for box in range(frontier.box_count + (interior > 0)):
        size, chance, options = interior, frontier.interior_chance, frontier.interior_options
        if box < frontier.box_count:
            size, chance, options = frontier.box_size[box], frontier.box_chance[box], frontier.box_options[box]
        safe += size * (options == CAN_BE_SAFE)
        second = min(second, max(least, chance) if size == 1 else chance)
        least = min(least, chance)
    return safe, least, second


@inlined
def _living_moves(frontier: Frontier) -> tuple[int, float, float]:
    """As `_moves`, without the dead cells: opening one leads nowhere."""
    safe, least, second, interior = 0, 1.0, 1.0, interior_size(frontier)
    if interior:
        safe, least = interior * (frontier.interior_options == CAN_BE_SAFE), frontier.interior_chance
        second = least if interior > 1 else second
    for index in range(frontier.cell_count):
        cell = wide(frontier.cells[index])
        chance, is_safe = chance_of(frontier, cell), options_of(frontier, cell) == CAN_BE_SAFE
        if (is_safe or chance < second) and not is_dead(frontier, cell):
            safe, least, second = safe + is_safe, min(least, chance), min(second, max(least, chance))
    return safe, least, second if second < 1 - TIE else least


@compiled
def outlook(mind: Mind, frontier: Frontier) -> tuple[float, int]:
    """Of a solved position, up to 1: by its safe probes, or else by its two safest guesses. Also those probes."""
    safe, least, second = _living_moves(frontier) if mind.ideas & DEAD_CELLS else _moves(frontier)
    if safe:
        return 1 - _LONE_PROBE_COST * _PROBE_DECAY ** (safe - 1), safe
    if least > 1 - TIE:  # No risk is left that a choice could avoid.
        return 1.0, safe
    return (1 - _STUCK_COST) * (1 - _NEXT_RISK_WEIGHT * (least + _SECOND_CHOICE_WEIGHT * (second - least))), safe


@compiled
def promise(mind: Mind, frontier: Frontier, cell: int, safety: float, bar: float) -> float:
    """The outlook after probing a cell, summed over its numbers by their chances, which add up to `safety`.

    It is 0 once it can't pass the bar, or if the number is known already.
    """
    view, hope, unseen = frontier.position, safety, safety
    for new_mines in range(bit_count(view.around[cell]) + 1):
        number = suppose_showing(view, cell, new_mines)
        chance = solved_chance(mind, frontier, True)
        loss = chance * (1 - outlook(mind, frontier)[0]) if chance > 0 else 0.0
        take_back(view, cell, number)
        hope, unseen = hope - loss, unseen - chance
        if chance > safety * (1 - TIE) or hope <= bar:
            return 0.0
        if unseen < NEGLIGIBLE:
            break
    return hope - unseen * TYPICAL_LOSS
