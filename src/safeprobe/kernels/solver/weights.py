"""The frontier solver, second half: weigh the graph's paths by the layouts that they stand for.

Each node has a weight for each number of mines on the way to it. Weights are plain floats where they provably stay
between 1 and e^700, and logarithms elsewhere. Either way rounding can't turn a possible path into an impossible one,
so what is proved is decided by which paths exist, and never by the size of a chance.
"""

import math

import numpy as np

from ..base.jit import compiled, inlined
from .frontier import (
    CAN_BE_MINE,
    CAN_BE_SAFE,
    FITS,
    NO_FIT,
    WEIGHTS_A_NODE,
    Frontier,
    box_of,
    build,
    give_up,
    interior_size,
    nodes_allowed,
)

_CHOOSE = np.array([[math.comb(size, mines) for mines in range(9)] for size in range(9)], np.float64)
_LOG_CHOOSE = np.log(np.maximum(_CHOOSE, 1))
_LARGEST_LOG = 700


@inlined
def nothing(logs: bool) -> float:
    return -math.inf if logs else 0.0


@compiled
def _log_sum(a: float, b: float) -> float:
    return max(a, b) if min(a, b) < max(a, b) - 40 or a == -math.inf else max(a, b) + math.log1p(math.exp(-abs(a - b)))


@inlined
def _plus(a: float, b: float, logs: bool) -> float:
    return _log_sum(a, b) if logs else a + b


@inlined
def _times(a: float, b: float, logs: bool) -> float:
    return a + b if logs else a * b


@inlined
def _share(part: float, whole: float, logs: bool) -> float:
    return math.exp(part - whole) if logs else part / whole


@inlined
def _totals(frontier: Frontier) -> tuple[int, int]:
    """The fewest and most frontier mines that leave the interior a number it can hold."""
    end, left = frontier.node_count - 1, frontier.position.mines_left
    return max(frontier.fewest[end], left - interior_size(frontier)), min(frontier.most[end], left)


@inlined
def needs_logs(frontier: Frontier) -> bool:
    fewest, most = _totals(frontier)
    return 0.7 * frontier.cell_count + (most - fewest) * math.log(interior_size(frontier) + 1) > _LARGEST_LOG


@inlined
def _forward(frontier: Frontier, logs: bool) -> bool:
    weights, used = frontier.weights, 0
    for node in range(frontier.node_count):
        frontier.weights_at[node] = used - frontier.fewest[node]
        used += frontier.alive[node] * (frontier.most[node] - frontier.fewest[node] + 1)
        if used > WEIGHTS_A_NODE * nodes_allowed(frontier):
            return False
    for index in range(used):
        weights[index] = nothing(logs)
    weights[0] = 0.0 if logs else 1.0
    for box in range(frontier.box_count):
        size = frontier.box_size[box]
        for node in range(frontier.first_node[box], frontier.first_node[box + 1]):
            for edge in range(frontier.first_edge[node], frontier.first_edge[node + 1]):
                target, mines = frontier.edge_to[edge], np.uint8(frontier.edge_mines[edge])
                if frontier.alive[target]:
                    ways = _LOG_CHOOSE[size, mines] if logs else _CHOOSE[size, mines]
                    here, there = frontier.weights_at[node], frontier.weights_at[target] + mines
                    for so_far in range(frontier.fewest[node], frontier.most[node] + 1):
                        arriving = _times(weights[here + so_far], ways, logs)
                        weights[there + so_far] = _plus(weights[there + so_far], arriving, logs)
    return True


@inlined
def _fill_interior(frontier: Frontier, logs: bool) -> float:
    """Replace the last node's weights by the ways to fill the interior, and return the weight of all layouts."""
    end, left, size = frontier.node_count - 1, frontier.position.mines_left, interior_size(frontier)
    at, (fewest, most) = frontier.weights_at[end], _totals(frontier)
    ways, fills = 0.0 if logs else 1.0, frontier.scratch
    for mines in range(fewest, most + 1):
        fills[mines] = ways
        ratio = max(left - mines, 1) / (size - left + mines + 1)
        ways = ways + math.log(ratio) if logs else ways * ratio
    # Binomials rise and then fall, so the least is at one end. Scaling it to 1 rules out underflow.
    unit = 0.0 if logs else min(1.0, fills[most])
    total, options = nothing(logs), 0
    for mines in range(frontier.fewest[end], frontier.most[end] + 1):
        fill = nothing(logs) if not fewest <= mines <= most else fills[mines] if logs else fills[mines] / unit
        fills[mines] = _times(frontier.weights[at + mines], fill, logs)
        frontier.weights[at + mines] = fill
        total = _plus(total, fills[mines], logs)
    inside = 0.0
    for mines in range(fewest, most + 1):
        if fills[mines] > nothing(logs):
            inside += (left - mines) * _share(fills[mines], total, logs)
            options |= (mines < left) * CAN_BE_MINE | (left - mines < size) * CAN_BE_SAFE
    frontier.interior_options, frontier.interior_chance = options, inside / max(size, 1)
    first_fill = math.lgamma(size + 1) - math.lgamma(left - fewest + 1) - math.lgamma(size - left + fewest + 1)
    frontier.log_layouts = first_fill + (total if logs else math.log(total * unit))
    return total


@inlined
def _backward(frontier: Frontier, total: float, logs: bool) -> None:
    """Replace each node's weights by those of the ways to finish from it. Where the two meet are the chances."""
    weights, onward = frontier.weights, frontier.scratch
    for box in range(frontier.box_count - 1, -1, -1):
        size, options, expected, mass = frontier.box_size[box], 0, 0.0, 0.0
        for node in range(frontier.first_node[box], frontier.first_node[box + 1]):
            if not frontier.alive[node]:
                continue
            here, fewest, stop = frontier.weights_at[node], frontier.fewest[node], frontier.most[node] + 1
            first = True
            for edge in range(frontier.first_edge[node], frontier.first_edge[node + 1]):
                target, mines = frontier.edge_to[edge], np.uint8(frontier.edge_mines[edge])
                if not frontier.alive[target]:
                    continue
                ways = _LOG_CHOOSE[size, mines] if logs else _CHOOSE[size, mines]
                there, through = frontier.weights_at[target] + mines, nothing(logs)
                for so_far in range(fewest, stop):
                    finishing = _times(weights[there + so_far], ways, logs)
                    through = _plus(through, _times(weights[here + so_far], finishing, logs), logs)
                    onward[so_far] = finishing if first else _plus(onward[so_far], finishing, logs)
                first = False
                if through > nothing(logs):
                    options |= (mines > 0) * CAN_BE_MINE | (mines < size) * CAN_BE_SAFE
                    share = _share(through, total, logs)
                    expected, mass = expected + mines * share, mass + share
            for so_far in range(fewest, stop):
                weights[here + so_far] = onward[so_far]
        frontier.box_options[box], frontier.box_chance[box] = options, expected / (mass * size)


@inlined
def _weigh(frontier: Frontier, chances: bool, logs: bool) -> int:
    if not _forward(frontier, logs):
        return give_up(frontier)
    total = _fill_interior(frontier, logs)
    if total == nothing(logs):
        return NO_FIT
    if chances:
        _backward(frontier, total, logs)
    return FITS


@compiled
def weigh(frontier: Frontier, chances: bool) -> int:
    """Count the layouts of a built graph; with `chances`, also find the odds and what `complete+count` proves."""
    fewest, most = _totals(frontier)
    if fewest > most:
        return NO_FIT
    return _weigh(frontier, chances, True) if needs_logs(frontier) else _weigh(frontier, chances, False)


@compiled
def solve(frontier: Frontier, chances: bool) -> int:
    status = build(frontier)
    return weigh(frontier, chances) if status == FITS else status


@inlined
def count_may_matter(frontier: Frontier) -> bool:
    """False if the total rules out no path, and leaves the interior in doubt."""
    end, left, size = frontier.node_count - 1, frontier.position.mines_left, interior_size(frontier)
    most_inside, fewest_inside = left - frontier.fewest[end], left - frontier.most[end]
    return fewest_inside < 0 or most_inside > size or (size > 0 and (most_inside == 0 or fewest_inside == size))


@inlined
def chance_of(frontier: Frontier, cell: int) -> float:
    box = box_of(frontier, cell)
    return frontier.interior_chance if box < 0 else frontier.box_chance[box]


@inlined
def options_of(frontier: Frontier, cell: int) -> int:
    box = box_of(frontier, cell)
    return frontier.interior_options if box < 0 else frontier.box_options[box]


@compiled
def weigh_by_density(frontier: Frontier, density: float) -> int:
    """As `weigh`, where there is no total, and each cell is a mine with this chance beforehand."""
    if not _forward(frontier, True):
        return give_up(frontier)
    end, total = frontier.node_count - 1, nothing(True)
    for mines in range(frontier.fewest[end], frontier.most[end] + 1):
        at, prior = frontier.weights_at[end] + mines, mines * math.log(density / (1 - density))
        total, frontier.weights[at] = _log_sum(total, frontier.weights[at] + prior), prior
    frontier.interior_chance = density
    _backward(frontier, total, True)
    return FITS
