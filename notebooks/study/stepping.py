"""A game one probe at a time, each with its reason."""

from collections.abc import Iterator

import numpy as np

import safeprobe as sp
from safeprobe.game.board import Cell
from safeprobe.game.drawing import board_svg
from safeprobe.game.position import is_won
from safeprobe.kernels.base.codes import NO_LOGIC
from safeprobe.odds.analyse import odds_svg
from safeprobe.odds.explain import easiest_reason, reason_svg
from safeprobe.simulation.one_game import Move, play_through


def moves(layout: np.ndarray, first_click: Cell, logic: str) -> Iterator[tuple[str, str]]:
    """A sentence and a drawing for each step."""
    move: Move = {}
    positions = play_through(layout, first_click, NO_LOGIC, lambda _: move)
    covered = next(positions)
    if layout[first_click]:
        picture = board_svg(covered.cells, layout=layout, targets=[first_click])
        yield f"Lost: the first click, {first_click}, is a mine.", picture
    for step, position in enumerate(positions):
        if step == 0:
            yield f"The first click is {first_click}.", board_svg(position.cells, targets=[first_click])
        if is_won(position):
            yield "Won: every safe cell is open.", board_svg(position.cells, layout=layout)
            return
        odds = sp.analyse(position)
        proved = dict.fromkeys(sorted(odds.proved_safe), False) | dict.fromkeys(sorted(odds.proved_mines), True)
        reason = easiest_reason(position, proved, within=logic)
        if reason is None:
            yield f"Stuck: {logic} logic settles nothing more. These are the mine chances.", odds_svg(odds)
            return
        yield str(reason), reason_svg(reason)
        move = {reason.cell: proved[reason.cell]}
