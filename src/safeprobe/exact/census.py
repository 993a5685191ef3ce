"""The exact answer: every layout of a board, from every first click."""

import functools
from concurrent.futures import Executor
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from math import comb

import numpy as np

from ..game.board import Board, checked_board, checked_rule, orbits, protected_cells, unlike_cells
from ..game.cells import Cell, FirstClick, cells_where, clicked_cell, neighbours
from ..game.checks import one_of, whole_number
from ..game.drawing import Drawable, Drawing
from ..game.files import FilePath
from ..game.logics import PARTS, checked_logic
from ..game.position import COVERED
from ..kernels.base.codes import SINGLE
from ..running.records import CENSUS, CENSUSES, RUN, stored_content
from ..running.runner import Runner
from ..simulation.playing import won_from
from .by_layouts import count_by_layouts
from .by_positions import count_by_positions
from .walks import FULL_WALK, SIX_WALK, WalkKind, fits_a_mask, obstacle

METHODS = ("positions", "layouts")

# Measured on 9×9: in the time of one position, so many cells of layouts are played under a `single` logic,
_LAYOUT_CELLS_A_POSITION = 40_000
_SOLVER_SLOWDOWN = 40  # and so many times fewer under the others.


@functools.lru_cache(1 << 12)
def _wins_without_a_zero(board: Board, logic: str, click: Cell) -> int:
    """A first click that is no zero can win only if it is the one safe cell, or touches every mine."""
    if board.mines == board.cells - 1:
        return 1
    choices = list(combinations(neighbours(click, board.shape), board.mines))
    if not (board.mines and choices):
        return 0
    layouts = np.zeros((len(choices), *board.shape), bool)
    for layout, mines in zip(layouts, choices, strict=True):
        layout[tuple(np.transpose(mines))] = True
    return int(won_from(layouts, click, logic).sum())


@dataclass(frozen=True, eq=False, kw_only=True)
class Census(Drawable):
    """Exact counts. `wins[row, column]` is the number of layouts won from that first click."""

    board: Board
    logic: str
    wins: np.ndarray = field(repr=False)
    layouts: int
    positions: int | None = None  # How many the walk met, for all its logics, if it was counted by positions.

    def fraction(self, first_click: FirstClick = "random", *, rule: str = "safe") -> Fraction:
        """The chance of a win, under the rule `safe`, `opening` or `unprotected`."""
        board = self.board
        click = clicked_cell(first_click, board.shape)
        rule = checked_rule(rule, board, click)
        if rule == "relocate":
            raise ValueError("A census can't give the rule 'relocate', which favours some layouts; use estimate.")
        cells = cells_where(np.ones(board.shape)) if click == "random" else [click]
        total = Fraction(0)
        for cell in cells:
            wins = int(self.wins[cell])
            if rule == "opening":
                wins -= _wins_without_a_zero(board, self.logic, board.cells_like(cell)[0])
            free_cells = board.cells - protected_cells(cell, board.shape, rule)
            total += Fraction(wins, comb(free_cells, board.mines))
        return total / len(cells)

    def __repr__(self) -> str:
        return (
            f"{self.fraction()} = {float(self.fraction()):.6%} exactly: all {self.layouts:,} layouts of {self.board}, "
            f"logic {self.logic}, first click random, rule safe"
        )

    def _drawing(self) -> Drawing:
        win_rates = self.wins / comb(self.board.cells - 1, self.board.mines)
        caption = (
            f"Percent won from each first click: {self.board}, logic {self.logic}, rule safe. "
            f"From a random one, {self.fraction()} = {float(self.fraction()):.4%}."
        )
        return Drawing(_cells=np.full(self.board.shape, COVERED), _win_rates=win_rates, _caption=caption)


def _is_quicker_by_layouts(board: Board, logic: str) -> bool:
    """Than the walk for all six logics. Both are reckoned in positions walked."""
    pace = _LAYOUT_CELLS_A_POSITION if PARTS[logic].reading == SINGLE else _LAYOUT_CELLS_A_POSITION // _SOLVER_SLOWDOWN
    return comb(board.cells, board.mines) * board.cells // pace < SIX_WALK.expected_positions(board)


def _default_method(board: Board, logic: str, record: FilePath | None) -> str:
    content = stored_content(record)
    if content and content["format"] != RUN:
        return "layouts" if content["format"] == CENSUS else "positions"
    if not fits_a_mask(board) or logic not in SIX_WALK.logics:
        return "layouts"
    if logic in FULL_WALK.logics:
        return "positions"
    if obstacle(board, SIX_WALK) or _is_quicker_by_layouts(board, logic):
        return "layouts"
    return "positions"


def _walk_for(logic: str, record: FilePath | None) -> WalkKind:
    """The quicker of those that count this logic, unless the record is of the other."""
    content = stored_content(record)
    if content and content["format"] == CENSUSES:
        return SIX_WALK
    return FULL_WALK if logic in FULL_WALK.logics else SIX_WALK


def _checked_table_bytes(table_bytes: object) -> int | None:
    return None if table_bytes is None else whole_number("table_bytes", table_bytes)


def _walked(
    board: Board, kind: WalkKind, record: FilePath | None, runner: Runner, memo_bytes: int | None
) -> dict[str, Census]:
    fault = obstacle(board, kind)
    if fault:
        raise fault
    tally = count_by_positions(board, kind, unlike_cells(board), record, runner, memo_bytes)
    layouts = comb(board.cells, board.mines)
    counted = {}
    for logic, unlike_wins in zip(kind.logics, np.transpose(tally.wins), strict=True):
        wins = unlike_wins[orbits(board)].reshape(board.shape)
        counted[logic] = Census(board=board, logic=logic, wins=wins, layouts=layouts, positions=sum(tally.positions))
    return counted


def census(
    board: Board,
    *,
    logic: str,
    method: str | None = None,
    record: FilePath | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    table_bytes: int | None = None,
) -> Census:
    """Count the layouts that a logic wins from each first click, by "positions" or by playing all "layouts".

    With no `method`, it takes the one that should be quicker. `record` names a progress file: a run that is stopped
    resumes from it by its own method, and a finished one is only read. `table_bytes` caps each process's memo of
    positions, at 1 GiB for `complete+count` and otherwise 3 GiB. A memo is also kept within the memory that its
    process has to spare; a smaller one is slower, and never wrong.
    """
    board = checked_board(board)
    logic = checked_logic(logic)
    runner = Runner(workers, executor)
    memo_bytes = _checked_table_bytes(table_bytes)
    method = _default_method(board, logic, record) if method is None else one_of("method", method, METHODS)
    if method == "layouts":
        wins = count_by_layouts(board, logic, record, runner)
        return Census(board=board, logic=logic, wins=wins, layouts=comb(board.cells, board.mines))
    if logic not in SIX_WALK.logics:
        raise ValueError(f"No walk over positions counts the logic {logic}; use method='layouts'.")
    return _walked(board, _walk_for(logic, record), record, runner, memo_bytes)[logic]


def censuses(
    board: Board,
    *,
    record: FilePath | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    table_bytes: int | None = None,
) -> dict[str, Census]:
    """A census under each of the six logics, from one walk over positions. The arguments are those of `census`."""
    board = checked_board(board)
    runner = Runner(workers, executor)
    return _walked(board, SIX_WALK, record, runner, _checked_table_bytes(table_bytes))
