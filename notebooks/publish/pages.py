"""An executed notebook, rearranged as a page of the report."""

import html
import itertools
from pathlib import PurePosixPath
from typing import Any

import nbformat
from bs4 import BeautifulSoup

from study.settings import FOR_THE_REPORT

from .explorers import game_stepper, map_switcher


def relinked(markdown: str) -> str:
    return markdown.replace("00-the-answer.ipynb", "index.ipynb").replace("](../verify/", "](/")


def _tags(cell: Any) -> list[str]:
    return cell.metadata.get("tags", [])


def _downloads(files: list[str]) -> str:
    if not files:
        return ""
    links = []
    for file in files:
        name = PurePosixPath(file).name
        links.append(f'<a href="{html.escape(file)}" download>{html.escape(name)}</a>')
    return f'<p class="downloads">Download: {" · ".join(links)}</p>'


def _table(markup: str) -> str:
    """Each cell of a table that stacks is given its heading, which a narrow screen shows in place of columns."""
    page = BeautifulSoup(markup, "html.parser")
    for table in page.select("table.stacks"):
        headings = [heading.get_text() for heading in table.select("th")]
        for cell, heading in zip(table.select("td"), itertools.cycle(headings)):
            cell["data-label"] = heading
        for part in [table, *table.select("[id]")]:  # Every styled table has the same ones.
            del part["id"]
    return f'<div class="scrolls" tabindex="0">{page}</div>'


def _boards(panels: list[str]) -> str:
    figures = "".join(f"<figure>{svg}</figure>" for svg in panels)
    return f'<div class="boards">{figures}</div>'


def _chart(metadata: Any) -> str:
    about = metadata["image/png"]
    svg = metadata.files[0]
    png = PurePosixPath(svg).with_suffix(".png")
    attributes = f'src="{png}" width="{about.width}" alt="{html.escape(about.alt)}"'
    return f'<a href="{svg}"><img class="chart dark-light" {attributes}></a>'


def _as_html(output: Any) -> str | None:
    special = output.data.get(FOR_THE_REPORT, {})
    if "maps" in special:
        return map_switcher(special["maps"])
    if "games" in special:
        return game_stepper(special["games"], special["logic"])
    if "panels" in special:
        return _boards(special["panels"])
    if "image/png" in output.data and "files" in output.metadata:
        return _chart(output.metadata)
    markup = output.data.get("text/html")
    if markup and "<table" in markup:
        return _table(markup)
    return markup


def _redraw(output: Any) -> None:
    if "data" not in output:
        return
    markup = _as_html(output)
    if markup:
        files = output.metadata.get("files", [])
        output.data = {"text/html": markup + _downloads(files)}
        output.metadata = {}
    elif "text/markdown" in output.data:
        output.data["text/markdown"] = relinked(output.data["text/markdown"])


def as_page(notebook: Any, name: str) -> Any:
    """The answer comes straight after the question, before the code that finds it."""
    answer: list[Any] = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = relinked(cell.source)
        for output in cell.get("outputs", []):
            _redraw(output)
        if "parameters" in _tags(cell):
            cell.metadata.tags.append("hide-input")
            cell.metadata["mystnb"] = {"code_prompt_show": "Parameters", "code_prompt_hide": "Hide the parameters"}
        if "answer" in _tags(cell):
            answer += cell.outputs
            cell.outputs = []
    link = nbformat.v4.new_output("display_data", {"text/html": _downloads([f"notebooks/{name}"])})
    opening = nbformat.v4.new_code_cell("answer", outputs=[*answer, link], metadata={"tags": ["remove-input"]})
    notebook.cells.insert(1, opening)
    return notebook
