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
    reached = array(types.uint8, SLOTS)
    zeros = array(types.int32, MAX_CELLS)


@compiled
def cells_opened(game: LiveGame) -> int:
    view, count = game.frontier.position, 0
    for cell in board_slots(view.width, view.height):
        count += view.state[cell] == OPEN
    return count


@inlined
def _flood(measure: Measure, game: LiveGame, zero: int) -> None:
    measure.zeros[0], measure.reached[zero], waiting = zero, 1, 1
    while waiting:
        waiting -= 1
        cell = measure.zeros[waiting]
        for direction in range(8):
            near = cell + game.frontier.position.offsets[direction]
            if not measure.reached[near] and game.number[near] == 0:
                measure.zeros[waiting] = near
                waiting += 1
            measure.reached[near] = 1


@compiled
def openings_and_three_bv(measure: Measure, game: LiveGame) -> tuple[int, int]:
    view, openings, lone_numbers = game.frontier.position, 0, 0
    for cell in range(slot_count(view.width, view.height)):
        measure.reached[cell] = game.is_mine[cell] | (view.state[cell] == WALL)
    for cell in board_slots(view.width, view.height):
        if not measure.reached[cell] and game.number[cell] == 0:
            openings += 1
            _flood(measure, game, cell)
    for cell in board_slots(view.width, view.height):
        lone_numbers += not measure.reached[cell]
    return openings, openings + lone_numbers


@entry
def pick_safe_cells(layouts: np.ndarray, key: int, picks: np.ndarray) -> None:
    """For each of `layouts[game, cell]`, the index of a random safe cell, which depends on the key and layout alone."""
    for game in range(len(layouts)):
        stream, safe_cells = stream_for(key, layouts.shape[1]), 0
        for index in range(layouts.shape[1]):
            if layouts[game, index]:
                stream = mix(stream + np.uint64(index + 1))
            else:
                safe_cells += 1
        to_pass = draw_below(stream, safe_cells)[1]
        for index in range(layouts.shape[1]):
            if not layouts[game, index]:
                if to_pass == 0:
                    picks[game] = index
                to_pass -= 1
