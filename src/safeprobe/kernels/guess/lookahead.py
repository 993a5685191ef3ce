"""The `lookahead` strategy. Its ideas come from David Hill's JSMinesweeper; the weights were tuned here.

Stored records rest on it: to change how it guesses, raise STRATEGY_VERSION.
"""

from ..base.instructions import bit_count
from ..base.jit import compiled, inlined, wide
from ..solver.endgame import list_layouts, search
from ..solver.frontier import CAN_BE_SAFE, Frontier, interior_size
from .coin_tosses import note_coin_tosses
from .mind import TIE, Mind, chance_of_showing, far_from_numbers

ENDGAME_LAYOUTS, ENDGAME_STEPS = 1000, 2_000_000
_LONE_PROBE_COST, _PROBE_DECAY = 0.04, 0.8  # One safe probe may lead nowhere; each further one shrinks that worry.
_STUCK_COST, _NEXT_RISK_WEIGHT, _SECOND_CHOICE_WEIGHT = 0.04, 0.8, 0.2
_COIN_TOSS_CREDIT = 0.9
_NEGLIGIBLE, _TYPICAL_LOSS = 0.002, 0.2  # Numbers this unlikely are not solved, but given a middling outlook.


@inlined
def _outlook(frontier: Frontier, interior: int) -> float:
    """How good a solved position is, up to 1: by its safe probes, or else by its two safest guesses."""
    safe, least, second = 0, 1.0, 1.0
    for box in range(frontier.box_count + (interior > 0)):
        size, chance, options = interior, frontier.interior_chance, frontier.interior_options
        if box < frontier.box_count:
            size, chance, options = frontier.box_size[box], frontier.box_chance[box], frontier.box_options[box]
        safe += size * (options == CAN_BE_SAFE)
        second = min(second, max(least, chance) if size == 1 else chance)
        least = min(least, chance)
    if safe:
        return 1 - _LONE_PROBE_COST * _PROBE_DECAY ** (safe - 1)
    if least > 1 - TIE:  # Only mines are left.
        return 1.0
    return (1 - _STUCK_COST) * (1 - _NEXT_RISK_WEIGHT * (least + _SECOND_CHOICE_WEIGHT * (second - least)))


@compiled
def _promise(mind: Mind, frontier: Frontier, cell: int, bar: float) -> float:
    """The mean outlook after probing a cell; 0 once that can't pass the bar, or if its number is known already."""
    safety = hope = unseen = 1 - mind.chance[cell]
    for new_mines in range(bit_count(frontier.position.around[cell]) + 1):
        chance = chance_of_showing(mind, frontier, cell, new_mines, True)
        if chance > safety * (1 - TIE):
            return 0.0
        if chance > 0:
            # The view is restored by now, and counts the probed cell again.
            hope -= chance * (1 - _outlook(frontier, interior_size(frontier) - 1))
            unseen -= chance
        if hope <= bar:
            return 0.0
        if unseen < _NEGLIGIBLE:
            break
    return hope - unseen * _TYPICAL_LOSS


@inlined
def _take_most_hopeful(mind: Mind, frontier: Frontier) -> int:
    """Remove and return the cell of highest score, and among equals the most sheltered."""
    top, top_key = 0, -1.0
    for index in range(mind.count):
        key = mind.score[mind.cells[index]] - TIE * bit_count(frontier.position.around[mind.cells[index]])
        if key > top_key + TIE / 2:
            top, top_key = index, key
    cell = wide(mind.cells[top])
    mind.count -= 1
    mind.cells[top] = mind.cells[mind.count]
    return cell


@compiled
def _weigh_guesses(mind: Mind, frontier: Frontier) -> int:
    """Scores bound promises from above, so a good early cell cuts the others short."""
    best, best_cell, tried_far_cell = 0.0, -1, False
    for index in range(mind.count):
        cell = mind.cells[index]
        mind.score[cell] = (1 - mind.chance[cell]) * (1 + _COIN_TOSS_CREDIT * mind.score[cell])
    while mind.count:
        cell = _take_most_hopeful(mind, frontier)
        if mind.score[cell] <= best and not mind.thorough:
            break
        best_cell = cell if best_cell < 0 else best_cell
        if far_from_numbers(mind, frontier.position, cell):
            if tried_far_cell:
                continue
            tried_far_cell = True
        credit = mind.score[cell] / (1 - mind.chance[cell])
        promise = mind.merit[cell] = credit * _promise(mind, frontier, cell, 0.0 if mind.thorough else best / credit)
        if promise > best + TIE:
            best, best_cell = promise, cell
    return best_cell


@compiled
def look_ahead(mind: Mind, frontier: Frontier) -> int:
    endgame = mind.endgame
    if list_layouts(endgame, frontier, ENDGAME_LAYOUTS, ENDGAME_STEPS):
        search(endgame, 0, -1)
        if endgame.steps_left >= 0 and endgame.best_cell >= 0:
            return endgame.best_cell
    forced = note_coin_tosses(mind, frontier)
    if forced < 0:
        return _weigh_guesses(mind, frontier)
    mind.merit[forced] = 1.0
    return forced
