"""Small pieces of charts. The colours are Okabe and Ito's; each logic's own is in `sp.plot.COLOURS`."""

import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from safeprobe.simulation.intervals import Rate

BLUE = "#0072b2"
GREEN = "#009e73"
ORANGE = "#e69f00"
PURPLE = "#cc79a7"
GREY = "#666"
WIDTH = 5.6  # Inches. Any wider, and the lettering is too small on a phone.
_LETTERS_AN_INCH = 13.5  # Of a chart's conditions. Its title has room for two thirds as many.


def titled(figure: Figure, title: str, conditions: str) -> None:
    """The title above and the conditions below, so that the chart can be read alone."""
    letters = int(figure.get_figwidth() * _LETTERS_AN_INCH)
    figure.suptitle(textwrap.fill(title, letters * 2 // 3), fontsize="medium", fontweight="bold")
    figure.supxlabel(textwrap.fill(conditions, letters), fontsize="small", alpha=0.8)


class ErrorBars(NamedTuple):
    values: np.ndarray  # In percent.
    errors: np.ndarray  # Their lengths: a row for those below, and one for those above.


def error_bars(rates: Sequence[Rate]) -> ErrorBars:
    values = 100 * np.array([rate.p for rate in rates])
    intervals = 100 * np.array([rate.interval for rate in rates]).reshape(-1, 2)
    return ErrorBars(values, errors=np.abs(intervals.T - values))


def plot_rates(axes: Axes, x: Any, rates: Sequence[Rate], **style: Any) -> None:
    values, errors = error_bars(rates)
    usual: dict[str, Any] = {"marker": "o", "markersize": 4, "capsize": 2}
    axes.errorbar(x, values, yerr=errors, **(usual | style))


def plot_rates_across(axes: Axes, y: Any, rates: Sequence[Rate], **style: Any) -> None:
    values, errors = error_bars(rates)
    usual: dict[str, Any] = {"marker": "o", "linestyle": "", "capsize": 2}
    axes.errorbar(values, y, xerr=errors, **(usual | style))


def panels(count: int, height: float, **options: Any) -> tuple[Figure, list[Axes]]:
    """One above another, each so many inches high."""
    size = WIDTH, 0.9 + count * height
    figure, grid = plt.subplots(nrows=count, figsize=size, squeeze=False, layout="constrained", **options)
    return figure, list(grid[:, 0])
