"""A table of `sp.rates` as a LaTeX document that needs no package."""

import pandas as pd

import safeprobe as sp


def _caption(rates: pd.DataFrame) -> str:
    first = rates.iloc[0]
    basis = "Every rate is exact."
    if not rates.exact.all():
        basis = f"Brackets hold 95\\% intervals, from {rates[~rates.exact].trials.min():,} games."
    board = f"${first.width} \\times {first.height}$ with {first.mines} mines"
    return f"Games on {board} that are won without a guess, under the rule {first.rule}. {basis}"


def _under_one_rule(rates: pd.DataFrame) -> str:
    grid = rates.assign(won=sp.percents(rates)).pivot(index="logic", columns="first_click", values="won")
    grid = grid.loc[rates.logic.unique(), rates.first_click.unique()].rename_axis(index=None, columns=None)
    styled = grid.style.format(escape="latex")
    return styled.to_latex(caption=_caption(rates), position_float="centering")


def as_latex(rates: pd.DataFrame) -> str:
    """A logic to a row and a first click to a column, for each rule."""
    tables = [_under_one_rule(rows) for _, rows in rates.groupby("rule", sort=False)]
    return "\\documentclass{article}\n\\begin{document}\n" + "".join(tables) + "\\end{document}\n"
