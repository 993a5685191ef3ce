"""Claims, with verdicts that follow from their tests."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from IPython.display import Markdown, display

from .tables import as_table

_WIDENING = 1.8  # From 95% for one test to 95% for a hundred together.
_PASSED = {True: "yes", False: "no", None: "can't tell"}


class Finding(NamedTuple):
    """What one test of a claim found."""

    figure: Any
    passed: bool | None  # Does the figure bear the claim out? None if we can't tell.


def between(low: float, figure: Any, high: float = np.inf) -> Finding:
    """Does a number or a rate lie in this range, even with its interval widened for all the tests that we make?"""
    if not hasattr(figure, "interval"):
        return Finding(figure, passed=bool(low <= figure <= high))
    least, most = (figure.p + _WIDENING * (end - figure.p) for end in figure.interval)
    if low <= least and most <= high:
        return Finding(figure, passed=True)
    if most < low or high < least:
        return Finding(figure, passed=False)
    return Finding(figure, passed=None)


def verdict(tests: Mapping[str, Finding]) -> str:
    """A test that can't tell is left out."""
    decided = [finding.passed for finding in tests.values() if finding.passed is not None]
    if not decided:
        return "can't tell"
    if all(decided):
        return "holds"
    return "holds in part" if any(decided) else "wrong"


def show_verdict(tests: Mapping[str, Finding]) -> None:
    """A claim's tests as a table, and then their verdict."""
    rows = []
    for name, finding in tests.items():
        rows.append({"test": name, "we find": finding.figure, "passed": _PASSED[finding.passed]})
    text = f"**Verdict: {verdict(tests)}.**"
    decided = sum(finding.passed is not None for finding in tests.values())
    if 0 < decided < len(tests):
        text += f" That rests on {decided} of the {len(tests)} tests."
    display(as_table(rows), Markdown(text))
