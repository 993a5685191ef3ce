"""Which zeros win? One closure an opening answers for every first click of a batch of layouts."""

from ..base.grid import SLOTS, board_slots, slot
from ..base.jit import compiled, inlined
from ..base.lanes import Lanes, Pointer, any_lane, lanes_type, no_lanes
from ..base.memory import Struct, array
from .batch import STALE_MARGIN, Batch, in_line, still_safe, sweep


class Openings(Struct):
    pending = array(lanes_type, SLOTS)  # Zeros whose outcome is not yet known.
    current = array(lanes_type, SLOTS)  # The zeros of the opening that each game is playing.
    winning = array(lanes_type, SLOTS)


@compiled
def find_zeros(openings: Openings, batch: Batch, playing: Lanes) -> None:
    stride = batch.width + 1
    for row in range(batch.height):
        first = slot(batch.width, row, 0)
        behind, here = no_lanes(), in_line(batch.mine, first, stride)
        for cell in range(first, first + batch.width):
            ahead = in_line(batch.mine, cell + 1, stride)
            openings.pending[cell] = playing & ~(behind | here | ahead)
            openings.winning[cell] = no_lanes()
            behind, here = here, ahead


@inlined
def _flood_row(openings: Openings, cell: int, step: int, width: int) -> None:
    current, stride = openings.current, width + 1
    behind, here = no_lanes(), in_line(current, cell, stride)
    for _ in range(width):
        ahead = in_line(current, cell + step, stride)
        reached = openings.pending[cell] & (behind | here | ahead)
        current[cell] = reached
        behind, here = here | reached, ahead
        cell += step


@compiled
def next_opening(openings: Openings, batch: Batch) -> Lanes:
    """Open, in each game, the opening of its first pending zero. Returns the games that had one."""
    width, height, stale = batch.width, batch.height, batch.stale
    found = no_lanes()
    for cell in board_slots(width, height):
        openings.current[cell] = openings.pending[cell] & ~found
        found |= openings.pending[cell]
    if not any_lane(found):
        return found
    # Two passes find nearly all of an opening. Any zero that they miss is played in a later round.
    for row in range(height):
        _flood_row(openings, slot(width, row, 0), 1, width)
    for row in range(height - 1, -1, -1):
        _flood_row(openings, slot(width, row, width - 1), -1, width)
    for row in range(height):
        first, opened = slot(width, row, 0), no_lanes()
        behind, here = no_lanes(), in_line(openings.current, first, width + 1)
        for cell in range(first, first + width):
            ahead = in_line(openings.current, cell + 1, width + 1)
            near = behind | here | ahead
            opened |= near
            batch.unsettled[cell] = ~near
            behind, here = here, ahead
        stale[STALE_MARGIN + row] = any_lane(opened)
    return found


@inlined
def _uncovered(batch: Batch, cells: Pointer) -> Lanes:
    found = no_lanes()
    for cell in board_slots(batch.width, batch.height):
        found |= cells[cell] & ~batch.unsettled[cell]
    return found


@compiled
def close_opening(openings: Openings, batch: Batch, playing: Lanes, any_winning: bool) -> Lanes:
    """Apply `single`, and return the games that it leaves stuck. A game that reaches a winning zero is won."""
    turn = 0
    while sweep(batch, turn, playing):
        if any_winning:
            playing &= ~_uncovered(batch, openings.winning)
        turn += 1
    return playing & still_safe(batch)


@compiled
def mark_outcome(openings: Openings, batch: Batch, won: Lanes) -> None:
    """The zeros of a won opening all win; a lost one takes with it every zero that it uncovered."""
    for cell in board_slots(batch.width, batch.height):
        openings.winning[cell] |= openings.current[cell] & won
        openings.pending[cell] &= ~openings.current[cell] & (won | batch.unsettled[cell])
