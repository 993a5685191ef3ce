"""The entries: load a position, and then ask about it as often as need be."""

import numpy as np

from ..base.jit import entry, inlined
from ..base.masks import MASK_BITS, Mask, no_cells, only
from ..ways.lists import Regions, WayList
from ..ways.memo import attach
from .bounds import plain_loss
from .moves import layouts_of, probe_of, showing, supposed_safe
from .paths import Tuning, sampled_loss
from .workspace import Search, State, can_afford


@inlined
def _mask_of(members: np.ndarray) -> Mask:
    cells = no_cells()
    for cell in range(len(members)):
        if members[cell]:
            cells |= only(cell)
    return cells


@inlined
def _loaded(search: Search) -> State:
    masks = search.first_masks
    regions = Regions(unsettled=masks[0], interior=masks[1], waiting=masks[2])
    return State(regions, WayList(0, search.first_ways))


@inlined
def _keep_as_loaded(search: Search, state: State) -> None:
    search.first_masks[0] = state.regions.unsettled
    search.first_masks[1] = state.regions.interior
    search.first_masks[2] = state.regions.waiting
    search.first_ways = state.fitting.end - state.fitting.start
    for index in range(search.first_ways):
        search.ways[index] = search.ways[state.fitting.start + index]


@entry
def load(
    search: Search,
    touches: np.ndarray,
    mirrors: np.ndarray,
    unsettled: np.ndarray,
    waiting: np.ndarray,
    beside_numbers: np.ndarray,
    needs: np.ndarray,
    mines: int,
    most_steps: int,
) -> None:
    """A set of cells is a row of booleans: `touches` has one for each cell, and `beside_numbers` for each number."""
    search.mines = mines
    search.most_steps = most_steps
    search.mirror_count = len(mirrors)
    for cell in range(len(touches)):
        search.shape.around[cell] = _mask_of(touches[cell])
        for mirror in range(len(mirrors)):
            search.mirrors[mirror * MASK_BITS + cell] = mirrors[mirror, cell]

    regions = Regions(unsettled=_mask_of(unsettled), interior=_mask_of(unsettled), waiting=_mask_of(waiting))
    search.ways[0] = no_cells()
    _keep_as_loaded(search, State(regions, WayList(0, 1)))
    for number in range(len(needs)):
        state = _loaded(search)
        probe = probe_of(_mask_of(beside_numbers[number]), state.regions)
        state = showing(search, state.fitting, probe, needs[number])
        if not can_afford(search, state):
            return
        _keep_as_loaded(search, state)


@entry
def bound_if_safe(search: Search, buckets: np.ndarray, cells: np.ndarray, level: int) -> tuple[int, int, int]:
    """The layouts that leave these cells safe; a bound on those lost once the cells are opened; and its level."""
    attach(search.memo, buckets)
    state = supposed_safe(search, _loaded(search), _mask_of(cells))
    layouts = layouts_of(search, state)
    bound = plain_loss(search, state, level)
    return layouts, bound.lost, bound.level


@entry
def sample(search: Search, buckets: np.ndarray, paths: float, tuning: Tuning, key: int) -> float:
    attach(search.memo, buckets)
    return sampled_loss(search, _loaded(search), paths, tuning.check_rate, tuning, key)
