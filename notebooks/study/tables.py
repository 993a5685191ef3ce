"""A table in two forms: numbers for its file, and rates with their intervals for the page."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import safeprobe as sp

from .rates import Exact, Mean, Rate, pct, plain, points

Rows = Sequence[Mapping[str, Any]] | pd.DataFrame


class Link(NamedTuple):
    """Text that leads to a web page. A file gets only the text."""

    text: str
    address: str

    def __str__(self) -> str:
        return self.text


def _records(rows: Rows) -> Sequence[Mapping[Any, Any]]:
    return rows.to_dict("records") if isinstance(rows, pd.DataFrame) else rows


def with_columns(rows: Rows, columns: Mapping[str, Any]) -> Rows:
    return [{**row, **columns} for row in _records(rows)]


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


def _head(names: Iterable[object]) -> str:
    cells = "".join(f"<th>{html.escape(str(name))}</th>" for name in names)
    return f"<thead><tr>{cells}</tr></thead>"


def as_html(rows: Rows) -> str:
    records = _records(rows)
    names = dict.fromkeys(name for row in records for name in row)
    body = ""
    for row in records:
        cells = "".join(f"<td>{_as_markup(row.get(name))}</td>" for name in names)
        body += f"<tr>{cells}</tr>"
    return f"<table>{_head(names)}<tbody>{body}</tbody></table>"


def _figure(rate: Rate) -> str:
    figure, _, _ = pct(rate).partition("%")
    return figure


def _figure_over_margin(rate: Rate) -> str:
    figure = _figure(rate)
    _, _, decimals = figure.partition(".")
    low, high = rate.interval
    margin = 100 * max(rate.p - low, high - rate.p)
    below = "exact" if isinstance(rate, Exact) else f"±{margin:.{len(decimals)}f}"
    return f"{figure}<br><small>{below}</small>"


def as_grid(rates: Mapping[tuple[str, str], Rate], corner: str) -> str:
    """Rates by (row, column), in percent, and narrow enough that a phone shows them side by side.

    If all are exact, the cells don't say so; the caption should.
    """
    rows = dict.fromkeys(row for row, _ in rates)
    columns = dict.fromkeys(column for _, column in rates)
    all_exact = all(isinstance(rate, Exact) for rate in rates.values())
    as_cell = _figure if all_exact else _figure_over_margin
    body = ""
    for row in rows:
        cells = "".join(f"<td>{as_cell(rates[row, column])}</td>" for column in columns)
        body += f'<tr><th scope="row">{html.escape(row)}</th>{cells}</tr>'
    return f'<table class="rates">{_head([corner, *columns])}<tbody>{body}</tbody></table>'


def _for_latex(text: str) -> str:
    escaped = re.sub(r"([%&_#])", r"\\\1", text)
    return escaped.replace("×", r"$\times$")


def _latex_row(values: Iterable[Any]) -> str:
    return " & ".join(_for_latex(as_text(value)) for value in values) + r" \\"


def as_latex(rows: Rows, caption: str) -> str:
    """A whole document, which needs no package."""
    records = _records(rows)
    names = list(records[0])
    lines = [
        r"\documentclass{article}",
        r"\begin{document}",
        r"\begin{table}\centering\small",
        r"\caption{" + _for_latex(caption) + "}",
        r"\begin{tabular}{" + "l" * len(names) + r"}\hline",
        _latex_row(names) + r" \hline",
        *(_latex_row(row.values()) for row in records),
        r"\hline\end{tabular}",
        r"\end{table}",
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"
