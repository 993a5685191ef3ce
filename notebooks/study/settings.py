"""The notebooks' parameters, checked, and where a run with those parameters writes."""

import ast
import difflib
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import safeprobe as sp
from safeprobe.game.checks import one_of, whole_number

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "results"  # Where the records of long runs are read, wherever a run writes.
DEFAULTS = {"width": 9, "height": 9, "mines": 10, "trials": 10_000_000, "seed": 0, "quick": False}
QUICK_TRIALS = 100_000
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


def _assigned_as_parameters(namespace: Mapping[str, Any]) -> list[str]:
    """The names set by the parameters cell and by papermill's, which only warns of a misspelt one."""
    names: list[str] = []
    for source in reversed(namespace.get("In", [])[:-1]):
        if not source.startswith("# Parameters"):
            break
        assigned = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name))
        names += [node.id for node in assigned if isinstance(node.ctx, ast.Store)]
        if not source.startswith("# Parameters\n"):  # Ours; papermill's, with its bare heading, comes after it.
            break
    return names


@dataclass(frozen=True)
class Settings:
    board: sp.Board
    trials: int
    seed: int

    @classmethod
    def read(cls, namespace: Mapping[str, Any]) -> Self:
        refuse_unknown(_assigned_as_parameters(namespace), list(DEFAULTS))
        given = {name: namespace.get(name, default) for name, default in DEFAULTS.items()}
        board = sp.Board(width=given["width"], height=given["height"], mines=given["mines"])
        trials, seed = whole_number("trials", given["trials"]), whole_number("seed", given["seed"], least=0)
        quick = yes_or_no("quick", given["quick"])
        return cls(board, min(trials, QUICK_TRIALS) if quick else trials, seed)

    @property
    def folder(self) -> Path:
        """Only the default parameters write into the committed study."""
        if self == self.read({}):
            return ROOT
        board = self.board
        return ROOT / "runs" / f"{board.width}x{board.height}-{board.mines}-trials{self.trials}-seed{self.seed}"

    @property
    def output(self) -> Path:
        return Path(os.environ.get("SAFEPROBE_STAGE", self.folder))

    def games(self, on_beginner: float, board: sp.Board | None = None, least: int = 200) -> int:
        """A sample size: `on_beginner` by default, fewer on a larger board or in a run with fewer trials."""
        scale = min(self.trials / DEFAULTS["trials"], 1) * min(sp.BEGINNER.cells / (board or self.board).cells, 1)
        return max(int(float(f"{on_beginner * scale:.1e}")), least)
