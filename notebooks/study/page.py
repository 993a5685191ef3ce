"""What a notebook shows: computed prose, tables, charts and drawn boards, each also written to a file."""

import html
import os
import re
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.figure import Figure

import safeprobe as sp

from .pictures import Panel, as_png, side_by_side, size_of
from .rates import Rate
from .samples import Samples
from .settings import FOR_THE_REPORT, STAGE_VARIABLE, Settings
from .style import use_style
from .tables import Rows, as_csv, as_grid, as_html, as_latex, with_columns

_LETTERS_AN_INCH = 13.5  # Of a chart's conditions. Its title has room for two thirds as many.
_PIXELS_AN_INCH = 110


def say(text: str) -> None:
    unindented = re.sub(r"(?m)^ +", "", text).strip()
    display({"text/markdown": unindented}, raw=True)


class Headline(NamedTuple):
    figure: str
    words: str


class Page(Samples):
    """A notebook's parameters, checked; the study's rates; and the means to show them."""

    def __init__(self, namespace: Mapping[str, Any]) -> None:
        super().__init__(Settings.read(namespace))
        self.logic = self.settings.logic
        self.first_click = self.settings.first_click
        self.rule = self.settings.rule
        use_style()

    def path(self, folder: str, name: str) -> Path:
        """Outside `make report`, files go under runs/, and never into the committed study."""
        root = os.environ.get(STAGE_VARIABLE, self.settings.run_folder)
        path = Path(root, folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def _write(self, folder: str, name: str, text: str) -> str:
        self.path(folder, name).write_text(text, "utf-8", newline="\n")
        return f"{folder}/{name}"

    def save(self, name: str, rows: Rows) -> str:
        return self._write("results", f"{name}.csv", as_csv(rows))

    def save_latex(self, name: str, rows: Rows, caption: str) -> str:
        return self._write("results", f"{name}.tex", as_latex(rows, caption))

    def table(self, name: str, rows: Rows, stored: Rows | None = None, **conditions: Any) -> None:
        """The file has `stored` in place of the rows, if that is given, and a column for each condition."""
        if stored is None:
            stored = rows
        file = self.save(name, with_columns(stored, conditions))
        display({"text/html": as_html(rows)}, metadata={"files": [file]}, raw=True)

    def grid(self, rates: Mapping[tuple[str, str], Rate], corner: str, files: Sequence[str]) -> None:
        display({"text/html": as_grid(rates, corner)}, metadata={"files": list(files)}, raw=True)

    def chart(self, name: str, figure: Figure, title: str, conditions: str, files: Sequence[str] = ()) -> None:
        """The title and conditions go into the picture, so that it can be read alone, and serve as its alt text."""
        letters = int(figure.get_figwidth() * _LETTERS_AN_INCH)
        figure.suptitle(textwrap.fill(title, letters * 2 // 3), fontsize=11.5)
        figure.supxlabel(textwrap.fill(conditions, letters), fontsize=9, color="#444")
        png = self.path("figures", f"{name}.png")
        svg = self.path("figures", f"{name}.svg")
        figure.savefig(png, metadata={"Software": None})
        figure.savefig(svg, metadata={"Creator": None, "Date": None})
        plt.close(figure)
        picture = {"image/png": png.read_bytes(), "text/plain": title}
        about = {"alt": f"{title}. {conditions}", "width": round(_PIXELS_AN_INCH * figure.get_figwidth())}
        display(picture, metadata={"image/png": about, "files": [f"figures/{name}.svg", *files]}, raw=True)

    def boards(self, name: str, captioned: Sequence[tuple[str, Any]], files: Sequence[str] = ()) -> None:
        """Pairs of a caption and a board: a drawing, or anything else that `sp.draw` takes."""
        panels = [Panel(caption, sp.draw(board).svg) for caption, board in captioned]
        svg = side_by_side(panels)
        file = self._write("figures", f"{name}.svg", svg + "\n")
        captions = "Drawn boards: " + "; ".join(panel.caption for panel in panels)
        picture = {
            "image/png": as_png(svg),  # JupyterLab hides SVG until a notebook is trusted.
            "text/plain": captions,
            FOR_THE_REPORT: {"panels": [list(panel) for panel in panels]},
        }
        about = {"alt": captions, "width": size_of(svg).width}
        display(picture, metadata={"image/png": about, "files": [file, *files]}, raw=True)

    def explorer(self, still: str, **content: Any) -> None:
        """Data for controls that only the report has. A notebook shows the sentence."""
        display({"text/markdown": still, FOR_THE_REPORT: content}, raw=True)

    def headline(self, answer: Headline, bridge: str, others: Sequence[Headline]) -> None:
        """One large figure above its words; then a sentence, and smaller figures beside theirs."""
        parts = [
            '<div style="border-left:5px solid #0072b2;padding:0 0.7em">',
            f'<div style="font-size:2.3em;font-weight:700;line-height:1.15">{html.escape(answer.figure)}</div>',
            f"<div>{html.escape(answer.words)}</div></div>",
            f'<div style="margin:0.7em 0 0.3em">{html.escape(bridge)}</div>',
        ]
        for other in others:
            parts += [
                '<div style="display:flex;gap:0.6em;margin:0.25em 0">',
                f'<b style="flex:0 0 4.6em">{html.escape(other.figure)}</b> ',
                f"<div>{html.escape(other.words)}</div></div>",
            ]
        markup = f'<div class="headline" style="line-height:1.3">{"".join(parts)}</div>'
        display({"text/html": markup}, raw=True)
