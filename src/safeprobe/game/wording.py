"""Small pieces of the sentences that explain a position."""

from collections.abc import Iterable
from decimal import Decimal

import numpy as np

from .board import Cell

LONGEST_LIST = 12


def listed(items: Iterable[object], last: str = "and") -> str:
    words = list(map(str, items))
    if len(words) > LONGEST_LIST:
        words[LONGEST_LIST - 1 :] = [f"{len(words) - LONGEST_LIST + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str) -> str:
    amount = f"{count:,}" if count < 10**15 else f"{Decimal(count):.3e}"
    return f"{amount} {noun}{'' if count == 1 else 's'}"


def named_numbers(cells: np.ndarray, numbers: Iterable[Cell]) -> str:
    return listed(f"the {cells[cell]} at {cell}" for cell in sorted(numbers))


def verdict(mine: bool) -> str:
    return "a mine" if mine else "safe"


def spans(values: list[int]) -> str:
    """[3, 4, 5, 7] is "3 to 5 or 7"."""
    present = set(values)
    ends = zip([v for v in values if v - 1 not in present], [v for v in values if v + 1 not in present], strict=True)
    return listed((f"{low} to {high}" if low < high else low for low, high in ends), "or")


def name_of(player: object) -> str:
    """Of a logic or a strategy, which may be a function."""
    return str(getattr(player, "__name__", player))
