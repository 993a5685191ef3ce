"""One game: a layout, the view of it, and the logics."""

import numpy as np
from numba import types

from ..base.codes import COMPLETE, FLAGGED_CELL, GAVE_UP, LOST, SUBSET, WON, ZEROS, Logic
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
from .subset import Constraints, apply_subset
from .subset_count import MINE_KIND, SAFE_KIND, Cover, apply_counting


class LiveGame(Struct):
    mines: int
    frontier: Frontier  # Its `position` is the player's view.
    constraints: Constraints
    cover: Cover
    is_mine = array(types.uint8, SLOTS)
    number = array(types.int8, SLOTS)  # What each cell would show.


@compiled
def shape_game(game: LiveGame, width: int, height: int, mines: int) -> None:
    shape_view(game.frontier.position, width, height)
    game.mines = mines
    game.frontier.limit = PLAY_LIMIT
    for cell in range(slot_count(width, height)):
        game.is_mine[cell] = False


@compiled
def begin(game: LiveGame) -> None:
    """Start from `is_mine` and the view's `state`."""
    view = game.frontier.position
    stride = view.width + 1
    for cell in board_slots(view.width, view.height):
        number = 0
        for offset in (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1):
            number += game.is_mine[cell + offset]
        game.number[cell] = number
    take_stock(view, game.number, game.mines)


@inlined
def _state_for(shown: int) -> int:
    if shown >= 0:
        return OPEN
    if shown == FLAGGED_CELL:
        return FLAG
    return UNSETTLED


@compiled
def begin_from(game: LiveGame, layout: np.ndarray, start: np.ndarray) -> None:
    """Start from a position's cells. The total and the numbers are read from the layout."""
    height, width = layout.shape
    mines = 0
    for row in range(height):
        for column in range(width):
            cell = slot(width, row, column)
            game.is_mine[cell] = layout[row, column]
            game.frontier.position.state[cell] = _state_for(start[row, column])
            mines += layout[row, column]
    game.mines = mines
    begin(game)


@compiled
def take_lane(game: LiveGame, batch: Batch, lane: int) -> None:
    """Take over one game of a batch, as far as it has been played."""
    view = game.frontier.position
    width = batch.width
    for cell in board_slots(width, batch.height):
        mine = bit_at(batch.mine, cell, lane)
        state = FLAG if mine else OPEN
        if bit_at(batch.unsettled, cell, lane):
            state = UNSETTLED
        game.is_mine[cell] = mine
        view.state[cell] = state
    for row in range(batch.height):  # That loop ran over the walls between the rows too.
        view.state[slot(width, row, width)] = WALL
    begin(game)


@inlined
def is_won(game: LiveGame) -> bool:
    view = game.frontier.position
    return view.unsettled == view.mines_left


@inlined
def open_safe_cells(game: LiveGame) -> None:
    view = game.frontier.position
    for index in range(view.safe_count):
        cell = view.safe[index]
        reveal(view, cell, game.number[cell])
    view.safe_count = 0


@compiled
def _cascade_zeros(game: LiveGame) -> None:
    view = game.frontier.position
    open_safe_cells(game)
    while view.ready_count:
        view.ready_count -= 1
        cell = view.ready[view.ready_count]
        if game.number[cell] == 0:
            settle_around(view, cell, view.around[cell], mine=0)
            open_safe_cells(game)


@compiled
def close_single(game: LiveGame) -> None:
    """Apply `single`, and open what it proves safe, until it is spent."""
    view = game.frontier.position
    while view.ready_count or view.safe_count:
        open_safe_cells(game)
        apply_single(view)
    drop_spent_numbers(view)


@compiled
def _settle_proved(frontier: Frontier) -> None:
    """Settle each cell that the frontier solver has left with one option."""
    view = frontier.position
    has_an_interior = interior_size(frontier) > 0  # Asked first, since settling spoils the count.
    for index in range(frontier.cell_count):
        cell = frontier.cells[index]
        options = options_of(frontier, cell)
        if options != UNDECIDED:
            settle(view, cell, mine=int(options == CAN_BE_MINE))
    if has_an_interior and frontier.interior_options != UNDECIDED:
        for cell in board_slots(view.width, view.height):
            in_interior = view.state[cell] == UNSETTLED and not frontier.group_of[cell]
            if in_interior:
                settle(view, cell, mine=int(frontier.interior_options == CAN_BE_MINE))


@inlined
def _deduce_by_complete(frontier: Frontier, counts: bool) -> bool:
    view = frontier.position
    unsettled_before = view.unsettled
    if build(frontier) != FITS:
        return False
    _settle_proved(frontier)
    if counts and view.unsettled == unsettled_before and count_may_matter(frontier):
        if weigh(frontier, chances=True) != FITS:
            return False
        _settle_proved(frontier)
    return True


@inlined
def _deduce_by_subset(game: LiveGame, counts: bool) -> bool:
    view = game.frontier.position
    unsettled_before = view.unsettled
    apply_subset(game.constraints, view)
    if not counts:
        return True
    for kind in (SAFE_KIND, MINE_KIND):
        if view.unsettled < unsettled_before:
            break
        if not apply_counting(game.cover, game.constraints, game.frontier, game.is_mine, kind):
            return False
    return True


@compiled
def deduce(game: LiveGame, logic: Logic) -> bool:
    """One round of a logic, in a view where `single` is spent. False if that passed the work limit."""
    view = game.frontier.position
    if logic.counts and view.mines_left == 0:
        settle_rest(view, mine=0)
        return True
    if logic.reading == COMPLETE:
        return _deduce_by_complete(game.frontier, logic.counts)
    if logic.reading == SUBSET:
        return _deduce_by_subset(game, logic.counts)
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
        unsettled_before = view.unsettled
        if not deduce(game, logic):
            return GAVE_UP
        if view.unsettled == unsettled_before:
            return LOST
