"""The one way to run many games: short chunks on an executor."""

import contextlib
import functools
import itertools
import time
from collections.abc import Callable, Collection, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from typing import Any, NamedTuple, TypeVar

from ..game.checks import shown, whole_number
from ..kernels.base.limits import out_of_memory
from .machine import cores

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

CHUNKS_A_WORKER = 4
CHUNK_SECONDS = 0.1  # Ctrl-C waits for the chunk in hand.
_FASTEST_GROWTH = 4  # From one chunk's size to the next.
_POLL_SECONDS = 0.5  # A part of a ceiling may take minutes, and not every system ends a wait at Ctrl-C.


class ChunkSizes(NamedTuple):
    first: int  # So few games that they take a moment at most.
    largest: int = 1 << 20  # The most to hold at once.


def _timed(task: Callable[[Chunk], Result], chunk: Chunk) -> tuple[Result, float]:
    start = time.perf_counter()
    result = task(chunk)
    return result, time.perf_counter() - start


def _next_size(games: int, seconds: float, largest: int) -> int:
    """A power of two, since that fills whole batches."""
    affordable = int(games * CHUNK_SECONDS / max(seconds, 1e-6))
    size = max(min(affordable, _FASTEST_GROWTH * games, largest), 1)
    return 1 << (size.bit_length() - 1)


def _itself(chunk: Chunk) -> Chunk:
    return chunk


def _first_to_end(futures: Collection[Future[Result]]) -> Future[Result]:
    """A failure comes after the results that are already in, so that it loses none."""
    while True:
        ended = [future for future in futures if future.done()]
        if ended:
            return min(ended, key=lambda future: future.cancelled() or future.exception() is not None)
        wait(futures, timeout=_POLL_SECONDS, return_when=FIRST_COMPLETED)


class Runner:
    def __init__(self, workers: int | None = None, executor: Executor | None = None) -> None:
        self.workers = cores() if workers is None else whole_number("workers", workers)
        if executor is not None and not hasattr(executor, "submit"):
            raise ValueError(f"executor must be a concurrent.futures executor, not {shown(executor)}.")
        self.executor = executor

    @property
    def processes_here(self) -> int:
        """How many work in this machine's memory. A cluster gives each of its workers a limit of its own."""
        return self.workers if isinstance(self.executor, ProcessPoolExecutor) else 1

    def map(
        self,
        task: Callable[[Any], Result],
        chunks: Iterable[Chunk],
        argument_for: Callable[[Chunk], Any] = _itself,
        in_order: bool = False,
    ) -> Generator[tuple[Chunk, Result], None, None]:
        """Yield each chunk with its result, as it ends or else `in_order`. Chunks are drawn only as there is room.

        The task is given `argument_for(chunk)`, which is worked out here, so that only that travels to a worker.
        """
        if self.executor is None and self.workers == 1:
            for chunk in chunks:
                yield chunk, task(argument_for(chunk))
            return
        executor = ThreadPoolExecutor(self.workers) if self.executor is None else self.executor
        waiting = iter(chunks)
        in_flight: dict[Future[Result], Chunk] = {}
        try:
            while True:
                room = CHUNKS_A_WORKER * self.workers - len(in_flight)
                for chunk in itertools.islice(waiting, room):
                    in_flight[self._submit(executor, task, argument_for(chunk))] = chunk
                if not in_flight:
                    return
                future = next(iter(in_flight)) if in_order else _first_to_end(in_flight)
                result = future.result()
                chunk = in_flight.pop(future)  # Only now, so that Ctrl-C during the wait cancels this one too.
                yield chunk, result
        except GeneratorExit:
            # The caller has enough. Dask logs a traceback for each cancelled future, and chunks are short: wait.
            while self.executor is not None and in_flight:
                future, _ = in_flight.popitem()
                with contextlib.suppress(Exception):
                    future.result()
            raise
        finally:
            for future in in_flight:
                future.cancel()
            if self.executor is None:
                executor.shutdown(wait=False)

    def _submit(self, executor: Executor, task: Callable[[Any], Result], argument: Any) -> Future[Result]:
        try:
            return executor.submit(task, argument)
        except RuntimeError as error:
            if self.executor is not None:
                raise
            raise out_of_memory(f"{self.workers} threads ({error})") from None

    def over_games(
        self,
        task: Callable[[Any], Result],
        games: range,
        sizes: ChunkSizes,
        argument_for: Callable[[range], Any] = _itself,
    ) -> Iterator[tuple[range, Result]]:
        """Run consecutive games in chunks sized by the clock: one game may cost nanoseconds or seconds."""
        size = sizes.first

        def chunks() -> Iterator[range]:
            start = games.start
            while start < games.stop:
                chunk = range(start, min(start + size, games.stop))
                yield chunk
                start = chunk.stop

        timed_task = functools.partial(_timed, task)
        for chunk, (result, seconds) in self.map(timed_task, chunks(), argument_for, in_order=True):
            size = _next_size(len(chunk), seconds, sizes.largest)
            yield chunk, result
