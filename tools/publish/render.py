"""The report: the executed notebooks and the manual, as pages that need no network."""

import base64
import io
import json
import shutil
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path

import nbformat
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.console import strip_escape_sequences  # type: ignore[attr-defined]
from sphinx.util.docutils import docutils_namespace, patch_docutils

from study.settings import ROOT

from .pages import Page, laid_out

_MANUAL = ("installation", "parameters", "api", "formats", "methods", "limits", "clusters", "extending")
_DOWNLOADS = ("figures", "results", "notebooks", "_downloads")


def _toctree(caption: str, entries: list[str]) -> str:
    return "\n".join(["```{toctree}", ":hidden:", f":caption: {json.dumps(caption)}", "", *entries, "```"])


def _contents(pages: list[Page]) -> str:
    parts: dict[str, list[str]] = {}
    for page in pages:
        parts.setdefault(page.part, []).append("self" if page is pages[0] else page.name)
    parts["Manual"] = [*(f"/docs/{name}" for name in _MANUAL), "/CHANGELOG"]
    return "\n\n".join(_toctree(part, entries) for part, entries in parts.items())


def _gather_sources(pages: list[Page], folder: Path) -> None:
    """Laid out as the project is, so that a link that works there works here."""
    for name in "docs", "verify":
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "CHANGELOG.md", folder)
    (folder / "notebooks").mkdir()
    for neighbour in (ROOT / "notebooks").glob("[!.]*"):
        if neighbour.suffix != ".ipynb":
            (folder / "notebooks" / neighbour.name).symlink_to(neighbour)
    for page in pages:
        notebook = laid_out(page)
        if page is pages[0]:
            notebook.cells.append(nbformat.v4.new_markdown_cell(_contents(pages)))
        (folder / "notebooks" / page.name).write_text(json.dumps(notebook), "utf-8")


def _run_sphinx(scratch: Path, output: Path, settings: dict[str, object]) -> None:
    """In this process, which has imported most of what it needs."""
    sources = scratch / "sources"
    here = Path(__file__).parent
    warnings = io.StringIO()
    try:
        with patch_docutils(here), docutils_namespace():
            trees = scratch / "trees"
            Sphinx(sources, here, output, trees, "html", confoverrides=settings, status=None, warning=warnings).build()
    except SphinxError as error:
        raise ValueError(f"The report could not be rendered, so the last good one is kept:\n{error}") from None
    sys.stderr.write(strip_escape_sequences(warnings.getvalue()).replace(f"{sources.resolve()}/", ""))


def write_file(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _wrap_downloads(report: Path) -> None:
    """A page that is opened from disk can't save a file beside it, but may load a script. See `static/reading.js`."""
    for path in [path for name in _DOWNLOADS for path in report.glob(f"{name}/**/*") if path.is_file()]:
        script = f'saveAs({json.dumps(path.name)}, "{base64.b64encode(path.read_bytes()).decode()}");\n'
        write_file(report / "_saved" / f"{path.relative_to(report)}.js", script.encode())


def render(pages: list[Page], folder: Path, left_out: Collection[str] = ()) -> None:
    """The first page becomes index.html. `left_out` names notebooks of the project that the report hasn't got."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as name:
        scratch = Path(name)
        _gather_sources(pages, scratch / "sources")
        settings: dict[str, object] = {"root_doc": f"notebooks/{Path(pages[0].name).stem}", "left_out": list(left_out)}
        _run_sphinx(scratch, scratch / "html", settings)
        (scratch / "html").rename(folder)
    for page in pages:
        for file, content in (page.files | {f"notebooks/{page.name}": page.saved()}).items():
            write_file(folder / file, content)
    _wrap_downloads(folder)
