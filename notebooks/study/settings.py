"""The notebooks' parameters, checked, and where a run with those parameters writes."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import safeprobe as sp
from safeprobe.game.board import Cell
from safeprobe.game.checks import one_of, whole_number
from safeprobe.game.conditions import checked_rule, clicked_cell

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "results"  # Where the records of long runs are read, wherever a run writes.
STAGE_VARIABLE = "SAFEPROBE_STAGE"  # Set by `make report`, to the folder in which it gathers what the notebooks write.
FOR_THE_REPORT = "application/vnd.safeprobe+json"  # Output that the report turns into something of its own.
DEFAULTS = {"width": 9, "height": 9, "mines": 10, "trials": 10_000_000, "seed": 0, "quick": False}
CONDITIONS = ("logic", "first_click", "rule")  # Their defaults differ from notebook to notebook.
DEFAULT_CONDITIONS = {
    "01": {"logic": "single", "first_click": "random", "rule": "safe"},
    "02": {"logic": "single", "first_click": "random", "rule": "safe"},
    "03": {"logic": "complete+count", "first_click": "corner", "rule": "safe"},
    "04": {"first_click": "corner", "rule": "safe"},
    "08": {"logic": "single", "first_click": "corner", "rule": "safe"},
    "09": {"first_click": "corner", "rule": "safe"},
    "10": {"logic": "complete+count"},
    "11": {"first_click": "corner", "rule": "safe"},
    "13": {"logic": "complete+count", "first_click": "corner", "rule": "safe"},
}
QUICK_TRIALS = 100_000
PLACES = ("corner", "edge", "centre")
STANDARD_BOARDS = {"Beginner": sp.BEGINNER, "Intermediate": sp.INTERMEDIATE, "Expert": sp.EXPERT}
_TRUTH = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


def yes_or_no(name: str, value: object) -> bool:
    return _TRUTH[one_of(f"value of {name}", str(value), _TRUTH)]


def refuse_unknown(names: Iterable[str], known: list[str]) -> None:
    for name in names:
        if name not in known:
            close = difflib.get_close_matches(name.upper() if known[0].isupper() else name.lower(), known, 1)
            advice = f"did you mean {close[0]}?" if close else f"choose from {', '.join(known)}."
            raise ValueError(f"There is no parameter called {name}; {advice}")


def _named_click(given: object, board: sp.Board) -> str | Cell:
    cell, name = clicked_cell(given, board.shape), str(given).strip().lower().replace("center", "centre")
    return name if name in PLACES else cell


@dataclass(frozen=True)
class Settings:
    """A condition is None where it was not given."""

    board: sp.Board
    trials: int
    seed: int
    logic: str | None = None
    first_click: str | Cell | None = None
    rule: str | None = None

    @classmethod
    def read(cls, namespace: Mapping[str, Any]) -> Self:
        given = {name: namespace.get(name, default) for name, default in DEFAULTS.items()}
        board = sp.Board(width=given["width"], height=given["height"], mines=given["mines"])
        trials, seed = whole_number("trials", given["trials"]), whole_number("seed", given["seed"], least=0)
        trials = min(trials, QUICK_TRIALS) if yes_or_no("quick", given["quick"]) else trials
        logic, click, rule = map(namespace.get, CONDITIONS)
        logic = None if logic is None else one_of("logic", logic, sp.LOGICS)
        click = None if click is None else _named_click(click, board)
        rule = None if rule is None else checked_rule(rule, board, clicked_cell(click or "random", board.shape))
        return cls(board, trials, seed, logic, click, rule)

    @property
    def conditions(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in CONDITIONS if getattr(self, name) is not None}

    def parameters(self, notebook: str) -> dict[str, Any]:
        """All the values for a notebook, by its file name, so that none is left to what its cell says."""
        conditions = DEFAULT_CONDITIONS.get(notebook[:2], {})
        given = {name: value for name, value in self.conditions.items() if name in conditions}
        return asdict(self.board) | {"trials": self.trials, "seed": self.seed, "quick": False} | conditions | given

    @property
    def run_folder(self) -> Path:
        board = self.board
        parts = [f"{board.width}x{board.height}", board.mines, f"trials{self.trials}", f"seed{self.seed}"]
        parts += [value if isinstance(value, str) else "{}_{}".format(*value) for value in self.conditions.values()]
        return ROOT / "runs" / "-".join(map(str, parts))

    @property
    def folder(self) -> Path:
        """Where `make report` publishes: only the default parameters rewrite the committed study."""
        return ROOT if self == self.read({}) else self.run_folder

    def games(self, on_beginner: float, board: sp.Board | None = None, least: int = 200) -> int:
        """A sample size: `on_beginner` by default, fewer on a larger board or in a run with fewer trials."""
        scale = min(self.trials / DEFAULTS["trials"], 1) * min(sp.BEGINNER.cells / (board or self.board).cells, 1)
        return max(int(float(f"{on_beginner * scale:.1e}")), least)
