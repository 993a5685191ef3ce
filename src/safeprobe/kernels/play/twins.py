"""Games that no logic can win, found on all lanes at once.

A twin is another layout that shows the same numbers. A cell in which the two differ can't be settled.
"""

from ..base.grid import board_slots, slot
from ..base.jit import compiled, inlined
from ..base.lanes import Lanes, no_lanes
from .batch import Batch, in_line


@inlined
def _can_swap(batch: Batch, cell: int, along: int, across: int) -> Lanes:
    """Are two cells side by side unsettled, with no witness that touches just one of them?"""
    other = cell + along
    witnessed = in_line(batch.witness, cell - along, across) | in_line(batch.witness, other + along, across)
    return batch.unsettled[cell] & batch.unsettled[other] & ~witnessed


@inlined
def _is_chequered(batch: Batch, cell: int, stride: int) -> Lanes:
    """Is this the top left of an unsettled 2×2 block with mines on one diagonal, and no witness off its corners?"""
    mine, unsettled, witness, below = batch.mine, batch.unsettled, batch.witness, cell + stride
    block = unsettled[cell] & unsettled[cell + 1] & unsettled[below] & unsettled[below + 1]
    block &= (mine[cell] ^ mine[cell + 1]) & (mine[cell] ^ mine[below]) & (mine[below] ^ mine[below + 1])
    above, beneath = cell - stride, below + stride
    return block & ~(witness[above - 1] | witness[above + 2] | witness[beneath - 1] | witness[beneath + 2])


@compiled
def doomed(batch: Batch) -> Lanes:
    """The games with a pair or a block that no number could tell from its twin, even if all the rest were open."""
    stride, mine, found = batch.width + 1, batch.mine, no_lanes()
    for row in range(batch.height):
        for cell in range(slot(batch.width, row, 0), slot(batch.width, row, batch.width)):
            batch.witness[cell] = ~mine[cell]
    for cell in board_slots(batch.width, batch.height):
        found |= _can_swap(batch, cell, 1, stride) & (mine[cell] ^ mine[cell + 1])
    for cell in board_slots(batch.width, batch.height - 1):
        found |= _can_swap(batch, cell, stride, 1) & (mine[cell] ^ mine[cell + stride])
        found |= _is_chequered(batch, cell, stride)
    return found


@inlined
def _spread_doubt(batch: Batch, cell: int, along: int, across: int) -> None:
    doubt = _can_swap(batch, cell, along, across) & (batch.in_doubt[cell] | batch.in_doubt[cell + along])
    batch.in_doubt[cell] |= doubt
    batch.in_doubt[cell + along] |= doubt


@compiled
def at_a_dead_end(batch: Batch) -> Lanes:
    """The games in which every unsettled safe cell could change places with a mine that touches the same numbers."""
    stride, mine, unsettled = batch.width + 1, batch.mine, batch.unsettled
    for row in range(batch.height):
        for cell in range(slot(batch.width, row, 0), slot(batch.width, row, batch.width)):
            batch.witness[cell], batch.in_doubt[cell] = ~(mine[cell] | unsettled[cell]), mine[cell] & unsettled[cell]
    for cell in board_slots(batch.width, batch.height):
        _spread_doubt(batch, cell, 1, stride)
    for cell in board_slots(batch.width, batch.height - 1):
        _spread_doubt(batch, cell, stride, 1)
    may_be_proved = mine_inside = safe_inside = no_lanes()
    for cell in board_slots(batch.width, batch.height):
        on_frontier = in_line(batch.witness, cell - stride, 1) | in_line(batch.witness, cell, 1)
        on_frontier |= in_line(batch.witness, cell + stride, 1)
        may_be_proved |= unsettled[cell] & on_frontier & ~batch.in_doubt[cell]
        mine_inside |= unsettled[cell] & ~on_frontier & mine[cell]
        safe_inside |= unsettled[cell] & ~on_frontier & ~mine[cell]
    return ~(may_be_proved | safe_inside & ~mine_inside)
