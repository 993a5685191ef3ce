"""Move a finished stage into place. Every step can be repeated, so a later run can finish what a kill cut short."""

import re
import shutil
from fractions import Fraction
from pathlib import Path

import pandas as pd

from study.files import remove_drafts, write_atomically
from study.intervals import Share, share, told

READY = "ready"  # A stage with this file is whole. It lists the notebooks whose parameters a reader has changed.
_FOLDERS = ("notebooks", "figures", "results")
_READINGS = {
    "Every safe probe": ("complete+count", "random", "safe"),
    "One number at a time": ("single", "random", "safe"),
    "The best first click": ("complete+count", "corner", "safe"),
    "The first click can lose": ("complete+count", "random", "unprotected"),
}


def _table_line(cells: list[object]) -> str:
    return "| " + " | ".join(map(str, cells)) + " |\n"


def _readings(results: Path) -> str:
    final = pd.read_csv(results / "final-table.csv").set_index(["logic", "first_click", "rule"])
    text = "| reading | exactly | as a fraction | sampled (95% interval) | logic | first click | rule |\n"
    text += "| --- | --- | --- | --- | --- | --- | --- |\n"
    for reading, conditions in _READINGS.items():
        [row] = final.loc[[conditions]].to_dict("records")
        games = int(row["sampled games"])
        sample = share(round(row["sampled"] * games), trials=games)
        fraction = Fraction(row["wins"], row["trials"])
        text += _table_line([reading, f"**{float(fraction):.6%}**", fraction, told(sample), *conditions])
    return text


def _openings(results: Path) -> str:
    maps = pd.read_csv(results / "first-click-maps.csv")
    won = maps.query("logic == 'complete+count' and rule == 'opening'").set_index("first_click").p
    return (
        "Where the first click always shows a zero, as many programs promise (rule `opening`), every safe probe wins\n"
        f"**{won.max():.3%}** from the best cell, {won.idxmax()}, and {won['(0, 0)']:.3%} from the corner, exactly.\n"
    )


def _final_table(results: Path) -> str:
    rates = pd.read_csv(results / "final-table.csv").query("rule == 'safe'")
    clicks = list(rates.first_click.unique())
    text = "Every logic from four first clicks, under `safe`. Each rate is exact, and rounded here:\n\n"
    text += _table_line(["logic", *clicks])
    text += _table_line(["---"] * (1 + len(clicks)))
    for logic, row in rates.groupby("logic", sort=False):
        text += _table_line([f"`{logic}`", *(f"{rate:.4%}" for rate in row.p)])
    return text


def _bracket(results: Path) -> str:
    [corner] = pd.read_csv(results / "bracket.csv").query("rule == 'safe'").to_dict("records")
    floor = Share(corner["deep"], (corner["deep low"], corner["deep high"]), corner["games"])
    return (
        f"With guessing, from a safe corner, no player can win more than **{corner['ceiling']:.3%}** of the games, "
        f"with 97.5% confidence, and\nour strategy `deep` wins **{told(floor)}**: "
        "see [Perfect play](notebooks/13-perfect-play.ipynb).\n"
    )


def with_answers(readme: str, results: Path) -> str:
    def filled(marks: re.Match[str]) -> str:
        parts = [_readings(results), _openings(results), _bracket(results), _final_table(results)]
        return marks["start"] + "\n".join(parts) + marks["end"]

    return re.sub(r"(?s)(?P<start><!-- answers.*?-->\n).*?(?P<end><!-- end -->)", filled, readme)


def _replace(target: Path, content: bytes) -> None:
    if not target.exists() or target.read_bytes() != content:
        target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target, content)


def _was_edited(stage: Path, made: Path, target: Path) -> bool:
    """Is the published notebook neither as it was when the run began, nor already the new one?"""
    if not target.exists():
        return False
    before = stage / "before" / made.name
    ours = [path.read_bytes() for path in (before, made) if path.exists()]
    return target.read_bytes() not in ours


def _publish_files(stage: Path, folder: Path) -> None:
    tweaked = (stage / READY).read_text("utf-8").split()
    files = [path for name in _FOLDERS for path in stage.glob(f"{name}/*")]
    for made in sorted(files):
        target = folder / made.relative_to(stage)
        if made.suffix == ".ipynb" and _was_edited(stage, made, target):
            print(f"{made.name} was saved during the run, so it is kept as you saved it; the report has it as it was.")
        elif made.name not in tweaked:
            _replace(target, made.read_bytes())


def publish(stage: Path, folder: Path) -> None:
    _publish_files(stage, folder)
    readme = folder / "README.md"
    if readme.exists():
        text = with_answers(readme.read_text("utf-8"), folder / "results")
        _replace(readme, text.encode())
    new_report = stage / "report"
    report = folder / "report"
    if new_report.exists():
        if report.exists():
            report.rename(stage / "replaced")
        new_report.rename(report)
    (stage / READY).unlink()


def recover(stage: Path, folder: Path) -> None:
    """Finish publishing a whole stage, and clear away whatever an earlier run left."""
    if (stage / READY).exists():
        print("The last run was cut short while publishing; finishing that first.")
        publish(stage, folder)
        remove_drafts(folder)
        for name in _FOLDERS:
            remove_drafts(folder / name)
    shutil.rmtree(stage, ignore_errors=True)
