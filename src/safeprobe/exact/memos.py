"""The memory for the walks' memos.

A memo lasts while its census runs in this process, and in a worker process until shortly after its last use.
"""

import contextlib
import os
import threading
import weakref
from collections.abc import Iterator

import numpy as np

from ..kernels.base.limits import enough_memory
from ..kernels.ways.memo import BUCKET_BYTES, empty_buckets
from ..running.machine import spare_bytes

_LINGER_SECONDS = 10
_COMPILING_BYTES = 300_000_000  # The walk may be compiled after its memo is made.
_SHARE_OF_SPARE = 0.8
_ALWAYS_AFFORDED = 32 << 20


def _affordable_buckets(processes: int) -> int:
    """A memo fills slowly, so one that is too large isn't refused: the process is killed later, with no word."""
    affordable = int(_SHARE_OF_SPARE * (spare_bytes(processes) - _COMPILING_BYTES))
    return max(affordable, _ALWAYS_AFFORDED) // BUCKET_BYTES


class Memos:
    def __init__(self) -> None:
        self.forget_all()

    def forget_all(self) -> None:
        self.lock = threading.Lock()
        self.by_name = weakref.WeakValueDictionary[str, np.ndarray]()
        self.held_here: dict[str, np.ndarray | None] = {}
        self.lingering: threading.Timer | None = None

    def buckets(self, name: str, most: int, processes: int) -> np.ndarray:
        """Those of the memo of this name. It is made on first use, to fit if so many processes each make one."""
        with self.lock:
            buckets = self.by_name.get(name)
            if buckets is None:
                count = min(most, _affordable_buckets(processes))
                with enough_memory(f"a table of {count * BUCKET_BYTES:,} bytes, which table_bytes= can lower"):
                    buckets = empty_buckets(count)
                self.by_name[name] = buckets
            if name in self.held_here:
                self.held_here[name] = buckets
            else:
                self._linger(buckets)
            return buckets

    def _linger(self, buckets: np.ndarray) -> None:
        if self.lingering:
            self.lingering.cancel()
        kept = [buckets]  # The timer holds this list for as long as we hold the timer, so it must empty it.
        self.lingering = threading.Timer(_LINGER_SECONDS, kept.clear)
        self.lingering.daemon = True
        self.lingering.start()

    @contextlib.contextmanager
    def held(self, name: str) -> Iterator[None]:
        self.held_here[name] = None
        try:
            yield
        finally:
            self.held_here.pop(name, None)


MEMOS = Memos()
if hasattr(os, "register_at_fork"):
    # A worker that is forked in mid-census would take that census for its own, and wait for ever for it to end.
    os.register_at_fork(after_in_child=MEMOS.forget_all)
