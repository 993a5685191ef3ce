"""`make report`: everything is made in a staging folder, and published only once all of it has worked."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

import pandas as pd
from filelock import FileLock, Timeout

import safeprobe as sp
from safeprobe.running.files import write_atomically

from .command import from_make, run_command
from .render import render
from .settings import ROOT, Settings

NOTEBOOKS = sorted((ROOT / "notebooks").glob("[0-9][0-9]-*.ipynb"))
_AT_ONCE = 2  # Some notebooks keep every core busy, and some only one.


def compile_kernels() -> None:
    """Once, here, so that the notebooks find them cached."""
    board = sp.Board(width=3, height=3, mines=2)
    sp.census(board, logic="single", workers=1)
    sp.estimate(board, logic="single", trials=1, workers=1)
    sp.estimate(board, strategy="safest", trials=1, workers=1)
    layout = sp.deal(board, first_click="centre", trials=1, workers=1).layouts[0]
    sp.optimal(sp.trace(layout, first_click="centre", strategy="safest").stalls[0].position)


def execute_all(settings: Settings, stage: Path) -> None:
    parameters = (
        {} if settings.folder == ROOT else asdict(settings.board) | {"trials": settings.trials, "seed": settings.seed}
    )
    environment = os.environ | {"SAFEPROBE_STAGE": str(stage)}
    environment["PYTHONPATH"] = os.pathsep.join([str(ROOT / "src"), str(ROOT / "notebooks")])
    (stage / "notebooks").mkdir()
    waiting, running = list(NOTEBOOKS), dict[subprocess.Popen[bytes], tuple[str, float]]()
    try:
        while waiting or running:
            if waiting and len(running) < _AT_ONCE:
                source = waiting.pop()  # The later notebooks are the longer ones.
                arguments = [str(source), str(stage / "notebooks" / source.name), json.dumps(parameters)]
                process = subprocess.Popen([sys.executable, "-m", "study.execute", *arguments], env=environment)
                running[process] = source.name, time.monotonic()
            time.sleep(0.1)
            for process in [process for process in running if process.poll() is not None]:
                name, started = running.pop(process)
                if process.returncode:
                    raise ValueError(f"The report stopped at {name}.")
                print(f"  {name}: {time.monotonic() - started:.0f} s", flush=True)
    finally:
        for process in running:
            process.terminate()
        for process in running:
            process.wait()


def with_answers(readme: str, readings: pd.DataFrame) -> str:
    lines = [list(readings.columns), ["---"] * readings.shape[1], *readings.fillna("").astype(str).to_numpy().tolist()]
    table = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    return re.sub(r"(?s)(<!-- answers.*?-->\n).*?(<!-- end -->)", lambda match: match[1] + table + match[2], readme)


def publish(stage: Path, folder: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # This takes a moment, and must not be left half done.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    folder.mkdir(parents=True, exist_ok=True)
    if (folder / "report").exists():
        (folder / "report").rename(stage / "replaced")
    (stage / "report").rename(folder / "report")
    for made in [*stage.glob("notebooks/*"), *stage.glob("figures/*"), *stage.glob("results/*"), *stage.glob("*.md")]:
        target = folder / made.relative_to(stage)
        if not target.exists() or target.read_bytes() != made.read_bytes():
            target.parent.mkdir(exist_ok=True)
            write_atomically(target, made.read_bytes())


def build(settings: Settings, stage: Path) -> None:
    execute_all(settings, stage)
    render(sorted((stage / "notebooks").iterdir()), stage / "report")
    if settings.folder == ROOT:
        readme = with_answers(
            (ROOT / "README.md").read_text("utf-8"), pd.read_csv(stage / "results" / "readings.csv", dtype=str)
        )
        (stage / "README.md").write_text(readme, "utf-8")


def main() -> None:
    settings = from_make()
    os.environ["SAFEPROBE_PROGRESS"] = "0"
    (ROOT / "build").mkdir(exist_ok=True)
    try:
        lock = FileLock(ROOT / "build" / f".{settings.folder.name}.lock").acquire(timeout=0)
    except Timeout:
        raise ValueError("Another run is making this report; wait for it, or stop it.") from None
    with lock, tempfile.TemporaryDirectory(dir=ROOT / "build") as stage:
        print(f"{settings.board}, {settings.trials:,} trials, seed {settings.seed}. Compiling, if need be.", flush=True)
        compile_kernels()
        build(settings, Path(stage))
        publish(Path(stage), settings.folder)
    print(f"Open {(settings.folder / 'report' / 'index.html').relative_to(ROOT)}")


if __name__ == "__main__":
    run_command(main)
