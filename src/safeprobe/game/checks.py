"""Turn what users type into plain values, or say what is wrong with it."""

import numbers
import re
import reprlib
from collections.abc import Collection
from decimal import Decimal, InvalidOperation

import numpy as np

LARGEST = 2**63 - 1


def shown(value: object) -> str:
    """A value as a message quotes it: never at length."""
    return reprlib.repr(value.item() if isinstance(value, numbers.Number) and hasattr(value, "item") else value)


def whole_number(name: str, value: object, least: int = 1, most: int = LARGEST) -> int:
    """Accepts 1000000, 1e6, "1e6", "1_000_000" and "1,000,000" alike."""
    if type(value) is int and least <= value <= most:  # Every position asks, and `Decimal` is slow.
        return value
    text = str(value).strip() if isinstance(value, str | numbers.Real) else "NaN"
    try:
        number = Decimal(text.replace(",", "") if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text) else text)
    except (InvalidOperation, ValueError):
        number = Decimal("NaN")
    if not (number.is_finite() and least <= number <= most and number == int(number)):
        too_large = number.is_finite() and number > most
        span = f"from {least:,} to {most:,}" if most < LARGEST or too_large else f"of at least {least}"
        raise ValueError(f"{name} must be a whole number {span}, not {shown(value)}.")
    return int(number)


def checked_seed(seed: object) -> int:
    return whole_number("seed", seed, least=0, most=2**128)


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    spelt = value.strip().lower() if isinstance(value, str) else None
    if spelt is None or spelt not in choices:
        raise ValueError(f"There is no {name} called {shown(value)}; choose from {', '.join(choices)}.")
    return spelt


def refuse_masked(array: object, filling: str) -> None:
    """numpy would drop the mask, and show what lies under it."""
    if np.ma.is_masked(array):
        raise ValueError(f"A masked cell has no meaning here; say what it is, as with .filled({filling}).")
