"""A book of the guesses made so far, since the same early positions come up in game after game.

It holds only those of strategies that draw no lots. Its key covers all that their guess depends on, so a game goes
alike whatever the book holds. A new entry evicts whatever was on its page.
"""

import numpy as np
from numba import types

from ..base.grid import NO_CELL, board_slots
from ..base.jit import compiled, inlined, wide
from ..base.memory import Struct, array
from ..base.streams import mix
from ..solver.frontier import Frontier
from ..solver.view import UNSETTLED, SolverView
from .knowledge import Knowledge
from .strategies import DRAWS_LOTS, choose_guess

_PAGES = 1 << 19


class Book(Struct):
    """By page."""

    key = array(types.int64, _PAGES)
    guess = array(types.int32, _PAGES)


@inlined
def _with(key: np.uint64, value: int) -> np.uint64:
    return mix(key + np.uint64(value))


@compiled
def _key_of(view: SolverView, strategy: int) -> int:
    """The numbers count in the order in which they are listed, since that order can break a tie."""
    key = mix(np.uint64(strategy))
    for size in view.width, view.height, view.mines_left, view.unsettled:
        key = _with(key, size)
    for cell in board_slots(view.width, view.height):
        if view.state[cell] == UNSETTLED:
            key = _with(key, cell)
    for index in range(view.number_count):
        number = view.numbers[index]
        key = _with(key, number)
        key = _with(key, view.missing[number])
    return wide(key)


@compiled
def guess_by_book(book: Book, known: Knowledge, frontier: Frontier, strategy: int) -> int:
    """As `choose_guess`, but `known` may be left with no account of the guess."""
    if DRAWS_LOTS[strategy]:
        return choose_guess(known, frontier, strategy)
    key = _key_of(frontier.position, strategy)
    page = key & (_PAGES - 1)
    if book.key[page] == key:
        return wide(book.guess[page])
    cell = choose_guess(known, frontier, strategy)
    if cell != NO_CELL and not (frontier.cramped or known.region.cramped):
        book.key[page] = key
        book.guess[page] = cell
    return cell
