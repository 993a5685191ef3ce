"""Shares and means with their 95% intervals, beside the package's own estimates."""

import math
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

import numpy as np
import pandas as pd

import safeprobe as sp
from safeprobe.simulation.difference import independent_interval
from safeprobe.simulation.intervals import Z, wilson, with_interval


class Rate(Protocol):
    @property
    def p(self) -> float: ...
    @property
    def interval(self) -> tuple[float, float]: ...


class Share(NamedTuple):
    p: float
    interval: tuple[float, float]
    trials: int | None = None


class Mean(NamedTuple):
    """As a share, but shown as a plain number."""

    p: float
    interval: tuple[float, float]


class Exact(NamedTuple):
    fraction: Fraction

    @property
    def p(self) -> float:
        return float(self.fraction)

    @property
    def interval(self) -> tuple[float, float]:
        return self.p, self.p


UNKNOWN = Share(float("nan"), (float("nan"), float("nan")))


def share(hits: Any, trials: int | None = None) -> Share:
    """Of independent booleans, or of a count."""
    hits, trials = (int(np.sum(hits)), len(hits)) if trials is None else (int(hits), trials)
    return Share(hits / trials, wilson(hits, trials), trials) if trials else UNKNOWN


def mean(values: Any) -> Share:
    """Of independent values."""
    values = np.asarray(values, float)
    if len(values) < 2:
        return UNKNOWN
    centre, spread = float(values.mean()), Z * float(values.std(ddof=1)) / len(values) ** 0.5
    return Share(centre, (centre - spread, centre + spread))


def mean_by_game(values: "pd.Series[Any]") -> Share:
    """Of values indexed by game. Those of one game aren't independent, so the interval counts games."""
    games = values.dropna().astype(float).groupby(level="game").agg(["sum", "size"])
    if len(games) < 2:
        return UNKNOWN
    centre = games["sum"].sum() / games["size"].sum()
    if centre in (0, 1):
        return share(centre * len(games), len(games))
    low, high = mean(centre + (games["sum"] - centre * games["size"]) / games["size"].mean()).interval
    return Share(
        float(centre), (max(low, 0.0) if values.min() >= 0 else low, min(high, 1.0) if values.max() <= 1 else high)
    )


def average(values: Any) -> Mean:
    return Mean(*mean(values)[:2])


def in_points(rate: Rate) -> sp.Difference:
    """A share that is a change, and so is shown in points."""
    return sp.Difference(p=rate.p, interval=rate.interval, paired=True)


def gap(a: Rate, b: Rate) -> sp.Difference:
    """Between rates that are exact, or from independent games."""
    return sp.Difference(p=a.p - b.p, interval=independent_interval(a.p, a.interval, b.p, b.interval), paired=False)


def pct(rate: Rate) -> str:
    if isinstance(rate, Exact):
        return f"{rate.p:.3%} (exact)"
    return "none seen" if np.isnan(rate.p) else with_interval(rate.p, rate.interval)


def told(rate: Any) -> str:
    """A rate, with the number of games behind it."""
    return pct(rate) if getattr(rate, "trials", None) is None else f"{pct(rate)} of {rate.trials:,} games"


def points(change: Rate, sign: str = "+") -> str:
    if change.interval[0] == change.interval[1]:
        return f"{100 * change.p:{sign}.3f} points"
    return "none seen" if np.isnan(change.p) else with_interval(change.p, change.interval, " points", sign)


def plain(value: Rate, sign: str = "") -> str:
    if np.isnan(value.p):
        return "none seen"
    low, high = value.interval
    digits = max(0, 1 - math.floor(math.log10((high - low) / 2))) if low < high < math.inf else 2
    return f"{value.p:{sign},.{digits}f} ({low:{sign},.{digits}f} to {high:{sign},.{digits}f})"


def compare(gap: Rate, above: str, below: str, unclear: str) -> str:
    """The words that a difference's interval supports."""
    return above if gap.interval[0] > 0 else below if gap.interval[1] < 0 else unclear
