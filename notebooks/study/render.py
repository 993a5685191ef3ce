"""Executed notebooks as linked pages that need no network and no script: maths becomes MathML."""

import base64
import html
import itertools
import re
from pathlib import Path
from typing import Any

import jinja2
import nbformat
import pygments
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

_IMAGES = {"image/png": "png", "image/svg+xml": "svg"}


def _highlighted(code: str, language: str = "python", _attributes: str = "") -> str:
    return (
        pygments.highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))
        if language == "python"
        else html.escape(code)
    )


def _maths(latex: str, options: dict[str, Any]) -> str:
    return convert(latex, display="block" if options["display_mode"] else "inline")


_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "highlight": _highlighted})
    .enable("table")
    .use(dollarmath_plugin, renderer=_maths)
    .use(anchors_plugin, max_level=3, slug_func=lambda title: title.replace(" ", "-"))  # As Jupyter names them.
)


def page_name(notebook: str) -> str:
    return "index.html" if notebook.startswith("00-") else f"{Path(notebook).stem}.html"


def _output(output: Any, image_stem: Path) -> str:
    data = output.get("data", {})
    for kind, suffix in _IMAGES.items():
        if kind in data:
            path = image_stem.with_suffix(f".{suffix}")
            path.write_bytes(base64.b64decode(data[kind]) if suffix == "png" else data[kind].encode())
            alt = html.escape(output.metadata.get(kind, {}).get("alt", data.get("text/plain", "")))
            return f'<figure><a href="images/{path.name}"><img src="images/{path.name}" alt="{alt}"></a></figure>'
    if "text/markdown" in data:
        return _MARKDOWN.render(data["text/markdown"])
    return data.get("text/html") or f"<pre>{html.escape(data.get('text/plain', output.get('text', '')))}</pre>"


def _labelled(table: re.Match[str]) -> str:
    """Give each cell its heading, which a narrow screen shows in place of columns."""
    headings = itertools.cycle(re.sub("<.*?>", "", heading) for heading in re.findall(r"<th>(.*?)</th>", table[0]))
    labelled = re.sub("<td>", lambda _: f'<td data-label="{next(headings)}">', table[0])
    return f'<div class="table" tabindex="0">{labelled}</div>'


def _body(notebook: Any, image_stem: Path) -> str:
    parts = []
    for number, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            parts.append(_MARKDOWN.render(cell.source))
            continue
        tags = cell.metadata.get("tags", [])
        label = (
            "parameters"
            if "parameters" in tags
            else "this run's parameters"
            if "injected-parameters" in tags
            else "code"
        )
        code = f"<pre><code>{_highlighted(cell.source)}</code></pre>"
        parts.append(f"<details{' open' * ('show' in tags)}><summary>{label}</summary>{code}</details>")
        parts += [_output(output, Path(f"{image_stem}-{number}-{index}")) for index, output in enumerate(cell.outputs)]
    body = re.sub(r'href="(\d\d-[\w-]+\.ipynb)', lambda link: f'href="{page_name(link[1])}', "\n".join(parts))
    return re.sub(r"(?s)<table.*?</table>", _labelled, body)


def render(notebooks: list[Path], folder: Path) -> None:
    (folder / "images").mkdir(parents=True)
    template = jinja2.Template(Path(__file__).with_name("page.html").read_text("utf-8"), autoescape=True)
    read = {path: nbformat.read(path, as_version=4) for path in notebooks}
    pages = [
        {"file": page_name(path.name), "title": notebook.cells[0].source.splitlines()[0].lstrip("# ")}
        for path, notebook in read.items()
    ]
    for number, (path, notebook) in enumerate(read.items()):
        body = _body(notebook, folder / "images" / path.stem)
        page = template.render(pages=pages, number=number, body=body, code_style=HtmlFormatter().get_style_defs("pre"))
        (folder / page_name(path.name)).write_text(page, "utf-8")
