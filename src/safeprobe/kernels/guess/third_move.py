"""Decide between guesses of nearly equal promise by trying the move after each, as totte174's minesolve does."""

from ..base.instructions import bit_count
from ..base.jit import compiled, inlined, wide
from ..solver.frontier import Frontier
from ..solver.view import UNSETTLED
from ..solver.weights import chance_of
from .mind import TIE, Mind, solved_chance, suppose_showing, take_back
from .outlook import NEGLIGIBLE, TYPICAL_LOSS, is_dead, outlook, promise

CLOSENESS, _RIVALS = 0.99, 3  # Of the best promise, and how many.
_NEXT_GUESSES, _MOST_SAFE_PROBES, _LEAST_CHANCE = 2, 1, 0.02  # Other positions are only glanced at.
_SEARCH_WEIGHT = 0.5  # Against the glance.
_UNSEARCHED_COST = 0.7  # The third move, where it isn't tried, is taken to cost this share of the second.
_NEIGHBOUR_COST = 0.01


@compiled
def _list_next_moves(mind: Mind, frontier: Frontier, most: int) -> int:
    """The few living cells of the solved position that are safest and most sheltered."""
    view, count, ranks = frontier.position, 0, mind.next_ranks
    for index in range(mind.unsettled_count):
        cell = wide(mind.unsettled[index])
        if view.state[cell] != UNSETTLED:
            continue
        risk, exposure = chance_of(frontier, cell), bit_count(view.around[cell]) * (1 if frontier.group_of[cell] else 2)
        rank = risk + _NEIGHBOUR_COST * exposure - (risk == 0)
        if risk < 1 - TIE and (count < most or rank < ranks[count - 1] - TIE) and not is_dead(frontier, cell):
            count = min(count + 1, most)
            at = count - 1
            while at and rank < ranks[at - 1]:
                mind.next_moves[at], mind.next_risks[at] = mind.next_moves[at - 1], mind.next_risks[at - 1]
                ranks[at] = ranks[at - 1]
                at -= 1
            mind.next_moves[at], mind.next_risks[at], ranks[at] = cell, risk, rank
    return count


@inlined
def _searched_outlook(mind: Mind, frontier: Frontier, chance: float) -> float:
    """Of the solved position, which has this chance."""
    (glance, safe), best = outlook(mind, frontier), 0.0
    if safe <= _MOST_SAFE_PROBES and chance > _LEAST_CHANCE:
        for place in range(_list_next_moves(mind, frontier, 1 if safe else _NEXT_GUESSES)):
            safety = chance * (1 - mind.next_risks[place])
            if safety > best:
                best = max(best, promise(mind, frontier, mind.next_moves[place], safety, best))
    searched = best / chance if best > 0 else glance * (1 - _UNSEARCHED_COST * (1 - glance))
    return glance + _SEARCH_WEIGHT * (searched - glance)


@compiled
def _deeper_promise(mind: Mind, frontier: Frontier, cell: int, bar: float) -> float:
    view = frontier.position
    hope = unseen = 1 - mind.chance[cell]
    for new_mines in range(bit_count(view.around[cell]) + 1):
        number = suppose_showing(view, cell, new_mines)
        chance = solved_chance(mind, frontier, True)
        if chance > 0:
            hope, unseen = hope - chance * (1 - _searched_outlook(mind, frontier, chance)), unseen - chance
        take_back(view, cell, number)
        if hope <= bar:
            return 0.0
        if unseen < NEGLIGIBLE:
            break
    return hope - unseen * TYPICAL_LOSS


@inlined
def _list_rivals(mind: Mind, favourite: int) -> int:
    """The favourite, and then cells of ever lower merit. Those of equal merit are nearly always mirror images."""
    mind.rivals[0] = favourite
    for count in range(1, _RIVALS):
        rival, floor, ceiling = -1, CLOSENESS * mind.merit[favourite], mind.merit[mind.rivals[count - 1]]
        for index in range(mind.unsettled_count):
            cell = wide(mind.unsettled[index])
            if floor + TIE < mind.merit[cell] < ceiling - TIE:
                rival, floor = cell, mind.merit[cell]
        if rival < 0:
            return count
        mind.rivals[count] = rival
    return _RIVALS


@compiled
def best_by_third_move(mind: Mind, frontier: Frontier, favourite: int) -> int:
    count, best, best_cell = _list_rivals(mind, favourite), 0.0, favourite
    if count == 1:
        return favourite
    for index in range(count):
        cell = mind.rivals[index]
        credit = mind.score[cell] / (1 - mind.chance[cell])
        deeper = credit * _deeper_promise(mind, frontier, cell, best / credit)
        if deeper > best + TIE:
            best, best_cell = deeper, cell
    mind.merit[best_cell], mind.merit[favourite] = mind.merit[favourite], mind.merit[best_cell]
    return best_cell
