"""The frontier solver's graph, whose paths are all the ways to satisfy the numbers.

Cells that touch the same numbers form a box. The boxes are taken one by one, and each leads from one layer of nodes to
the next. A node is what the half-finished numbers still need, and an edge says how many mines go in the box.

Say that a 1 touches the boxes A and B, and a 2 touches B and C:

    start --- 0 in A --> (the 1 needs 1) --- 1 in B --> (the 2 needs 1) --- 1 in C --> end
          `-- 1 in A --> (the 1 needs 0) --- 0 in B --> (the 2 needs 2) --- 2 in C --'

Assignments that leave the same needs share a node, which is why lattices don't stall. Between components of the
frontier nothing is needed, so there a layer has a single node.

`group_cells` finds the boxes, `build` makes the graph, and `weigh` counts the layouts along its paths.
"""

from numba import types

from ..base.grid import MAX_CELLS, SLOTS
from ..base.instructions import bit_count
from ..base.jit import compiled, inlined, wide
from ..base.memory import Size, Struct, array
from .lists import append_if
from .needs import (
    OVERSHOOT,
    Layers,
    Needs,
    begin_layer,
    begin_needs,
    find_or_add,
    layer_is_full,
    mines_allowed,
    set_link,
    write_needs,
)
from .pending import NO_NUMBER, NO_PLACE, Pending, forget_places, free_place_if_finished, next_number, start_number
from .view import SolverView, all_but_lowest, neighbour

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
    position: SolverView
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

    # By group: see `group_cells`.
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


@inlined
def _write_group(frontier: Frontier, group: int, parent: int, number: int) -> None:
    frontier.group_parent[group] = parent
    frontier.group_number[group] = number
    frontier.group_child[group] = ROOT_GROUP
    frontier.group_size[group] = 0
    frontier.group_box[group] = NO_BOX


@inlined
def _move_to_child(frontier: Frontier, cell: int, number: int, first_new: int, group_count: int) -> int:
    """Move a cell to the child that a number splits from its group, and return the new count of groups.

    The children that this number has split off so far are the groups from `first_new` on.
    """
    parent = frontier.group_of[cell]
    child = frontier.group_child[parent]
    # Written whether it is needed or not: inside the `if`, it makes Expert games by `safest` 2 to 5% slower.
    _write_group(frontier, group_count, parent, number)
    if child < first_new:
        child = group_count
        group_count += 1
    frontier.group_child[parent] = child
    frontier.group_of[cell] = child
    return group_count


@compiled
def group_cells(frontier: Frontier) -> bool:
    """Find the frontier's cells and their groups. False if some number, taken alone, can't be met.

    Groups form a tree. All cells start at the root, and each number in turn splits a child off every group that it
    meets, for the cells that it touches. So two cells end in the same group just when they touch the same numbers, and
    those numbers lie on the way from that group to the root. A cell's last group becomes its box.
    """
    view = frontier.position
    for index in range(frontier.cell_count):
        frontier.group_of[frontier.cells[index]] = ROOT_GROUP
    _write_group(frontier, ROOT_GROUP, parent=ROOT_GROUP, number=NO_NUMBER)
    group_count = 1
    cell_count = 0
    possible = True
    for index in range(view.number_count):
        number = view.numbers[index]
        directions = wide(view.around[number])
        if not 0 <= view.missing[number] <= bit_count(directions):
            possible = False
        first_new = group_count
        while directions:
            cell = neighbour(view, number, directions)
            first_met = frontier.group_of[cell] == ROOT_GROUP
            cell_count = append_if(frontier.cells, cell_count, cell, wanted=first_met)
            group_count = _move_to_child(frontier, cell, number, first_new, group_count)
            directions = all_but_lowest(directions)
    frontier.cell_count = cell_count
    for index in range(cell_count):
        group = frontier.group_of[frontier.cells[index]]
        frontier.group_size[group] += 1
    return possible


@inlined
def _begin_graph(frontier: Frontier) -> None:
    """No box is taken, no number is pending, and the only node is the start."""
    view = frontier.position
    for index in range(view.number_count):
        number = view.numbers[index]
        frontier.pending.cells_left[number] = bit_count(wide(view.around[number]))
        frontier.pending.place_of[number] = NO_PLACE
    frontier.pending.count = 0
    frontier.box_count = 0
    frontier.edge_count = 0
    frontier.node_count = 1
    frontier.first_node[0] = 0
    frontier.fewest[0] = 0
    frontier.most[0] = 0
    frontier.interior_options = UNDECIDED
    begin_needs(frontier.needs)


@inlined
def _link_numbers(frontier: Frontier, group: int) -> int:
    """Make a link of each number that touches a group, and return how many there are."""
    pending = frontier.pending
    size = frontier.group_size[group]
    links = 0
    ancestor = group
    while ancestor != ROOT_GROUP:
        number = frontier.group_number[ancestor]
        added = 0
        if pending.place_of[number] == NO_PLACE:
            start_number(pending, number)
            added = frontier.position.missing[number]
        pending.cells_left[number] -= size
        set_link(frontier.needs, links, pending.place_of[number], added, pending.cells_left[number])
        links += 1
        ancestor = frontier.group_parent[ancestor]
    return links


@inlined
def _free_finished_places(frontier: Frontier, group: int) -> None:
    """Of the numbers that touch a group. This must wait until all are linked, or two links might share a place."""
    ancestor = group
    while ancestor != ROOT_GROUP:
        free_place_if_finished(frontier.pending, frontier.group_number[ancestor])
        ancestor = frontier.group_parent[ancestor]


@inlined
def _add_edge(frontier: Frontier, source: int, target: int, mines: int) -> None:
    """A target just past the last node is a new one."""
    fewest = frontier.fewest[source] + mines
    most = frontier.most[source] + mines
    if target == frontier.node_count:
        frontier.node_count += 1
    else:
        fewest = min(fewest, frontier.fewest[target])
        most = max(most, frontier.most[target])
    frontier.fewest[target] = fewest
    frontier.most[target] = most
    edge = frontier.edge_count
    frontier.edge_to[edge] = target
    frontier.edge_mines[edge] = mines
    frontier.edge_count = edge + 1


@inlined
def _add_layer(frontier: Frontier, box: int, layers: Layers) -> int:
    """Lead each node of the last layer through a box, in every way that the box's numbers allow."""
    needs = frontier.needs
    allowed = nodes_allowed(frontier)
    first_old = frontier.first_node[box]
    first_new = frontier.node_count
    frontier.first_node[box + 1] = first_new
    for source in range(first_old, first_new):
        too_large = frontier.node_count > allowed or frontier.edge_count > EDGES_A_NODE * allowed
        if too_large or layer_is_full(layers, new_nodes=frontier.node_count - first_new):
            return give_up(frontier)
        frontier.first_edge[source] = frontier.edge_count
        old_node = source - first_old
        for mines in mines_allowed(needs, layers, old_node, frontier.box_size[box]):
            candidate = frontier.node_count - first_new
            write_needs(needs, layers, old_node, candidate, mines)
            target = first_new + find_or_add(needs, layers, candidate)
            _add_edge(frontier, source, target, mines)
    frontier.first_edge[first_new] = frontier.edge_count
    return FITS if frontier.node_count > first_new else NO_FIT


@compiled
def _take_box(frontier: Frontier, group: int) -> int:
    """Make a group the next box, and add the layer that it leads to."""
    box = frontier.box_count
    frontier.box_count += 1
    frontier.group_box[group] = box
    frontier.box_size[box] = frontier.group_size[group]
    links = _link_numbers(frontier, group)
    _free_finished_places(frontier, group)
    old_nodes = frontier.node_count - frontier.first_node[box]
    layers = begin_layer(frontier.needs, box, old_nodes, frontier.pending.place_count, links)
    return _add_layer(frontier, box, layers)


@inlined
def _finish_number(frontier: Frontier, number: int) -> int:
    """Take each of a number's boxes that is not yet taken."""
    view = frontier.position
    directions = wide(view.around[number])
    while directions:
        group = frontier.group_of[neighbour(view, number, directions)]
        if frontier.group_box[group] == NO_BOX:
            status = _take_box(frontier, group)
            if status != FITS:
                return status
        directions = all_but_lowest(directions)
    return FITS


@inlined
def _finish_component(frontier: Frontier, number: int) -> int:
    """Finish a number, then those that this leaves pending, and so on until none is."""
    forget_places(frontier.pending)
    while number != NO_NUMBER:
        status = _finish_number(frontier, number)
        if status != FITS:
            return status
        number = next_number(frontier.pending, frontier.position.width)
    return FITS


@inlined
def _prune(frontier: Frontier) -> None:
    """Mark the nodes that lead to the end, and note what each box can hold on such a path."""
    frontier.alive[end_node(frontier)] = True
    for box in range(frontier.box_count - 1, -1, -1):
        size = frontier.box_size[box]
        options = 0
        for node in nodes_before(frontier, box):
            # Not a local flag: LLVM then vectorises the loop with AVX-512, and Expert games were a sixth slower.
            frontier.alive[node] = False
            for edge in edges_from(frontier, node):
                if frontier.alive[frontier.edge_to[edge]]:
                    frontier.alive[node] = True
                    options |= options_with(frontier.edge_mines[edge], size)
        frontier.box_options[box] = options


@compiled
def build(frontier: Frontier) -> int:
    """Build the graph of the view. If it FITS, `box_options` says what `complete` proves."""
    view = frontier.position
    if not group_cells(frontier):
        return NO_FIT
    _begin_graph(frontier)
    for index in range(view.number_count):
        number = view.numbers[index]
        if frontier.pending.cells_left[number] > 0:
            status = _finish_component(frontier, number)
            if status != FITS:
                return status
    frontier.first_node[frontier.box_count + 1] = frontier.node_count
    _prune(frontier)
    return FITS
