"""An executed notebook, rearranged as a page of the report."""

import copy
import html
import re
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import quote

import nbformat

from study.settings import FOR_THE_REPORT

from .explorers import game_stepper, map_switcher
from .harvest import Files
from .parameters import GIVEN_TAG
from .sources import code_cells, tags_of

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_WIDGET = "application/vnd.jupyter.widget-view+json"
_PROMPTS = {"parameters": "Parameters", GIVEN_TAG: "The values given for this run"}
_OUT_OF_DATE = """```{warning}
This page is as it last ran. Its code, or something that it reads, has changed since.
`make report` without `ONLY` brings it up to date.
```"""


class Page(NamedTuple):
    """An executed notebook, with its figures and tables."""

    name: str
    part: str
    notebook: Any
    files: Files
    is_current: bool = True

    def saved(self) -> bytes:
        return f"{nbformat.writes(self.notebook)}\n".encode()


def _own_title(notebook: Any) -> str | None:
    opening = [cell.source for cell in notebook.cells[:1] if cell.cell_type == "markdown"]
    heading = re.match(r"\s*# +(.+)", "".join(opening))
    return heading[1] if heading else None


def title_of(page: Page) -> str:
    return _own_title(page.notebook) or PurePosixPath(page.name).stem


def answer_of(notebook: Any) -> str:
    """As Markdown."""
    outputs = [output for cell in code_cells(notebook) if "answer" in tags_of(cell) for output in cell.outputs]
    return "\n\n".join(output.get("text") or output.get("data", {}).get("text/markdown", "") for output in outputs)


def _downloads(files: list[str], remark: str = "") -> str:
    if not files:
        return ""
    links = []
    for file in files:
        name = PurePosixPath(file).name
        links.append(f'<a href="{quote(file)}" download>{html.escape(name)}</a>')
    return f'<p class="downloads">Download: {" · ".join(links)}{remark}</p>'


def _table(markup: str) -> str:
    without_ids = re.sub(r' id="T_study[^"]*"', "", markup)  # Every styled table has the same ones.
    return f'<div class="scrolls" tabindex="0">{without_ids}</div>'


def _boards(panels: list[str]) -> str:
    figures = "".join(f"<figure>{svg}</figure>" for svg in panels)
    return f'<div class="boards">{figures}</div>'


def _chart(metadata: Any) -> str:
    about = metadata["image/png"]
    png = quote(metadata.files[0])
    attributes = f'src="{png}" width="{about.width}" alt="{html.escape(about.alt)}"'
    image = f'<img class="chart dark-light" {attributes}>'
    return f'<button type="button" class="enlarges" title="Enlarge">{image}</button>'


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
    output.data.pop(_WIDGET, None)  # It needs a kernel, so its text stands in.
    markup = _as_html(output)
    if markup:
        files = output.metadata.get("files", [])
        output.data = {"text/html": markup + _downloads(files)}
        output.metadata = {}


def _embed_attachments(cell: Any) -> None:
    """The pictures that were pasted into a Markdown cell."""
    for name, pictures in cell.pop("attachments", {}).items():
        for kind, content in pictures.items():
            for written in {name, quote(name)}:
                cell.source = cell.source.replace(f"(attachment:{written})", f"(data:{kind};base64,{content})")


def _link_to_notebook(page: Page) -> str:
    needs_the_project = any(re.search(r"(?m)^(from|import) study\b", cell.source) for cell in page.notebook.cells)
    remark = ", which runs in the project's folder" if needs_the_project else ""
    return _downloads([f"notebooks/{page.name}"], remark)


def laid_out(page: Page) -> Any:
    """The answer comes straight after the question, before the code that finds it."""
    notebook = copy.deepcopy(page.notebook)
    notebook.metadata = nbformat.from_dict({"kernelspec": _KERNEL, "language_info": {"name": "python"}})
    notebook.nbformat_minor = 5
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    if not _own_title(notebook):
        notebook.cells.insert(0, nbformat.v4.new_markdown_cell(f"# {title_of(page)}"))
    answer: list[Any] = []
    for number, cell in enumerate(notebook.cells):
        cell.id = str(number)
        _embed_attachments(cell)
        for output in cell.get("outputs", []):
            _redraw(output)
        for tag in _PROMPTS.keys() & tags_of(cell):
            cell.metadata.tags = sorted({*cell.metadata.tags, "hide-input"})
            cell.metadata["mystnb"] = {"code_prompt_show": _PROMPTS[tag], "code_prompt_hide": "Hide the parameters"}
        if "answer" in tags_of(cell) and "outputs" in cell:
            answer += cell.outputs
            cell.outputs = []
    link = nbformat.v4.new_output("display_data", {"text/html": _link_to_notebook(page)})
    opening = nbformat.v4.new_code_cell("answer", outputs=[*answer, link], metadata={"tags": ["remove-input"]})
    notebook.cells.insert(1, opening)
    if not page.is_current:
        notebook.cells.insert(1, nbformat.v4.new_markdown_cell(_OUT_OF_DATE))
    return notebook
