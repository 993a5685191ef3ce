"""The `lookahead` strategy. Its ideas come from David Hill's JSMinesweeper; the weights were tuned here.

Stored records rest on it: to change how it guesses, raise STRATEGY_VERSION.
"""

from .endgame import list_layouts, search
from .frontier import CAN_BE_SAFE, Frontier, interior_size
from .jit import compiled, inlined, wide
from .lanes import bit_count
from .supposing import TIE, Mind, chance_of_showing, far_from_numbers, solved_chance
from .view import OPEN, UNSETTLED, View, settle, unsettle


@inlined
def _suppose_mines(mind: Mind, view: View, count: int, cell: int, step: int, length: int) -> int:
    """Add cells in a line to the supposed mines. Returns the new count, or -1 if one is open."""
    for place in range(length if count >= 0 else 0):
        near = cell + place * step
        if view.state[near] == OPEN:
            return -1
        mind.supposed[count] = near
        count += view.state[near] == UNSETTLED
    return count


@compiled
def _chance_of_pattern(mind: Mind, frontier: Frontier, mines: int, safes: int) -> float:
    """The chance that the first of the supposed cells are mines, and the next safe."""
    view = frontier.position
    for index in range(mines):
        if mind.chance[mind.supposed[index]] < mind.tune[9]:
            return 0.0
    for index in range(mines + safes):
        settle(view, mind.supposed[index], int(index < mines))
    chance = solved_chance(mind, frontier, False)
    for index in range(mines + safes):
        unsettle(view, mind.supposed[index])
    return chance


@compiled
def _note_coin_tosses(mind: Mind, frontier: Frontier) -> int:
    """Score each cell by the chance that it is the mine of a pair, or of a 2×2 block, that no number can ever resolve.

    That risk must be run sooner or later. If it is all of a cell's risk, the cell is returned: guessing it costs nothing.
    """
    view, stride = frontier.position, frontier.position.width + 1
    for index in range(mind.count):
        mind.score[mind.cells[index]] = 0.0
    for index in range(mind.count):
        cell = wide(mind.cells[index])
        for shape in range(3):
            along, across = (stride, 1) if shape == 1 else (1, stride)
            block, half = (cell, cell + along, cell + 1 + stride, cell + stride), 1 + shape // 2
            count, worth_asking = 0, False
            for place in range(2 * half):
                count = count if view.state[block[place]] == UNSETTLED else -1
                worth_asking |= count == 0 and mind.inside[block[place]] == 0
            if count < 0 or not (worth_asking or mind.count < mind.tune[10]):
                continue
            if half == 1:
                count = _suppose_mines(mind, view, count, cell - along - across, across, 3)
                count = _suppose_mines(mind, view, count, cell + 2 * along - across, across, 3)
            else:
                count = _suppose_mines(mind, view, count, cell - 1 - stride, 3, 2)
                count = _suppose_mines(mind, view, count, cell - 1 + 2 * stride, 3, 2)
            if not 0 <= count <= mind.tune[8]:
                continue
            for place in range(2 * half):  # Mines and safe cells alternate around the block.
                mind.supposed[count + place // 2 + half * (place & 1)] = block[place]
            chance = _chance_of_pattern(mind, frontier, count + half, half)
            for place in range(2 * half):
                mind.score[block[place]] += chance
                if chance > mind.chance[block[place]] * (1 - TIE):
                    return block[place]
    return -1


@inlined
def _outlook(mind: Mind, frontier: Frontier, interior: int) -> float:
    """How good a solved position is, up to 1: by its safe probes, or else by its two safest guesses."""
    safe, least, second = 0, 1.0, 1.0
    for box in range(frontier.box_count + (interior > 0)):
        if box < frontier.box_count:
            size, chance, options = (
                wide(frontier.box_size[box]),
                frontier.box_chance[box],
                wide(frontier.box_options[box]),
            )
        else:
            size, chance, options = interior, frontier.interior_chance, frontier.interior_options
        safe += size * (options == CAN_BE_SAFE)
        second = min(second, max(least, chance) if size == 1 else chance)
        least = min(least, chance)
    if safe:
        return 1 - mind.tune[2] * mind.tune[3] ** (safe - 1)
    if least > 1 - TIE:
        return 1.0
    return (1 - mind.tune[4]) * (1 - mind.tune[5] * ((1 - mind.tune[6]) * least + mind.tune[6] * second))


@compiled
def _promise(mind: Mind, frontier: Frontier, cell: int, bar: float) -> float:
    """The mean outlook after probing a cell; 0 once that can't pass the bar, or if its number is known already."""
    view, hope, unseen = frontier.position, 1 - mind.chance[cell], 1 - mind.chance[cell]
    for new_mines in range(bit_count(wide(view.around[cell])) + 1):
        chance = chance_of_showing(mind, frontier, cell, new_mines, True)
        if chance > (1 - mind.chance[cell]) * (1 - TIE):
            return 0.0
        if chance > 0:
            hope -= chance * (1 - _outlook(mind, frontier, interior_size(frontier) - 1))
            unseen -= chance
        if hope <= bar:
            return 0.0
        if unseen < mind.tune[7]:
            break
    return hope - unseen * 0.2


@compiled
def _weigh_guesses(mind: Mind, frontier: Frontier) -> int:
    view, best, best_cell, far_seen = frontier.position, 0.0, -1, 9
    for index in range(mind.count):
        cell = mind.cells[index]
        mind.score[cell] = (1 - mind.chance[cell]) * (1 + mind.tune[11] * mind.score[cell])
    while mind.count:
        # The most hopeful first, and among equals the most sheltered: a high bar cuts the others short.
        top, top_key = 0, -1.0
        for index in range(mind.count):
            key = mind.score[mind.cells[index]] - TIE * bit_count(wide(view.around[mind.cells[index]]))
            if key > top_key + TIE / 2:
                top, top_key = index, key
        cell = wide(mind.cells[top])
        if mind.score[cell] <= best:
            break
        best_cell = cell if best_cell < 0 else best_cell
        mind.count -= 1
        mind.cells[top] = mind.cells[mind.count]
        bonus = mind.score[cell] / (1 - mind.chance[cell])
        if bonus < 1 + TIE and far_from_numbers(mind, view, cell):
            if far_seen < 9:
                continue
            far_seen = 0
        promise = bonus * _promise(mind, frontier, cell, best / bonus)
        if promise > best + TIE:
            best, best_cell = promise, cell
    return best_cell


@compiled
def look_ahead(mind: Mind, frontier: Frontier) -> int:
    endgame = mind.endgame
    if list_layouts(endgame, frontier, int(mind.tune[0]), int(mind.tune[1])):
        search(endgame, 0, -1)
        if endgame.steps_left >= 0 and endgame.best_cell >= 0:
            return endgame.best_cell
    forced = _note_coin_tosses(mind, frontier)
    return forced if forced >= 0 else _weigh_guesses(mind, frontier)
