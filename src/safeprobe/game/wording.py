"""Small pieces of the sentences that explain a position."""

from collections.abc import Iterable
from decimal import Decimal

import numpy as np

from .cells import Cell

LONGEST_LIST = 12


def listed(items: Iterable[object], last: str = "and") -> str:
    words = list(map(str, items))
    if len(words) > LONGEST_LIST:
        words[LONGEST_LIST - 1 :] = [f"{len(words) - LONGEST_LIST + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str) -> str:
    amount = f"{count:,}" if count < 10**15 else f"{Decimal(count):.3e}"
    return f"{amount} {noun}{'' if count == 1 else 's'}"


def percent(chance: float) -> str:
    """Rounding never makes a doubt look like a certainty."""
    if 0 < chance < 0.005:
        return "<1"
    if 0.995 <= chance < 1:
        return ">99"
    return f"{100 * chance:.0f}"


def named_numbers(cells: np.ndarray, numbers: Iterable[Cell]) -> str:
    return listed(f"the {cells[cell]} at {cell}" for cell in sorted(numbers))


def verdict(mine: bool) -> str:
    return "a mine" if mine else "safe"


def spans(values: list[int]) -> str:
    """[3, 4, 5, 7] is "3 to 5 or 7"."""
    present = set(values)
    lows = [value for value in values if value - 1 not in present]
    highs = [value for value in values if value + 1 not in present]
    runs = [f"{low} to {high}" if low < high else str(low) for low, high in zip(lows, highs, strict=True)]
    return listed(runs, last="or")


def name_of(player: object) -> str:
    """Of a logic or a strategy, which may be a function."""
    return str(getattr(player, "__name__", player))
