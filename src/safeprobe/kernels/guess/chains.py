"""Chains: cells linked by numbers that each need one mine in two cells, so that they can lie in just two ways.

A chain with as many mines either way is a pattern like those of `coin_tosses`, of any length and shape.
"""

from ..base.instructions import without_lowest_bit
from ..base.jit import compiled, inlined, wide
from ..solver.view import OPEN, UNSETTLED, SolverView, neighbour
from .knowledge import DIRECTIONS, Knowledge, unsettled_neighbours

NO_SIDE = 0  # Of a cell that is in no chain so far. Those of a chain have the sides 1 and -1, in turn.


@inlined
def _is_link(view: SolverView, cell: int) -> bool:
    return view.state[cell] == OPEN and view.missing[cell] == 1 and unsettled_neighbours(view, cell) == 2


@inlined
def _other_end(view: SolverView, link: int, cell: int) -> int:
    directions = wide(view.around[link])
    first = neighbour(view, link, directions)
    return neighbour(view, link, without_lowest_bit(directions)) if first == cell else first


@inlined
def _follow_links(known: Knowledge, view: SolverView, start: int) -> int:
    """List a cell's chain in `reached`, give each cell its side, and return how many there are."""
    known.side[start] = 1
    known.reached[0] = start
    count = 1
    done = 0
    while done < count:
        cell = wide(known.reached[done])
        done += 1
        for direction in range(DIRECTIONS):
            link = cell + view.offsets[direction]
            if not _is_link(view, link):
                continue
            other = _other_end(view, link, cell)
            if known.side[other] == NO_SIDE:
                known.side[other] = -known.side[cell]
                known.reached[count] = other
                count += 1
    return count


@inlined
def _list_by_turns(known: Knowledge, count: int) -> bool:
    """Make the chain the pattern in hand, with one side at its even places. False if the sides differ in size."""
    surplus = 0
    for index in range(count):
        surplus += known.side[known.reached[index]]
    if surplus != 0:
        return False
    even = 0
    odd = 1
    for index in range(count):
        cell = known.reached[index]
        if known.side[cell] == 1:
            known.pattern[even] = cell
            even += 2
        else:
            known.pattern[odd] = cell
            odd += 2
    known.pattern_size = count
    return True


@inlined
def _is_pair_or_block(known: Knowledge, view: SolverView, start: int) -> bool:
    """Those are counted by their shape already. The start is the first cell in reading order."""
    down = view.width + 1
    last = start
    for place in range(known.pattern_size):
        last = max(last, known.pattern[place])
    if known.pattern_size == 2:
        return last - start in (1, down)
    return known.pattern_size == 4 and last - start == down + 1


@inlined
def _list_witnesses(known: Knowledge, view: SolverView) -> bool:
    """List the cells outside the chain that touch more of one side than of the other. False if one is open."""
    for place in range(known.pattern_size):
        cell = known.pattern[place]
        for direction in range(DIRECTIONS):
            known.surplus[cell + view.offsets[direction]] += known.side[cell]
    for place in range(known.pattern_size):
        known.surplus[known.pattern[place]] = 0

    none_is_open = True
    known.witness_count = 0
    for place in range(known.pattern_size):
        for direction in range(DIRECTIONS):
            near = known.pattern[place] + view.offsets[direction]
            if known.surplus[near] == 0:
                continue
            known.surplus[near] = 0  # So it is listed once, and all is zero again for the next chain.
            if view.state[near] == OPEN:
                none_is_open = False
            if view.state[near] == UNSETTLED:
                known.witnesses[known.witness_count] = near
                known.witness_count += 1
    return none_is_open


@compiled
def list_chain(known: Knowledge, view: SolverView, start: int) -> bool:
    """Take in hand the chain that starts at a cell, with its witnesses. False if there is none that could be a toss."""
    if known.is_interior[start] or known.side[start] != NO_SIDE:
        return False
    count = _follow_links(known, view, start)
    if not _list_by_turns(known, count) or _is_pair_or_block(known, view, start):
        return False
    return _list_witnesses(known, view)
