"""Draw a layout that fits a solved position, each as likely as any other, by walking once along its graph.

Once the chances are found, a node's weights are the ways to finish from it. So take each edge in proportion to the ways
to finish along it. That says how many mines each box holds, and the interior takes the rest. Nothing is ever rejected.
"""

import numpy as np
from numba import types

from ..base.grid import SLOTS, slot
from ..base.jit import compiled, entry, inlined, wide
from ..base.memory import Struct, array
from ..base.streams import draw_below, draw_fraction, stream_for
from .arithmetic import arrangements, share_of, times, zero
from .entries import solve_afresh
from .frontier import ANALYSIS_LIMIT, FITS, NO_BOX, Frontier, box_of, edges_from, interior_size
from .view import FLAG, UNSETTLED
from .weights import needs_logs

_NO_EDGE = -1
_NO_KEY = -1


class PositionDealer(Struct):
    frontier: Frontier
    solved: int  # The key of the position whose graph is in `frontier`. A large one takes longer than many draws.

    # By box. The interior counts as the last.
    cells_left = array(types.int32, SLOTS)
    mines_left = array(types.int32, SLOTS)


@inlined
def _edge_at(frontier: Frontier, box: int, node: int, so_far: int, fraction: float, logs: bool) -> int:
    """Lay a node's edges end to end, each as long as its share of the ways to finish. Which lies at the fraction?"""
    all_ways = frontier.weights[frontier.weights_at[node] + so_far]
    chosen = _NO_EDGE
    for edge in edges_from(frontier, node):
        mines = wide(frontier.edge_mines[edge])
        target = wide(frontier.edge_to[edge])
        if not frontier.alive[target]:
            continue
        onward = frontier.weights[frontier.weights_at[target] + so_far + mines]
        if onward == zero(logs):
            continue
        chosen = edge  # If rounding leaves a sliver, it goes to the last edge that is possible.
        ways = times(arrangements(frontier.box_size[box], mines, logs), onward, logs)
        fraction -= share_of(ways, all_ways, logs)
        if fraction < 0:
            break
    return chosen


@inlined
def _share_out_mines(dealer: PositionDealer, stream: np.uint64) -> np.uint64:
    frontier = dealer.frontier
    logs = needs_logs(frontier)
    node = 0
    so_far = 0
    for box in range(frontier.box_count):
        stream, fraction = draw_fraction(stream)
        edge = _edge_at(frontier, box, node, so_far, fraction, logs)
        dealer.cells_left[box] = frontier.box_size[box]
        dealer.mines_left[box] = frontier.edge_mines[edge]
        so_far += frontier.edge_mines[edge]
        node = wide(frontier.edge_to[edge])
    dealer.cells_left[frontier.box_count] = interior_size(frontier)
    dealer.mines_left[frontier.box_count] = frontier.position.mines_left - so_far
    return stream


@compiled
def _draw_layout(dealer: PositionDealer, stream: np.uint64, layout: np.ndarray) -> None:
    """Within a box, each cell in turn is a mine with the chance that those left have between them."""
    frontier = dealer.frontier
    view = frontier.position
    stream = _share_out_mines(dealer, stream)
    for row in range(view.height):
        for column in range(view.width):
            cell = slot(view.width, row, column)
            mine = view.state[cell] == FLAG
            if view.state[cell] == UNSETTLED:
                box = box_of(frontier, cell)
                if box == NO_BOX:
                    box = frontier.box_count
                stream, drawn = draw_below(stream, dealer.cells_left[box])
                mine = drawn < dealer.mines_left[box]
                dealer.cells_left[box] -= 1
                dealer.mines_left[box] -= mine
            layout[row, column] = mine


@entry
def deal_from_position(
    dealer: PositionDealer, cells: np.ndarray, mines: int, key: int, numbers: np.ndarray, layouts: np.ndarray
) -> None:
    """The position is known to fit, so only want of room can stop the solver. No other position has this key."""
    if dealer.solved != key:
        dealer.solved = _NO_KEY
        if solve_afresh(dealer.frontier, cells, mines, ANALYSIS_LIMIT) != FITS:
            return
        dealer.solved = key
    for index in range(len(numbers)):
        _draw_layout(dealer, stream_for(key, numbers[index]), layouts[index])
