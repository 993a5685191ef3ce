"""A panel's long run, which goes on in a thread, shows its progress, and can be stopped."""

import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any, Generic, TypeVar

from IPython.core.getipython import get_ipython

from .controls import guarded

Stage = TypeVar("Stage")

_REDRAW_SECONDS = 0.4
_latest: dict[str, "Background[Any]"] = {}  # By the panel's name.


def _stop_all(*_: object) -> None:
    for background in _latest.values():
        background.stop()


class Background(Generic[Stage]):
    """One run at a time. `show` is given its latest stage, and "Running", "Stopped" or "Finished"."""

    def __init__(self, name: str, screen: Any, show: Callable[[Stage, str], None]) -> None:
        if name in _latest:
            _latest[name].forget()  # This panel replaces an earlier one, whose run would go on unseen.
        _latest[name] = self
        kernel = getattr(get_ipython(), "kernel", None)
        if kernel:
            kernel.saved_sigint_handler = _stop_all  # What Interrupt does between cells; by default, nothing.
        self._screen = screen
        self._show = show
        self._current = threading.Event()  # What stops the one run that may write to the screen.
        self._lock = threading.Lock()

    def stop(self) -> None:
        self._current.set()

    def forget(self) -> None:
        """Stop the run, and show no more of it."""
        with self._lock:
            self.stop()
            self._current = threading.Event()

    def start(self, stages: Generator[Stage, None, None]) -> None:
        self.forget()
        stop = self._current
        follow = guarded(self._screen, lambda: self._follow(stages, stop))
        threading.Thread(target=follow, daemon=True).start()

    def _follow(self, stages: Generator[Stage, None, None], stop: threading.Event) -> None:
        shown_at = 0.0
        with closing(stages):
            for latest in stages:
                if stop.is_set():
                    break
                if time.monotonic() > shown_at + _REDRAW_SECONDS:
                    self._show_if_current(latest, "Running", stop)
                    shown_at = time.monotonic()
        self._show_if_current(latest, "Stopped" if stop.is_set() else "Finished", stop)

    def _show_if_current(self, stage: Stage, state: str, stop: threading.Event) -> None:
        with self._lock:
            if stop is self._current:
                self._show(stage, state)
