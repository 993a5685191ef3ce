"""What a notebook shows: computed prose, tables, charts and drawn boards, each also written to a file."""

import html
import inspect
import io
import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import display
from matplotlib.figure import Figure

from .settings import Settings
from .style import use_style


def say(text: str) -> None:
    display({"text/markdown": re.sub(r"(?m)^ +", "", text).strip()}, raw=True)


def show_source(*things: Callable[..., Any]) -> None:
    source = "\n\n".join(textwrap.dedent(inspect.getsource(thing)) for thing in things)
    display({"text/markdown": f"```python\n{source}```"}, raw=True)


def _side_by_side(panels: Sequence[tuple[str, str]], row_width: int = 860) -> str:
    parts, x, top, bottom, right = [], 0, 0, 0, 0
    for caption, svg in panels:
        width, height = map(int, re.findall(r'(?:width|height)="(\d+)"', svg)[:2])
        room = max(width, 7 * len(caption) + 20)
        if x and x + room > row_width:
            x, top = 0, bottom + 12
        parts.append(f'<text x="{x + 20}" y="{top + 14}" font-size="13">{html.escape(caption)}</text>')
        parts.append(f'<g transform="translate({x} {top + 20})">{svg}</g>')
        right, bottom, x = max(right, x + room), max(bottom, top + 20 + height), x + room + 10
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{right}" height="{bottom}" viewBox="0 0 {right} {bottom}" '
        f'font-family="sans-serif"><rect width="{right}" height="{bottom}" fill="#fff"/>{"".join(parts)}</svg>'
    )


class Page:
    def __init__(self, namespace: Mapping[str, Any]) -> None:
        self.settings = Settings.read(namespace)
        self.board, self.trials, self.seed = self.settings.board, self.settings.trials, self.settings.seed
        self.games = self.settings.games
        use_style()

    def path(self, folder: str, name: str) -> Path:
        (self.settings.output / folder).mkdir(parents=True, exist_ok=True)
        return self.settings.output / folder / name

    def save(self, name: str, rows: Any) -> None:
        pd.DataFrame(rows).to_csv(
            self.path("results", f"{name}.csv"), index=False, float_format="%.8g", lineterminator="\n"
        )

    def table(self, name: str, rows: Any) -> None:
        frame = pd.DataFrame(rows)
        self.save(name, frame)
        counts = dict.fromkeys(frame.select_dtypes("integer"), "{:,}".format)
        markup = frame.to_html(
            formatters=counts, index=False, border=0, justify="left", na_rep="", float_format="{:g}".format
        )
        display({"text/html": re.sub(r">\s+<", "><", markup)}, raw=True)

    def chart(self, name: str, figure: Figure, title: str, conditions: str) -> None:
        """The title and conditions go into the picture, so that it can be read alone, and serve as its alt text."""
        letters = int(figure.get_figwidth() * 15)
        figure.suptitle(textwrap.fill(title, letters * 2 // 3), fontsize=11)
        figure.supxlabel(textwrap.fill(conditions, letters), fontsize=8, color="#444")
        image = io.BytesIO()
        figure.savefig(image, format="png", metadata={"Software": None})
        plt.close(figure)
        self.path("figures", f"{name}.png").write_bytes(image.getvalue())
        display({"image/png": image.getvalue()}, metadata={"image/png": {"alt": f"{title}. {conditions}"}}, raw=True)

    def boards(self, name: str, panels: Sequence[tuple[str, str]]) -> None:
        """Drawn boards, each under its caption."""
        svg, captions = _side_by_side(panels), "; ".join(caption for caption, _ in panels)
        self.path("figures", f"{name}.svg").write_text(svg + "\n", encoding="utf-8")
        display({"image/svg+xml": svg}, metadata={"image/svg+xml": {"alt": f"Drawn boards: {captions}"}}, raw=True)
