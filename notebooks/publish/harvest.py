"""Write `figures/` and `results/` from an executed notebook's outputs, under the names in its cells' metadata."""

import base64
import io
import itertools
import re
from pathlib import Path
from typing import Any

import nbformat
import pandas as pd
from PIL import Image

from study.pictures import as_png, side_by_side, size_of
from study.settings import FOR_THE_REPORT

from .explorers import maps_in
from .latex import as_latex

NAME_KEYS = ("figure", "table", "also")  # Of a cell's metadata.
_SCREEN_PIXELS = 110 / 160  # For each of a chart's own.
_OFFERED_FILE = re.compile(r'<a download="(?P<name>[^"]+)" href="data:[^,"]*;base64,(?P<content>[^"]*)"')


def _write(folder: Path, file: str, content: str | bytes) -> str:
    _, _, name = file.partition("/")
    if not re.fullmatch(r"\w[\w+.-]*", name):
        raise ValueError(f"{name!r} can't name a file; use letters, digits and hyphens.")
    path = folder / file
    path.parent.mkdir(exist_ok=True)
    try:
        with path.open("xb") as opened:
            opened.write(content.encode() if isinstance(content, str) else content)
    except FileExistsError:
        raise ValueError(f"two cells would write {file}; give one another name in its metadata.") from None
    return file


def _is_a_drawing(output: Any) -> bool:
    return "image/svg+xml" in output.get("data", {})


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


def _save_picture(output: Any, name: str | None, folder: Path) -> None:
    captured = _captured(output)
    svg = captured.pop("svg")
    data = captured.pop("csv", "")
    png = base64.b64decode(output.data["image/png"])
    is_a_chart = "title" in captured
    if is_a_chart:
        title = captured.pop("title") or "A chart"
        width = round(_SCREEN_PIXELS * Image.open(io.BytesIO(png)).width)
        output.data["text/plain"] = title
        output.metadata = nbformat.from_dict({"image/png": {"alt": title, "width": width}})
    if name is None:
        return
    files = [_write(folder, f"figures/{name}.svg", svg)]
    if is_a_chart:
        _write(folder, f"figures/{name}.png", png)
    if data.strip():
        files.append(_write(folder, f"figures/{name}.csv", data))
    output.metadata["files"] = files


def _save_table(output: Any, name: str | None, also: str | None, folder: Path) -> None:
    """A table of `sp.rates` may `also` become a LaTeX document, or maps that a reader can switch between."""
    text = _captured(output).pop("csv")
    if name is None:
        return
    files = [_write(folder, f"results/{name}.csv", text)]
    if also == "latex":
        files.append(_write(folder, f"results/{name}.tex", as_latex(pd.read_csv(io.StringIO(text)))))
    elif also == "maps":
        _captured(output)["maps"] = maps_in(pd.read_csv(io.StringIO(text)))
    output.metadata["files"] = files


def _save_offered_files(output: Any, folder: Path) -> None:
    for link in _OFFERED_FILE.finditer(output.get("data", {}).get("text/html", "")):
        _write(folder, f"results/{link['name']}", base64.b64decode(link["content"]))


def harvest(cell: Any, folder: Path) -> None:
    """What only the files needed is taken out of the outputs, which are told their files."""
    cell.outputs = _with_drawings_joined(cell.outputs)
    pictures = [output for output in cell.outputs if "svg" in _captured(output)]
    for output, name in zip(pictures, _names(cell.metadata.get("figure"), len(pictures)), strict=True):
        _save_picture(output, name, folder)
    tables = [output for output in cell.outputs if "csv" in _captured(output)]
    for output, name in zip(tables, _names(cell.metadata.get("table"), len(tables)), strict=True):
        _save_table(output, name, cell.metadata.get("also"), folder)
    for output in [*pictures, *tables]:
        if not _captured(output):
            del output.data[FOR_THE_REPORT]
    for output in cell.outputs:
        _save_offered_files(output, folder)
