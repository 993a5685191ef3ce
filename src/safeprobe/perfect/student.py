"""Student's t distribution, for an odd number of degrees of freedom."""

import math

_HALVINGS = 60


def _chance_below(angle: float, freedom: int) -> float:
    """Of the value whose ratio to the root of `freedom` is the tangent of this angle: Abramowitz and Stegun, 26.7.3."""
    series = 0.0
    term = math.cos(angle)
    for power in range(1, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    return 0.5 + (angle + math.sin(angle) * series) / math.pi


def quantile(chance: float, freedom: int) -> float:
    """For a chance of at least a half."""
    low = 0.0
    high = math.pi / 2
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        if _chance_below(middle, freedom) < chance:
            low = middle
        else:
            high = middle
    return math.sqrt(freedom) * math.tan(high)
