"""Which zeros win? One closure an opening answers for every first click of a batch of layouts.

Along a row, `behind`, `here` and `ahead` are the three columns around a cell. They slide on, so each is read once.
"""

from ..base.grid import SLOTS, board_slots, row_slots, slot, slot_count
from ..base.jit import compiled, inlined
from ..base.lanes import Lanes, Pointer, any_lane, lanes_type, no_lanes
from ..base.memory import Struct, array
from ..play.batch import STALE_MARGIN, Batch, in_line, sweep, with_a_safe_cell_left


class Openings(Struct):
    pending = array(lanes_type, SLOTS)  # Zeros whose outcome is not yet known.
    current = array(lanes_type, SLOTS)  # The zeros of the opening that each game is playing.
    winning = array(lanes_type, SLOTS)


@inlined
def clear_openings(openings: Openings, batch: Batch) -> None:
    for cell in range(slot_count(batch.width, batch.height)):
        openings.pending[cell] = no_lanes()
        openings.current[cell] = no_lanes()
        openings.winning[cell] = no_lanes()


@compiled
def find_zeros(openings: Openings, batch: Batch, playing: Lanes) -> None:
    stride = batch.width + 1
    for row in range(batch.height):
        behind = no_lanes()
        here = in_line(batch.mine, slot(batch.width, row, 0), stride)
        for cell in row_slots(batch.width, row):
            ahead = in_line(batch.mine, cell + 1, stride)
            openings.pending[cell] = playing & ~(behind | here | ahead)
            openings.winning[cell] = no_lanes()
            behind = here
            here = ahead


@inlined
def _flood_row(openings: Openings, cell: int, step: int, width: int) -> None:
    """Along a row, add to the current opening each pending zero that touches it."""
    stride = width + 1
    behind = no_lanes()
    here = in_line(openings.current, cell, stride)
    for _ in range(width):
        ahead = in_line(openings.current, cell + step, stride)
        reached = openings.pending[cell] & (behind | here | ahead)
        openings.current[cell] = reached
        behind = here | reached
        here = ahead
        cell += step


@inlined
def _open_around_current(openings: Openings, batch: Batch) -> None:
    """Cover every cell but the current zeros and their neighbours."""
    stride = batch.width + 1
    for row in range(batch.height):
        opened_in_row = no_lanes()
        behind = no_lanes()
        here = in_line(openings.current, slot(batch.width, row, 0), stride)
        for cell in row_slots(batch.width, row):
            ahead = in_line(openings.current, cell + 1, stride)
            opened = behind | here | ahead
            opened_in_row |= opened
            batch.unsettled[cell] = ~opened
            behind = here
            here = ahead
        batch.stale[STALE_MARGIN + row] = any_lane(opened_in_row)


@compiled
def next_opening(openings: Openings, batch: Batch) -> Lanes:
    """Open, in each game, the opening of its first pending zero. Returns the games that had one."""
    width = batch.width
    found = no_lanes()
    for cell in board_slots(width, batch.height):
        openings.current[cell] = openings.pending[cell] & ~found
        found |= openings.pending[cell]
    if not any_lane(found):
        return found
    # Two passes find nearly all of an opening. Any zero that they miss is played in a later round.
    for row in range(batch.height):
        _flood_row(openings, slot(width, row, 0), step=1, width=width)
    for row in range(batch.height - 1, -1, -1):
        _flood_row(openings, slot(width, row, width - 1), step=-1, width=width)
    _open_around_current(openings, batch)
    return found


@inlined
def _with_any_uncovered(batch: Batch, cells: Pointer) -> Lanes:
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
            playing &= ~_with_any_uncovered(batch, openings.winning)
        turn += 1
    return playing & with_a_safe_cell_left(batch)


@compiled
def mark_outcome(openings: Openings, batch: Batch, won: Lanes) -> None:
    """The zeros of a won opening all win; a lost one takes with it every zero that it uncovered."""
    for cell in board_slots(batch.width, batch.height):
        openings.winning[cell] |= openings.current[cell] & won
        openings.pending[cell] &= ~openings.current[cell] & (won | batch.unsettled[cell])
