"""Chains of coin tosses: cells that can lie in just two ways, which no number can ever tell apart.

A link is a number that needs one mine in two cells. Cells that are joined by links must hold mines in turn:

    1 1 1 1 1
    a b 1 a b     Either each `a` is a mine, or each `b`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

from ..game.cells import Cell, cells_where, neighbours
from ..game.layout import mines_nearby

Chain: TypeAlias = tuple[tuple[Cell, ...], tuple[Cell, ...]]  # Its mines if it lies one way, and if it lies the other.


def _links(cells: np.ndarray, is_mine: np.ndarray, in_doubt: np.ndarray) -> dict[Cell, set[Cell]]:
    """For each cell, those that it is linked to."""
    is_link = (cells - mines_nearby(is_mine) == 1) & (mines_nearby(in_doubt) == 2)
    linked = defaultdict(set)
    for number in cells_where(is_link):
        first, second = (near for near in neighbours(number, cells.shape) if in_doubt[near])
        linked[first].add(second)
        linked[second].add(first)
    return linked


def _chain_from(start: Cell, linked: dict[Cell, set[Cell]]) -> Chain:
    is_like_start = {start: True}
    waiting = [start]
    while waiting:
        cell = waiting.pop()
        for other in linked[cell] - is_like_start.keys():
            is_like_start[other] = not is_like_start[cell]
            waiting.append(other)
    alike = {cell for cell, is_alike in is_like_start.items() if is_alike}
    return tuple(sorted(alike)), tuple(sorted(is_like_start.keys() - alike))


def _seen_from_outside(way: Iterable[Cell], chain: Chain, shape: tuple[int, ...]) -> Counter[Cell]:
    inside = {*chain[0], *chain[1]}
    return Counter(near for cell in way for near in neighbours(cell, shape) if near not in inside)


def witnesses(chain: Chain, shape: tuple[int, ...]) -> set[Cell]:
    """The cells outside it that would show another number if it lay the other way."""
    first, second = (_seen_from_outside(way, chain, shape) for way in chain)
    return {cell for cell in first | second if first[cell] != second[cell]}


def proved_chains(cells: np.ndarray, is_mine: np.ndarray, in_doubt: np.ndarray) -> list[Chain]:
    """Those of more than two cells with as many mines either way, whose witnesses are all known to be mines."""
    linked = _links(cells, is_mine, in_doubt)
    chains = []
    seen: set[Cell] = set()
    for start in sorted(linked):
        if start in seen:
            continue
        first, second = chain = _chain_from(start, linked)
        seen.update(first, second)
        if len(first) == len(second) > 1 and all(is_mine[cell] for cell in witnesses(chain, cells.shape)):
            chains.append(chain)
    return chains
