"""Fill a staging folder, and move it into place. Each step can be repeated, to finish what a kill cut short."""

import contextlib
import shutil
from pathlib import Path

from safeprobe.game.files import remove_drafts, write_atomically
from study.settings import ROOT, TABLES

from .pages import Page
from .readme import with_answers
from .render import render, write_file
from .sources import read_source
from .tasks import Task

READY = "ready"  # A stage with this file is whole.
_FOLDERS = ("notebooks", "figures", TABLES)


def _copy_as_published(folder: Path, page: Page) -> bytes:
    """The report has it. Without that, a copy with the cells that it is about to get has no edit to lose."""
    in_the_report = folder / "report" / "notebooks" / page.name
    if in_the_report.exists():
        return in_the_report.read_bytes()
    with contextlib.suppress(ValueError):
        copy = read_source(folder / "notebooks" / page.name)
        if [cell.source for cell in copy.notebook.cells] == [cell.source for cell in page.notebook.cells]:
            return copy.content
    return b""


def fill_stage(stage: Path, folder: Path, tasks: list[Task], pages: list[Page]) -> None:
    """`before/` gets each notebook as we know it, so that publishing can tell one that a reader has saved since."""
    sources = {task.name: task.source for task in tasks}
    for page in pages:
        source = sources[page.name]
        if source.path.parent == folder / "notebooks":
            if not page.is_current:
                continue
            write_file(stage / "before" / page.name, source.content)
        else:
            write_file(stage / "before" / page.name, _copy_as_published(folder, page))
        write_file(stage / "notebooks" / page.name, page.saved())
        for file, content in page.files.items():
            write_file(stage / file, content)
    left_out = sources.keys() - {page.name for page in pages}
    print("Rendering the pages.", flush=True)
    render(pages, stage / "report", left_out)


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


def _update_readme(readme: Path, tables: Path) -> None:
    try:
        text = with_answers(readme.read_text("utf-8"), tables)
    except (OSError, ValueError, LookupError):
        print("The README keeps its answers, since the tables are no longer those of Beginner that it quotes.")
    else:
        _replace(readme, text.encode())


def publish(stage: Path, folder: Path) -> None:
    _publish_files(stage, folder)
    readme = folder / "README.md"
    if readme.exists():
        _update_readme(readme, folder / TABLES)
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
