"""`make report`: execute what has changed, make everything in a staging folder, and publish it once all has worked."""

import shutil
import signal
from pathlib import Path

from filelock import FileLock, Timeout

from make_command import given_to_make, is_redo, make_variable, run_command
from safeprobe.game.files import write_atomically
from safeprobe.game.wording import listed
from study.settings import PARAMETERS, ROOT

from .index_of_runs import RUNS, describe_report, write_index_of_runs
from .last_runs import Memory
from .pages import Page
from .parameters import defaults_of, described, folder_name, values_of_the_run
from .sources import chosen, sources_in
from .stage import READY, fill_stage, publish, recover
from .tasks import Task, bring_up_to_date, tasks_for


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
