"""One game: a layout, the view of it, and the logics."""

import numpy as np
from numba import types

from ..base.codes import COMPLETE, GAVE_UP, LOST, SUBSET, WON, ZEROS, Logic
from ..base.grid import SLOTS, board_slots, slot, slot_count
from ..base.jit import compiled, inlined
from ..base.lanes import bit_at
from ..base.memory import Struct, array
from ..solver.build import build
from ..solver.frontier import CAN_BE_MINE, FITS, PLAY_LIMIT, UNDECIDED, Frontier, interior_size
from ..solver.view import (
    FLAG,
    OPEN,
    UNSETTLED,
    WALL,
    apply_single,
    drop_spent_numbers,
    reveal,
    settle,
    settle_around,
    settle_rest,
    shape_view,
    take_stock,
)
from ..solver.weights import count_may_matter, options_of, weigh
from .batch import Batch
from .subset import Constraints, apply_counting, apply_subset


class LiveGame(Struct):
    mines: int
    frontier: Frontier
    constraints: Constraints
    is_mine = array(types.uint8, SLOTS)
    number = array(types.int8, SLOTS)


@compiled
def shape_game(game: LiveGame, width: int, height: int, mines: int) -> None:
    shape_view(game.frontier.position, width, height)
    game.mines, game.frontier.limit = mines, PLAY_LIMIT
    for cell in range(slot_count(width, height)):
        game.is_mine[cell] = 0


@compiled
def begin(game: LiveGame) -> None:
    """Start from `is_mine` and the view's `state`."""
    view, is_mine = game.frontier.position, game.is_mine
    stride = view.width + 1
    for cell in board_slots(view.width, view.height):
        number = 0
        for offset in (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1):
            number += is_mine[cell + offset]
        game.number[cell] = number
    take_stock(view, game.number, game.mines)


@compiled
def take_layout(game: LiveGame, layout: np.ndarray) -> None:
    (height, width), mines = layout.shape, 0
    for row in range(height):
        for column in range(width):
            game.is_mine[slot(width, row, column)] = layout[row, column]
            mines += layout[row, column]
    game.mines = mines


@compiled
def begin_covered(game: LiveGame, layout: np.ndarray) -> None:
    height, width = layout.shape
    take_layout(game, layout)
    for row in range(height):
        for cell in range(slot(width, row, 0), slot(width, row, width)):
            game.frontier.position.state[cell] = UNSETTLED
    begin(game)


@compiled
def take_lane(game: LiveGame, batch: Batch, lane: int) -> None:
    state, width = game.frontier.position.state, batch.width
    for cell in board_slots(width, batch.height):
        mine = bit_at(batch.mine, cell, lane)
        game.is_mine[cell] = mine
        state[cell] = (1 - bit_at(batch.unsettled, cell, lane)) * (OPEN + mine * (FLAG - OPEN))
    for row in range(batch.height):
        state[slot(width, row, width)] = WALL
    begin(game)


@inlined
def is_won(game: LiveGame) -> bool:
    return game.frontier.position.unsettled == game.frontier.position.mines_left


@inlined
def open_safe_cells(game: LiveGame) -> None:
    view = game.frontier.position
    for index in range(view.safe_count):
        reveal(view, view.safe[index], game.number[view.safe[index]])
    view.safe_count = 0


@compiled
def _cascade_zeros(game: LiveGame) -> None:
    view = game.frontier.position
    open_safe_cells(game)
    while view.ready_count:
        view.ready_count -= 1
        cell = view.ready[view.ready_count]
        if game.number[cell] == 0:
            settle_around(view, cell, view.around[cell], 0)
            open_safe_cells(game)


@compiled
def close_single(game: LiveGame) -> None:
    view = game.frontier.position
    while view.ready_count or view.safe_count:
        open_safe_cells(game)
        apply_single(view)
    drop_spent_numbers(view)


@compiled
def _settle_proved(frontier: Frontier) -> None:
    view, interior_is_proved = frontier.position, frontier.interior_options != UNDECIDED and interior_size(frontier) > 0
    for index in range(frontier.cell_count):
        options = options_of(frontier, frontier.cells[index])
        if options != UNDECIDED:
            settle(view, frontier.cells[index], int(options == CAN_BE_MINE))
    if interior_is_proved:
        for cell in board_slots(view.width, view.height):
            if view.state[cell] == UNSETTLED and not frontier.group_of[cell]:
                settle(view, cell, int(frontier.interior_options == CAN_BE_MINE))


@compiled
def deduce(game: LiveGame, logic: Logic) -> bool:
    """One round of a logic, in a view where `single` is spent. False if that passed the work limit."""
    frontier, view = game.frontier, game.frontier.position
    before = view.unsettled
    if logic.counts and view.mines_left == 0:
        settle_rest(view, 0)
    elif logic.reading == COMPLETE:
        if build(frontier) != FITS:
            return False
        _settle_proved(frontier)
        if view.unsettled == before and logic.counts and count_may_matter(frontier):
            if weigh(frontier, True) != FITS:
                return False
            _settle_proved(frontier)
    elif logic.reading == SUBSET:
        apply_subset(game.constraints, view)
        if logic.counts:
            for kind in range(2):
                if view.unsettled == before and not apply_counting(game.constraints, frontier, game.is_mine, kind):
                    return False
    return True


@compiled
def play_out(game: LiveGame, logic: Logic) -> int:
    """Apply a logic until the game is won or nothing more follows, which counts as LOST."""
    view = game.frontier.position
    if logic.reading == ZEROS:
        _cascade_zeros(game)
        return WON if is_won(game) else LOST
    while True:
        close_single(game)
        if is_won(game):
            return WON
        before = view.unsettled
        if not deduce(game, logic):
            return GAVE_UP
        if view.unsettled == before:
            return LOST
