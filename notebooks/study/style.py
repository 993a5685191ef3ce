"""One colour a logic and one marker a first click, everywhere. The colours are Okabe and Ito's."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .rates import Rate

BLUE, SKY, GREEN, ORANGE, VERMILION, PURPLE, GREY = (
    "#0072b2",
    "#56b4e9",
    "#009e73",
    "#e69f00",
    "#d55e00",
    "#cc79a7",
    "#666",
)
COLOURS = {
    "single": ORANGE,
    "single+count": VERMILION,
    "subset": PURPLE,
    "subset+count": "#5b3a8c",
    "complete": SKY,
    "complete+count": BLUE,
}
MARKERS = {"corner": "s", "edge": "^", "centre": "o", "random": "D"}


def use_style() -> None:
    plt.style.use(
        {
            "figure.figsize": (7.5, 4),
            "figure.dpi": 120,
            "figure.constrained_layout.use": True,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.titlesize": 10,
            "figure.titleweight": "bold",
            "legend.frameon": False,
            "legend.fontsize": 9,
            "font.size": 9.5,
        }
    )


def percents(rates: Sequence[Rate]) -> tuple[np.ndarray, np.ndarray]:
    """The values, and the lengths of their error bars."""
    values = 100 * np.array([rate.p for rate in rates])
    ends = 100 * np.array([rate.interval for rate in rates]).reshape(-1, 2).T
    return values, np.abs(ends - values)


def plot_rates(axes: Axes, x: Any, rates: Sequence[Rate], **style: Any) -> None:
    values, errors = percents(rates)
    axes.errorbar(x, values, errors, **{"marker": "o", "markersize": 4, "capsize": 2, **style})


def plot_rates_across(axes: Axes, y: Any, rates: Sequence[Rate], **style: Any) -> None:
    values, errors = percents(rates)
    axes.errorbar(values, y, xerr=errors, **{"marker": "o", "linestyle": "", "capsize": 2, **style})


def plot_history(axes: Axes, history: Any, colour: str) -> None:
    axes.fill_between(history.trials, 100 * history.low, 100 * history.high, color=colour, alpha=0.25, linewidth=0)
    axes.plot(history.trials, 100 * history.p, color=colour, label="running estimate and 95% interval")
    axes.set(xscale="log", xlabel="games played", ylabel="won (%)")


def heat_map(axes: Axes, shares: np.ndarray, label: str, digits: int = 1, **style: Any) -> None:
    """Shares by cell, in percent, written into the cells where they fit."""
    image = axes.imshow(100 * shares, **{"cmap": "cividis", **style})
    axes.set(xlabel="column", ylabel="row")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.figure.colorbar(image, ax=axes, label=label, shrink=0.8)
    for (row, column), share in np.ndenumerate(100 * shares):
        if max(shares.shape) <= 10 and not np.isnan(share):
            colour = "white" if image.to_rgba(share)[1] < 0.52 else "black"
            axes.text(column, row, f"{share:.{digits}f}", ha="center", va="center", color=colour, fontsize=7)
