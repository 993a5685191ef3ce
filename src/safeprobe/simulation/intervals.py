"""95% intervals, and how to show a rate to the digits that its interval supports."""

import math
from statistics import NormalDist
from typing import TypeAlias

Interval: TypeAlias = tuple[float, float]

Z = NormalDist().inv_cdf(0.975)


def wilson(wins: int, trials: int) -> tuple[float, float]:
    centre, spread = wins + Z * Z / 2, Z * math.sqrt(wins * (trials - wins) / trials + Z * Z / 4)
    low, high = (centre - spread) / (trials + Z * Z), (centre + spread) / (trials + Z * Z)
    return low if wins else 0.0, high if wins < trials else 1.0


def with_interval(
    value: float, interval: tuple[float, float], unit: str = "%", sign: str = "", remark: str = ""
) -> str:
    """In percent, down to the second significant digit of the interval's half-width."""
    low, high = interval
    digits = max(0, 1 - math.floor(math.log10(max(50 * (high - low), 1e-9))))
    middle, start, end = (f"{100 * share:{sign}.{digits}f}" for share in (value, low, high))
    return f"{middle}{unit} ({start} to {end}{remark})"
