"""Pairs, 2×2 blocks and `chains` that no number can ever resolve.

A pattern's cells are listed in a row, along which mines and safe cells can alternate in two ways. A witness is a cell
whose number would tell those apart. If every witness is a mine, only a guess can.

    w . . w        w . . w
    w 0 1 w        . 0 1 .
    w . . w        . 3 2 .
                   w . . w
"""

from ..base.grid import NO_CELL
from ..base.jit import compiled, inlined, wide
from ..solver.frontier import Frontier
from ..solver.view import OPEN, UNSETTLED, SolverView, settle, unsettle
from .chains import NO_SIDE, list_chain
from .knowledge import CHAINS, TIE, WIDER_COIN_TOSSES, Knowledge, chance_of_supposition

_PAIR_ACROSS, _PAIR_DOWN, _BLOCK, _CHAIN = range(4)
_SHAPES = 4

# A plain pattern touches the frontier, and has few unsettled witnesses. A wider one may lie anywhere, and have more.
_MOST_WITNESSES_IF_PLAIN = 1
_MOST_WITNESSES_IF_WIDER = 3

# A wider pattern is solved only if it could decide the guess:
_WORTH_SOLVING = 0.002  # its rough chance is above this,
_IN_THE_RUNNING = 0.1  # and one of its cells is within this of the least risk.


@inlined
def _list_pattern(known: Knowledge, view: SolverView, top_left: int, shape: int) -> bool:
    """Take a pattern in hand. False if one of its cells is settled."""
    down = view.width + 1
    known.pattern_size = 2
    known.pattern[0] = top_left
    known.pattern[1] = top_left + down if shape == _PAIR_DOWN else top_left + 1
    if shape == _BLOCK:
        known.pattern_size = 4
        known.pattern[2] = top_left + down + 1
        known.pattern[3] = top_left + down
    for place in range(1, known.pattern_size):  # noqa: SIM110 (numba can't compile `all` of a generator.)
        if view.state[known.pattern[place]] != UNSETTLED:
            return False
    return True


@inlined
def _add_witnesses(known: Knowledge, view: SolverView, first: int, step: int, count: int) -> bool:
    """List the unsettled cells among some in a line. False if one is open."""
    for place in range(count):
        witness = first + place * step
        if view.state[witness] == OPEN:
            return False
        if view.state[witness] == UNSETTLED:
            known.witnesses[known.witness_count] = witness
            known.witness_count += 1
    return True


@inlined
def _list_witnesses(known: Knowledge, view: SolverView, top_left: int, shape: int) -> bool:
    """List the unsettled witnesses, which lie in two lines. False if a witness is open."""
    down = view.width + 1
    first = top_left - down - 1
    if shape == _PAIR_ACROSS:
        second = first + 3
        step = down
    elif shape == _PAIR_DOWN:
        second = first + 3 * down
        step = 1
    else:
        second = first + 3 * down
        step = 3
    count = 2 if shape == _BLOCK else 3
    known.witness_count = 0
    return _add_witnesses(known, view, first, step, count) and _add_witnesses(known, view, second, step, count)


@inlined
def _take_in_hand(known: Knowledge, view: SolverView, first: int, shape: int) -> bool:
    """List the pattern that starts at a cell, and its witnesses. False if it can't be a coin toss."""
    if shape == _CHAIN:
        return known.ideas & CHAINS != 0 and list_chain(known, view, first)
    return _list_pattern(known, view, first, shape) and _list_witnesses(known, view, first, shape)


@inlined
def _touches_frontier(known: Knowledge) -> bool:
    for place in range(known.pattern_size):  # noqa: SIM110
        if not known.is_interior[known.pattern[place]]:
            return True
    return False


@compiled
def _solved_chance(known: Knowledge, frontier: Frontier) -> float:
    """That the witnesses are mines, and so are the pattern's even cells but not its odd ones."""
    view = frontier.position
    for index in range(known.witness_count):
        settle(view, known.witnesses[index], mine=1)
    for place in range(0, known.pattern_size, 2):
        settle(view, known.pattern[place], mine=1)
        settle(view, known.pattern[place + 1], mine=0)
    chance = chance_of_supposition(known, frontier, with_odds=False)
    for index in range(known.witness_count):
        unsettle(view, known.witnesses[index])
    for place in range(known.pattern_size):
        unsettle(view, known.pattern[place])
    return chance


@inlined
def _rough_chance(known: Knowledge) -> float:
    """As `_solved_chance`, with the cells taken to be independent."""
    chance = 1.0
    for index in range(known.witness_count):
        chance *= known.chance[known.witnesses[index]]
    for place in range(0, known.pattern_size, 2):
        chance *= known.chance[known.pattern[place]]
    for place in range(1, known.pattern_size, 2):
        chance *= 1 - known.chance[known.pattern[place]]
    return chance


@inlined
def _is_in_the_running(known: Knowledge) -> bool:
    least = 1.0
    for index in range(known.witness_count):
        least = min(least, known.chance[known.witnesses[index]])
    for place in range(known.pattern_size):
        least = min(least, known.chance[known.pattern[place]])
    return least < known.least_chance + _IN_THE_RUNNING


@inlined
def _chance_of_toss(known: Knowledge, frontier: Frontier) -> float:
    """The chance of each way round that the pattern in hand can lie, with no witness safe."""
    wider = known.ideas & WIDER_COIN_TOSSES
    on_frontier = _touches_frontier(known)
    if on_frontier and known.witness_count <= _MOST_WITNESSES_IF_PLAIN:
        return _solved_chance(known, frontier)
    if not wider or known.witness_count > _MOST_WITNESSES_IF_WIDER:
        return 0.0
    rough = _rough_chance(known)
    if on_frontier and rough > _WORTH_SOLVING and _is_in_the_running(known):
        return _solved_chance(known, frontier)
    return rough


@inlined
def _add_unavoidable_risk(known: Knowledge, chance: float) -> None:
    if known.ideas & WIDER_COIN_TOSSES and known.witness_count == 1:
        # A mine on the last witness would have left a coin toss anyway.
        known.unavoidable_risk[known.witnesses[0]] += chance
    for place in range(known.pattern_size):
        known.unavoidable_risk[known.pattern[place]] += chance


@inlined
def _forced_cell(known: Knowledge, chance: float) -> int:
    """The first cell of the pattern that has no risk beyond this chance, or NO_CELL."""
    for place in range(known.pattern_size):
        cell = wide(known.pattern[place])
        if chance > known.chance[cell] * (1 - TIE):
            return cell
    return NO_CELL


@inlined
def _note_toss(known: Knowledge) -> None:
    known.toss_size = known.pattern_size
    for place in range(known.pattern_size):
        known.toss[place] = known.pattern[place]


@compiled
def find_coin_toss(known: Knowledge, frontier: Frontier) -> int:
    """Note each cell's unavoidable risk: the chance that it is a mine of a pattern that no number can resolve.

    If one pattern holds all of a cell's risk, guessing that cell costs nothing, and it is returned; otherwise NO_CELL
    is. The pattern's chance may be a rough one, so this is no proof.
    """
    for index in range(known.unsettled_count):
        known.unavoidable_risk[known.unsettled[index]] = 0.0
        known.side[known.unsettled[index]] = NO_SIDE
    forced = NO_CELL
    for index in range(known.unsettled_count):
        first = wide(known.unsettled[index])
        for shape in range(_SHAPES):
            if not _take_in_hand(known, frontier.position, first, shape):
                continue
            chance = _chance_of_toss(known, frontier)
            if chance == 0:
                continue
            _add_unavoidable_risk(known, chance)
            if forced != NO_CELL:
                continue
            forced = _forced_cell(known, chance)
            if forced != NO_CELL:
                _note_toss(known)
                if not known.thorough:
                    return forced
    return forced
