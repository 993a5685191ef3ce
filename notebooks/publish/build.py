"""`make report`: everything is made in a staging folder, and published only once all of it has worked."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

from filelock import FileLock, Timeout

import safeprobe as sp
from safeprobe.game.checks import shown
from safeprobe.game.wording import listed
from safeprobe.running.files import write_atomically
from study.command import from_make, run_command
from study.settings import ROOT, STAGE_VARIABLE, Settings

from .execute import tweaks
from .publish import READY, publish, recover
from .render import render

NOTEBOOKS = sorted((ROOT / "notebooks").glob("[0-9][0-9]-*.ipynb"))
_AT_ONCE = 2  # Some notebooks keep every core busy, and some only one.
_LONGEST = ("12", "00", "09")


def compile_kernels() -> None:
    """Once, here, so that the notebooks find them cached."""
    board = sp.Board(width=3, height=3, mines=2)
    sp.census(board, logic="single", workers=1)
    sp.census(board, logic="complete+count", workers=1)
    sp.estimate(board, logic="single", trials=1, workers=1)
    sp.estimate(board, strategy="safest", trials=1, workers=1)
    layout = sp.deal(board, first_click="centre", trials=1, workers=1).layouts[0]
    sp.solvable(layout, logic="single")
    sp.optimal(sp.trace(layout, first_click="centre", strategy="safest").stalls[0].position)


def _start(source: Path, settings: Settings, stage: Path) -> subprocess.Popen[bytes]:
    """In a session of its own, so that Ctrl-C reaches only the build, which then ends it by closing its input."""
    paths = os.pathsep.join([str(ROOT / "src"), str(ROOT / "notebooks")])
    environment = os.environ | {STAGE_VARIABLE: str(stage), "PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"}
    arguments = [str(source), str(stage / "notebooks" / source.name), repr(settings.parameters(source.name))]
    command = [sys.executable, "-m", "publish.execute", *arguments]
    return subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, start_new_session=True)


def execute_all(sources: list[Path], settings: Settings, stage: Path) -> None:
    waiting = sorted(sources, key=lambda source: source.name[:2] in _LONGEST)
    running = dict[subprocess.Popen[bytes], tuple[str, float]]()
    with contextlib.ExitStack() as processes:
        while waiting or running:
            if waiting and len(running) < _AT_ONCE:
                source = waiting.pop()
                running[processes.enter_context(_start(source, settings, stage))] = source.name, time.monotonic()
            time.sleep(0.05)
            for process in [process for process in running if process.poll() is not None]:
                name, started = running.pop(process)
                if process.returncode:
                    error = (stage / "notebooks" / name).with_suffix(".error")
                    cause = error.read_text("utf-8") if error.exists() else f"The run of {name} was killed."
                    raise ValueError(f"{cause}\nThe last good report is kept.")
                print(f"  {name}: {time.monotonic() - started:.0f} s", flush=True)


def chosen(only: str, notebooks: list[Path]) -> list[Path]:
    """ONLY= holds numbers or names of notebooks."""
    found = []
    for word in only.replace(",", " ").split():
        matches = [path for path in notebooks if word.zfill(2) in (path.name[:2], path.stem, path.name)]
        if not matches:
            last = notebooks[-1].name[:2]
            raise ValueError(f"There is no notebook {shown(word)}; ONLY takes a number from 00 to {last}.")
        found += matches
    return list(dict.fromkeys(found)) or notebooks


def build(settings: Settings, stage: Path, folder: Path, notebooks: list[Path], only: str = "") -> None:
    """Fill the stage. It works from copies, so a notebook may be saved meanwhile."""
    for name in "sources", "before", "notebooks":
        (stage / name).mkdir(parents=True)
    sources, tweaked = [Path(shutil.copy(path, stage / "sources")) for path in notebooks], []
    to_run = set(chosen(only, sources))
    for source, original in zip(sources, notebooks, strict=True):
        published = folder / "notebooks" / source.name
        if published.exists():
            shutil.copy(source if published == original else published, stage / "before")
        elif source not in to_run:
            raise ValueError("ONLY needs a whole earlier run with these parameters; run make report without it first.")
        edits = tweaks(source, Settings.read({}).parameters(source.name))
        if edits:
            said = listed(f"{name} = {value!r}" for name, value in edits.items())
            print(f"{source.name} says {said}. That edit is kept, but the report uses only what make is given.")
        if edits and published == original:
            tweaked.append(source.name)
            to_run.add(source)  # Its saved results may be for the edit.
    compile_kernels()
    execute_all(sorted(to_run), settings, stage)
    executed = [stage / ("notebooks" if source in to_run else "before") / source.name for source in sources]
    render(executed, [folder, stage] if only else [stage], stage / "report")
    write_atomically(stage / READY, "\n".join(tweaked).encode())


def main() -> None:
    settings, os.environ["SAFEPROBE_PROGRESS"] = from_make(), "0"
    folder, stage = (
        settings.folder,
        ROOT / "build" / f"stage-{'study' if settings.folder == ROOT else settings.folder.name}",
    )
    stage.parent.mkdir(exist_ok=True)
    try:
        lock = FileLock(stage.with_name(f".{stage.name}.lock")).acquire(timeout=0)
    except Timeout:
        raise ValueError("Another run is making this report; wait for it, or stop it.") from None
    with lock:
        recover(stage, folder)
        conditions = "".join(f", {name.replace('_', ' ')} {value}" for name, value in settings.conditions.items())
        print(f"{settings.board}, {settings.trials:,} trials, seed {settings.seed}{conditions}.", flush=True)
        try:
            build(settings, stage, folder, NOTEBOOKS, os.environ.get("STUDY_ONLY", ""))
            for request in signal.SIGINT, signal.SIGTERM:  # What is left takes a moment.
                signal.signal(request, signal.SIG_IGN)
            publish(stage, folder)
        finally:
            if not (stage / READY).exists():
                shutil.rmtree(stage, ignore_errors=True)
    print(f"Open {(folder / 'report' / 'index.html').relative_to(ROOT)}")


if __name__ == "__main__":
    run_command(main)
