"""The gap between two win rates."""

import math
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

import numpy as np

from .estimate import Estimate
from .interval import Interval, Z, with_interval


@runtime_checkable
class Rate(Protocol):
    @property
    def p(self) -> float: ...
    @property
    def interval(self) -> Interval: ...


@dataclass(frozen=True, kw_only=True)
class Difference:
    """The first rate less the second, with its 95% interval."""

    p: float
    interval: Interval
    paired: bool
    _same_games: bool = field(default=False, compare=False)

    def __repr__(self) -> str:
        kind = "paired" if self.paired else "independent"
        figures = with_interval(self.p, self.interval, unit=" points", sign="+", remark=f", 95% interval, {kind}")
        advice = ". These estimates play the same games, so their outcomes would give a paired, tighter interval."
        return figures + advice if self._same_games else figures


def _independent(a: Rate, b: Rate) -> Difference:
    """Newcombe's interval, built from the two rates' own."""
    a_low, a_high = a.interval
    b_low, b_high = b.interval
    gap = a.p - b.p
    below = math.hypot(a.p - a_low, b_high - b.p)
    above = math.hypot(a_high - a.p, b.p - b_low)
    same_games = isinstance(a, Estimate) and isinstance(b, Estimate) and a._series == b._series
    return Difference(p=gap, interval=(gap - below, gap + above), paired=False, _same_games=same_games)


def _paired(a: np.ndarray, b: np.ndarray) -> Difference:
    """Bonett and Price's interval, which stays honest when few games differ."""
    trials = len(a)
    only_a = int(np.count_nonzero(a & ~b))
    only_b = int(np.count_nonzero(b & ~a))
    centre = (only_a - only_b) / (trials + 2)
    spread = Z * math.sqrt(((only_a + only_b + 2) / (trials + 2) - centre**2) / (trials + 2))
    interval = max(centre - spread, -1), min(centre + spread, 1)
    return Difference(p=(only_a - only_b) / trials, interval=interval, paired=True)


def difference(a: Rate | np.ndarray, b: Rate | np.ndarray) -> Difference:
    """`a` less `b`: paired game by game for two results of `outcomes`, and independent for two estimates.

    Anything else with a `p` and an `interval` counts as an estimate.
    """
    if isinstance(a, Rate) and isinstance(b, Rate):
        return _independent(a, b)
    first, second = np.asarray(a), np.asarray(b)
    if not all(won.dtype == bool and won.ndim == 1 and won.size for won in (first, second)):
        raise ValueError("difference takes two estimates, or two arrays of booleans from outcomes.")
    if len(first) != len(second):
        raise ValueError(f"{len(first):,} outcomes can't be paired with {len(second):,}; play the same trials in both.")
    return _paired(first, second)
