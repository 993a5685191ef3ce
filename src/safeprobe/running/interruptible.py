"""Let Ctrl-C through while a kernel runs.

Python handles a signal on the main thread, and only between its own instructions. So each kernel is run on another
thread, while the main one waits for it in Python. On Ctrl-C the kernel's memory is abandoned, which ends it soon after.
"""

import functools
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Any, ClassVar, TypeAlias

from ..kernels.base.memory import KERNEL_CALLER, Struct

Watcher: TypeAlias = Callable[[Struct], object]

_POLL_SECONDS = 0.05  # Not every system ends a wait when a signal comes.


class _KernelThread(threading.Thread):
    """One is kept for all calls: a new one for each makes advice on a small position four times slower.

    It is a daemon, as an executor's threads are not, so that an interrupted script doesn't wait for it to exit.
    """

    _shared: ClassVar["_KernelThread | None"] = None

    def __init__(self) -> None:
        super().__init__(name="safeprobe kernels", daemon=True)
        self._calls: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()

    @classmethod
    def shared(cls) -> "_KernelThread":
        if cls._shared is None or not cls._shared.is_alive():  # No thread survives a fork.
            cls._shared = cls()
            cls._shared.start()
        return cls._shared

    def submit(self, call: Callable[[], Any]) -> Future[Any]:
        future: Future[Any] = Future()
        self._calls.put((call, future))
        return future

    def _make_next_call(self) -> None:
        """Apart from the loop, so that no variable holds on to a call's memory while the thread is idle."""
        call, future = self._calls.get()
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    def run(self) -> None:
        while True:
            self._make_next_call()


def _call_on_the_kernel_thread(watch: Watcher, memory: Struct, call: Callable[[], Any]) -> Any:
    if memory.is_for_short_work():  # Changing threads for these too makes advice on a proved cell twice as slow.
        return call()
    try:
        thread = _KernelThread.shared()
    except RuntimeError:  # The system has no thread to spare.
        return call()
    try:
        future = thread.submit(call)
        while not future.done():
            wait([future], timeout=_POLL_SECONDS)
            watch(memory)
    except BaseException:
        memory.abandon()
        raise
    return future.result()


def _look_away(memory: Struct) -> None:
    pass


@contextmanager
def interruptible(watch: Watcher = _look_away) -> Iterator[None]:
    """Within this, or in a function that it decorates, Ctrl-C doesn't wait for a kernel.

    `watch` is shown the kernel's memory now and then while it runs.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    token = KERNEL_CALLER.set(functools.partial(_call_on_the_kernel_thread, watch))
    try:
        yield
    finally:
        KERNEL_CALLER.reset(token)
