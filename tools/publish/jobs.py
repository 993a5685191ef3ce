"""Run the build's jobs two at a time, and show how far they have got."""

import contextlib
import time
from collections.abc import Callable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

import psutil
from tqdm import tqdm

_AT_ONCE = 2  # Some notebooks keep every core busy, and some only one.
_BAR = "{bar:20} {n}/{total} {elapsed}  {desc}"


def _timed(job: Callable[[], object]) -> float:
    started = time.monotonic()
    job()
    return time.monotonic() - started


def _stop(futures: set[Future[float]], spared: set[psutil.Process]) -> None:
    """A job waits on a process, and ends when that does. One may be just about to start."""
    for future in futures:
        future.cancel()
    while not all(future.done() for future in futures):
        for child in set(psutil.Process().children(recursive=True)) - spared:
            with contextlib.suppress(psutil.NoSuchProcess):
                child.kill()
        time.sleep(0.05)


def run_jobs(jobs: Mapping[str, Callable[[], object]]) -> None:
    """By their labels, in order. The first failure, or Ctrl-C, ends them all."""
    other_children = set(psutil.Process().children(recursive=True))
    bar = tqdm(total=len(jobs), bar_format=_BAR, leave=False, disable=None, dynamic_ncols=True)
    with ThreadPoolExecutor(_AT_ONCE) as pool, bar:
        labels = {pool.submit(_timed, job): label for label, job in jobs.items()}
        waiting = set(labels)
        try:
            while waiting:
                bar.set_description_str(", ".join(label for future, label in labels.items() if future.running()))
                for future in wait(waiting, timeout=0.5, return_when=FIRST_COMPLETED).done:
                    seconds = future.result()
                    waiting.remove(future)
                    done = len(jobs) - len(waiting)
                    with bar.external_write_mode():
                        print(f"  [{done}/{len(jobs)}] {labels[future]}: {seconds:.0f} s", flush=True)
                    bar.update()
        finally:
            _stop(waiting, spared=other_children)
