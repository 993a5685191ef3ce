"""256 games at once: one word a cell, one bit a game.

A `Lanes` value is a set of games, so `&`, `|` and `~` read as "and", "or" and "not", said of every game at once.

These rules read the layout, to decide what a blind player could prove. No strategy may call them.
"""

from typing import NamedTuple

from numba import types

from ..base.codes import COMPLETE
from ..base.grid import MAX_SIDE, SLOTS, board_slots, slot, slot_count
from ..base.jit import compiled, inlined
from ..base.lanes import LANES, Lanes, Pointer, all_lanes, any_lane, lane_count, lanes_type, no_lanes
from ..base.memory import Struct, array

STALE_MARGIN = 3  # `stale` has spare rows above and below the board, so that marking needn't test for an edge.
_REACH = 2  # A number settles cells in the next row, and those touch numbers in the row beyond.
RIGHT, LEFT = 1, -1  # Steps along a row. A step down is the stride.


class Batch(Struct):
    width: int
    height: int
    mines: int
    unsettled = array(lanes_type, SLOTS)
    mine = array(lanes_type, SLOTS)
    witness = array(lanes_type, SLOTS)  # These two are for `unwinnable.py`.
    in_doubt = array(lanes_type, SLOTS)
    first_click = array(types.int32, LANES)
    stale = array(types.uint8, MAX_SIDE + 2 * STALE_MARGIN)  # Rows in which a rule may newly apply.


class _Unsettled(NamedTuple):
    """What is left to settle among a few cells."""

    mine: Lanes  # The games in which one of them is an unsettled mine.
    safe: Lanes  # The games in which one of them is unsettled and safe.


@compiled
def shape_batch(batch: Batch, width: int, height: int, mines: int) -> None:
    batch.width = width
    batch.height = height
    batch.mines = mines
    for cell in range(slot_count(width, height)):
        batch.unsettled[cell] = no_lanes()
        batch.mine[cell] = no_lanes()
        batch.witness[cell] = no_lanes()
        batch.in_doubt[cell] = no_lanes()


@inlined
def in_line(slices: Pointer, cell: int, step: int) -> Lanes:
    """The games in which a cell, or the one on either side of it, is set."""
    return slices[cell - step] | slices[cell] | slices[cell + step]


@inlined
def is_open(batch: Batch, cell: int) -> Lanes:
    """The games in which a cell shows its number: a safe cell is opened as soon as it is settled."""
    return ~(batch.mine[cell] | batch.unsettled[cell])


@inlined
def with_a_safe_cell_left(batch: Batch) -> Lanes:
    """The games with a safe cell left to open."""
    found = no_lanes()
    for cell in board_slots(batch.width, batch.height):
        found |= batch.unsettled[cell] & ~batch.mine[cell]
    return found


@inlined
def mark_stale(batch: Batch, first_row: int, last_row: int) -> None:
    for row in range(first_row, last_row + 1):
        batch.stale[STALE_MARGIN + row] = True


@inlined
def _unsettled_in_line(batch: Batch, cell: int, step: int) -> _Unsettled:
    """Among a cell and the one on either side of it."""
    mine = no_lanes()
    safe = no_lanes()
    for near in (cell - step, cell, cell + step):
        mine |= batch.unsettled[near] & batch.mine[near]
        safe |= batch.unsettled[near] & ~batch.mine[near]
    return _Unsettled(mine, safe)


@inlined
def _settle_line(batch: Batch, cell: int, step: int, games: Lanes) -> None:
    """Settle a cell and the one on either side of it, in some games."""
    for near in (cell - step, cell, cell + step):
        batch.unsettled[near] &= ~games


@inlined
def _after_settling(cells: _Unsettled, games: Lanes) -> _Unsettled:
    return _Unsettled(cells.mine & ~games, cells.safe & ~games)


@inlined
def _sweep_row(batch: Batch, row: int, first_column: int, step: int) -> Lanes:
    """Apply `single` along a row, and return the games that moved.

    An open cell *fires* unless it touches both an unsettled mine and an unsettled safe cell. Firing settles the three
    columns of three cells around it:

        behind  here  ahead
           .      .      .
           .    cell     .     step →
           .      .      .

    This window slides along the row. A column is read from the batch once, as it comes in `ahead`, and written once,
    as it leaves from `behind`; in between, it is kept up to date in variables. Reading and writing all nine cells at
    each step takes a fifth longer on Beginner, and two fifths on Expert.
    """
    stride = batch.width + 1
    cell = slot(batch.width, row, first_column)
    behind = _Unsettled(no_lanes(), no_lanes())  # The wall.
    here = _unsettled_in_line(batch, cell, stride)
    fired_one_back = no_lanes()
    fired_two_back = no_lanes()
    moved = no_lanes()
    for _ in range(batch.width):
        ahead = _unsettled_in_line(batch, cell + step, stride)
        touches_mine = behind.mine | ahead.mine | here.mine
        touches_safe = behind.safe | ahead.safe | here.safe
        # The batch doesn't yet show what the last cell settled.
        unsettled = batch.unsettled[cell] & ~fired_one_back
        opened = ~(batch.mine[cell] | unsettled)
        fires = opened & ~(touches_mine & touches_safe)
        moved |= opened & (touches_mine ^ touches_safe)  # A cell that touches neither fires, but settles nothing.

        # All three cells that could settle the column behind have now had their turn.
        _settle_line(batch, cell - step, stride, fires | fired_one_back | fired_two_back)

        cell += step
        behind = _after_settling(here, fires)
        here = _after_settling(ahead, fires)
        fired_two_back = fired_one_back
        fired_one_back = fires
    _settle_line(batch, cell - step, stride, fired_one_back | fired_two_back)  # The row's last column.
    return moved


@compiled
def sweep(batch: Batch, turn: int, playing: Lanes) -> bool:
    """One pass of `single` over the stale rows. Did a playing game move?

    A pass carries deductions furthest in its own direction, so the turns start from each corner in rotation: the top
    left, the bottom right, the top right and the bottom left.
    """
    corner = turn % 4
    upwards = corner == 1 or corner == 3
    leftwards = corner == 1 or corner == 2
    any_moved = False
    for rows_done in range(batch.height):
        row = batch.height - 1 - rows_done if upwards else rows_done
        if not batch.stale[STALE_MARGIN + row]:
            continue
        batch.stale[STALE_MARGIN + row] = False
        if leftwards:
            moved = _sweep_row(batch, row, first_column=batch.width - 1, step=LEFT)
        else:
            moved = _sweep_row(batch, row, first_column=0, step=RIGHT)
        if any_lane(moved & playing):
            mark_stale(batch, row - _REACH, row + _REACH)
            any_moved = True
    return any_moved


@inlined
def _settle_pair(batch: Batch, cell: int, along: int, across: int, may_overlap: Lanes) -> Lanes:
    """Apply the pair rule to a cell and the next one along, and return the games that moved.

    Each of two numbers side by side has three private cells, which the other doesn't touch:

        before    .      .     after
        before  cell   other   after     along →
        before    .      .     after

    They are settled if the unsettled ones are all mines on one side and all safe on the other. Unless the numbers
    `may_overlap`, one of them must have no private cell left, which is `subset`'s case.
    """
    other = cell + along
    before = _unsettled_in_line(batch, cell - along, across)
    after = _unsettled_in_line(batch, other + along, across)
    # A private cell leans towards the side that it helps to hold more mines. All must lean the same way.
    leans_before = before.mine | after.safe
    leans_after = before.safe | after.mine
    overlap = (before.mine | before.safe) & (after.mine | after.safe)

    moved = is_open(batch, cell) & is_open(batch, other) & (leans_before ^ leans_after)
    moved &= may_overlap | ~overlap
    _settle_line(batch, cell - along, across, moved)
    _settle_line(batch, other + along, across, moved)
    return moved


@compiled
def sweep_pairs(batch: Batch, playing: Lanes, reading: int) -> int:
    """One pass of as much of the pair rule as lies inside a reading. Returns how many playing games moved."""
    may_overlap = all_lanes() if reading == COMPLETE else no_lanes()
    down = batch.width + 1
    moved = no_lanes()
    for row in range(batch.height):
        first = slot(batch.width, row, 0)
        moved_in_row = no_lanes()
        for cell in range(first, first + batch.width - 1):
            moved_in_row |= _settle_pair(batch, cell, along=RIGHT, across=down, may_overlap=may_overlap)
        if row + 1 < batch.height:
            for cell in range(first, first + batch.width):
                moved_in_row |= _settle_pair(batch, cell, along=down, across=RIGHT, may_overlap=may_overlap)
        if any_lane(moved_in_row & playing):
            mark_stale(batch, row - _REACH, row + 1 + _REACH)
        moved |= moved_in_row
    return lane_count(moved & playing)
