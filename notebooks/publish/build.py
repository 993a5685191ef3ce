"""`make report`: execute what has changed, make everything in a staging folder, and publish it once all has worked."""

import contextlib
import functools
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from study.command import given_to_make, is_redo, make_variable, run_command
from study.files import write_atomically
from study.settings import PARAMETERS, ROOT
from study.wording import listed

from .execute import ENVIRONMENT, execute, with_outputs
from .harvest import Files, without_clashes
from .jobs import run_jobs
from .memory import LastRun, Memory, code_of
from .pages import Page
from .parameters import defaults_of, described, folder_name, overrides_for, parameterized, values_of_the_run
from .publish import READY, publish, recover
from .render import render, write_file
from .runs import RUNS, describe_report, write_index_of_runs
from .sources import Source, chosen, parts_of, read_source, sources_in
from .warm_up import halves_to_compile


class Task(NamedTuple):
    """One notebook, with what make gives it."""

    source: Source
    part: str
    overrides: dict[str, Any]
    notebook: Any  # With a cell for the overrides, if there are any.

    @property
    def name(self) -> str:
        return self.source.name


def tasks_for(sources: list[Source], typed: Mapping[str, str]) -> list[Task]:
    tasks = []
    for source, part in zip(sources, parts_of(sources), strict=True):
        overrides = overrides_for(defaults_of(source), typed)
        tasks.append(Task(source, part, overrides, parameterized(source.notebook, overrides)))
    return tasks


def _compile(half: str) -> None:
    """A failure here is left for the notebooks to meet, and to tell of."""
    command = [sys.executable, "-m", "publish.warm_up", half]
    subprocess.run(command, env=os.environ | ENVIRONMENT, capture_output=True, start_new_session=True)


def _execute_all(tasks: list[Task], last_runs: dict[str, LastRun | None], memory: Memory) -> None:
    """Each is remembered as it ends, so that a failure or Ctrl-C loses only what is running."""

    def run(task: Task) -> None:
        started = time.time()
        executed = execute(task.notebook, task.name)
        memory.keep(task.name, task.overrides, executed, started)
        last_runs[task.name] = LastRun(executed.notebook, executed.files, change=None)

    if len(tasks) > 2:  # A notebook or two may need few of them.
        halves = halves_to_compile()
        run_jobs({f"compiling the kernels for {half}": functools.partial(_compile, half) for half in halves})
    jobs = {}
    for task in reversed(tasks):  # The later notebooks take longer.
        last = last_runs[task.name]
        why = f" ({last.change} changed)" if last and last.change else ""
        jobs[task.name + why] = functools.partial(run, task)
    try:
        run_jobs(jobs)
    except ValueError as error:
        raise ValueError(f"{error}\nThe last good report is kept.") from None


def _page(task: Task, last: LastRun, taken: Files) -> Page:
    """Outputs are only ever put under the code that made them."""
    notebook = last.notebook
    if code_of(notebook) == code_of(task.notebook):
        notebook = with_outputs(task.notebook, notebook)
    files = without_clashes(last.files, notebook, taken, prefix=task.source.path.stem)
    return Page(task.name, task.part, notebook, files, is_current=last.change is None)


def bring_up_to_date(tasks: list[Task], memory: Memory, only: Collection[str], redo: bool = False) -> list[Page]:
    """A notebook that isn't among the `only` is taken as it last ran, or left out if it never did."""
    last_runs = {task.name: memory.recall(task.name, task.overrides, task.notebook) for task in tasks}
    to_run = []
    for task in tasks:
        last = last_runs[task.name]
        if task.name in only and (redo or last is None or last.change):
            to_run.append(task)
    print(f"{len(to_run)} of {len(tasks)} notebooks to execute.", flush=True)
    _execute_all(to_run, last_runs, memory)
    pages = []
    taken: Files = {}
    for task in tasks:
        last = last_runs[task.name]
        if last:
            pages.append(_page(task, last, taken))
            taken |= pages[-1].files
    return pages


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


def _tell_what_only_left(tasks: list[Task], pages: list[Page]) -> None:
    behind = [page.name for page in pages if not page.is_current]
    if behind:
        print(f"Out of date, and shown as they last ran: {listed(behind)}.")
    if len(pages) < len(tasks):
        print(f"The report has {len(pages)} of the {len(tasks)} notebooks; run it without ONLY for the rest.")


def _make_report(tasks: list[Task], folder: Path, stage: Path, description: str) -> None:
    only = chosen(make_variable("ONLY"), [task.source for task in tasks])
    shown = only | {path.name for path in folder.glob("report/notebooks/*")}
    wanted = [task for task in tasks if task.name in shown]
    pages = bring_up_to_date(wanted, Memory(ROOT / "build" / "executed"), only, is_redo())
    fill_stage(stage, folder, tasks, pages)
    given_values = {task.name for task in tasks if task.overrides}
    answering = next((page for page in pages if page.name in given_values), pages[0])
    describe_report(stage / "report", description, answering, len(pages))
    write_atomically(stage / READY, b"")
    for request in signal.SIGINT, signal.SIGTERM:  # What is left takes a moment.
        signal.signal(request, signal.SIG_IGN)
    publish(stage, folder)
    write_index_of_runs()
    _tell_what_only_left(tasks, pages)


def main() -> None:
    sources = sources_in(ROOT / "notebooks")
    all_defaults = [defaults_of(source) for source in sources]
    names = [name for defaults in all_defaults for name in defaults.names]
    typed = given_to_make(dict.fromkeys([*PARAMETERS, *names]))
    values = values_of_the_run(all_defaults, typed)
    tasks = tasks_for(sources, typed)
    is_in_place = not any(task.overrides for task in tasks)
    folder = ROOT if is_in_place else RUNS / folder_name(values)
    stage = ROOT / "build" / f"stage-{'study' if is_in_place else folder.name}"
    stage.parent.mkdir(exist_ok=True)
    try:
        lock = FileLock(stage.with_name(f".{stage.name}.lock")).acquire(timeout=0)
    except Timeout:
        raise ValueError("Another run is making this report; wait for it, or stop it.") from None
    with lock:
        recover(stage, folder)
        print(f"{described(values)}.", flush=True)
        try:
            _make_report(tasks, folder, stage, described(values))
        finally:
            if not (stage / READY).exists():
                shutil.rmtree(stage, ignore_errors=True)
    front_page = folder / "report" / "index.html"
    print(f"Open {front_page.relative_to(ROOT)}")


if __name__ == "__main__":
    run_command(main)
