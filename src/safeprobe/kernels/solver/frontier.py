"""The frontier solver's graph, whose paths are all the ways to satisfy the numbers.

Cells that touch the same numbers form a box. The boxes are taken one by one, and each leads from one layer of nodes to
the next. A node is what the half-finished numbers still need, and an edge says how many mines go in the box.

Say that a 1 touches the boxes A and B, and a 2 touches B and C:

    start --- 0 in A --> (the 1 needs 1) --- 1 in B --> (the 2 needs 1) --- 1 in C --> end
          `-- 1 in A --> (the 1 needs 0) --- 0 in B --> (the 2 needs 2) --- 2 in C --'

Assignments that leave the same needs share a node, which is why lattices don't stall. Between components of the
frontier nothing is needed, so there a layer has a single node.

`groups.py` finds the boxes, `build.py` makes the graph, and `weights.py` counts the layouts along its paths.
"""

from numba import types

from ..base.grid import MAX_CELLS, SLOTS
from ..base.jit import inlined
from ..base.memory import Size, Struct, array
from .nodes import OVERSHOOT, Needs
from .pending import Pending
from .view import SolverView

FITS, NO_FIT, TOO_HARD = range(3)  # The status of a solve.

# A cell's options, a bit each.
CAN_BE_MINE = 1
CAN_BE_SAFE = 2
UNDECIDED = CAN_BE_MINE | CAN_BE_SAFE

ROOT_GROUP = 0  # The cells that touch no number: the interior.
NO_BOX = -1

# Work is counted in nodes; edges and weights are allowed in proportion.
PLAY_LIMIT = 1 << 20
ANALYSIS_LIMIT = 1 << 23
EDGES_A_NODE = 2
WEIGHTS_A_NODE = 6

_MOST_GROUPS = 8 * MAX_CELLS + 9


def _most_nodes(size: Size) -> int:
    return size.nodes + OVERSHOOT


def _most_edges(size: Size) -> int:
    return EDGES_A_NODE * size.nodes + OVERSHOOT


class Frontier(Struct):
    position: SolverView  # Not `view`, which numba takes for the method of arrays.
    pending: Pending
    needs: Needs

    limit: int  # The nodes that the caller allows,
    room: int  # and those that this memory can hold.
    cramped: int

    cell_count: int
    box_count: int
    node_count: int
    edge_count: int

    interior_options: int
    interior_chance: float
    log_layouts: float  # The logarithm of the number of layouts that fit.

    cells = array(types.int32, MAX_CELLS + 1)  # Of the frontier.
    group_of = array(types.int32, SLOTS)  # By cell.

    # By group: see `groups.py`.
    group_parent = array(types.int32, _MOST_GROUPS)
    group_number = array(types.int32, _MOST_GROUPS)  # The one that split it from its parent.
    group_child = array(types.int32, _MOST_GROUPS)  # The latest.
    group_size = array(types.int32, _MOST_GROUPS)
    group_box = array(types.int32, _MOST_GROUPS)

    # By box. Box b leads from layer b to layer b + 1.
    box_size = array(types.int32, SLOTS)
    box_options = array(types.uint8, SLOTS)
    box_chance = array(types.float64, SLOTS)  # That any one of its cells is a mine.

    first_node = array(types.int32, SLOTS)  # By layer.

    # By node.
    first_edge = array(types.int32, _most_nodes)
    fewest = array(types.int16, _most_nodes)  # Mines on the way to it.
    most = array(types.int16, _most_nodes)
    alive = array(types.uint8, _most_nodes)  # Does it lead to the end?
    weights_at = array(types.int32, _most_nodes)  # Its weight for m mines on the way is `weights[weights_at + m]`.

    # By edge.
    edge_to = array(types.int32, _most_edges)
    edge_mines = array(types.uint8, _most_edges)

    weights = array(types.float64, lambda size: WEIGHTS_A_NODE * size.nodes)

    # Weights in the making, by number of mines.
    fills = array(types.float64, SLOTS)  # The ways to fill the interior.
    whole_layouts = array(types.float64, SLOTS)  # The ways to fill the frontier and the interior together.
    onward = array(types.float64, SLOTS)  # The ways to finish from one node.


@inlined
def nodes_allowed(frontier: Frontier) -> int:
    return min(frontier.limit, frontier.room)


@inlined
def give_up(frontier: Frontier) -> int:
    """Only in memory of full size is this final; in less, the whole call is repeated with more."""
    if frontier.room < max(frontier.limit, PLAY_LIMIT):
        frontier.cramped = True
    return TOO_HARD


@inlined
def box_of(frontier: Frontier, cell: int) -> int:
    """The box of an unsettled cell, or NO_BOX in the interior."""
    return frontier.group_box[frontier.group_of[cell]]


@inlined
def interior_size(frontier: Frontier) -> int:
    return frontier.position.unsettled - frontier.cell_count


@inlined
def nodes_before(frontier: Frontier, box: int) -> range:
    """The layer from which a box's edges start."""
    return range(frontier.first_node[box], frontier.first_node[box + 1])


@inlined
def edges_from(frontier: Frontier, node: int) -> range:
    return range(frontier.first_edge[node], frontier.first_edge[node + 1])


@inlined
def end_node(frontier: Frontier) -> int:
    return frontier.node_count - 1


@inlined
def options_with(mines: int, size: int) -> int:
    """What a cell can be, if it is one of `size` cells that hold so many mines."""
    options = 0
    if mines > 0:
        options |= CAN_BE_MINE
    if mines < size:
        options |= CAN_BE_SAFE
    return options
