"""Move a finished stage into place. Every step can be repeated, so a later run can finish what a kill cut short."""

import shutil
from pathlib import Path

from study.files import remove_drafts, write_atomically
from study.settings import ROOT

from .readme import with_answers

READY = "ready"  # A stage with this file is whole.
_FOLDERS = ("notebooks", "figures", "results")


def _replace(target: Path, content: bytes) -> None:
    if not target.exists() or target.read_bytes() != content:
        target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target, content)


def _was_edited(stage: Path, made: Path, target: Path) -> bool:
    """Is the published notebook neither as we last knew it, nor already the new one?"""
    if not target.exists():
        return False
    before = stage / "before" / made.name
    ours = [path.read_bytes() for path in (before, made) if path.exists()]
    return target.read_bytes() not in ours


def _publish_files(stage: Path, folder: Path) -> None:
    files = [path for name in _FOLDERS for path in stage.glob(f"{name}/*")]
    for made in sorted(files):
        target = folder / made.relative_to(stage)
        if made.suffix == ".ipynb" and _was_edited(stage, made, target):
            print(f"{target.relative_to(ROOT)} is kept as you saved it, and the report doesn't have that edit.")
        else:
            _replace(target, made.read_bytes())


def _update_readme(readme: Path, results: Path) -> None:
    try:
        text = with_answers(readme.read_text("utf-8"), results)
    except (OSError, ValueError, LookupError):
        print("The README keeps its answers, since the tables are no longer those of Beginner that it quotes.")
    else:
        _replace(readme, text.encode())


def publish(stage: Path, folder: Path) -> None:
    _publish_files(stage, folder)
    readme = folder / "README.md"
    if readme.exists():
        _update_readme(readme, folder / "results")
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
