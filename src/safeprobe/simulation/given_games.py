"""Games that a caller brings, in whatever form, checked and made into `Games`."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..game.cells import FirstClick, checked_cell, clicked_cell, fixed_cell
from ..game.checks import LARGEST, shown, whole_number
from ..game.layout import Game, checked_layout, mines_nearby
from ..game.position import COVERED, FLAGGED, Position, checked_position, total_for
from ..kernels.play.measure import pick_safe_cells
from ..kernels.play.one_by_one import NO_CLICK
from .dealing import key_for, next_click
from .games import Games, game_numbers

_CELLS_AT_ONCE = 1 << 20


def _checked_stack(given: np.ndarray) -> np.ndarray:
    """Checks only the first layout and the first odd one: whatever is wrong with any is wrong with one of these."""
    flat = given.reshape(len(given), -1)
    has_other_values = ((flat != 0) & (flat != 1)).any(axis=1)
    is_all_mines = (flat != 0).all(axis=1)
    odd = np.flatnonzero(has_other_values | is_all_mines)
    for index in [0, *odd[:1]]:
        checked_layout(given[index])
    return np.array(given, bool, order="C")


def _checked_layouts(given: Any) -> np.ndarray:
    if type(given) is np.ndarray and given.ndim == 3 and len(given):
        return _checked_stack(given)
    if isinstance(given, str | bytes) or not hasattr(given, "__len__") or not len(given):
        raise ValueError(f"{shown(given)} holds no games; give a board, Games, or layouts[game, row, column].")
    layouts = [checked_layout(layout) for layout in given]
    if len({layout.shape for layout in layouts}) > 1:
        raise ValueError("The layouts differ in size; make a table for each size.")
    return np.array(layouts)


def _checked_clicks(games: Games, shape: tuple[int, ...]) -> np.ndarray:
    clicks = np.asarray(games.first_clicks)
    if clicks.shape != (len(games), 2):
        raise ValueError(f"{len(games):,} layouts need as many first clicks, each a row and a column.")
    if (clicks == NO_CLICK).all():
        raise ValueError("These games have no first clicks; if they go on from a position, give Games its position=.")
    checked_cell(clicks.min(axis=0), shape)
    checked_cell(clicks.max(axis=0), shape)
    return clicks


def _games_among(given: Any) -> Iterator[tuple[int, Game]]:
    """Each `Game` of a collection, with its place. An array of layouts holds none, and may be very long."""
    if not isinstance(given, np.ndarray) or given.dtype == object:
        yield from ((index, game) for index, game in enumerate(given) if isinstance(game, Game))


def _first_clicks(given: Any, layouts: np.ndarray, first_click: FirstClick | None, seed: int) -> np.ndarray:
    """The click that the caller names; else each game's own; else a random one."""
    shape = layouts.shape[1:]
    if first_click is None and isinstance(given, Games):
        return _checked_clicks(given, shape)
    if first_click is not None and clicked_cell(first_click, shape) != "random":
        return np.tile(fixed_cell(first_click, shape), (len(layouts), 1))
    clicks = random_clicks(layouts, seed)
    if first_click is None:
        for index, game in _games_among(given):
            if game.first_click is not None and clicked_cell(game.first_click, shape) != "random":
                clicks[index] = fixed_cell(game.first_click, shape)
    return clicks


def _shared_position(given: Any) -> Position | None:
    """The position from which the games go on, if they do."""
    if isinstance(given, Games):
        return given.position
    starts = [checked_position(game.position) for _, game in _games_among(given) if game.position is not None]
    if not starts:
        return None
    if starts.count(starts[0]) < len(given):
        raise ValueError("These games go on from different positions; make a table for each position.")
    return starts[0]


def _check_fit(layouts: np.ndarray, position: Position) -> None:
    mines = total_for("Playing on", checked_position(position).mines)
    cells = position.cells
    if layouts.shape[1:] != cells.shape:
        raise ValueError("The layouts differ in size from the position that they go on from.")
    step = _CELLS_AT_ONCE // cells.size
    for start in range(0, len(layouts), step):
        some = layouts[start : start + step]
        uncovered = np.where(some, FLAGGED, mines_nearby(some))
        agrees = ((cells == COVERED) | (cells == uncovered)).all(axis=(1, 2))
        misfits = np.flatnonzero(~agrees | (some.sum(axis=(1, 2)) != mines))
        if len(misfits):
            raise ValueError(f"Layout {start + misfits[0]:,} doesn't fit the position that it goes on from.")


def _next_clicks(given: Any, position: Position, first_click: FirstClick | None) -> np.ndarray:
    """The click that the caller names; else each game's own; else none, and the player chooses."""
    named = [first_click] * len(given) if first_click is not None else [game.first_click for game in given]
    return np.array([next_click(position, click) or (NO_CLICK, NO_CLICK) for click in named])


def _one_for_each(name: str, values: Any, games: Games) -> np.ndarray:
    array = np.asarray(values)
    if array.shape != (len(games),) or array.dtype.kind not in "iu":
        raise ValueError(f"{len(games):,} layouts need as many whole numbers in `{name}`, or None.")
    return np.array(array, np.int64)


def _ties_of_games(games: Games, seeds_key: int) -> tuple[int | np.ndarray, np.ndarray]:
    numbers = _one_for_each("numbers", game_numbers(games), games)
    if games.tie_key is None:
        return seeds_key, numbers
    if isinstance(games.tie_key, np.ndarray):
        return _one_for_each("tie_key", games.tie_key, games), numbers
    return whole_number("tie_key", games.tie_key, least=0), numbers


def _ties_of_collection(given: Any, seeds_key: int) -> tuple[np.ndarray, np.ndarray]:
    """Each game's own key and number; for one that has none, the seed's key and its place."""
    keys = np.full(len(given), seeds_key)
    numbers = np.arange(len(given))
    for index, game in _games_among(given):
        if game.tie_key is not None:
            keys[index] = whole_number("tie_key", game.tie_key, least=0)
        if game.number is not None:
            numbers[index] = whole_number("number", game.number, least=-LARGEST)
    return keys, numbers


def given_games(given: Any, first_click: FirstClick | None, seed: int) -> Games:
    """With every field filled in, as the kernels take it."""
    if isinstance(given, Game):
        given = [given]
    if isinstance(given, Games) and not np.size(given.layouts):
        raise ValueError("These Games are empty; give at least one game.")
    layouts = _checked_layouts(given.layouts if isinstance(given, Games) else given)
    position = _shared_position(given)
    if position is None:
        clicks = _first_clicks(given, layouts, first_click, seed)
    else:
        _check_fit(layouts, position)
        clicks = _next_clicks(given, position, first_click)
    ties_of = _ties_of_games if isinstance(given, Games) else _ties_of_collection
    tie_key, numbers = ties_of(given, seeds_key=key_for("ties", seed))
    return Games(layouts, np.array(clicks, np.int64, order="C"), tie_key=tie_key, numbers=numbers, position=position)


def random_clicks(layouts: np.ndarray, seed: int) -> np.ndarray:
    """On given layouts, a random first click is one of the safe cells. It is chosen by the seed and the layout."""
    games, _, width = layouts.shape
    picks = np.empty(games, np.int64)
    pick_safe_cells(layouts.reshape(games, -1), key_for("given clicks", seed), picks)
    return np.stack(divmod(picks, width), axis=1)
