"""The six logics: three ways to read the numbers, each with or without the mine total."""

from collections.abc import Callable
from typing import TypeVar

from ..kernels.base.codes import COMPLETE, SINGLE, SUBSET, Logic
from .checks import one_of

Found = TypeVar("Found")

PARTS = {
    "single": Logic(SINGLE, counts=False),
    "single+count": Logic(SINGLE, counts=True),
    "subset": Logic(SUBSET, counts=False),
    "subset+count": Logic(SUBSET, counts=True),
    "complete": Logic(COMPLETE, counts=False),
    "complete+count": Logic(COMPLETE, counts=True),
}
LOGICS = tuple(PARTS)


def checked_logic(logic: object) -> str:
    if callable(logic):
        raise ValueError("This call can't take a function as its logic; name one of LOGICS, or use estimate.")
    return one_of("logic", logic, LOGICS)


def contains(logic: str, other: str) -> bool:
    """Does the first logic make every deduction that the other does?"""
    if PARTS[other].counts and not PARTS[logic].counts:
        return False
    return PARTS[logic].reading >= PARTS[other].reading


def weakest(attempt: Callable[[str], Found], within: str = "complete+count") -> tuple[str, Found] | None:
    """The first of the logics inside `within` with which the attempt finds something, and what it finds."""
    for logic in LOGICS:
        if contains(within, logic):
            found = attempt(logic)
            if found:
                return logic, found
    return None
