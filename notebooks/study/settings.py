"""The parameters that make is given, checked, and where a run with those parameters writes."""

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
DEFAULTS = {"width": 9, "height": 9, "mines": 10, "trials": 1_000_000, "seed": 0, "quick": False}
CONDITIONS = ("logic", "first_click", "rule")  # Their defaults differ from notebook to notebook.
PARAMETERS = [*DEFAULTS, *CONDITIONS]
DEFAULT_CONDITIONS = {
    "01": {"logic": "complete+count", "first_click": "random", "rule": "safe"},
    "02": {"logic": "complete+count", "first_click": "random", "rule": "safe"},
    "03": {"logic": "complete+count", "first_click": "corner", "rule": "safe"},
    "04": {"first_click": "corner", "rule": "safe"},
    "11": {"logic": "single", "first_click": "corner", "rule": "safe"},
    "12": {"first_click": "corner", "rule": "safe"},
    "13": {"first_click": "corner", "rule": "safe"},
    "14": {"logic": "complete+count"},
    "15": {"first_click": "corner", "rule": "safe"},
    "16": {"logic": "complete+count", "first_click": "corner", "rule": "safe"},
}
QUICK_TRIALS = 100_000
STANDARD_BOARDS = {"Beginner": sp.BEGINNER, "Intermediate": sp.INTERMEDIATE, "Expert": sp.EXPERT}


def _checked_rule(given: object, board: sp.Board, first_click: FirstClick) -> str:
    rule = one_of("rule", given, sp.RULES)
    if not board.has_room(first_click, rule=rule):
        cell = board.cell_of("centre" if first_click == "random" else first_click)
        room = board.cells - 1 - len(neighbours(cell, board.shape))
        raise ValueError(f"{board} has no room for an opening at {cell}; use at most {room:,} mines, or another rule.")
    return rule


@dataclass(frozen=True)
class Settings:
    """A condition is None where it was not given."""

    board: sp.Board
    trials: int
    seed: int
    logic: str | None = None
    first_click: FirstClick | None = None
    rule: str | None = None

    @classmethod
    def read(cls, namespace: Mapping[str, Any]) -> Self:
        given = {name: namespace.get(name, default) for name, default in DEFAULTS.items()}
        board = sp.Board(width=given["width"], height=given["height"], mines=given["mines"])
        trials = whole_number("trials", given["trials"], least=1)
        seed = whole_number("seed", given["seed"], least=0)
        if yes_or_no("quick", given["quick"]):
            trials = min(trials, QUICK_TRIALS)
        logic = namespace.get("logic")
        if logic is not None:
            logic = one_of("logic", logic, sp.LOGICS)
        first_click = namespace.get("first_click")
        if first_click is not None:
            first_click = named_click(first_click, board)
        rule = namespace.get("rule")
        if rule is not None:
            rule = _checked_rule(rule, board, first_click or "random")
        return cls(board=board, trials=trials, seed=seed, logic=logic, first_click=first_click, rule=rule)

    @property
    def conditions(self) -> dict[str, Any]:
        """Those that were given."""
        values = {name: getattr(self, name) for name in CONDITIONS}
        return {name: value for name, value in values.items() if value is not None}

    def parameters(self, notebook: str) -> dict[str, Any]:
        """All the values for a notebook, by its file name, so that none is left to what its cell says."""
        values = asdict(self.board) | {"trials": self.trials, "seed": self.seed, "quick": False}
        for name, default in DEFAULT_CONDITIONS.get(notebook[:2], {}).items():
            values[name] = self.conditions.get(name, default)
        return values

    @property
    def run_folder(self) -> Path:
        board = self.board
        name = f"{board.width}x{board.height}-{board.mines}-trials{self.trials}-seed{self.seed}"
        for value in self.conditions.values():
            if isinstance(value, str):
                name += f"-{value}"
            else:
                row, column = value
                name += f"-{row}_{column}"
        return ROOT / "runs" / name

    @property
    def folder(self) -> Path:
        """Where `make report` publishes: only the default parameters rewrite the committed study."""
        defaults = self.read({})
        return ROOT if self == defaults else self.run_folder
