"""Shares and means with their 95% intervals, beside the package's own estimates."""

import math
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import safeprobe as sp
from safeprobe.simulation.intervals import Rate, Z, decimals_for, with_interval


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


UNKNOWN = Share(math.nan, (math.nan, math.nan))


def rates_in(table: pd.DataFrame) -> list[Exact | Share]:
    """One for each row of a table from `sp.rates`."""
    rates: list[Exact | Share] = []
    for row in table.to_dict("records"):
        if row["exact"]:
            rates.append(Exact(Fraction(row["wins"], row["trials"])))
        else:
            rates.append(Share(row["p"], (row["low"], row["high"]), row["trials"]))
    return rates


def trials_of(rate: Rate) -> int | None:
    """The games behind a rate; None for one that is exact, or is no plain count of games."""
    return getattr(rate, "trials", None)


def share(hits: Any, trials: int | None = None) -> Share:
    """Of independent booleans, or of a count."""
    if trials is None:
        trials = len(hits)
    if trials == 0:
        return UNKNOWN
    count = int(np.sum(hits))
    return Share(count / trials, sp.interval(count, trials=trials), trials)


def mean(values: Any) -> Share:
    """Of independent values."""
    values = np.asarray(values, float)
    if len(values) < 2:
        return UNKNOWN
    centre = float(values.mean())
    spread = Z * float(values.std(ddof=1)) / len(values) ** 0.5
    return Share(centre, (centre - spread, centre + spread))


def mean_by_game(values: "pd.Series[Any]") -> Share:
    """Of values indexed by game. Those of one game aren't independent, so the interval counts games."""
    by_game = values.dropna().astype(float).groupby(level="game")
    sums = by_game.sum()
    sizes = by_game.size()
    games = len(sizes)
    if games < 2:
        return UNKNOWN
    centre = sums.sum() / sizes.sum()
    if centre in (0, 1):  # The games don't vary, so their spread would give an interval of no width.
        return share(centre * games, trials=games)
    influences = (sums - centre * sizes) / sizes.mean()
    low, high = mean(centre + influences).interval
    if values.dropna().isin([0, 1]).all():  # For a rare event, the spread of the games is too small a guide.
        wilson_low, wilson_high = sp.interval(int(sums.sum()), trials=int(sizes.sum()))
        low = min(low, wilson_low)
        high = max(high, wilson_high)
    if values.min() >= 0:
        low = max(low, 0.0)
    if values.max() <= 1:
        high = min(high, 1.0)
    return Share(float(centre), (low, high))


def average(values: Any) -> Mean:
    found = mean(values)
    return Mean(found.p, found.interval)


def in_points(rate: Rate) -> sp.Difference:
    """A share that is a change, and so is shown in points."""
    return sp.Difference(p=rate.p, interval=rate.interval, paired=True)


def _in_hundredths(rate: Rate, *, unit: str, sign: str) -> str:
    return "too few seen" if np.isnan(rate.p) else with_interval(rate.p, rate.interval, unit=unit, sign=sign)


def pct(rate: Rate) -> str:
    if isinstance(rate, Exact):
        return f"{rate.p:.3%} (exact)"
    return _in_hundredths(rate, unit="%", sign="")


def told(rate: Rate) -> str:
    """A rate, with the number of games behind it."""
    trials = trials_of(rate)
    if trials is None:
        return pct(rate)
    return f"{pct(rate)} of {trials:,} games"


def points(change: Rate, sign: str = "+") -> str:
    low, high = change.interval
    if low == high:
        return f"{100 * change.p:{sign}.3f} points"
    return _in_hundredths(change, unit=" points", sign=sign)


def plain(value: Rate, sign: str = "") -> str:
    if np.isnan(value.p):
        return "too few seen"
    low, high = value.interval
    decimals = decimals_for((high - low) / 2) if low < high < math.inf else 2
    form = f"{sign},.{decimals}f"
    return f"{value.p:{form}} ({low:{form}} to {high:{form}})"
