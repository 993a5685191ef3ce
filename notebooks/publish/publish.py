"""Move a finished stage into place. Every step can be repeated, so a later run can finish what a kill cut short."""

import re
import shutil
from fractions import Fraction
from pathlib import Path

import pandas as pd

from study.files import remove_drafts, write_atomically
from study.intervals import Share, told

READY = "ready"  # A stage with this file is whole. It lists the notebooks whose parameters a reader has changed.
_FOLDERS = ("notebooks", "figures", "results")


def _table_line(cells: list[object]) -> str:
    return "| " + " | ".join(map(str, cells)) + " |\n"


def _readings(results: Path) -> str:
    text = "| reading | exactly | as a fraction | sampled (95% interval) | games | logic | first click | rule |\n"
    text += "| --- | --- | --- | --- | --- | --- | --- | --- |\n"
    readings = pd.read_csv(results / "readings.csv", dtype=str, keep_default_na=False)
    for row in readings.to_dict("records"):
        text += _table_line(
            [
                row["reading"],
                f"**{row['exactly']}**",
                Fraction(int(row["exact numerator"]), int(row["exact denominator"])),
                row["won (95% interval)"],
                f"{int(row['trials']):,}",
                row["logic"],
                row["first click"],
                row["rule"],
            ]
        )
    return text


def _openings(results: Path) -> str:
    best, corner = pd.read_csv(results / "opening.csv").to_dict("records")
    return (
        "With an opening promised, as many programs do (rule `opening`), an exact count has every safe probe win\n"
        f"**{best['won']:.3%}** from the best cell, {best['first click']}, "
        f"and {corner['won']:.3%} from the corner.\n"
    )


def _final_table(results: Path) -> str:
    rates = pd.read_csv(results / "final-table.csv").query("rule == 'safe'")
    clicks = list(rates["first click"].unique())
    text = "Every logic from four first clicks, under `safe`. Each rate is exact, and rounded here:\n\n"
    text += _table_line(["logic", *clicks])
    text += _table_line(["---"] * (1 + len(clicks)))
    for logic, row in rates.groupby("logic", sort=False):
        text += _table_line([f"`{logic}`", *(f"{rate:.4%}" for rate in row.exact)])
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
