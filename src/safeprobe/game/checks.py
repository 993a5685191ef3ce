"""Turn what users type into plain values, or say what is wrong with it."""

import numbers
import re
import reprlib
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal, InvalidOperation
from typing import Any

import numpy as np

LARGEST = 2**63 - 1
_GROUPED_BY_COMMAS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")


def shown(value: object) -> str:
    """A value as a message quotes it: never at length."""
    if isinstance(value, numbers.Number) and hasattr(value, "item"):
        value = value.item()  # 3, and not np.int64(3).
    return reprlib.repr(value)


def _finite_number(value: object) -> Decimal | None:
    if not isinstance(value, str | numbers.Real):
        return None
    text = str(value).strip()
    if _GROUPED_BY_COMMAS.fullmatch(text):
        text = text.replace(",", "")
    try:
        number = Decimal(text)
    except (InvalidOperation, ValueError):
        return None
    return number if number.is_finite() else None


def whole_number(name: str, value: object, least: int = 1, most: int = LARGEST) -> int:
    """Accepts 1000000, 1e6, "1e6", "1_000_000" and "1,000,000" alike."""
    if type(value) is int and least <= value <= most:  # Every position asks, and `Decimal` is slow.
        return value
    number = _finite_number(value)
    if number is not None and least <= number <= most and number == int(number):
        return int(number)
    too_large = number is not None and number > most
    if most < LARGEST or too_large:
        span = f"from {least:,} to {most:,}"
    else:
        span = f"of at least {least}"
    raise ValueError(f"{name} must be a whole number {span}, not {shown(value)}.")


def checked_seed(seed: object) -> int:
    return whole_number("seed", seed, least=0, most=2**128)


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    """The choice that a value names, whatever its case and the spaces around it."""
    if isinstance(value, str):
        spelt = value.strip().lower()
        if spelt in choices:
            return spelt
    raise ValueError(f"There is no {name} called {shown(value)}; choose from {', '.join(choices)}.")


def as_list(given: object) -> list[Any]:
    """Of one value or several. Text is one value, and a dictionary stands for its values."""
    if isinstance(given, Mapping):
        return list(given.values())
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [given]


def refuse_masked(array: object, filling: str) -> None:
    """numpy would drop the mask, and show what lies under it."""
    if np.ma.is_masked(array):
        raise ValueError(f"A masked cell has no meaning here; say what it is, as with .filled({filling}).")
