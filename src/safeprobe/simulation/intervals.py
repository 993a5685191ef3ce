"""95% intervals, of a rate and of the gap between two, and the digits that they support."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Protocol, TypeAlias, runtime_checkable

import numpy as np

from ..game.checks import whole_number

Interval: TypeAlias = tuple[float, float]

Z = NormalDist().inv_cdf(0.975)
_HALVINGS = 60


def interval(wins: int, *, trials: int) -> Interval:
    """Wilson's 95% interval for a chance, from so many wins in so many independent trials."""
    trials = whole_number("trials", trials)
    wins = whole_number("wins", wins, least=0, most=trials)
    centre = wins + Z * Z / 2
    spread = Z * math.sqrt(wins * (trials - wins) / trials + Z * Z / 4)
    low = (centre - spread) / (trials + Z * Z) if wins else 0.0
    high = (centre + spread) / (trials + Z * Z) if wins < trials else 1.0
    return low, high


def decimals_for(half_width: float) -> int:
    """A figure is shown down to the second significant digit of its interval's half-width."""
    return max(0, 1 - math.floor(math.log10(half_width)))


def with_interval(value: float, around: Interval, *, unit: str = "%", sign: str = "", remark: str = "") -> str:
    """In percent."""
    low, high = around
    half_width = max(50 * (high - low), 1e-9)
    digits = decimals_for(half_width)
    middle, start, end = (f"{100 * share:{sign}.{digits}f}" for share in (value, low, high))
    return f"{middle}{unit} ({start} to {end}{remark})"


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
    series = getattr(a, "_series", None)  # An estimate has one.
    same_games = series is not None and series == getattr(b, "_series", None)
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


def _t_chance_below(angle: float, freedom: int) -> float:
    """Of the value whose ratio to the root of `freedom` is the tangent of this angle: Abramowitz and Stegun, 26.7.3."""
    series = 0.0
    term = math.cos(angle)
    for power in range(1, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    return 0.5 + (angle + math.sin(angle) * series) / math.pi


def t_quantile(chance: float, freedom: int) -> float:
    """Of Student's t distribution, for a chance of at least a half and an odd number of degrees of freedom."""
    low = 0.0
    high = math.pi / 2
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        if _t_chance_below(middle, freedom) < chance:
            low = middle
        else:
            high = middle
    return math.sqrt(freedom) * math.tan(high)
