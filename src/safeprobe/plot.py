"""The study's three charts. Each draws on the axes given, or on a new figure, and returns them.

matplotlib is loaded on first use. The colours are Okabe and Ito's, with one more.
"""

import numbers
import textwrap
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from .game.board import Board
from .game.checks import as_list, shown
from .simulation.estimate import Estimate
from .simulation.rate_table import COLUMNS, FROM_POSITION, checked_table, rate_table

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

__all__ = ["COLOURS", "cell_map", "convergence", "first_clicks"]

COLOURS = {
    "single": "#e69f00",
    "single+count": "#d55e00",
    "subset": "#cc79a7",
    "subset+count": "#5b3a8c",
    "complete": "#56b4e9",
    "complete+count": "#0072b2",
}
_TITLE_LETTERS = 62  # To a line.
_FIRST_GAMES = 100  # Before so many, the band is so wide that it would hide the rest.
_LONGEST_WRITTEN_SIDE = 12  # On a larger map the figures wouldn't fit their cells.


def _axes(ax: "Axes | None") -> "Axes":
    import matplotlib.pyplot as plt
    from matplotlib.axes import Axes

    if ax is None:
        _, ax = plt.subplots(layout="constrained")
    if not isinstance(ax, Axes):
        raise ValueError(f"ax must be one Axes of matplotlib, not {shown(ax)}.")
    return ax


def _rates_in(table: object) -> "pd.DataFrame":
    rates = checked_table(table, COLUMNS)
    if rates.empty:
        raise ValueError("The table has no rows, so there is nothing to plot.")
    return rates.reset_index(drop=True)


def _conditions(table: "pd.DataFrame") -> dict[str, list[str]]:
    """In words, for each row. A logic or a strategy that wasn't given is empty."""
    import pandas as pd

    conditions = {"board": [f"{row.width}×{row.height}/{row.mines}" for row in table.itertuples()]}
    for name in "logic", "strategy", "first_click", "rule", "seed":
        words = name.replace("_", " ")
        conditions[name] = ["" if pd.isna(value) else f"{words} {value}" for value in table[name]]
    conditions["rule"] = [words.replace(f"rule {FROM_POSITION}", FROM_POSITION) for words in conditions["rule"]]
    return conditions


def _varying(conditions: dict[str, list[str]]) -> list[str]:
    return [name for name, values in conditions.items() if len(set(values)) > 1]


def _labels(conditions: dict[str, list[str]], apart_from: str = "") -> list[str]:
    """For each row, what sets it apart from the others."""
    names = [name for name in _varying(conditions) if name != apart_from]
    labels = []
    for row in range(len(conditions["board"])):
        parts = [conditions[name][row].removeprefix("logic ") for name in names]
        labels.append(", ".join(filter(None, parts)))
    return labels


def _set_title(ax: "Axes", subject: str, conditions: dict[str, list[str]], basis: str) -> None:
    """With the conditions that all the rows share, so that the chart can be read alone."""
    unsaid = [*_varying(conditions), "seed"]
    shared = [values[0] for name, values in conditions.items() if name not in unsaid]
    details = list(filter(None, [", ".join(filter(None, shared)), basis]))
    one_line = "; ".join(details)
    lines = [one_line] if len(one_line) <= _TITLE_LETTERS else details
    wrapped = [textwrap.fill(line, _TITLE_LETTERS) for line in lines]
    ax.set_title("\n".join([subject, *wrapped]), fontsize="medium")


def basis_of(table: "pd.DataFrame", each: str) -> str:
    """In words: how many games stand behind the rates."""
    sampled = table[table.low < table.high]
    if sampled.empty:
        return "exact"
    fewest = sampled.trials.min()
    more = " or more" if sampled.trials.max() > fewest else ""
    margin = 50 * (sampled.high - sampled.low).max()
    words = f"{fewest:,}{more} games {each}, each ±{margin:.2g} points at 95%"
    return words if len(sampled) == len(table) else f"exact, or {words}"


def _colours(logics: list[Any]) -> list[str]:
    """Each logic's own; or, if that wouldn't tell the series apart, the reader's usual ones."""
    if len(set(logics)) == len(logics) and all(logic in COLOURS for logic in logics):
        return [COLOURS[logic] for logic in logics]
    return [f"C{index}" for index in range(len(logics))]


def _checked_truths(truth: Any) -> list[float]:
    truths = [] if truth is None else as_list(truth)
    for value in truths:
        if not isinstance(value, numbers.Real) or not 0 <= float(value) <= 1:
            raise ValueError(f"truth must be a chance from 0 to 1, or a list of them, not {shown(value)}.")
    return [float(value) for value in truths]


def convergence(estimate: Estimate | Iterable[Estimate], *, truth: Any = None, ax: "Axes | None" = None) -> "Axes":
    """The running estimate in its 95% band, for one estimate or several. Each `truth` is a dashed line."""
    runs = as_list(estimate)
    if not runs or not all(isinstance(run, Estimate) for run in runs):
        raise ValueError(f"convergence takes a result of estimate, or a list of them, not {shown(estimate)}.")
    truths = _checked_truths(truth)
    table = rate_table(runs)
    conditions = _conditions(table)
    ax = _axes(ax)
    for run, label, colour in zip(runs, _labels(conditions), _colours(list(table.logic)), strict=True):
        history = run.history
        if run.trials >= 10 * _FIRST_GAMES:
            history = history[history.trials >= _FIRST_GAMES]
        label = label or "running estimate"
        ax.plot(history.trials, 100 * history.p, color=colour, label=label)
        band = 100 * history.low, 100 * history.high
        ax.fill_between(history.trials, *band, color=colour, alpha=0.25, linewidth=0, label=f"_{label}")
    for index, value in enumerate(truths):
        label = "_true value" if index else "true value"  # The legend leaves out a label that starts so.
        ax.axhline(100 * value, color="grey", linestyle="--", linewidth=1, label=label)
    ax.set(xscale="log", xlabel="games played", ylabel="won (%)")
    ax.legend(loc="upper right", fontsize="small")
    _set_title(ax, "The estimate as the games add up", conditions, "95% bands")
    return ax


def first_clicks(table: "pd.DataFrame", *, ax: "Axes | None" = None) -> "Axes":
    """A bar for each rate, with its interval, grouped by first click. Each logic has its colour."""
    table = _rates_in(table)
    conditions = _conditions(table)
    table = table.assign(series=_labels(conditions, apart_from="first_click"))
    repeated = table[table.duplicated(["series", "first_click"])]
    if len(repeated):
        raise ValueError(f"The table has two rates under the same conditions, from {repeated.first_click.iloc[0]}.")
    clicks = list(table.first_click.unique())
    groups = list(table.groupby("series", sort=False))
    colours = _colours([rows.logic.iloc[0] for _, rows in groups])
    width = 0.8 / len(groups)

    ax = _axes(ax)
    for index, ((label, rows), colour) in enumerate(zip(groups, colours, strict=True)):
        places = [clicks.index(click) - 0.4 + (index + 0.5) * width for click in rows.first_click]
        errors = 100 * np.abs([rows.p - rows.low, rows.high - rows.p])
        ax.bar(places, 100 * rows.p, width, yerr=errors, color=colour, label=label)
    ax.set_xticks(range(len(clicks)), clicks)
    ax.set(xlabel="first click", ylabel="won (%)", ylim=(0, None))
    if len(groups) > 1:
        ax.legend(loc="upper center", bbox_to_anchor=(0.5, 1), ncols=3 if len(groups) > 4 else 2, fontsize="small")
        ax.set_ylim(0, ax.get_ylim()[1] * (1.1 + 0.06 * np.ceil(len(groups) / 3)))  # Room for the legend.
        ax.set_yticks([tick for tick in ax.get_yticks() if tick <= min(100, ax.get_ylim()[1])])
    _set_title(ax, "Games won, by the first click", conditions, basis_of(table, "a bar"))
    return ax


def as_a_map(table: "pd.DataFrame") -> np.ndarray:
    """In percent, with NaN for a cell that has no row."""
    first = table.iloc[0]
    board = Board(width=first.width, height=first.height, mines=first.mines)
    percents = np.full(board.shape, np.nan)
    for click, p in zip(table.first_click, table.p, strict=True):
        cell = board.cell_of(click)
        if not np.isnan(percents[cell]):
            raise ValueError(f"The table has two rows for the cell {cell}; a map takes one for each.")
        percents[cell] = 100 * p
    return percents


def cell_map(table: "pd.DataFrame", *, ax: "Axes | None" = None) -> "Axes":
    """A table with a row for each first click, as a map of the board. A cell with no row is left blank."""
    from matplotlib.ticker import MaxNLocator

    table = _rates_in(table)
    conditions = _conditions(table)
    for name in _varying(conditions):
        if name not in ("first_click", "seed"):
            raise ValueError(f"A map is of one {name}, and the table has several; select the rows of one.")
    percents = as_a_map(table)

    ax = _axes(ax)
    is_level = np.nanmin(percents) == np.nanmax(percents)  # Then it has no scale of its own.
    image = ax.imshow(percents, cmap="cividis", vmin=0 if is_level else None, vmax=100 if is_level else None)
    ax.figure.colorbar(image, ax=ax, label="won (%)", shrink=0.8)
    ax.set(xlabel="column", ylabel="row")
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    if max(percents.shape) <= _LONGEST_WRITTEN_SIDE:
        halfway = np.mean(image.get_clim())
        for row, column in np.argwhere(~np.isnan(percents)):
            percent = percents[row, column]
            colour = "white" if percent < halfway else "black"
            ax.text(column, row, f"{percent:.1f}", ha="center", va="center", color=colour, fontsize="x-small")
    _set_title(ax, "Games won, by the cell clicked first", conditions, basis_of(table, "a cell"))
    return ax
