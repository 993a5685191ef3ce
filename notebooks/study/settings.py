"""Where the study keeps things, and the checks of the parameters that its notebooks have in common."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import safeprobe as sp
from safeprobe.player import neighbours

from .checks import one_of, whole_number, yes_or_no
from .clicks import FirstClick, named_click

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "results"  # Where the records of long runs are read, wherever a run writes.
REPORT_VARIABLE = "SAFEPROBE_REPORT"  # Set by `make report`, in the kernels that it runs.
FOR_THE_REPORT = "application/vnd.safeprobe+json"  # Output that the report turns into something of its own.
BOARD_PARAMETERS = ("width", "height", "mines")
CONDITIONS = ("logic", "first_click", "rule")
PARAMETERS = (*BOARD_PARAMETERS, "trials", "seed", "quick", *CONDITIONS)
STANDARD_BOARDS = {"Beginner": sp.BEGINNER, "Intermediate": sp.INTERMEDIATE, "Expert": sp.EXPERT}


def board_in(values: Mapping[str, Any]) -> sp.Board:
    """What they leave out is Beginner's."""
    stated = {name: values[name] for name in BOARD_PARAMETERS if name in values}
    return sp.Board(**asdict(sp.BEGINNER) | stated)


def _checked_rule(given: object, board: sp.Board, first_click: FirstClick) -> str:
    rule = one_of("rule", given, sp.RULES)
    if not board.has_room(first_click, rule=rule):
        cell = board.cell_of("centre" if first_click == "random" else first_click)
        room = board.cells - 1 - len(neighbours(cell, board.shape))
        raise ValueError(f"{board} has no room for an opening at {cell}; use at most {room:,} mines, or another rule.")
    return rule


def checked(name: str, values: Mapping[str, Any]) -> Any:
    """The plain value of one of the PARAMETERS, however it was typed, if it goes with the other values."""
    value = values[name]
    if name in BOARD_PARAMETERS:
        return getattr(board_in(values), name)
    if name == "trials":
        return whole_number(name, value, least=1)
    if name == "seed":
        return whole_number(name, value, least=0)
    if name == "quick":
        return yes_or_no(name, value)
    if name == "logic":
        return one_of(name, value, sp.LOGICS)
    board = board_in(values)
    first_click = named_click(values.get("first_click", "random"), board)
    if name == "first_click":
        return first_click
    return _checked_rule(value, board, first_click)


@dataclass(frozen=True)
class Settings:
    """What a long run or a panel starts from. A condition is None where it was not given."""

    board: sp.Board
    seed: int = 0
    logic: str | None = None
    first_click: FirstClick | None = None
    rule: str | None = None

    @classmethod
    def read(cls, values: Mapping[str, Any]) -> Self:
        plain = {name: checked(name, values) for name in PARAMETERS if name in values}
        return cls(board_in(plain), **{name: plain[name] for name in ("seed", *CONDITIONS) if name in plain})
