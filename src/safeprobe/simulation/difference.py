"""The gap between two win rates."""

import math
from dataclasses import dataclass, field

import numpy as np

from .estimate import Estimate
from .intervals import Interval, Z, with_interval


@dataclass(frozen=True, kw_only=True)
class Difference:
    """The first rate less the second, with its 95% interval."""

    p: float
    interval: tuple[float, float]
    paired: bool
    _same_games: bool = field(default=False, compare=False)

    def __repr__(self) -> str:
        kind = "paired" if self.paired else "independent"
        figures = with_interval(self.p, self.interval, " points", "+", f", 95% interval, {kind}")
        advice = ". These estimates play the same games, so their outcomes would give a paired, tighter interval."
        return figures + advice if self._same_games else figures


def independent_interval(a: float, around_a: Interval, b: float, around_b: Interval) -> Interval:
    """Newcombe's interval for a − b, built from the two Wilson intervals."""
    below, above = math.hypot(a - around_a[0], around_b[1] - b), math.hypot(around_a[1] - a, b - around_b[0])
    return a - b - below, a - b + above


def _independent(a: Estimate, b: Estimate) -> Difference:
    interval = independent_interval(a.p, a.interval, b.p, b.interval)
    return Difference(p=a.p - b.p, interval=interval, paired=False, _same_games=a._series == b._series)


def _paired(a: np.ndarray, b: np.ndarray) -> Difference:
    """Bonett and Price's interval, which stays honest when few games differ."""
    only_a, only_b, trials = int(np.count_nonzero(a & ~b)), int(np.count_nonzero(b & ~a)), len(a)
    centre = (only_a - only_b) / (trials + 2)
    spread = Z * math.sqrt(((only_a + only_b + 2) / (trials + 2) - centre**2) / (trials + 2))
    interval = max(centre - spread, -1), min(centre + spread, 1)
    return Difference(p=(only_a - only_b) / trials, interval=interval, paired=True)


def difference(a: Estimate | np.ndarray, b: Estimate | np.ndarray) -> Difference:
    """`a` less `b`: paired game by game for two results of `outcomes`, and independent for two estimates."""
    if isinstance(a, Estimate) and isinstance(b, Estimate):
        return _independent(a, b)
    first, second = np.asarray(a), np.asarray(b)
    if not all(won.dtype == bool and won.ndim == 1 and won.size for won in (first, second)):
        raise ValueError("difference takes two estimates, or two arrays of booleans from outcomes.")
    if len(first) != len(second):
        raise ValueError(f"{len(first):,} outcomes can't be paired with {len(second):,}; play the same trials in both.")
    return _paired(first, second)
