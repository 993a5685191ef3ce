"""`make report`: everything is made in a staging folder, and published only once all of it has worked."""

import contextlib
import os
import reprlib
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

import safeprobe as sp
from study.command import from_make, make_variable, run_command
from study.files import write_atomically
from study.settings import ROOT, Settings
from study.wording import listed

from .execute import tweaks
from .publish import READY, publish, recover
from .render import render

NOTEBOOKS = sorted((ROOT / "notebooks").glob("[0-9][0-9]-*.ipynb"))
_AT_ONCE = 2  # Some notebooks keep every core busy, and some only one.
_LONGEST = ("17", "15", "12")  # These start first.


def compile_kernels() -> None:
    """Once, here, so that the notebooks find them cached."""
    board = sp.Board(width=3, height=3, mines=2)
    sp.census(board, logic="single", method="layouts", workers=1)
    sp.censuses(board, workers=1)
    sp.estimate(board, logic="single", trials=1, workers=1)
    sp.estimate(board, strategy="safest", trials=1, workers=1)
    layout = sp.deal(board, first_click="centre", trials=1, workers=1).layouts[0]
    sp.solvable(layout, logic="single")
    played = sp.trace(layout, first_click="centre", strategy="safest")
    sp.optimal(played.stalls[0].position)
    sp.optimal(board)
    sp.ceiling(board, trials=1, workers=1)


class _Run(NamedTuple):
    """One notebook that is being executed."""

    process: subprocess.Popen[bytes]
    target: Path
    started: float


def _start(source: Path, settings: Settings, stage: Path) -> _Run:
    """In a session of its own, so that Ctrl-C reaches only the build, which then ends it by closing its input."""
    paths = os.pathsep.join([str(ROOT / "src"), str(ROOT / "notebooks")])
    environment = os.environ | {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"}
    target = stage / "notebooks" / source.name
    parameters = settings.parameters(source.name)
    command = [sys.executable, "-m", "publish.execute", str(source), str(target), repr(parameters)]
    process = subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, start_new_session=True)
    return _Run(process, target, started=time.monotonic())


def _tell_how_it_ended(run: _Run) -> None:
    name = run.target.name
    if run.process.returncode:
        error = run.target.with_suffix(".error")
        cause = error.read_text("utf-8") if error.exists() else f"The run of {name} was killed."
        raise ValueError(f"{cause}\nThe last good report is kept.")
    print(f"  {name}: {time.monotonic() - run.started:.0f} s", flush=True)


def execute_all(sources: list[Path], settings: Settings, stage: Path) -> None:
    waiting = sorted(sources, key=lambda source: source.name[:2] in _LONGEST)
    running: list[_Run] = []
    with contextlib.ExitStack() as processes:
        while waiting or running:
            if waiting and len(running) < _AT_ONCE:
                run = _start(waiting.pop(), settings, stage)
                processes.enter_context(run.process)
                running.append(run)
            time.sleep(0.05)
            ended = [run for run in running if run.process.poll() is not None]
            for run in ended:
                running.remove(run)
                _tell_how_it_ended(run)


def chosen(only: str, notebooks: list[Path]) -> set[Path]:
    """ONLY= holds numbers or names of notebooks. Without it, all are chosen."""
    found = set()
    for word in only.replace(",", " ").split():
        matches = {path for path in notebooks if word.zfill(2) in (path.name[:2], path.stem, path.name)}
        if not matches:
            last = notebooks[-1].name[:2]
            raise ValueError(f"There is no notebook {reprlib.repr(word)}; ONLY takes a number from 00 to {last}.")
        found |= matches
    return found or set(notebooks)


def _notice_tweaks(source: Path) -> bool:
    """Has a reader changed the notebook's parameters? If so, say that the report ignores that."""
    defaults = Settings.read({}).parameters(source.name)
    edits = tweaks(source, defaults)
    if edits:
        said = listed(f"{name} = {value!r}" for name, value in edits.items())
        print(f"{source.name} says {said}. That edit is kept, but the report uses only what make is given.")
    return bool(edits)


def build(settings: Settings, stage: Path, folder: Path, notebooks: list[Path], only: str = "") -> None:
    """Fill the stage. It works from copies, so a notebook may be saved meanwhile."""
    for name in "sources", "before", "notebooks":
        (stage / name).mkdir(parents=True)
    sources = [Path(shutil.copy(path, stage / "sources")) for path in notebooks]
    to_run = chosen(only, sources)
    tweaked = []
    for source, original in zip(sources, notebooks, strict=True):
        published = folder / "notebooks" / source.name
        is_in_place = published == original
        if published.exists():
            shutil.copy(source if is_in_place else published, stage / "before")
        elif source not in to_run:
            raise ValueError("ONLY needs a whole earlier run with these parameters; run make report without it first.")
        is_tweaked = _notice_tweaks(source)
        if is_tweaked and is_in_place:
            tweaked.append(source.name)
            to_run.add(source)  # Its saved results may be for the edit.
    compile_kernels()
    execute_all(sorted(to_run), settings, stage)
    executed = []
    for source in sources:
        latest = "notebooks" if source in to_run else "before"
        executed.append(stage / latest / source.name)
    made_in = [folder, stage] if only else [stage]
    render(executed, made_in, stage / "report")
    write_atomically(stage / READY, "\n".join(tweaked).encode())


def _stage_for(folder: Path) -> Path:
    name = "study" if folder == ROOT else folder.name
    return ROOT / "build" / f"stage-{name}"


def _described(settings: Settings) -> str:
    parts = [str(settings.board), f"{settings.trials:,} trials", f"seed {settings.seed}"]
    parts += [f"{name.replace('_', ' ')} {value}" for name, value in settings.conditions.items()]
    return ", ".join(parts) + "."


def main() -> None:
    settings = from_make()
    os.environ["SAFEPROBE_PROGRESS"] = "0"
    folder = settings.folder
    stage = _stage_for(folder)
    stage.parent.mkdir(exist_ok=True)
    try:
        lock = FileLock(stage.with_name(f".{stage.name}.lock")).acquire(timeout=0)
    except Timeout:
        raise ValueError("Another run is making this report; wait for it, or stop it.") from None
    with lock:
        recover(stage, folder)
        print(_described(settings), flush=True)
        try:
            build(settings, stage, folder, NOTEBOOKS, only=make_variable("ONLY"))
            for request in signal.SIGINT, signal.SIGTERM:  # What is left takes a moment.
                signal.signal(request, signal.SIG_IGN)
            publish(stage, folder)
        finally:
            if not (stage / READY).exists():
                shutil.rmtree(stage, ignore_errors=True)
    front_page = folder / "report" / "index.html"
    print(f"Open {front_page.relative_to(ROOT)}")


if __name__ == "__main__":
    run_command(main)
