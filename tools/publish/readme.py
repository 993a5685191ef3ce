"""The README's answers, from the tables of the default run."""

import re
from dataclasses import astuple
from fractions import Fraction
from pathlib import Path

import pandas as pd

import safeprobe as sp
from study.intervals import Share, share, told
from study.settings import BOARD_PARAMETERS

_READINGS = {
    "Every safe probe": ("complete+count", "random", "safe"),
    "One number at a time": ("single", "random", "safe"),
    "The best first click": ("complete+count", "corner", "safe"),
    "The first click can lose": ("complete+count", "random", "unprotected"),
}


def _of_beginner(path: Path) -> pd.DataFrame:
    """A reader may have saved another board in a parameters cell."""
    table = pd.read_csv(path)
    if not (table[list(BOARD_PARAMETERS)] == list(astuple(sp.BEGINNER))).all(axis=None):
        raise ValueError(f"{path.name} is of another board.")
    return table


def _readings(tables: Path) -> str:
    final = _of_beginner(tables / "final-table.csv").set_index(["logic", "first_click", "rule"])
    rows = []
    for reading, conditions in _READINGS.items():
        [row] = final.loc[[conditions]].to_dict("records")
        games = int(row["sampled games"])
        sample = share(round(row["sampled"] * games), trials=games)
        fraction = Fraction(row["wins"], row["trials"])
        rows.append([reading, f"**{float(fraction):.6%}**", str(fraction), told(sample), *conditions])
    columns = ["reading", "exactly", "as a fraction", "sampled (95% interval)", "logic", "first click", "rule"]
    return pd.DataFrame(rows, columns=columns).to_markdown(index=False) + "\n"


def _openings(tables: Path) -> str:
    maps = _of_beginner(tables / "first-click-maps.csv")
    won = maps.query("logic == 'complete+count' and rule == 'opening'").set_index("first_click").p
    return (
        "Where the first click always shows a zero, as many programs promise (rule `opening`), every safe probe wins\n"
        f"**{won.max():.3%}** from the best cell, {won.idxmax()}, and {won['(0, 0)']:.3%} from the corner, exactly.\n"
    )


def _final_table(tables: Path) -> str:
    rates = _of_beginner(tables / "final-table.csv").query("rule == 'safe' and exact")
    grid = rates.pivot_table(index="logic", columns="first_click", values="p", sort=False)
    table = grid.map("{:.4%}".format).rename(index="`{}`".format).to_markdown()
    return f"Every logic from four first clicks, under `safe`. Each rate is exact, and rounded here:\n\n{table}\n"


def _bracket(tables: Path) -> str:
    [corner] = pd.read_csv(tables / "bracket.csv").query("rule == 'safe'").to_dict("records")
    floor = Share(corner["deep"], (corner["deep low"], corner["deep high"]), corner["games"])
    return (
        f"With guessing, from a safe corner, no player can win more than **{corner['ceiling']:.3%}** of the games, "
        f"with 97.5% confidence, and\nour strategy `deep` wins **{told(floor)}**: "
        "see [Perfect play](notebooks/13-perfect-play.ipynb).\n"
    )


def with_answers(readme: str, tables: Path) -> str:
    def filled(marks: re.Match[str]) -> str:
        parts = [_readings(tables), _openings(tables), _bracket(tables), _final_table(tables)]
        return marks["start"] + "\n".join(parts) + marks["end"]

    return re.sub(r"(?s)(?P<start><!-- answers.*?-->\n).*?(?P<end><!-- end -->)", filled, readme)
