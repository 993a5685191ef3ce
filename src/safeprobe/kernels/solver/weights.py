"""Weigh the paths of the frontier solver's graph by the layouts that they stand for.

Each node has a weight for each number of mines on the way to it. There are three steps:

1. Forward from the start, each weight becomes the number of ways to reach its node.
2. At the end, the mines that are left go in the interior. That gives the weight of all layouts.
3. Backward from the end, each weight becomes the number of ways to finish from its node. The ways to reach an edge,
   times the ways to finish along it, are the layouts that use it. Those give the chances.

Weights are plain floats where they provably stay between 1 and e^700, and logarithms elsewhere. Either way rounding
can't turn a possible path into an impossible one, so what is proved is decided by which paths exist, and never by the
size of a chance.
"""

import math

from ..base.jit import compiled, inlined
from .arithmetic import arrangements, one, plus, share_of, times, weight_of, zero
from .build import build
from .frontier import (
    FITS,
    NO_BOX,
    NO_FIT,
    WEIGHTS_A_NODE,
    Frontier,
    box_of,
    edges_from,
    end_node,
    give_up,
    interior_size,
    nodes_allowed,
    nodes_before,
    options_with,
)

_LARGEST_LOG = 700  # A float holds up to about e^709.
_LOG_A_CELL = 0.7  # A little over log 2: each cell of the frontier at most doubles the ways.


@inlined
def _mines_on_the_way(frontier: Frontier, node: int) -> range:
    return range(frontier.fewest[node], frontier.most[node] + 1)


@inlined
def _frontier_mines(frontier: Frontier) -> tuple[int, int]:
    """The fewest and most mines on the frontier that leave the interior a number it can hold."""
    end = end_node(frontier)
    left = frontier.position.mines_left
    fewest = max(frontier.fewest[end], left - interior_size(frontier))
    most = min(frontier.most[end], left)
    return fewest, most


@inlined
def needs_logs(frontier: Frontier) -> bool:
    """Might a weight be too large for a plain float?"""
    fewest, most = _frontier_mines(frontier)
    log_of_frontier = _LOG_A_CELL * frontier.cell_count
    log_of_fills = (most - fewest) * math.log(interior_size(frontier) + 1)
    return log_of_frontier + log_of_fills > _LARGEST_LOG


@inlined
def _place_weights(frontier: Frontier, logs: bool) -> bool:
    """Give each living node its weights, all zero. False if there isn't room."""
    allowed = WEIGHTS_A_NODE * nodes_allowed(frontier)
    used = 0
    for node in range(frontier.node_count):
        frontier.weights_at[node] = used - frontier.fewest[node]
        length = frontier.most[node] - frontier.fewest[node] + 1
        if frontier.alive[node]:
            used += length
        if used > allowed:
            return False
    for index in range(used):
        frontier.weights[index] = zero(logs)
    return True


@inlined
def _carry_forward(frontier: Frontier, node: int, edge: int, box_size: int, logs: bool) -> None:
    """Add the ways that come along an edge to the weights of its target."""
    weights = frontier.weights
    mines = frontier.edge_mines[edge]
    ways = arrangements(box_size, mines, logs)
    here = frontier.weights_at[node]
    there = frontier.weights_at[frontier.edge_to[edge]] + mines
    for so_far in _mines_on_the_way(frontier, node):
        arriving = times(weights[here + so_far], ways, logs)
        weights[there + so_far] = plus(weights[there + so_far], arriving, logs)


@inlined
def _forward(frontier: Frontier, logs: bool) -> None:
    frontier.weights[0] = one(logs)
    for box in range(frontier.box_count):
        size = frontier.box_size[box]
        for node in nodes_before(frontier, box):
            for edge in edges_from(frontier, node):
                if frontier.alive[frontier.edge_to[edge]]:
                    _carry_forward(frontier, node, edge, size, logs)


@inlined
def _list_fills(frontier: Frontier, logs: bool) -> float:
    """Put in `fills` the ways to fill the interior, by the mines on the frontier, and return their unit.

    The unit is a plain float: a share of the first fill, which goes with the fewest mines on the frontier.
    """
    fills = frontier.fills
    size = interior_size(frontier)
    fewest, most = _frontier_mines(frontier)
    ways = one(logs)
    for mines in range(fewest, most + 1):
        fills[mines] = ways
        inside = frontier.position.mines_left - mines
        ratio = max(inside, 1) / (size - inside + 1)  # From the ways with `inside` mines to those with one fewer.
        ways = times(ways, weight_of(ratio, logs), logs)
    if logs:
        return 1.0
    # Binomials rise and then fall, so the least is at one end. Making that the unit rules out underflow.
    unit = min(1.0, fills[most])
    for mines in range(fewest, most + 1):
        fills[mines] /= unit
    return unit


@inlined
def _join_interior(frontier: Frontier, logs: bool) -> float:
    """Replace the end's weights by the ways to finish from it, the fills. Returns the weight of all layouts."""
    end = end_node(frontier)
    at_end = frontier.weights_at[end]
    fewest, most = _frontier_mines(frontier)
    total = zero(logs)
    for mines in _mines_on_the_way(frontier, end):
        fill = frontier.fills[mines] if fewest <= mines <= most else zero(logs)
        layouts = times(frontier.weights[at_end + mines], fill, logs)
        frontier.whole_layouts[mines] = layouts
        frontier.weights[at_end + mines] = fill
        total = plus(total, layouts, logs)
    return total


@inlined
def _note_interior_odds(frontier: Frontier, total: float, logs: bool) -> None:
    size = interior_size(frontier)
    fewest, most = _frontier_mines(frontier)
    options = 0
    expected_mines = 0.0
    for mines in range(fewest, most + 1):
        layouts = frontier.whole_layouts[mines]
        if layouts > zero(logs):
            inside = frontier.position.mines_left - mines
            expected_mines += inside * share_of(layouts, total, logs)
            options |= options_with(inside, size)
    frontier.interior_options = options
    frontier.interior_chance = expected_mines / max(size, 1)


@inlined
def _log_of_first_fill(frontier: Frontier) -> float:
    size = interior_size(frontier)
    fewest, _ = _frontier_mines(frontier)
    inside = frontier.position.mines_left - fewest
    return math.lgamma(size + 1) - math.lgamma(inside + 1) - math.lgamma(size - inside + 1)


@inlined
def _carry_back(frontier: Frontier, node: int, edge: int, box_size: int, is_first: bool, logs: bool) -> float:
    """Add the ways to finish along an edge to `onward`, and return the weight of the layouts that use the edge.

    A node's first living edge starts `onward` afresh.
    """
    weights = frontier.weights
    onward = frontier.onward
    mines = frontier.edge_mines[edge]
    ways = arrangements(box_size, mines, logs)
    here = frontier.weights_at[node]
    there = frontier.weights_at[frontier.edge_to[edge]] + mines
    through = zero(logs)
    for so_far in _mines_on_the_way(frontier, node):
        finishing = times(weights[there + so_far], ways, logs)
        layouts = times(weights[here + so_far], finishing, logs)
        through = plus(through, layouts, logs)
        onward[so_far] = finishing if is_first else plus(onward[so_far], finishing, logs)
    return through


@inlined
def _keep_onward(frontier: Frontier, node: int) -> None:
    here = frontier.weights_at[node]
    for so_far in _mines_on_the_way(frontier, node):
        frontier.weights[here + so_far] = frontier.onward[so_far]


@inlined
def _back_through_box(frontier: Frontier, box: int, total: float, logs: bool) -> None:
    """Carry the ways to finish back over a box's edges, and note its odds."""
    size = frontier.box_size[box]
    options = 0
    expected_mines = 0.0
    all_shares = 0.0  # 1, but for rounding.
    for node in nodes_before(frontier, box):
        if not frontier.alive[node]:
            continue
        is_first = True
        for edge in edges_from(frontier, node):
            if not frontier.alive[frontier.edge_to[edge]]:
                continue
            through = _carry_back(frontier, node, edge, size, is_first, logs)
            is_first = False
            if through > zero(logs):
                mines = frontier.edge_mines[edge]
                share = share_of(through, total, logs)
                options |= options_with(mines, size)
                expected_mines += mines * share
                all_shares += share
        _keep_onward(frontier, node)
    frontier.box_options[box] = options
    frontier.box_chance[box] = expected_mines / (all_shares * size)


@inlined
def _backward(frontier: Frontier, total: float, logs: bool) -> None:
    for box in range(frontier.box_count - 1, -1, -1):
        _back_through_box(frontier, box, total, logs)


@inlined
def _weigh(frontier: Frontier, chances: bool, logs: bool) -> int:
    if not _place_weights(frontier, logs):
        return give_up(frontier)
    _forward(frontier, logs)

    unit = _list_fills(frontier, logs)
    total = _join_interior(frontier, logs)
    _note_interior_odds(frontier, total, logs)
    log_of_total = total if logs else math.log(total * unit)
    frontier.log_layouts = _log_of_first_fill(frontier) + log_of_total
    if total == zero(logs):
        return NO_FIT

    if chances:
        _backward(frontier, total, logs)
    return FITS


@compiled
def weigh(frontier: Frontier, chances: bool) -> int:
    """Count the layouts of a built graph; with `chances`, also find the odds and what `complete+count` proves."""
    fewest, most = _frontier_mines(frontier)
    if fewest > most:
        return NO_FIT
    # Two calls, so that each is compiled for one kind of weight.
    if needs_logs(frontier):
        return _weigh(frontier, chances, logs=True)
    return _weigh(frontier, chances, logs=False)


@compiled
def weigh_by_density(frontier: Frontier, density: float) -> int:
    """As `weigh`, where there is no total, and each cell is a mine with this chance beforehand."""
    if not _place_weights(frontier, logs=True):
        return give_up(frontier)
    _forward(frontier, logs=True)

    end = end_node(frontier)
    at_end = frontier.weights_at[end]
    log_odds = math.log(density / (1 - density))
    total = zero(logs=True)
    for mines in _mines_on_the_way(frontier, end):
        prior = mines * log_odds
        layouts = times(frontier.weights[at_end + mines], prior, logs=True)
        frontier.weights[at_end + mines] = prior
        total = plus(total, layouts, logs=True)
    frontier.interior_chance = density

    _backward(frontier, total, logs=True)
    return FITS


@compiled
def solve(frontier: Frontier, chances: bool) -> int:
    status = build(frontier)
    if status != FITS:
        return status
    return weigh(frontier, chances)


@inlined
def count_may_matter(frontier: Frontier) -> bool:
    """Of a built graph. False if the total rules out no path, and leaves the interior in doubt."""
    end = end_node(frontier)
    size = interior_size(frontier)
    most_inside = frontier.position.mines_left - frontier.fewest[end]
    fewest_inside = frontier.position.mines_left - frontier.most[end]
    rules_out_a_path = fewest_inside < 0 or most_inside > size
    settles_the_interior = size > 0 and (most_inside == 0 or fewest_inside == size)
    return rules_out_a_path or settles_the_interior


@inlined
def can_finish(frontier: Frontier, node: int, mines: int) -> bool:
    """Once the chances are found: does any layout pass through this node, with so many mines on the way to it?"""
    if not frontier.alive[node]:
        return False
    return frontier.weights[frontier.weights_at[node] + mines] > zero(needs_logs(frontier))


@inlined
def chance_of(frontier: Frontier, cell: int) -> float:
    box = box_of(frontier, cell)
    return frontier.interior_chance if box == NO_BOX else frontier.box_chance[box]


@inlined
def options_of(frontier: Frontier, cell: int) -> int:
    box = box_of(frontier, cell)
    return frontier.interior_options if box == NO_BOX else frontier.box_options[box]
