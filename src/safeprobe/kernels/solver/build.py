"""Build the frontier solver's graph, which `frontier.py` describes.

Take a number's boxes, a layer for each. That leaves other numbers half finished, so finish one of those next, and so on
until the component is done. At last, work back from the end to find the nodes that lead to it.
"""

from ..base.instructions import bit_count, without_lowest_bit
from ..base.jit import compiled, inlined, wide
from .frontier import (
    EDGES_A_NODE,
    FITS,
    NO_BOX,
    NO_FIT,
    ROOT_GROUP,
    UNDECIDED,
    Frontier,
    edges_from,
    end_node,
    give_up,
    nodes_allowed,
    nodes_before,
    options_with,
)
from .groups import group_cells
from .nodes import Layers, begin_layer, begin_needs, find_or_add, layer_is_full, mines_allowed, set_link, write_needs
from .pending import NO_NUMBER, NO_PLACE, forget_places, free_place_if_finished, next_number, start_number
from .view import neighbour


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
        directions = without_lowest_bit(directions)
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
