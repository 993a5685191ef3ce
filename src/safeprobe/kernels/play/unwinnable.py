"""Games that no logic can win, found on all lanes at once.

A twin is another layout that shows the same numbers. A cell in which the two differ can't be settled. A witness is a
cell whose number counts as shown, and so could tell two layouts apart.
"""

from ..base.grid import board_slots, row_slots
from ..base.jit import compiled, inlined
from ..base.lanes import Lanes, no_lanes
from .batch import RIGHT, Batch, in_line, is_open


@inlined
def _just_one_is_a_mine(batch: Batch, cell: int, other: int) -> Lanes:
    return batch.mine[cell] ^ batch.mine[other]


@inlined
def _can_swap(batch: Batch, cell: int, along: int, across: int) -> Lanes:
    """Are a cell and the next one along unsettled, with no witness that touches just one of them?"""
    other = cell + along
    witness_before = in_line(batch.witness, cell - along, across)
    witness_after = in_line(batch.witness, other + along, across)
    return batch.unsettled[cell] & batch.unsettled[other] & ~(witness_before | witness_after)


@inlined
def _is_twin_pair(batch: Batch, cell: int, along: int, across: int) -> Lanes:
    """Are a cell and the next one along a mine and a safe cell that could change places?"""
    return _can_swap(batch, cell, along, across) & _just_one_is_a_mine(batch, cell, cell + along)


@inlined
def _is_twin_block(batch: Batch, top_left: int) -> Lanes:
    """Is this an unsettled 2×2 block with mines on one diagonal, which could as well be on the other?

    Only the four cells off its corners would show another number, so none of them may be a witness.
    """
    down = batch.width + 1
    top_right = top_left + RIGHT
    bottom_left = top_left + down
    bottom_right = bottom_left + RIGHT

    unsettled = batch.unsettled[top_left] & batch.unsettled[top_right]
    unsettled &= batch.unsettled[bottom_left] & batch.unsettled[bottom_right]

    chequered = _just_one_is_a_mine(batch, top_left, top_right)
    chequered &= _just_one_is_a_mine(batch, top_left, bottom_left)
    chequered &= _just_one_is_a_mine(batch, bottom_left, bottom_right)

    witnessed = batch.witness[top_left - down - RIGHT] | batch.witness[top_right - down + RIGHT]
    witnessed |= batch.witness[bottom_left + down - RIGHT] | batch.witness[bottom_right + down + RIGHT]
    return unsettled & chequered & ~witnessed


@compiled
def doomed(batch: Batch) -> Lanes:
    """The games with a pair or a block that no number could tell from its twin, even if all the rest were open."""
    for row in range(batch.height):
        for cell in row_slots(batch.width, row):
            batch.witness[cell] = ~batch.mine[cell]

    down = batch.width + 1
    found = no_lanes()
    for cell in board_slots(batch.width, batch.height):
        found |= _is_twin_pair(batch, cell, along=RIGHT, across=down)
    for cell in board_slots(batch.width, batch.height - 1):
        found |= _is_twin_pair(batch, cell, along=down, across=RIGHT)
        found |= _is_twin_block(batch, cell)
    return found


@inlined
def _spread_doubt(batch: Batch, cell: int, along: int, across: int) -> None:
    """Two cells that could change places are both in doubt if either is."""
    other = cell + along
    doubt = _can_swap(batch, cell, along, across) & (batch.in_doubt[cell] | batch.in_doubt[other])
    batch.in_doubt[cell] |= doubt
    batch.in_doubt[other] |= doubt


@inlined
def _touches_a_witness(batch: Batch, cell: int) -> Lanes:
    down = batch.width + 1
    above = in_line(batch.witness, cell - down, RIGHT)
    beside = in_line(batch.witness, cell, RIGHT)
    below = in_line(batch.witness, cell + down, RIGHT)
    return above | beside | below


@compiled
def at_a_dead_end(batch: Batch) -> Lanes:
    """The games in which every unsettled safe cell could change places with a mine that touches the same numbers.

    A cell is in doubt if it might be a mine: it is one, or it could change places with a cell in doubt.
    """
    for row in range(batch.height):
        for cell in row_slots(batch.width, row):
            batch.witness[cell] = is_open(batch, cell)
            batch.in_doubt[cell] = batch.mine[cell] & batch.unsettled[cell]

    down = batch.width + 1
    for cell in board_slots(batch.width, batch.height):
        _spread_doubt(batch, cell, along=RIGHT, across=down)
    for cell in board_slots(batch.width, batch.height - 1):
        _spread_doubt(batch, cell, along=down, across=RIGHT)

    hope_on_frontier = no_lanes()
    mine_in_interior = no_lanes()
    safe_in_interior = no_lanes()
    for cell in board_slots(batch.width, batch.height):
        touched = _touches_a_witness(batch, cell)
        on_frontier = batch.unsettled[cell] & touched
        in_interior = batch.unsettled[cell] & ~touched
        hope_on_frontier |= on_frontier & ~batch.in_doubt[cell]
        mine_in_interior |= in_interior & batch.mine[cell]
        safe_in_interior |= in_interior & ~batch.mine[cell]
    # Any two cells of the interior could change places, so one mine there puts all of it in doubt.
    hope_in_interior = safe_in_interior & ~mine_in_interior
    return ~(hope_on_frontier | hope_in_interior)
