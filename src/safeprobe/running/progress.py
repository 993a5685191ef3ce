"""A progress bar for long runs, which leaves nothing behind."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

from ..game.wording import counted

QUIET_SECONDS = 2
FORECAST_SECONDS = 20


class _NotebookLine:
    """Shows the bar in one output that is emptied at the end. Text sent to stderr would be saved with the notebook."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.handle: Any = None

    def write(self, text: str) -> None:
        content = {"text/plain": text.strip()} if text.strip() else {}
        if self.handle is not None:
            self.handle.update(content, raw=True)
        elif content:
            self.handle = sys.modules["IPython.display"].display(content, raw=True, display_id=True)

    def flush(self) -> None:
        pass


@contextmanager
def progress(total: int, unit: str, done: int = 0) -> Iterator[Callable[[int], object]]:
    """Yields a function to call with each amount of work finished."""
    if os.environ.get("SAFEPROBE_PROGRESS") == "0" or sys.stderr is None:
        yield lambda _: None
        return
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    screen: Any = _NotebookLine() if in_notebook else sys.stderr
    pause = 0.5 if in_notebook or sys.stderr.isatty() else 2
    with tqdm(
        total=total,
        initial=done,
        unit=f" {unit}",
        unit_scale=True,
        file=screen,
        leave=False,
        delay=QUIET_SECONDS,
        mininterval=pause,
        smoothing=0,
    ) as bar:
        yield bar.update


def forecast(work: str, core_seconds: float, workers: int) -> None:
    minutes = core_seconds / workers / 60
    expected = f"{minutes:.1f} minutes" if minutes < 100 else f"{minutes / 60:,.1f} hours"
    print(f"{work} to go, about {expected} on {counted(workers, 'core')}.", file=sys.stderr)
