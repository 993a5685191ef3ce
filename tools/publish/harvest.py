"""Make the files of `figures/` and `results/tables/` from a notebook's outputs, as its cells name them."""

import base64
import io
import itertools
import re
from typing import Any, TypeAlias

import nbformat
import pandas as pd
from PIL import Image

from study.pictures import as_png, side_by_side, size_of
from study.settings import FOR_THE_REPORT, TABLES

from .explorers import maps_in
from .latex import as_latex

Files: TypeAlias = dict[str, bytes]  # By paths such as "figures/answer.svg".

NAME_KEYS = ("figure", "table", "also")  # Of a cell's metadata.
_SCREEN_PIXELS = 110 / 160  # For each of a chart's own.
_OUR_SVG = re.compile(r'<svg [^>]*width="\d+" height="\d+"[^>]*role="img"')
_OFFERED_FILE = re.compile(r'<a download="(?P<name>[^"]+)" href="data:[^,"]*;base64,(?P<content>[^"]*)"')


def _add(files: Files, folder: str, name: str, content: str | bytes) -> str:
    file = f"{folder}/{name}"
    if not re.fullmatch(r"\w[\w+.-]*", name):
        raise ValueError(f"{name!r} can't name a file; use letters, digits and hyphens.")
    if file in files:
        raise ValueError(f"two cells would write {file}; give one another name in its metadata.")
    files[file] = content.encode() if isinstance(content, str) else content
    return file


def _is_a_drawing(output: Any) -> bool:
    """Ours state their size in pixels. Any other SVG is left as it is."""
    return _OUR_SVG.match(output.get("data", {}).get("image/svg+xml", "")) is not None


def _as_one_picture(drawings: list[Any]) -> Any:
    """With a PNG, since JupyterLab hides SVG until a notebook is trusted."""
    panels = [drawing.data["image/svg+xml"] for drawing in drawings]
    svg = side_by_side(panels)
    title = " ".join(drawing.data["text/plain"].rstrip(".") + "." for drawing in drawings)
    data = {
        "image/png": base64.b64encode(as_png(svg)).decode(),
        "text/plain": title,
        FOR_THE_REPORT: {"panels": panels, "svg": svg + "\n"},
    }
    about = {"image/png": {"alt": title, "width": size_of(svg).width}}
    return nbformat.v4.new_output("display_data", data, metadata=about)


def _with_drawings_joined(outputs: list[Any]) -> list[Any]:
    """Boards that are shown one after another stand side by side."""
    joined = []
    for are_drawings, run in itertools.groupby(outputs, _is_a_drawing):
        alike = list(run)
        joined += [_as_one_picture(alike)] if are_drawings else alike
    return joined


def _captured(output: Any) -> dict[str, Any]:
    return output.get("data", {}).get(FOR_THE_REPORT, {})


def _names(name: str | None, count: int) -> list[str | None]:
    """Several outputs of one cell are numbered."""
    if name is None or count == 1:
        return [name] * count
    return [f"{name}-{number}" for number in range(1, count + 1)]


def _save_picture(output: Any, name: str | None, files: Files) -> None:
    captured = _captured(output)
    svg = captured.pop("svg")
    data = captured.pop("csv", "")
    png = base64.b64decode(output.data["image/png"])
    if "title" in captured:
        title = captured.pop("title") or "A chart"
        width = round(_SCREEN_PIXELS * Image.open(io.BytesIO(png)).width)
        output.data["text/plain"] = title
        output.metadata = nbformat.from_dict({"image/png": {"alt": title, "width": width}})
    if name is None:
        return
    own = [_add(files, "figures", f"{name}.png", png), _add(files, "figures", f"{name}.svg", svg)]
    if data.strip():
        own.append(_add(files, "figures", f"{name}.csv", data))
    output.metadata["files"] = own


def _save_table(output: Any, name: str | None, also: str | None, files: Files) -> None:
    """A table of `sp.rates` may `also` become a LaTeX document, or maps that a reader can switch between."""
    text = _captured(output).pop("csv")
    if name is None:
        return
    own = [_add(files, TABLES, f"{name}.csv", text)]
    if also == "latex":
        own.append(_add(files, TABLES, f"{name}.tex", as_latex(pd.read_csv(io.StringIO(text)))))
    elif also == "maps":
        _captured(output)["maps"] = maps_in(pd.read_csv(io.StringIO(text)))
    output.metadata["files"] = own


def _save_offered_files(output: Any, files: Files) -> None:
    for link in _OFFERED_FILE.finditer(output.get("data", {}).get("text/html", "")):
        _add(files, TABLES, link["name"], base64.b64decode(link["content"]))


def harvest(cell: Any, files: Files) -> None:
    """What only the files needed is taken out of the outputs, which are told their files."""
    cell.outputs = _with_drawings_joined(cell.outputs)
    pictures = [output for output in cell.outputs if "svg" in _captured(output)]
    for output, name in zip(pictures, _names(cell.metadata.get("figure"), len(pictures)), strict=True):
        _save_picture(output, name, files)
    tables = [output for output in cell.outputs if "csv" in _captured(output)]
    for output, name in zip(tables, _names(cell.metadata.get("table"), len(tables)), strict=True):
        _save_table(output, name, cell.metadata.get("also"), files)
    for output in [*pictures, *tables]:
        if not _captured(output):
            del output.data[FOR_THE_REPORT]
    for output in cell.outputs:
        _save_offered_files(output, files)


def without_clashes(files: Files, notebook: Any, taken: Files, prefix: str) -> Files:
    """A name that is taken, as by the original of a copied notebook, gets a prefix, in outputs too."""
    plain_prefix = re.sub(r"[^\w+.-]", "-", prefix)
    new_names = {}
    for file in files:
        folder, _, name = file.rpartition("/")
        new_names[file] = f"{folder}/{plain_prefix}-{name}" if file in taken else file
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "files" in output.get("metadata", {}):
                output.metadata.files = [new_names[file] for file in output.metadata.files]
    return {new_names[file]: content for file, content in files.items()}
