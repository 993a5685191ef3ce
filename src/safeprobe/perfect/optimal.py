"""Perfect play, exactly."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from ..game.board import Board, unlike_cells
from ..game.cells import Cell, FirstClick, cells_where
from ..game.checks import shown
from ..game.position import Position
from ..kernels.base.limits import WorkLimitError
from ..kernels.base.memory import Struct
from ..kernels.perfect.workspace import Search
from ..kernels.solver.endgame import MAX_LAYOUTS as MAX_LISTED
from ..kernels.solver.endgame import MAX_UNSETTLED
from ..odds.analyse import analyse
from ..running.interruptible import interruptible
from ..running.progress import progress
from .best_play import Effort, best_play, buckets_for
from .ceiling import has_a_ceiling
from .starts import covered_board, searchable_rule, start_from
from .tree import MAX_CELLS, Tree

MAX_LAYOUTS = 50_000_000
_LIMITS = f"{MAX_CELLS} cells and {MAX_LAYOUTS:,} layouts"
MAX_STEPS = 5_000_000_000  # Up to a minute's worth.
_EFFORT = Effort(
    listing_steps=2_000_000_000,  # Several seconds' worth.
    tree_steps=MAX_STEPS,
    tree_layouts=MAX_LAYOUTS,
    listed_first=1000,  # So few are searched before a tree could be set up.
)


@dataclass(frozen=True, kw_only=True)
class Optimal:
    """The win chance under perfect play, and the probes that keep it. A game already won has none."""

    fraction: Fraction
    cells: set[Cell]


@contextmanager
def _showing_progress() -> Iterator[None]:
    """Nobody knows how long a search will take, so the bar shows how much of the limit is spent."""
    with progress(MAX_STEPS, "steps allowed") as advance:
        told = 0

        def watch(memory: Struct) -> None:
            nonlocal told
            if isinstance(memory, Search):
                steps = min(memory.steps, MAX_STEPS)
                advance(steps - told)
                told = steps

        with interruptible(watch):
            yield


def _from_position(position: Position) -> Optimal:
    odds = analyse(position)
    with _showing_progress():
        found = best_play(odds, _EFFORT, margin=1)
    if found.whole:
        best_cells = cells_where(found.wins_from == found.wins)
        return Optimal(fraction=Fraction(found.wins, found.layouts), cells=set(best_cells))
    raise WorkLimitError(
        f"This position is past the limit of perfect play: {MAX_LAYOUTS:,} layouts on {MAX_CELLS} covered cells, or "
        f"{MAX_LISTED:,} layouts on {MAX_UNSETTLED:,}, and {MAX_STEPS:,} steps of search; advise still gives a move."
    )


def _past_the_limit(board: Board, limit: str, offer_ceiling: bool) -> WorkLimitError:
    advice = "estimate gives what a strategy wins"
    if offer_ceiling:
        advice = f"ceiling gives a rate that no player can pass, and {advice}"
    return WorkLimitError(f"{board} is past the limit of perfect play, which is {limit}; {advice}.")


def _clicks_to_try(board: Board, first_click: FirstClick | None, rule: str) -> list[Cell]:
    if first_click is not None:
        return [board.cell_of(first_click)]
    with_room = [cell for cell in unlike_cells(board) if board.has_room(cell, rule=rule)]
    return with_room or [board.cell_of("corner")]  # Which is then refused for want of room.


def _from_start(board: Board, first_click: FirstClick | None, rule: str) -> Optimal:
    if board.cells > MAX_CELLS:
        raise _past_the_limit(board, _LIMITS, offer_ceiling=False)
    starts = {click: start_from(board, click, rule) for click in _clicks_to_try(board, first_click, rule)}
    layouts = max(comb(board.cells - len(start.safe), board.mines) for start in starts.values())
    offer_ceiling = all(has_a_ceiling(board, click, rule) for click in starts)
    if layouts > MAX_LAYOUTS:
        raise _past_the_limit(board, _LIMITS, offer_ceiling)
    with _showing_progress():
        tree = Tree(covered_board(board), buckets_for(layouts), MAX_STEPS)
        chances = tree.best_starts(starts, margin=Fraction(0))
    if tree.cut_short:
        raise _past_the_limit(board, f"{MAX_STEPS:,} steps of search", offer_ceiling)
    cells = set(chances)
    if first_click is None:
        cells = {image for click in chances for image in board.cells_like(click)}
    return Optimal(fraction=max(chances.values()), cells=cells)


@interruptible()
def optimal(position: Position | Board, *, first_click: FirstClick | None = None, rule: str | None = None) -> Optimal:
    """From a position; or for a board, the whole game: from a first click, or with none, from the best ones.

    A board's `rule` is safe, unless it is given as opening or unprotected.
    """
    if isinstance(position, Board):
        return _from_start(position, first_click, searchable_rule("safe" if rule is None else rule))
    if not isinstance(position, Position):
        raise ValueError(
            f"{shown(position)} is not a position or a board; make one with parse_position, read_position or Board."
        )
    if first_click is not None or rule is not None:
        raise ValueError("first_click and rule are for a whole game; leave them out, or pass a board and no position.")
    return _from_position(position)
