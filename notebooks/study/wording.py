"""Small pieces of sentences."""

from collections.abc import Iterable
from decimal import Decimal

_LONGEST_LIST = 12


def listed(items: Iterable[object], last: str = "and") -> str:
    """As in "a, b and c". A long list ends by saying how many more there are."""
    words = [str(item) for item in items]
    if len(words) <= 1:
        return "".join(words)
    if len(words) > _LONGEST_LIST:
        named = words[: _LONGEST_LIST - 1]
        words = [*named, f"{len(words) - len(named)} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(count: int, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    if count < 10**15:
        return f"{count:,} {noun}s"
    return f"{Decimal(count):.3e} {noun}s"  # A count of layouts can be too large for a float.
