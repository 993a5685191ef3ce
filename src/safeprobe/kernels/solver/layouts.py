"""List every layout that fits a solved position, by following the paths of its graph, for the endgame search."""

from typing import NamedTuple

import numpy as np

from ..base.grid import board_slots
from ..base.instructions import without_lowest_bit
from ..base.jit import compiled, inlined, wide
from ..base.streams import mix
from .endgame import MAX_UNSETTLED, MINE, Endgame
from .endgame_memo import begin_memo
from .frontier import NO_BOX, Frontier, box_of, edges_from
from .view import UNSETTLED, neighbour
from .weights import can_finish


@inlined
def _list_cells(endgame: Endgame, frontier: Frontier) -> None:
    view = frontier.position
    interior = frontier.box_count
    endgame.box_start[0] = 0
    for box in range(frontier.box_count):
        endgame.box_start[box + 1] = endgame.box_start[box] + frontier.box_size[box]
    endgame.box_start[interior + 1] = view.unsettled
    for box in range(interior + 1):
        endgame.box_filled[box] = 0
    for cell in board_slots(view.width, view.height):
        if view.state[cell] == UNSETTLED:
            box = box_of(frontier, cell)
            if box == NO_BOX:
                box = interior
            endgame.cells[endgame.box_start[box] + endgame.box_filled[box]] = cell
            endgame.box_filled[box] += 1
    endgame.cell_count = view.unsettled


@inlined
def _mines_around(endgame: Endgame, frontier: Frontier, cell: int) -> int:
    view = frontier.position
    mines = 0
    directions = wide(view.around[cell])
    while directions:
        mines += endgame.is_mine[neighbour(view, cell, directions)]
        directions = without_lowest_bit(directions)
    return mines


@compiled
def _record_layout(endgame: Endgame, frontier: Frontier) -> None:
    """List the layout that is in `is_mine`."""
    layout = endgame.layout_count
    for index in range(endgame.cell_count):
        cell = endgame.cells[index]
        number = _mines_around(endgame, frontier, cell)
        endgame.shows[index * endgame.stride + layout] = MINE if endgame.is_mine[cell] else number
    endgame.keys[layout] = mix(np.uint64(layout + 1)) >> np.uint64(1)  # Random, and clear of the sign.
    endgame.layout_count += 1


class _Path(NamedTuple):
    """A path from the start of the graph, which has said how many mines go in each of the first boxes."""

    boxes: int
    node: int
    mines: int


@compiled
def _lay_mines(endgame: Endgame, frontier: Frontier, path: _Path, index: int, to_place: int) -> None:
    """List every layout that goes on from a path, and from `is_mine` of the cells before `index`.

    The rest of the path's last box is to hold `to_place` mines.
    """
    cells_left = endgame.box_start[path.boxes] - index
    if cells_left > 0:
        cell = endgame.cells[index]
        if to_place < cells_left:
            endgame.is_mine[cell] = False
            _lay_mines(endgame, frontier, path, index + 1, to_place)
        if to_place > 0:
            endgame.is_mine[cell] = True
            _lay_mines(endgame, frontier, path, index + 1, to_place - 1)
    elif path.boxes < frontier.box_count:
        for edge in edges_from(frontier, path.node):
            mines = wide(frontier.edge_mines[edge])
            target = wide(frontier.edge_to[edge])
            longer = _Path(boxes=path.boxes + 1, node=target, mines=path.mines + mines)
            if can_finish(frontier, longer.node, longer.mines):
                _lay_mines(endgame, frontier, longer, index, to_place=mines)
    elif path.boxes == frontier.box_count:  # The interior takes the rest.
        all_mines = frontier.position.mines_left
        whole = _Path(boxes=path.boxes + 1, node=path.node, mines=all_mines)
        _lay_mines(endgame, frontier, whole, index, to_place=all_mines - path.mines)
    else:
        _record_layout(endgame, frontier)


@compiled
def list_layouts(endgame: Endgame, frontier: Frontier, most_layouts: int, steps: int) -> bool:
    """Get ready to search a solved position, if it is small enough."""
    layouts = np.exp(frontier.log_layouts)  # Whole, but for rounding.
    if layouts > most_layouts + 0.5 or frontier.position.unsettled > MAX_UNSETTLED:
        return False
    _list_cells(endgame, frontier)
    endgame.stride = int(layouts + 0.5)
    endgame.layout_count = 0
    _lay_mines(endgame, frontier, _Path(boxes=0, node=0, mines=0), index=0, to_place=0)

    # The search starts from all the layouts and all the cells.
    for layout in range(endgame.layout_count):
        endgame.stack[layout] = layout
    for index in range(endgame.cell_count):
        endgame.stack[endgame.layout_count + index] = index
    endgame.steps_left = steps
    begin_memo(endgame.memo, steps)
    return True
