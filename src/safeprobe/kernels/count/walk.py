"""Count the layouts that are won by provably safe probes, the logic `complete+count`, by walking over positions.

The player takes only safe probes, so what it does next depends on the position alone. The layouts won from a position
are therefore a sum over the numbers that its next probe could show, and no layout need ever be dealt. Many pasts lead
to the same position, so each count is kept in a memo. Read `ways.py` and `step.py` first; the notebook
*The exact answer* has the same walk in plain Python.

The walk goes depth first, and pauses after so many steps. A *path* says where: at each depth, it has the place of the
stop in hand among those that follow the stop before. From the path alone, any process can go on. Two can share
the rest, if the first `fixed` places of a path are not to be left: the path (2, 5) with one place fixed takes (2, 5),
(2, 6) and so on, and the path (3,) with none fixed takes all that comes after those.
"""

from typing import NamedTuple

import numpy as np
from numba import types

from ..base.codes import Dimensions
from ..base.jit import compiled, entry, inlined
from ..base.masks import MASK_BITS, bit_of, no_cells, only, shape_masks
from ..base.memory import Struct, array
from .memo import NOT_FOUND, attach, recall, remember
from .step import Walk, step_from, stop_at
from .stops import fingerprint_at
from .ways import Regions, WayList

LONGEST_PATH = MASK_BITS  # Each step opens a cell.
_FIRST_STOP = 0


class WalkMemory(Struct):
    walk: Walk
    steps: int
    most_steps: int
    paused_at: int  # The length of the path to where the walk paused; 0 until it does.
    path = array(types.int64, LONGEST_PATH)  # On the way down, where to resume; after a pause, where that was.


class Stretch(NamedTuple):
    """What the walk did between one pause and the next."""

    wins: int
    steps: int
    paused_at: int


@compiled
def _count(memory: WalkMemory, stop: int, depth: int) -> int:
    """The layouts won from a stop; if the walk pauses, those that it has found until then."""
    walk = memory.walk
    fingerprint = fingerprint_at(walk.stops, stop)
    known = recall(walk.memo, fingerprint)
    if known != NOT_FOUND:
        return known
    if memory.steps >= memory.most_steps or walk.cramped:
        memory.paused_at = depth
        return 0

    steps_before = memory.steps
    ways_before = walk.way_count
    first_child = walk.stops.count
    memory.steps += 1
    wins = step_from(walk, stop)
    for child in range(first_child, walk.stops.count):
        wins += _count(memory, child, depth + 1)
        if memory.paused_at:
            memory.path[depth] = child - first_child
            break
    walk.way_count = ways_before
    walk.stops.count = first_child

    if not (memory.paused_at or walk.cramped):  # Otherwise the count is only a part.
        remember(walk.memo, fingerprint, wins, memory.steps - steps_before)
    return wins


@compiled
def _resume(memory: WalkMemory, stop: int, depth: int, path_length: int, fixed: int) -> int:
    """Retrace the path from a stop on it, and count from its end onwards. Such a part is never put in the memo.

    At the first `fixed` depths only the path's own branch is taken; those after it are another call's work.
    """
    if depth == path_length:
        return _count(memory, stop, depth)

    walk = memory.walk
    ways_before = walk.way_count
    first_child = walk.stops.count
    step_from(walk, stop)  # An earlier stretch has counted this step's wins, and those of the earlier children.
    on_path = first_child + memory.path[depth]
    end = walk.stops.count
    if depth < fixed:
        end = min(end, on_path + 1)
    wins = 0
    for child in range(on_path, end):
        if child == on_path:
            wins += _resume(memory, child, depth + 1, path_length, fixed)
        else:
            wins += _count(memory, child, depth + 1)
        if memory.paused_at:
            memory.path[depth] = child - first_child
            break
    walk.way_count = ways_before
    walk.stops.count = first_child
    return wins


@inlined
def _start(walk: Walk, board: Dimensions, row: int, column: int) -> None:
    """The first stop has the first click waiting, all else interior, and one way, with no mine."""
    walk.mines = board.mines
    every_cell = shape_masks(walk.shape, board.width, board.height)
    clicked = only(bit_of(board.width, row, column))
    others = every_cell & ~clicked
    walk.ways[0] = no_cells()
    walk.way_count = 1
    walk.stops.count = 0
    regions = Regions(unsettled=others, interior=others, waiting=clicked)
    stop_at(walk, regions, WayList(start=0, end=1))


@entry
def walk_on(
    memory: WalkMemory,
    board: Dimensions,
    click: tuple[int, int],
    buckets: np.ndarray,
    salt: int,
    path: np.ndarray,
    fixed: int,
    most_steps: int,
    rest: np.ndarray,
) -> Stretch:
    """Count from a path on, with a memo in `buckets`. If the walk pauses, `rest` gets the path to where it did.

    `fixed` is at most the path's length. `most_steps` is at least 1, so no walk pauses at its first stop, whose path
    is empty.
    """
    attach(memory.walk.memo, buckets)
    memory.walk.salt = salt
    row, column = click
    _start(memory.walk, board, row, column)
    memory.steps = 0
    memory.most_steps = most_steps
    memory.paused_at = 0
    for depth in range(len(path)):
        memory.path[depth] = path[depth]
    wins = _resume(memory, _FIRST_STOP, depth=0, path_length=len(path), fixed=fixed)
    for depth in range(memory.paused_at):
        rest[depth] = memory.path[depth]
    return Stretch(wins=wins, steps=memory.steps, paused_at=memory.paused_at)
