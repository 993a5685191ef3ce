"""Refusals for want of time or memory."""

from collections.abc import Iterator
from contextlib import contextmanager


class WorkLimitError(ValueError):
    """The question is well put, but answering it would take more work than the stated limit allows."""


class OutOfMemoryError(WorkLimitError, MemoryError):
    """The system refused memory that is within our own limits."""


def out_of_memory(purpose: str) -> OutOfMemoryError:
    return OutOfMemoryError(
        f"There is not enough memory for {purpose}; ask for less, use fewer workers, or allow the process more memory."
    )


@contextmanager
def enough_memory(purpose: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise out_of_memory(purpose) from None
