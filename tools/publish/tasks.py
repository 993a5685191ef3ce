"""Execute the notebooks that have changed, and take the others as they last ran."""

import functools
import time
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from .execute import execute, with_outputs
from .harvest import Files, without_clashes
from .jobs import run_jobs
from .last_runs import LastRun, Memory, code_of
from .pages import Page
from .parameters import defaults_of, overrides_for, parameterized
from .sources import Source, parts_of
from .warm_up import warm_up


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


def _execute_all(tasks: list[Task], last_runs: dict[str, LastRun | None], memory: Memory) -> None:
    """Each is remembered as it ends, so that a failure or Ctrl-C loses only what is running."""

    def run(task: Task) -> None:
        started = time.time()
        executed = execute(task.notebook, task.name)
        memory.keep(task.name, task.overrides, executed, started)
        last_runs[task.name] = LastRun(executed.notebook, executed.files, change=None)

    if len(tasks) > 2:  # A notebook or two may need few of them.
        warm_up()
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
