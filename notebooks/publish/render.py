"""The report: the executed notebooks and the manual, as pages that need no network."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat

from study.settings import ROOT

from .pages import as_page, relinked
from .search import write_search_index

_PARTS = {"The study": range(6), "Why trust it": range(6, 10), "Beyond": range(10, 100)}  # By the notebooks' numbers.
_MANUAL = ("parameters", "api", "formats", "methods", "limits", "clusters", "extending")


def _toctree(caption: str, pages: list[str]) -> str:
    return "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", "", *pages, "```"])


def _contents(notebooks: list[Path]) -> str:
    trees = []
    for part, numbers in _PARTS.items():
        pages = ["self" if path == notebooks[0] else path.stem for path in notebooks if int(path.name[:2]) in numbers]
        if pages:
            trees.append(_toctree(part, pages))
    trees.append(_toctree("Manual", [*(f"docs/{name}" for name in _MANUAL), "CHANGELOG"]))
    return "\n\n".join(trees)


def _gather_sources(notebooks: list[Path], folder: Path) -> None:
    (folder / "docs").mkdir(parents=True)
    for program in ROOT.glob("verify/*.c"):
        shutil.copy(program, folder)
    shutil.copy(ROOT / "CHANGELOG.md", folder)
    for name in _MANUAL:
        text = (ROOT / "docs" / f"{name}.md").read_text("utf-8")
        text = relinked(text.replace("](../notebooks/", "](../"))
        (folder / "docs" / f"{name}.md").write_text(text, "utf-8")
    for path in notebooks:
        page = as_page(nbformat.read(path, as_version=4), path.name)
        if path == notebooks[0]:
            page.cells.append(nbformat.v4.new_markdown_cell(_contents(notebooks)))
            nbformat.write(page, folder / "index.ipynb")
        else:
            nbformat.write(page, folder / path.name)


def _run_sphinx(sources: Path, trees: Path, output: Path) -> None:
    options = ["--quiet", "--conf-dir", str(Path(__file__).parent), "--doctree-dir", str(trees)]
    command = [sys.executable, "-m", "sphinx", *options, str(sources), str(output)]
    run = subprocess.run(command, capture_output=True, text=True, start_new_session=True)
    if run.returncode:
        raise ValueError(f"The report could not be rendered, so the last good one is kept:\n{run.stderr}")
    without_folders = re.sub(r"(?m)^.*[/\\]pages[/\\]", "", run.stderr)
    sys.stderr.write(without_folders)


def render(notebooks: list[Path], made_in: list[Path], folder: Path) -> None:
    """`made_in` are the folders that hold `figures/` and `results/`; a later one takes precedence."""
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        sources = Path(scratch, "pages")
        output = Path(scratch, "html")
        _gather_sources(notebooks, sources)
        _run_sphinx(sources, Path(scratch, "trees"), output)
        write_search_index(output)
        output.rename(folder)
    hidden_files = shutil.ignore_patterns(".*")
    for name in "figures", "results":
        for source in made_in:
            if (source / name).exists():
                shutil.copytree(source / name, folder / name, ignore=hidden_files, dirs_exist_ok=True)
    (folder / "notebooks").mkdir()
    for path in notebooks:
        shutil.copy(path, folder / "notebooks")
