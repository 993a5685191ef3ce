"""Perfect play, by search over the set of layouts that fit a position.

A probe splits the set by the number that it shows, and the worth of a set is how many of its layouts can be won.
"""

import numpy as np
from numba import types

from ..base.grid import SLOTS, board_slots
from ..base.instructions import bit_count
from ..base.jit import compiled, inlined, wide
from ..base.memory import Size, Struct, array
from ..base.streams import mix
from .frontier import Frontier, box_of
from .view import UNSETTLED, neighbour
from .weights import needs_logs, nothing

MAX_LAYOUTS, MAX_UNSETTLED = 20_000, 1024
_MINE = 9
_PARTS = 12  # The bounds of the parts of a split: one for each number, one for a mine, and two to spare.
_STACK, _MEMO = 1 << 22, 1 << 23
_STEPS_A_MEMO = 128


def _stack_length(size: Size) -> int:
    """Each level of the search probes another cell, and lists its cells and its layouts."""
    cells = min(size.cells, MAX_UNSETTLED)
    level = size.layouts + cells + _PARTS
    return min(_STACK, (cells + 1) * level) + level


def _memo_length(size: Size) -> int:
    return min(_MEMO, max(1024, 1 << (size.steps // _STEPS_A_MEMO).bit_length()))


class Endgame(Struct):
    layout_count: int
    cell_count: int
    stride: int
    steps_left: int
    best_cell: int
    generation: int
    memo_mask: int
    cells = array(types.int32, MAX_UNSETTLED)  # Box by box, the interior last.
    box_end = array(types.int32, MAX_UNSETTLED + 2)
    is_mine = array(types.uint8, SLOTS)
    shows = array(types.uint8, lambda size: size.layouts * min(size.cells, MAX_UNSETTLED))  # [cell, layout]
    keys = array(types.int64, lambda size: size.layouts)  # A set's key is the XOR of its layouts' keys.
    stack = array(types.int32, _stack_length)  # Lists of layouts and of cells.
    safe_in = array(types.int16, _stack_length)  # Beside a listed cell: how many layouts leave it safe.
    memo_key = array(types.int64, _memo_length)
    memo_generation = array(types.int64, _memo_length)  # Entries of earlier searches are void.
    memo_worth = array(types.int16, _memo_length)
    memo_is_exact = array(types.uint8, _memo_length)  # Otherwise the worth is an upper bound.


@compiled
def _record_layout(endgame: Endgame, frontier: Frontier) -> None:
    view, layout = frontier.position, endgame.layout_count
    for index in range(endgame.cell_count):
        cell, shown = endgame.cells[index], 0
        directions = wide(view.around[cell])
        while directions:
            shown += endgame.is_mine[neighbour(view, cell, directions)]
            directions &= directions - 1
        endgame.shows[index * endgame.stride + layout] = _MINE if endgame.is_mine[cell] else shown
    endgame.keys[layout], endgame.stack[layout] = mix(np.uint64(layout + 1)) >> np.uint64(1), layout
    endgame.layout_count = layout + 1


@compiled
def _lay(endgame: Endgame, frontier: Frontier, index: int, box: int, node: int, used: int, to_place: int) -> int:
    """List every way to put `to_place` mines in the rest of a box, and then to go on from `node`."""
    room = endgame.box_end[box + 1] - index
    if room:
        for mine in range(to_place == room, 1 + (to_place > 0)):
            endgame.is_mine[endgame.cells[index]] = mine
            _lay(endgame, frontier, index + 1, box, node, used, to_place - mine)
    elif box == frontier.box_count:
        _record_layout(endgame, frontier)
    elif box + 1 == frontier.box_count:
        _lay(endgame, frontier, index, box + 1, node, used, frontier.position.mines_left - used)
    else:
        for edge in range(frontier.first_edge[node], frontier.first_edge[node + 1]):
            target, mines = wide(frontier.edge_to[edge]), wide(frontier.edge_mines[edge])
            if frontier.alive[target]:
                onward = frontier.weights[frontier.weights_at[target] + used + mines]
                if onward > nothing(needs_logs(frontier)):
                    _lay(endgame, frontier, index, box + 1, target, used + mines, mines)
    return 0


@compiled
def list_layouts(endgame: Endgame, frontier: Frontier, most_layouts: int, steps: int) -> bool:
    """Get ready to search a solved position, if it is small enough."""
    view, layouts = frontier.position, np.exp(frontier.log_layouts)
    if layouts > most_layouts + 0.5 or view.unsettled > MAX_UNSETTLED:
        return False
    endgame.box_end[0] = endgame.box_end[1] = 0
    for box in range(frontier.box_count):
        endgame.box_end[box + 2] = endgame.box_end[box + 1] + frontier.box_size[box]
    for cell in board_slots(view.width, view.height):
        if view.state[cell] == UNSETTLED:
            group = 1 + (frontier.box_count if box_of(frontier, cell) < 0 else box_of(frontier, cell))
            endgame.cells[endgame.box_end[group]] = cell
            endgame.box_end[group] += 1
    endgame.cell_count, endgame.layout_count, endgame.stride = view.unsettled, 0, int(layouts + 0.5)
    _lay(endgame, frontier, 0, -1, 0, 0, 0)
    for index in range(endgame.cell_count):
        endgame.stack[endgame.layout_count + index] = index
    endgame.steps_left, endgame.memo_mask = steps, 1023
    while endgame.memo_mask < min(_MEMO - 1, steps // _STEPS_A_MEMO):
        endgame.memo_mask = 2 * endgame.memo_mask + 1
    endgame.generation += 1
    return True


@inlined
def _rank_cells(endgame: Endgame, layouts: tuple[int, int], cells: tuple[int, int], top: int) -> int:
    """Put at `top` the cells that can show two different numbers, safest first, and return how many there are.

    Probing any other cell teaches nothing, so it can wait until it is known to be safe.
    """
    stack, safe_in, count = endgame.stack, endgame.safe_in, 0
    for place in range(cells[0], cells[1]):
        index, seen, safe = stack[place], 0, 0
        column = index * endgame.stride
        for at in range(layouts[0], layouts[1]):
            shown = endgame.shows[column + stack[at]]
            seen |= 1 << shown
            safe += shown != _MINE
        if bit_count(seen & ~(1 << _MINE)) > 1:
            at = top + count
            while at > top and (safe_in[at - 1] < safe or (safe_in[at - 1] == safe and stack[at - 1] < index)):
                stack[at], safe_in[at] = stack[at - 1], safe_in[at - 1]
                at -= 1
            stack[at], safe_in[at] = index, safe
            count += 1
    return count


@inlined
def _split(endgame: Endgame, layouts: tuple[int, int], index: int, top: int) -> None:
    """Sort the layouts by what a cell shows. Part v runs from `stack[top + v]` to `stack[top + v + 1]`."""
    stack, column = endgame.stack, index * endgame.stride
    for shown in range(_PARTS):
        stack[top + shown] = 0
    for at in range(layouts[0], layouts[1]):
        stack[top + 2 + endgame.shows[column + stack[at]]] += 1
    stack[top] = stack[top + 1] = top + _PARTS
    for shown in range(2, _PARTS):
        stack[top + shown] += stack[top + shown - 1]
    for at in range(layouts[0], layouts[1]):
        end = top + 1 + endgame.shows[column + stack[at]]
        stack[stack[end]] = stack[at]
        stack[end] += 1


@compiled
def _worth(endgame: Endgame, layouts: tuple[int, int], cells: tuple[int, int], top: int, bar: int, only: int) -> int:
    """How many layouts of a set can be won; or `bar`, if that is more. `only`, unless -1, is probed first."""
    stack, size, key = endgame.stack, layouts[1] - layouts[0], 0
    for at in range(layouts[0], layouts[1]):
        key ^= endgame.keys[stack[at]]
    slot = key & endgame.memo_mask
    if only < 0 and endgame.memo_key[slot] == key and endgame.memo_generation[slot] == endgame.generation:
        known = wide(endgame.memo_worth[slot])
        if endgame.memo_is_exact[slot] or known <= bar:
            return max(known, bar)
    endgame.steps_left -= (size + 4) * (cells[1] - cells[0])
    if top > _STACK:
        endgame.steps_left = -1
    if endgame.steps_left < 0:
        return bar
    useful = (top, top + _rank_cells(endgame, layouts, cells, top))
    best, best_cell, parts = max(bar, wide(only < 0)), -1, useful[1]
    tries = useful[1] - useful[0] if only < 0 else 1
    for place in range(top, top + tries):
        safe, index = (wide(endgame.safe_in[place]), wide(stack[place])) if only < 0 else (size, only)
        if safe <= best:
            break
        _split(endgame, layouts, index, parts)
        hope = wide(stack[parts + _MINE] - stack[parts])
        for shown in range(_MINE):
            part = (wide(stack[parts + shown]), wide(stack[parts + shown + 1]))
            count = part[1] - part[0]
            if count > 1 and hope > best:
                hope -= count - _worth(endgame, part, useful, parts + _PARTS + size, count - hope + best, wide(-1))
        if hope > best:
            best, best_cell = hope, endgame.cells[index]
        if safe == size:  # Nothing can beat a probe that is free.
            break
    if only < 0:
        endgame.memo_key[slot], endgame.memo_generation[slot] = key, endgame.generation
        endgame.memo_worth[slot], endgame.memo_is_exact[slot] = best, best > bar
    endgame.best_cell = best_cell
    return best


@compiled
def search(endgame: Endgame, bar: int, only: int) -> int:
    """`_worth` of the whole position, which leaves a best probe, or -1, in `best_cell`. Void if `steps_left` < 0."""
    layouts, cells = endgame.layout_count, endgame.cell_count
    return _worth(endgame, (wide(0), layouts), (layouts, layouts + cells), layouts + cells, bar, only)
