"""The frontier solver, first half: every way to satisfy the numbers, as the paths through a graph.

Cells that touch the same numbers form a box. The boxes are taken one by one, each giving a layer of nodes. A node is
what the half-finished numbers still need, and an edge says how many mines go in the box. Assignments that leave the
same needs share a node, which is why lattices don't stall. Between components a layer has a single node.

A number is open from its first box to its last, and meanwhile has a place in every node's needs. A place is four bits,
so that nodes are copied, hashed and compared a word at a time; nearly always one word holds them all.
"""

import numpy as np
from numba import types

from ..base.grid import MAX_CELLS, SLOTS
from ..base.instructions import bit_count
from ..base.jit import compiled, inlined, wide
from ..base.memory import Size, Struct, array
from .view import SolverView, neighbour

FITS, NO_FIT, TOO_HARD = range(3)
CAN_BE_MINE, CAN_BE_SAFE, UNDECIDED = 1, 2, 3
FEWEST_CELLS_FIRST, BY_ROWS, BY_COLUMNS = range(3)

# Work is counted in nodes; edges and weights are allowed in proportion.
PLAY_LIMIT, ANALYSIS_LIMIT = 1 << 20, 1 << 23
EDGES_A_NODE, WEIGHTS_A_NODE = 2, 6
_WORDS_A_NODE, _LAYER_WORDS = 2, 1 << 21  # For the needs of one layer: in proportion to the room, and at most.
_NEED_BITS, _NEEDS_A_WORD = 4, 15  # Clear of the sign.
_NEED_MASK = (1 << _NEED_BITS) - 1
_OVERSHOOT = 10  # Limits are tested once a node, and a node has at most nine edges.
_GROUPS = 8 * MAX_CELLS + 9


def _node_count(size: Size) -> int:
    return size.nodes + _OVERSHOOT


def _edge_count(size: Size) -> int:
    return EDGES_A_NODE * size.nodes + _OVERSHOOT


def _word_count(size: Size) -> int:
    return min(_WORDS_A_NODE * size.nodes, _LAYER_WORDS)


class Frontier(Struct):
    position: SolverView
    limit: int
    room: int
    cramped: int
    order: int
    cell_count: int
    box_count: int
    node_count: int
    edge_count: int
    open_count: int
    free_count: int
    place_count: int
    need_words: int
    interior_options: int
    interior_chance: float
    log_layouts: float
    cells = array(types.int32, MAX_CELLS + 1)
    # Groups form a tree: each number splits a child off every group that it meets. A cell's last group is its box.
    group_of = array(types.int32, SLOTS)
    group_parent = array(types.int32, _GROUPS)
    group_number = array(types.int32, _GROUPS)
    group_child = array(types.int32, _GROUPS)
    group_size = array(types.int32, _GROUPS)
    group_box = array(types.int32, _GROUPS)
    unboxed = array(types.int8, SLOTS)
    place_of = array(types.int32, SLOTS)
    open_numbers = array(types.int32, SLOTS)
    free_places = array(types.int32, SLOTS)
    link_place = array(types.int64, 8)  # A link is a number that touches the box in hand.
    link_word = array(types.int64, 8)
    link_shift = array(types.int64, 8)
    link_new_need = array(types.int64, 8)
    link_room = array(types.int64, 8)
    box_size = array(types.int32, SLOTS)
    box_options = array(types.uint8, SLOTS)
    box_chance = array(types.float64, SLOTS)
    first_node = array(types.int32, SLOTS)  # Of each layer; box b leads from layer b to layer b + 1.
    scratch = array(types.float64, SLOTS)
    needs = array(types.int64, lambda size: 2 * _word_count(size))  # Two layers, in turn.
    bucket_head = array(types.int32, _word_count)
    bucket_of = array(types.int32, _word_count)
    bucket_next = array(types.int32, _word_count)
    first_edge = array(types.int32, _node_count)
    fewest = array(types.int16, _node_count)  # Mines on the way to a node.
    most = array(types.int16, _node_count)
    alive = array(types.uint8, _node_count)
    weights_at = array(types.int32, _node_count)
    edge_to = array(types.int32, _edge_count)
    edge_mines = array(types.int8, _edge_count)
    weights = array(types.float64, lambda size: WEIGHTS_A_NODE * size.nodes)


@inlined
def nodes_allowed(frontier: Frontier) -> int:
    return min(frontier.limit, frontier.room)


@inlined
def give_up(frontier: Frontier) -> int:
    """Only in memory of full size is this final; in less, the whole call is repeated with more."""
    if frontier.room < max(frontier.limit, PLAY_LIMIT):
        frontier.cramped = 1
    return TOO_HARD


@inlined
def box_of(frontier: Frontier, cell: int) -> int:
    """The box of an unsettled cell, or -1 in the interior."""
    return frontier.group_box[frontier.group_of[cell]]


@inlined
def interior_size(frontier: Frontier) -> int:
    return frontier.position.unsettled - frontier.cell_count


@compiled
def group_cells(frontier: Frontier) -> bool:
    """Find the frontier's cells and their groups. False if some number, taken alone, can't be met."""
    view = frontier.position
    for index in range(frontier.cell_count):
        frontier.group_of[frontier.cells[index]] = 0
    groups, cells, possible = 1, 0, True
    frontier.group_child[0], frontier.group_box[0] = 0, -1
    for index in range(view.number_count):
        number = view.numbers[index]
        directions, first_new = wide(view.around[number]), groups
        frontier.unboxed[number], frontier.place_of[number] = bit_count(directions), -1
        possible &= 0 <= view.missing[number] <= bit_count(directions)
        while directions:
            cell = neighbour(view, number, directions)
            directions &= directions - 1
            parent = frontier.group_of[cell]
            frontier.cells[cells] = cell
            cells += parent == 0
            # Written whether it is needed or not: a branch here would be mispredicted half the time.
            frontier.group_parent[groups], frontier.group_number[groups] = parent, number
            frontier.group_child[groups], frontier.group_size[groups], frontier.group_box[groups] = 0, 0, -1
            known = frontier.group_child[parent]
            child = groups if known < first_new else known
            groups += known < first_new
            frontier.group_child[parent] = frontier.group_of[cell] = child
    for index in range(cells):
        frontier.group_size[frontier.group_of[frontier.cells[index]]] += 1
    frontier.cell_count = cells
    return possible


@inlined
def _link_numbers(frontier: Frontier, group: int, size: int) -> int:
    """List the numbers that a box touches, opening and closing them as need be."""
    links, first_free = 0, frontier.free_count
    closed = 0
    while group:
        number, new_need = frontier.group_number[group], 0
        if frontier.place_of[number] < 0:
            if first_free:
                first_free -= 1
                frontier.place_of[number] = frontier.free_places[first_free]
            else:
                frontier.place_of[number] = frontier.place_count
                frontier.place_count += 1
            frontier.open_numbers[frontier.open_count] = number
            frontier.open_count += 1
            new_need = frontier.position.missing[number]
        place = frontier.place_of[number]
        frontier.unboxed[number] -= size
        frontier.link_place[links], frontier.link_word[links] = place, place // _NEEDS_A_WORD
        frontier.link_shift[links] = _NEED_BITS * (place % _NEEDS_A_WORD)
        frontier.link_new_need[links], frontier.link_room[links] = new_need, frontier.unboxed[number]
        closed += frontier.unboxed[number] == 0
        links += 1
        group = frontier.group_parent[group]
    if closed:
        for link in range(links):
            frontier.free_places[first_free] = frontier.link_place[link]
            first_free += frontier.link_room[link] == 0
    frontier.free_count = first_free
    return links


@inlined
def _find_or_add(frontier: Frontier, base: int, count: int, words: int, mask: int) -> int:
    """The index in the new layer of the needs just written after its `count` nodes; `count` if they are new."""
    needs, mixed = frontier.needs, np.uint64(0)
    for word in range(words):
        mixed = (mixed >> np.uint64(29) ^ np.uint64(needs[base + count * words + word])) * np.uint64(0x9E3779B97F4A7C15)
    bucket = wide((mixed ^ mixed << np.uint64(21)) >> np.uint64(43)) & mask
    head = frontier.bucket_head[bucket]
    # The table is never cleared: an entry counts only if a node of this layer points back to it.
    other = head = head if head < count and frontier.bucket_of[head] == bucket else -1
    while other >= 0:
        different = 0
        for word in range(words):
            different |= needs[base + other * words + word] ^ needs[base + count * words + word]
        if not different:
            return other
        other = frontier.bucket_next[other]
    frontier.bucket_head[bucket], frontier.bucket_of[count], frontier.bucket_next[count] = count, bucket, head
    return count


@inlined
def _need(frontier: Frontier, start: int, words: int, link: int) -> int:
    """The mines that a link still lacks, at the node whose needs are the `words` words from `start`."""
    word = frontier.link_word[link]
    held = frontier.needs[start + word] >> frontier.link_shift[link] & _NEED_MASK if word < words else 0
    return held + frontier.link_new_need[link]


@inlined
def _write_needs(frontier: Frontier, old: int, old_words: int, new: int, words: int, links: int, mines: int) -> None:
    """Copy a node's needs from `old` to `new`, less the mines that go in the box."""
    needs = frontier.needs
    needs[new] = needs[old]
    for word in range(1, words):
        needs[new + word] = needs[old + word] if word < old_words else 0
    for link in range(links):
        needs[new + frontier.link_word[link]] += (frontier.link_new_need[link] - mines) << frontier.link_shift[link]


@compiled
def _add_layer(frontier: Frontier, group: int) -> int:
    box, size = frontier.box_count, frontier.group_size[group]
    frontier.box_count, frontier.group_box[group], frontier.box_size[box] = box + 1, box, size
    links = _link_numbers(frontier, group, size)
    old_words, words = frontier.need_words, (frontier.place_count - 1) // _NEEDS_A_WORD + 1
    allowed, layer_words = nodes_allowed(frontier), min(_WORDS_A_NODE * frontier.room, _LAYER_WORDS)
    old_base, base = (box & 1) * layer_words, (~box & 1) * layer_words
    first, stop, edges, count = frontier.first_node[box], frontier.node_count, frontier.edge_count, 0
    mask = 63
    while mask < min(2 * (stop - first), layer_words - 1):
        mask = 2 * mask + 1
    for node in range(first, stop):
        if stop + count > allowed or edges > EDGES_A_NODE * allowed or (count + _OVERSHOOT) * words > layer_words:
            return give_up(frontier)
        frontier.first_edge[node] = edges
        old, least, greatest = old_base + (node - first) * old_words, 0, size
        for link in range(links):
            need = _need(frontier, old, old_words, link)
            least, greatest = max(least, need - frontier.link_room[link]), min(greatest, need)
        for mines in range(least, greatest + 1):
            _write_needs(frontier, old, old_words, base + count * words, words, links, mines)
            target = stop + _find_or_add(frontier, base, count, words, mask)
            fewest, most = frontier.fewest[node] + mines, frontier.most[node] + mines
            if target == stop + count:
                count += 1
            else:
                fewest, most = min(fewest, frontier.fewest[target]), max(most, frontier.most[target])
            frontier.fewest[target], frontier.most[target] = fewest, most
            frontier.edge_to[edges], frontier.edge_mines[edges] = target, mines
            edges += 1
    frontier.first_node[box + 1], frontier.first_edge[stop] = stop, edges
    frontier.node_count, frontier.edge_count, frontier.need_words = stop + count, edges, words
    return FITS if count else NO_FIT


@inlined
def _next_number(frontier: Frontier) -> int:
    """The open number to finish next, or -1. Finishing the nearest to done keeps few open, and so the layers small."""
    best, best_key, count, stride = -1, 1 << 40, 0, frontier.position.width + 1
    for index in range(frontier.open_count):
        number = frontier.open_numbers[index]
        if frontier.unboxed[number]:
            frontier.open_numbers[count] = number
            count += 1
            key = wide(frontier.unboxed[number])
            if frontier.order != FEWEST_CELLS_FIRST:
                key = number if frontier.order == BY_ROWS else number % stride * SLOTS + number
            if key < best_key:
                best, best_key = number, key
    frontier.open_count = count
    return best


@inlined
def _prune(frontier: Frontier) -> None:
    """Mark the nodes that lead to the end, and note what each box can hold on such a path."""
    frontier.alive[frontier.node_count - 1] = 1
    for box in range(frontier.box_count - 1, -1, -1):
        options, size = 0, frontier.box_size[box]
        for node in range(frontier.first_node[box], frontier.first_node[box + 1]):
            alive = 0
            for edge in range(frontier.first_edge[node], frontier.first_edge[node + 1]):
                mines, leads_on = frontier.edge_mines[edge], frontier.alive[frontier.edge_to[edge]]
                options |= leads_on * ((mines > 0) * CAN_BE_MINE | (mines < size) * CAN_BE_SAFE)
                alive |= leads_on
            frontier.alive[node] = alive
        frontier.box_options[box] = options


@compiled
def build(frontier: Frontier) -> int:
    """Build the graph of the view. If it FITS, `box_options` says what `complete` proves."""
    view = frontier.position
    if not group_cells(frontier):
        return NO_FIT
    frontier.box_count = frontier.edge_count = frontier.open_count = frontier.first_node[0] = 0
    frontier.fewest[0] = frontier.most[0] = frontier.needs[0] = 0
    frontier.node_count = frontier.need_words = 1
    frontier.interior_options = UNDECIDED
    for index in range(view.number_count):
        number = wide(view.numbers[index])
        if not frontier.unboxed[number]:
            continue
        frontier.place_count = frontier.free_count = 0
        while number >= 0:
            directions = wide(view.around[number])
            while directions:
                group = frontier.group_of[neighbour(view, number, directions)]
                directions &= directions - 1
                if frontier.group_box[group] < 0:
                    status = _add_layer(frontier, group)
                    if status != FITS:
                        return status
            number = _next_number(frontier)
    frontier.first_node[frontier.box_count + 1] = frontier.node_count
    _prune(frontier)
    return FITS
