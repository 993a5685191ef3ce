"""Shares and means with their 95% intervals, beside the package's own estimates."""

from typing import Any, NamedTuple, Protocol

import numpy as np
import pandas as pd

from safeprobe.simulation.intervals import Z, wilson, with_interval


class Rate(Protocol):
    @property
    def p(self) -> float: ...
    @property
    def interval(self) -> tuple[float, float]: ...


class Share(NamedTuple):
    p: float
    interval: tuple[float, float]


UNKNOWN = Share(float("nan"), (float("nan"), float("nan")))


def share(hits: Any, trials: int | None = None) -> Share:
    """Of independent booleans, or of a count."""
    hits, trials = (int(np.sum(hits)), len(hits)) if trials is None else (int(hits), trials)
    return Share(hits / trials, wilson(hits, trials)) if trials else UNKNOWN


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


def pct(rate: Rate) -> str:
    return "none seen" if np.isnan(rate.p) else with_interval(rate.p, rate.interval)


def points(gap: Rate, sign: str = "+") -> str:
    return "none seen" if np.isnan(gap.p) else with_interval(gap.p, gap.interval, " points", sign)


def compare(gap: Rate, above: str, below: str, unclear: str) -> str:
    """The words that a difference's interval supports."""
    return above if gap.interval[0] > 0 else below if gap.interval[1] < 0 else unclear
