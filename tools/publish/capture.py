"""Loaded into each kernel of the build. Beside each chart and table, it puts what their files need."""

import html
import io
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from pandas.io.formats.style import Styler

from study.settings import FOR_THE_REPORT
from study.tables import as_csv

from .chart_data import plotted_data


def _title_of(figure: Figure) -> str:
    titles = [figure.get_suptitle(), *(axes.get_title() for axes in figure.axes), figure.get_supxlabel()]
    return ". ".join(" ".join(title.split()) for title in titles if title)


def _of_a_chart(figure: Figure) -> dict[str, Any]:
    svg = io.StringIO()
    figure.savefig(svg, format="svg", bbox_inches="tight", metadata={"Creator": None, "Date": None})
    try:
        data = as_csv(plotted_data(figure))
    except Exception:  # A reader may draw anything. Such a chart goes without a file of its data.
        data = ""
    return {FOR_THE_REPORT: {"svg": svg.getvalue(), "csv": data, "title": _title_of(figure)}}


def _of_a_table(frame: pd.DataFrame) -> dict[str, Any]:
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    # `as_csv` goes by the columns' names.
    text = as_csv(frame) if frame.columns.is_unique else frame.to_csv(index=False, lineterminator="\n")
    return {FOR_THE_REPORT: {"csv": text}}


def _of_a_styled_table(styler: Any) -> dict[str, Any]:
    """Its usual plain text is an address in memory."""
    return _of_a_table(styler.data) | {"text/plain": html.unescape(styler.to_string(delimiter=" | "))}


def load_ipython_extension(shell: Any) -> None:
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type(Figure, _of_a_chart)
    formatter.for_type(pd.DataFrame, _of_a_table)
    formatter.for_type(Styler, _of_a_styled_table)
