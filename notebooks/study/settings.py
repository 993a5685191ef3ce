"""Where the study keeps things, and the checks of the parameters that its notebooks have in common."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import safeprobe as sp
from safeprobe.game.board import checked_rule
from safeprobe.game.cells import FirstClick, clicked_cell
from safeprobe.game.checks import checked_seed, one_of, whole_number

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "results"  # Where the records of long runs are read, wherever a run writes.
TABLES = "results/tables"  # Where a report writes its tables, within its own folder.
REPORT_VARIABLE = "SAFEPROBE_REPORT"  # Set by `make report`, in the kernels that it runs.
FOR_THE_REPORT = "application/vnd.safeprobe+json"  # Output that the report turns into something of its own.
BOARD_PARAMETERS = ("width", "height", "mines")
CONDITIONS = ("logic", "first_click", "rule")
PARAMETERS = (*BOARD_PARAMETERS, "trials", "seed", "quick", *CONDITIONS)
STANDARD_BOARDS = {"Beginner": sp.BEGINNER, "Intermediate": sp.INTERMEDIATE, "Expert": sp.EXPERT}
_TRUTH = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


def board_in(values: Mapping[str, Any]) -> sp.Board:
    """What they leave out is Beginner's."""
    stated = {name: values[name] for name in BOARD_PARAMETERS if name in values}
    return sp.Board(**asdict(sp.BEGINNER) | stated)


def yes_or_no(name: str, value: object) -> bool:
    word = one_of(f"value of {name}", str(value), _TRUTH)
    return _TRUTH[word]


def _named_click(given: Any, board: sp.Board) -> FirstClick:
    """A first click's name or its cell, in one spelling."""
    cell = clicked_cell(given, board.shape)
    name = str(given).strip().lower().replace("center", "centre")
    return name if name.isalpha() else cell


def checked(name: str, values: Mapping[str, Any]) -> Any:
    """The plain value of one of the PARAMETERS, however it was typed, if it goes with the other values."""
    value = values[name]
    if name in BOARD_PARAMETERS:
        return getattr(board_in(values), name)
    if name == "trials":
        return whole_number(name, value, least=1)
    if name == "seed":
        return checked_seed(value)
    if name == "quick":
        return yes_or_no(name, value)
    if name == "logic":
        return one_of(name, value, sp.LOGICS)
    board = board_in(values)
    first_click = _named_click(values.get("first_click", "random"), board)
    if name == "first_click":
        return first_click
    return checked_rule(value, board, clicked_cell(first_click, board.shape))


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
