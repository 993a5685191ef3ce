"""The memory for the walk's tables.

A table lasts while its census runs in this process, and in a worker process until shortly after its last use.
"""

import contextlib
import threading
import weakref
from collections.abc import Iterator

import numpy as np

from ..kernels.base.limits import enough_memory
from ..kernels.play.fingerprints import BUCKET_BYTES

_LINGER_SECONDS = 10


def _empty_table(buckets: int) -> np.ndarray:
    size = buckets * BUCKET_BYTES
    with enough_memory(f"a table of {size:,} bytes, which table_bytes= can lower"):
        space = np.zeros(size + BUCKET_BYTES, np.uint8)
    return space[-space.ctypes.data % BUCKET_BYTES :][:size].reshape(buckets, BUCKET_BYTES)


class Tables:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.by_name = weakref.WeakValueDictionary[str, np.ndarray]()
        self.held_here: dict[str, np.ndarray | None] = {}
        self.lingering: threading.Timer | None = None

    def get(self, name: str, buckets: int) -> np.ndarray:
        with self.lock:
            table = self.by_name.get(name)
            if table is None:
                table = self.by_name[name] = _empty_table(buckets)
            if name in self.held_here:
                self.held_here[name] = table
            else:
                self._linger(table)
            return table

    def _linger(self, table: np.ndarray) -> None:
        """The timer does nothing but hold on to the table."""
        if self.lingering:
            self.lingering.cancel()
        self.lingering = threading.Timer(_LINGER_SECONDS, len, [table])
        self.lingering.daemon = True
        self.lingering.start()

    @contextlib.contextmanager
    def held(self, name: str) -> Iterator[None]:
        self.held_here[name] = None
        try:
            yield
        finally:
            del self.held_here[name]


TABLES = Tables()
