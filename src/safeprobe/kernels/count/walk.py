"""Count the layouts won by safe probes, under `complete+count` or all six logics, by walking over positions.

The player takes only safe probes, so what it does next depends on the position alone. The layouts won from a position
are therefore a sum over the numbers that its next probe could show, and no layout need ever be dealt. Many pasts lead
to the same position, so each count is kept in a memo. Read `ways/lists.py` and `step.py` first, and then `six_step.py`;
the notebook *The exact answer* has both walks in plain Python.

The walk goes depth first, and pauses after so many steps. A *path* says where: at each depth, it has the place of the
stop in hand among those that follow the stop before. From the path alone, any process can go on. Two can share
the rest, if the first `fixed` places of a path are not to be left: the path (2, 5) with one place fixed takes (2, 5),
(2, 6) and so on, and the path (3,) with none fixed takes all that comes after those.
"""

import numpy as np
from numba import types

from ..base.codes import Dimensions
from ..base.jit import compiled, entry, inlined
from ..base.masks import MASK_BITS, bit_of, no_cells, only, shape_masks
from ..base.memory import Struct, array
from ..ways.lists import Regions, WayList
from ..ways.memo import NOT_FOUND, Fingerprint, attach, recall, remember
from .six_counts import (
    ALL_LOGICS,
    COMPLETE_COUNT_BIT,
    Wins,
    kept_for,
    no_wins,
    plus,
    recall_wins,
    remember_wins,
    won_by,
)
from .six_step import six_step_from, six_stop_at
from .step import step_from, stop_at
from .workspace import Walk, fingerprint_at

LONGEST_PATH = MASK_BITS  # Each step opens a cell.
_FIRST_STOP = 0


class WalkMemory(Struct):
    walk: Walk
    all_six: int  # Otherwise only `complete+count` is counted.
    rotation: int  # See `_child_at`.
    steps: int
    most_steps: int
    paused_at: int  # The length of the path to where the walk paused; 0 until it does.
    path = array(types.int64, LONGEST_PATH)  # On the way down, where to resume; after a pause, where that was.


@inlined
def _step(memory: WalkMemory, stop: int) -> Wins:
    if memory.all_six:
        return six_step_from(memory.walk, stop)
    return won_by(COMPLETE_COUNT_BIT, step_from(memory.walk, stop))


@inlined
def _recall(memory: WalkMemory, fingerprint: Fingerprint) -> Wins:
    if memory.all_six:
        return recall_wins(memory.walk.memo, fingerprint)
    return won_by(COMPLETE_COUNT_BIT, recall(memory.walk.memo, fingerprint))


@inlined
def _remember(memory: WalkMemory, fingerprint: Fingerprint, wins: Wins, steps: int) -> None:
    if memory.all_six:
        remember_wins(memory.walk.memo, fingerprint, wins, steps)
    else:
        remember(memory.walk.memo, fingerprint, wins.complete_count, steps)


@inlined
def _child_at(memory: WalkMemory, first_child: int, place: int) -> int:
    """Of the stops on top of the stack, which follow the one in hand, that which is taken at this place in the order.

    In the walk for all six, each first click starts elsewhere among them. Otherwise two threads that reach the same
    position go on side by side, and both count all of it: a fifth more steps on two cores.
    """
    children = memory.walk.stops.count - first_child
    return first_child + (place + memory.rotation) % children


@compiled
def _count(memory: WalkMemory, stop: int, depth: int) -> Wins:
    """The layouts won from a stop; if the walk pauses, those that it has found until then."""
    walk = memory.walk
    fingerprint = fingerprint_at(walk.stops, stop)
    known = _recall(memory, fingerprint)
    if min(known) != NOT_FOUND:
        return known
    if memory.steps >= memory.most_steps or walk.cramped:
        memory.paused_at = depth
        return no_wins()

    steps_before = memory.steps
    ways_before = walk.way_count
    first_child = walk.stops.count
    memory.steps += 1
    wins = _step(memory, stop)
    for place in range(walk.stops.count - first_child):
        child = _child_at(memory, first_child, place)
        beyond = _count(memory, child, depth + 1)
        wins = plus(wins, kept_for(walk.stops.logics[child], beyond))
        if memory.paused_at:
            memory.path[depth] = place
            break
    walk.way_count = ways_before
    walk.stops.count = first_child

    if not (memory.paused_at or walk.cramped):  # Otherwise the count is only a part.
        _remember(memory, fingerprint, wins, memory.steps - steps_before)
    return wins


@compiled
def _resume(memory: WalkMemory, stop: int, depth: int, path_length: int, fixed: int) -> Wins:
    """Retrace the path from a stop on it, and count from its end onwards. Such a part is never put in the memo.

    At the first `fixed` depths only the path's own branch is taken; those after it are another call's work.
    """
    if depth == path_length:
        return _count(memory, stop, depth)

    walk = memory.walk
    ways_before = walk.way_count
    first_child = walk.stops.count
    _step(memory, stop)  # An earlier stretch has counted this step's wins, and those of the earlier children.
    on_path = memory.path[depth]
    end = walk.stops.count - first_child
    if depth < fixed:
        end = min(end, on_path + 1)
    wins = no_wins()
    for place in range(on_path, end):
        child = _child_at(memory, first_child, place)
        if place == on_path:
            beyond = _resume(memory, child, depth + 1, path_length, fixed)
        else:
            beyond = _count(memory, child, depth + 1)
        wins = plus(wins, kept_for(walk.stops.logics[child], beyond))
        if memory.paused_at:
            memory.path[depth] = place
            break
    walk.way_count = ways_before
    walk.stops.count = first_child
    return wins


@inlined
def _start(memory: WalkMemory, board: Dimensions, row: int, column: int) -> None:
    """The first stop has the first click waiting, all else interior, and one way, with no mine."""
    walk = memory.walk
    walk.mines = board.mines
    every_cell = shape_masks(walk.shape, board.width, board.height)
    clicked = only(bit_of(board.width, row, column))
    others = every_cell & ~clicked
    walk.ways[0] = no_cells()
    walk.way_count = 1
    walk.stops.count = 0
    regions = Regions(unsettled=others, interior=others, waiting=clicked)
    fitting = WayList(start=0, end=1)
    if memory.all_six:
        memory.rotation = bit_of(board.width, row, column)
        six_stop_at(walk, regions, no_cells(), fitting, ALL_LOGICS)
    else:
        memory.rotation = 0  # Its stored paths are in this order.
        stop_at(walk, regions, fitting)


@entry
def walk_on(
    memory: WalkMemory,
    board: Dimensions,
    all_six: bool,
    click: tuple[int, int],
    buckets: np.ndarray,
    salt: int,
    path: np.ndarray,
    fixed: int,
    most_steps: int,
    rest: np.ndarray,
) -> tuple[tuple[int, ...], int, int]:
    """Count from a path on, with a memo in `buckets`. If the walk pauses, `rest` gets the path to where it did.

    Returns the wins under each logic, the steps taken, and the length of that path.

    `fixed` is at most the path's length. `most_steps` is at least 1, so no walk pauses at its first stop, whose path
    is empty.
    """
    attach(memory.walk.memo, buckets)
    memory.walk.salt = salt
    row, column = click
    memory.all_six = all_six
    _start(memory, board, row, column)
    memory.steps = 0
    memory.most_steps = most_steps
    memory.paused_at = 0
    for depth in range(len(path)):
        memory.path[depth] = path[depth]
    wins = _resume(memory, _FIRST_STOP, depth=0, path_length=len(path), fixed=fixed)
    for depth in range(memory.paused_at):
        rest[depth] = memory.path[depth]
    return wins[:], memory.steps, memory.paused_at
