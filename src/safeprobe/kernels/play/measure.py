"""Figures about one layout."""

import numpy as np
from numba import types

from ..base.grid import MAX_CELLS, SLOTS, board_slots, slot_count
from ..base.jit import compiled, entry, inlined
from ..base.memory import Struct, array
from ..base.streams import draw_below, mix, stream_for
from ..solver.view import OPEN, WALL
from .game import LiveGame


class Measure(Struct):
    reached = array(types.uint8, SLOTS)  # Cells that need no click of their own.
    zeros = array(types.int32, MAX_CELLS)  # A stack of those whose neighbours are yet to be reached.


@compiled
def cells_opened(game: LiveGame) -> int:
    view = game.frontier.position
    count = 0
    for cell in board_slots(view.width, view.height):
        if view.state[cell] == OPEN:
            count += 1
    return count


@inlined
def _reach_opening(measure: Measure, game: LiveGame, zero: int) -> None:
    """Mark every cell that a click on this zero would open."""
    view = game.frontier.position
    measure.reached[zero] = True
    measure.zeros[0] = zero
    waiting = 1
    while waiting:
        waiting -= 1
        cell = measure.zeros[waiting]
        for direction in range(8):
            near = cell + view.offsets[direction]
            if not measure.reached[near] and game.number[near] == 0:
                measure.zeros[waiting] = near
                waiting += 1
            measure.reached[near] = True


@compiled
def openings_and_three_bv(measure: Measure, game: LiveGame) -> tuple[int, int]:
    """3BV is the fewest clicks that clear a layout: one for each opening, and one for each safe cell in none."""
    view = game.frontier.position
    for cell in range(slot_count(view.width, view.height)):
        is_wall = view.state[cell] == WALL
        measure.reached[cell] = game.is_mine[cell] | is_wall

    openings = 0
    for cell in board_slots(view.width, view.height):
        if not measure.reached[cell] and game.number[cell] == 0:
            openings += 1
            _reach_opening(measure, game, cell)

    lone_numbers = 0
    for cell in board_slots(view.width, view.height):
        if not measure.reached[cell]:
            lone_numbers += 1
    return openings, openings + lone_numbers


@entry
def pick_safe_cells(layouts: np.ndarray, key: int, picks: np.ndarray) -> None:
    """For each of `layouts[game, cell]`, the index of a random safe cell, which depends on the key and layout alone."""
    games, cells = layouts.shape
    for game in range(games):
        # Each mine is stirred into the stream.
        stream = stream_for(key, cells)
        safe_cells = 0
        for index in range(cells):
            if layouts[game, index]:
                stream = mix(stream + np.uint64(index + 1))
            else:
                safe_cells += 1

        _, to_pass = draw_below(stream, safe_cells)
        for index in range(cells):
            if not layouts[game, index]:
                if to_pass == 0:
                    picks[game] = index
                to_pass -= 1
