"""Claims, with verdicts that follow from their tests."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from IPython.display import display

from .page import Page, say
from .tables import as_html

_WIDENING = 1.8  # From 95% for one test to 95% for a hundred together.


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


def verdict(results: Iterable[bool | None]) -> str:
    decided = [result for result in results if result is not None]
    if not decided:
        return "can't tell"
    if all(decided):
        return "holds"
    return "holds in part" if any(decided) else "wrong"


def _tally(verdicts: list[str]) -> str:
    counts = Counter(verdicts)
    sentence = (
        f"Of the {len(verdicts)} claims, **{counts['holds']} hold, {counts['holds in part']} hold in part and "
        f"{counts['wrong']} are wrong**, some of them only on our reading of loose words."
    )
    undecided = counts["can't tell"]
    if undecided:
        sentence += f" Of {undecided} we can't tell."
    return sentence


class Verdicts:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.tests: dict[int, Mapping[str, Finding]] = {}
        waiting = "*The tally appears here when the last claim has been tested.*"
        self.summary = display({"text/markdown": waiting}, raw=True, display_id=True)

    def _verdict_on(self, number: int) -> str:
        return verdict(finding.passed for finding in self.tests[number].values())

    def judge(self, number: int, tests: Mapping[str, Finding], reach: str = "") -> None:
        """`reach` says how far the verdict goes, where our tests cover less than the source claims."""
        self.tests[number] = tests
        word = self._verdict_on(number)
        say(f"**Verdict: {word}**, {reach}." if reach else f"**Verdict: {word}.**")
        rows = []
        for name, finding in tests.items():
            passed = "can't tell" if finding.passed is None else bool(finding.passed)
            rows.append({"test": name, "we find": finding.figure, "passed": passed})
        display({"text/html": as_html(rows)}, metadata={"files": ["results/claim-tests.csv"]}, raw=True)

    def finish(self) -> None:
        verdicts = {number: self._verdict_on(number) for number in sorted(self.tests)}
        self.page.save("claims", [{"number": number, "verdict": word} for number, word in verdicts.items()])
        rows = []
        for number in verdicts:
            for name, finding in self.tests[number].items():
                rows.append({"number": number, "test": name, "passed": finding.passed, "figure": finding.figure})
        self.page.save("claim-tests", rows)
        self.summary.update({"text/markdown": _tally(list(verdicts.values()))}, raw=True)
