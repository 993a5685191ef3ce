"""Claims, with verdicts that follow from their tests."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from .page import Page, say


def verdict(tests: Mapping[str, Any]) -> str:
    return "holds" if all(tests.values()) else "holds in part" if any(tests.values()) else "wrong"


class Verdicts:
    def __init__(self) -> None:
        self.rows: list[dict[str, Any]] = []

    def add(self, claim: str, notebook: str, figures: str, tests: Mapping[str, Any]) -> None:
        results = "; ".join(f"{test}: {'yes' if passed else 'no'}" for test, passed in tests.items())
        row = {"claim": claim, "verdict": verdict(tests), "figures": figures, "tests": results, "notebook": notebook}
        self.rows.append({"number": len(self.rows) + 1} | row)

    def show(self, page: Page) -> None:
        page.save("claims", self.rows)
        tally = Counter(row["verdict"] for row in self.rows)
        say(f"""Of the {len(self.rows)} claims, **{tally["holds"]} hold, {tally["holds in part"]} hold in part and
            {tally["wrong"]} are wrong.**""")
        for row in self.rows:
            title = row["notebook"][3:].replace("-", " ").capitalize().replace("No guess", "No-guess")
            say(f"""
                ### {row["number"]}. {row["claim"]}

                **{row["verdict"].capitalize()}.** {row["figures"]} See [{title}]({row["notebook"]}.ipynb).

                *Tests.* {row["tests"][0].upper()}{row["tests"][1:]}.
            """)
