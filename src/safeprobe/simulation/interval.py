"""95% intervals, and how to show a rate to the digits that its interval supports."""

import math
from statistics import NormalDist
from typing import TypeAlias

from ..game.checks import whole_number

Interval: TypeAlias = tuple[float, float]

Z = NormalDist().inv_cdf(0.975)


def interval(wins: int, *, trials: int) -> Interval:
    """Wilson's 95% interval for a chance, from so many wins in so many independent trials."""
    trials = whole_number("trials", trials)
    wins = whole_number("wins", wins, least=0, most=trials)
    centre = wins + Z * Z / 2
    spread = Z * math.sqrt(wins * (trials - wins) / trials + Z * Z / 4)
    low = (centre - spread) / (trials + Z * Z) if wins else 0.0
    high = (centre + spread) / (trials + Z * Z) if wins < trials else 1.0
    return low, high


def with_interval(value: float, around: Interval, *, unit: str = "%", sign: str = "", remark: str = "") -> str:
    """In percent, down to the second significant digit of the interval's half-width."""
    low, high = around
    half_width = max(50 * (high - low), 1e-9)
    digits = max(0, 1 - math.floor(math.log10(half_width)))
    middle, start, end = (f"{100 * share:{sign}.{digits}f}" for share in (value, low, high))
    return f"{middle}{unit} ({start} to {end}{remark})"
