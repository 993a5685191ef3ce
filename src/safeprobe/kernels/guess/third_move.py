"""Decide between guesses of nearly equal merit by trying the move after each, as totte174's minesolve does."""

from ..base.grid import NO_CELL
from ..base.jit import compiled, inlined, wide
from ..solver.frontier import Frontier, box_of
from ..solver.view import UNSETTLED
from ..solver.weights import chance_of
from .knowledge import (
    NEXT_GUESSES,
    RIVALS,
    TIE,
    Knowledge,
    chance_of_supposition,
    suppose_showing,
    take_back,
    unsettled_neighbours,
)
from .outlook import NEGLIGIBLE, TYPICAL_LOSS, credit_for, is_dead, moves_in, outlook, promise

CLOSENESS = 0.98  # A rival has more than this share of the favourite's merit.

_MOST_SAFE_PROBES = 1  # A position with more is only glanced at,
_LEAST_CHANCE = 0.02  # and so is one that is no likelier than this.
_SEARCH_WEIGHT = 0.5  # Against the glance.
_UNSEARCHED_COST = 0.7  # The third move, where it isn't tried, is taken to cost this share of the second.
_NEIGHBOUR_COST = 0.01  # As much risk as this; twice as much for a cell in the interior.


@inlined
def _rank_as_next_move(frontier: Frontier, cell: int, risk: float) -> float:
    """The lower, the safer and the more sheltered."""
    exposure = unsettled_neighbours(frontier.position, cell)
    if box_of(frontier, cell) < 0:
        exposure *= 2
    rank = risk + _NEIGHBOUR_COST * exposure
    if risk == 0:
        rank -= 1  # Ahead of every guess.
    return rank


@inlined
def _insert_next_move(known: Knowledge, last: int, cell: int, risk: float, rank: float) -> None:
    """Keep the list in order of rank. Whatever was in its last place drops out."""
    place = last
    while place > 0 and rank < known.next_ranks[place - 1]:
        known.next_moves[place] = known.next_moves[place - 1]
        known.next_risks[place] = known.next_risks[place - 1]
        known.next_ranks[place] = known.next_ranks[place - 1]
        place -= 1
    known.next_moves[place] = cell
    known.next_risks[place] = risk
    known.next_ranks[place] = rank


@compiled
def _list_next_moves(known: Knowledge, frontier: Frontier, most: int) -> int:
    """List the few living cells of the solved position that rank lowest, and return how many there are."""
    count = 0
    for index in range(known.unsettled_count):
        cell = wide(known.unsettled[index])
        if frontier.position.state[cell] != UNSETTLED:
            continue
        risk = chance_of(frontier, cell)
        rank = _rank_as_next_move(frontier, cell, risk)
        earns_a_place = count < most or rank < known.next_ranks[count - 1] - TIE
        if earns_a_place and risk < 1 - TIE and not is_dead(frontier, cell):
            count = min(count + 1, most)
            _insert_next_move(known, count - 1, cell, risk, rank)
    return count


@inlined
def _best_next_promise(known: Knowledge, frontier: Frontier, chance: float, most_moves: int) -> float:
    """Among a few moves in the solved position, which has this chance."""
    best = 0.0
    for place in range(_list_next_moves(known, frontier, most_moves)):
        safety = chance * (1 - known.next_risks[place])
        if safety > best:
            best = max(best, promise(known, frontier, known.next_moves[place], safety, bar=best))
    return best


@inlined
def _searched_outlook(known: Knowledge, frontier: Frontier, chance: float) -> float:
    """Of the solved position, which has this chance."""
    moves = moves_in(known, frontier)
    glance = outlook(known, moves)
    searched = glance * (1 - _UNSEARCHED_COST * (1 - glance))
    if moves.safe_probes <= _MOST_SAFE_PROBES and chance > _LEAST_CHANCE:
        most_moves = 1 if moves.safe_probes else NEXT_GUESSES
        best = _best_next_promise(known, frontier, chance, most_moves)
        if best > 0:
            searched = best / chance
    return glance + _SEARCH_WEIGHT * (searched - glance)


@compiled
def _deeper_promise(known: Knowledge, frontier: Frontier, cell: int, bar: float) -> float:
    """As `promise`, with each outlook searched."""
    view = frontier.position
    hope = 1 - known.chance[cell]
    unseen = hope
    for new_mines in range(unsettled_neighbours(view, cell) + 1):
        number = suppose_showing(view, cell, new_mines)
        chance = chance_of_supposition(known, frontier, with_odds=True)
        if chance > 0:
            hope -= chance * (1 - _searched_outlook(known, frontier, chance))
            unseen -= chance
        take_back(view, cell, number)
        if hope <= bar:
            return 0.0
        if unseen < NEGLIGIBLE:
            break
    return hope - unseen * TYPICAL_LOSS


@inlined
def _best_between(known: Knowledge, floor: float, ceiling: float) -> int:
    """The cell of most merit among those clear of both bounds, or NO_CELL."""
    best_cell = NO_CELL
    best = floor
    for index in range(known.unsettled_count):
        cell = wide(known.unsettled[index])
        if best + TIE < known.merit[cell] < ceiling - TIE:
            best_cell = cell
            best = known.merit[cell]
    return best_cell


@inlined
def _list_rivals(known: Knowledge) -> int:
    """The favourite, and then cells of ever lower merit. Those of equal merit are nearly always mirror images."""
    known.rivals[0] = known.favourite
    floor = CLOSENESS * known.merit[known.favourite]
    for count in range(1, RIVALS):
        rival = _best_between(known, floor, ceiling=known.merit[known.rivals[count - 1]])
        if rival == NO_CELL:
            return count
        known.rivals[count] = rival
    return RIVALS


@compiled
def best_by_third_move(known: Knowledge, frontier: Frontier) -> int:
    """The favourite, or one of its rivals."""
    count = _list_rivals(known)
    if count == 1:
        return known.favourite
    best_cell = known.favourite
    best = 0.0
    for index in range(count):
        cell = known.rivals[index]
        credit = credit_for(known, cell)
        bar = 0.0 if known.thorough else best / credit
        known.deeper_merit[cell] = credit * _deeper_promise(known, frontier, cell, bar)
        if known.deeper_merit[cell] > best + TIE:
            best_cell = cell
            best = known.deeper_merit[cell]
    return best_cell
