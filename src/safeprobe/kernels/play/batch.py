"""256 games at once: one word a cell, one bit a game.

These rules read the layout, to decide what a blind player could prove. No strategy may call them.
"""

from numba import types

from ..base.codes import COMPLETE
from ..base.grid import MAX_SIDE, SLOTS, board_slots, slot, slot_count
from ..base.jit import compiled, inlined
from ..base.lanes import LANES, Lanes, Pointer, all_lanes, any_lane, lane_count, lanes_type, no_lanes
from ..base.memory import Struct, array


class Batch(Struct):
    width: int
    height: int
    mines: int
    unsettled = array(lanes_type, SLOTS)
    mine = array(lanes_type, SLOTS)
    witness = array(lanes_type, SLOTS)  # These two are for `twins`.
    in_doubt = array(lanes_type, SLOTS)
    first_click = array(types.int32, LANES)
    stale = array(types.uint8, MAX_SIDE + 8)  # Rows in which a rule may newly apply, from index STALE_MARGIN.


STALE_MARGIN = 3


@compiled
def shape_batch(batch: Batch, width: int, height: int, mines: int) -> None:
    batch.width, batch.height, batch.mines = width, height, mines
    for cell in range(slot_count(width, height)):
        batch.unsettled[cell] = batch.mine[cell] = batch.witness[cell] = batch.in_doubt[cell] = no_lanes()


@inlined
def in_line(slices: Pointer, cell: int, step: int) -> Lanes:
    """The games in which a cell, or the one on either side of it, is set."""
    return slices[cell - step] | slices[cell] | slices[cell + step]


@inlined
def _unsettled_in_line(batch: Batch, cell: int, step: int) -> tuple[Lanes, Lanes]:
    """The games with an unsettled mine among three cells in line, and those with an unsettled safe cell."""
    mine = safe = no_lanes()
    for offset in (-step, 0, step):
        mine |= batch.unsettled[cell + offset] & batch.mine[cell + offset]
        safe |= batch.unsettled[cell + offset] & ~batch.mine[cell + offset]
    return mine, safe


@inlined
def still_safe(batch: Batch) -> Lanes:
    """The games with a safe cell left to open."""
    found = no_lanes()
    for cell in board_slots(batch.width, batch.height):
        found |= batch.unsettled[cell] & ~batch.mine[cell]
    return found


@inlined
def _settle_line(batch: Batch, cell: int, step: int, spared: Lanes) -> None:
    for offset in (-step, 0, step):
        batch.unsettled[cell + offset] &= spared


@inlined
def mark_stale(batch: Batch, first_row: int, last_row: int) -> None:
    for row in range(first_row, last_row + 1):
        batch.stale[STALE_MARGIN + row] = 1


@inlined
def _sweep_row(batch: Batch, cell: int, step: int) -> Lanes:
    """Apply `single` along a row, and return the games that moved.

    An open cell settles its neighbours unless it touches both an unsettled mine and an unsettled safe cell. The three
    columns around it slide along in registers, so each cell sees what the one before has just settled.
    """
    stride = batch.width + 1
    mine_behind = safe_behind = moved = no_lanes()
    mine_here, safe_here = _unsettled_in_line(batch, cell, stride)
    last_idle = both_idle = all_lanes()
    for _ in range(batch.width):
        mine_ahead, safe_ahead = _unsettled_in_line(batch, cell + step, stride)
        near_mine = (mine_behind | mine_here) & last_idle | mine_ahead
        near_safe = (safe_behind | safe_here) & last_idle | safe_ahead
        closed = batch.mine[cell] | batch.unsettled[cell] & last_idle
        idle = closed | near_mine & near_safe
        moved |= ~closed & (near_mine ^ near_safe)
        _settle_line(batch, cell - step, stride, idle & both_idle)
        mine_behind, safe_behind = mine_here & last_idle, safe_here & last_idle
        mine_here, safe_here = mine_ahead, safe_ahead
        last_idle, both_idle = idle, idle & last_idle
        cell += step
    _settle_line(batch, cell - step, stride, both_idle)
    return moved


@compiled
def sweep(batch: Batch, turn: int, playing: Lanes) -> bool:
    """One pass of `single` over the stale rows, from a corner that changes with the turn. Did a playing game move?"""
    moved = False
    for count in range(batch.height):
        row = batch.height - 1 - count if turn & 1 else count
        if batch.stale[STALE_MARGIN + row]:
            batch.stale[STALE_MARGIN + row] = 0
            if (turn + 1) & 2:
                lanes = _sweep_row(batch, slot(batch.width, row, batch.width - 1), -1)
            else:
                lanes = _sweep_row(batch, slot(batch.width, row, 0), 1)
            if any_lane(lanes & playing):
                mark_stale(batch, row - 2, row + 2)
                moved = True
    return moved


@inlined
def _settle_pair(batch: Batch, cell: int, along: int, across: int, overlapping: Lanes) -> Lanes:
    """Two numbers side by side settle their private cells if those of one are all mines and the other's all safe.

    Unless `overlapping` ones are allowed, one of the two must have no private cell left, which is `subset`'s case.
    """
    other = cell + along
    mine_before, safe_before = _unsettled_in_line(batch, cell - along, across)
    mine_after, safe_after = _unsettled_in_line(batch, other + along, across)
    closed = batch.mine[cell] | batch.unsettled[cell] | batch.mine[other] | batch.unsettled[other]
    moved = ~closed & ((mine_before | safe_after) ^ (safe_before | mine_after))
    moved &= overlapping | ~((mine_before | safe_before) & (mine_after | safe_after))
    _settle_line(batch, cell - along, across, ~moved)
    _settle_line(batch, other + along, across, ~moved)
    return moved


@compiled
def sweep_pairs(batch: Batch, playing: Lanes, reading: int) -> int:
    """One pass of as much of the pair rule as lies inside a reading. Returns how many playing games moved."""
    overlapping = all_lanes() if reading == COMPLETE else no_lanes()
    stride, everywhere = batch.width + 1, no_lanes()
    for row in range(batch.height):
        first, moved = slot(batch.width, row, 0), no_lanes()
        for cell in range(first, first + batch.width - 1):
            moved |= _settle_pair(batch, cell, 1, stride, overlapping)
        if row + 1 < batch.height:
            for cell in range(first, first + batch.width):
                moved |= _settle_pair(batch, cell, stride, 1, overlapping)
        if any_lane(moved & playing):
            mark_stale(batch, row - 2, row + 3)
        everywhere |= moved
    return lane_count(everywhere & playing)
