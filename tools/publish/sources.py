"""The notebooks in the folder, as their authors saved them."""

import reprlib
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

_TAKEN_NAMES = ("index", "search")


class Source(NamedTuple):
    """It is read once, so its file may be saved again during a run."""

    path: Path
    content: bytes
    notebook: Any

    @property
    def name(self) -> str:
        return self.path.name


def tags_of(cell: Any) -> list[str]:
    return cell.metadata.get("tags", [])


def code_cells(notebook: Any) -> list[Any]:
    """Without the empty ones, which JupyterLab leaves behind."""
    return [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]


def read_source(path: Path) -> Source:
    if path.stem.lower() in _TAKEN_NAMES:
        raise ValueError(f"The report has a page of its own called {path.stem}; give {path.name} another name.")
    try:
        content = path.read_bytes()
        notebook = nbformat.reads(content.decode("utf-8-sig"), as_version=4)
    except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{path.name} can't be read as a notebook ({error}); restore it.") from None
    return Source(path, content, notebook)


def sources_in(folder: Path) -> list[Source]:
    """In the report's order, which is that of their names. A name that starts with _ is a draft's."""
    paths = sorted(folder.glob("[!._]*.ipynb"), key=lambda path: path.stem.lower())
    return [read_source(path) for path in paths]


def parts_of(sources: list[Source]) -> list[str]:
    """Each notebook's part of the report. One whose metadata has no `part` is in that of the one before it."""
    parts = []
    part = "Notebooks"
    for source in sources:
        part = source.notebook.metadata.get("part", part)
        parts.append(part)
    return parts


def chosen(only: str, sources: list[Source]) -> set[str]:
    """ONLY= holds numbers or names of notebooks. Without it, all are chosen."""
    found = set()
    for item in only.split(","):
        is_one_name = any(item.strip() in (source.path.stem, source.name) for source in sources)
        for word in [item.strip()] if is_one_name else item.split():
            found |= _called(word, sources)
    return found or {source.name for source in sources}


def _called(word: str, sources: list[Source]) -> set[str]:
    matches = set()
    for source in sources:
        number = source.name.partition("-")[0]
        if word.zfill(2) == number or word in (source.path.stem, source.name, f"notebooks/{source.name}"):
            matches.add(source.name)
    if not matches:
        example = sources[0].path.stem
        raise ValueError(f"There is no notebook {reprlib.repr(word)}; ONLY takes numbers, or names such as {example}.")
    return matches
