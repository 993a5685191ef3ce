"""The one way to run many games: short chunks on an executor, with the results in order."""

import contextlib
import itertools
import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any, TypeVar

from ..game.checks import shown, whole_number
from ..kernels.base.limits import out_of_memory

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

CHUNKS_A_WORKER = 4
CHUNK_SECONDS = 0.1  # Ctrl-C waits for the chunk in hand.
LARGEST_CHUNK = 1 << 20


def _timed(task: Callable[[Chunk], Result], chunk: Chunk) -> tuple[Result, float]:
    start = time.perf_counter()
    return task(chunk), time.perf_counter() - start


class Runner:
    def __init__(self, workers: int | None, executor: Executor | None) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.workers = cores if workers is None else whole_number("workers", workers)
        if executor is not None and not hasattr(executor, "submit"):
            raise ValueError(f"executor must be a concurrent.futures executor, not {shown(executor)}.")
        self.executor = executor

    def map(
        self, task: Callable[[Chunk], Result], chunks: Iterable[Chunk]
    ) -> Generator[tuple[Chunk, Result, float], None, None]:
        """Yield each chunk with its result and its seconds. Chunks are drawn only as there is room for them."""
        if self.executor is None and self.workers == 1:
            for chunk in chunks:
                yield chunk, *_timed(task, chunk)
            return
        executor = ThreadPoolExecutor(self.workers) if self.executor is None else self.executor
        waiting = iter(chunks)
        in_flight: deque[tuple[Chunk, Future[Any]]] = deque()
        try:
            while True:
                for chunk in itertools.islice(waiting, CHUNKS_A_WORKER * self.workers - len(in_flight)):
                    in_flight.append((chunk, self._submit(executor, task, chunk)))
                if not in_flight:
                    return
                result, seconds = in_flight[0][1].result()
                yield in_flight.popleft()[0], result, seconds
        except GeneratorExit:
            # The caller has enough. Dask logs a traceback for each cancelled future, and chunks are short: wait.
            while self.executor is not None and in_flight:
                with contextlib.suppress(Exception):
                    in_flight.popleft()[1].result()
            raise
        finally:
            for _, future in in_flight:
                future.cancel()
            if self.executor is None:
                executor.shutdown(wait=False)

    def _submit(self, executor: Executor, task: Callable[[Chunk], Result], chunk: Chunk) -> Future[Any]:
        try:
            return executor.submit(_timed, task, chunk)
        except RuntimeError as error:
            if self.executor is not None:
                raise
            raise out_of_memory(f"{self.workers} threads ({error})") from None

    def over_games(
        self, task: Callable[[range], Result], games: range, first_chunk: int, largest_chunk: int = LARGEST_CHUNK
    ) -> Iterator[tuple[range, Result]]:
        """Run consecutive games in chunks sized by the clock: one game may cost nanoseconds or seconds."""
        size = first_chunk

        def chunks() -> Iterator[range]:
            start = games.start
            while start < games.stop:
                chunk = range(start, min(start + size, games.stop))
                yield chunk
                start = chunk.stop

        for chunk, result, seconds in self.map(task, chunks()):
            affordable = min(int(len(chunk) * CHUNK_SECONDS / max(seconds, 1e-6)), 4 * len(chunk), largest_chunk)
            size = 1 << max(affordable, 1).bit_length() - 1  # A power of two fills whole batches.
            yield chunk, result
