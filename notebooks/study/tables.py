"""A table in two forms: numbers for its file, and rates with their intervals for the page."""

import html
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.io.formats.style import Styler

import safeprobe as sp

from .intervals import Exact, Mean, pct, plain, points

Rows = Sequence[Mapping[str, Any]] | pd.DataFrame
_PLAIN = 'class="stacks"'  # On a narrow screen, the report stacks such a table's cells.


class Link(NamedTuple):
    """Text that leads to a web page. A file gets only the text."""

    text: str
    address: str

    def __str__(self) -> str:
        return self.text


def _records(rows: Rows) -> Sequence[Mapping[Any, Any]]:
    return rows.to_dict("records") if isinstance(rows, pd.DataFrame) else rows


def _numbers(name: str, value: Any) -> dict[str, Any]:
    """The columns that one value fills in a file."""
    if isinstance(value, Fraction):
        return {name: float(value), f"{name} numerator": value.numerator, f"{name} denominator": value.denominator}
    if hasattr(value, "interval"):
        low, high = value.interval
        return {name: value.p, f"{name} low": low, f"{name} high": high}
    if isinstance(value, sp.Board):
        return {"width": value.width, "height": value.height, "mines": value.mines}
    return {name: value}


def _as_field(value: Any) -> str:
    """As text, since beside a gap pandas would turn whole numbers into floats."""
    if pd.isna(value) is True:
        return ""
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def as_csv(rows: Rows) -> str:
    """Rates are shares of 1, each followed by the ends of its 95% interval."""
    written = []
    for row in _records(rows):
        numbers: dict[str, Any] = {}
        for name, value in row.items():
            numbers |= _numbers(name, value)
        written.append({name: _as_field(number) for name, number in numbers.items()})
    return pd.DataFrame(written).to_csv(index=False, lineterminator="\n")


def as_text(value: Any) -> str:
    if value is None or (isinstance(value, float) and np.isnan(value)):
        return ""
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, int | np.integer):
        return f"{value:,}"
    if isinstance(value, float):
        rounded = float(f"{value:.4g}")
        return f"{rounded:,.15g}"
    if isinstance(value, Fraction):
        return f"{value} = {float(value):.3%}" if value.denominator < 10**5 else pct(Exact(value))
    if isinstance(value, sp.Difference):
        return points(value)
    if isinstance(value, Mean):
        return plain(value)
    return pct(value) if hasattr(value, "interval") else str(value)


def _as_markup(value: Any) -> str:
    text = html.escape(as_text(value))
    if isinstance(value, Link):
        return f'<a href="https://{html.escape(value.address)}">{text}</a>'
    return text


def as_table(rows: Rows, **conditions: Any) -> Styler:
    """A DataFrame that shows rates with their intervals. Each condition is a hidden column, which its file has too."""
    frame = pd.DataFrame([{**row, **conditions} for row in _records(rows)], dtype=object)
    styled = Styler(frame, uuid="study", cell_ids=False).format(_as_markup).format_index(escape="html", axis="columns")
    return styled.hide().hide(frame.columns.intersection(list(conditions)), axis="columns").set_table_attributes(_PLAIN)
