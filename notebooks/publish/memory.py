"""What each notebook gave when it last ran, and what that depended on. It lies in build/, which git ignores."""

import base64
import functools
import hashlib
import json
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from study.files import write_atomically
from study.settings import ROOT

from .execute import Executed
from .harvest import NAME_KEYS, Files
from .sources import code_cells, tags_of

_HERE = Path(__file__).parent
# Beside what its kernel opens, a notebook's outputs depend on the code that tidies them, and on which counts there are.
_ALWAYS_READ = {
    *(_HERE / f"{name}.py" for name in ("execute", "explorers", "harvest", "kernel", "latex", "memory")),
    ROOT / "notebooks" / "study" / "pictures.py",
    ROOT / "src" / "safeprobe" / "exact" / "counts",
}
_TAGS_THAT_STEER = {"raises-exception", "skip-execution"}
_IN_FLUX = "changed during the run"


def digest(value: object) -> str:
    content = value if isinstance(value, bytes) else repr(value).encode()
    return hashlib.sha256(content).hexdigest()[:20]


def code_of(notebook: Any) -> list[object]:
    """All in a notebook that bears on its outputs."""
    code: list[object] = []
    for cell in code_cells(notebook):
        names = [cell.metadata.get(key) for key in NAME_KEYS]
        code.append((cell.source, names, _TAGS_THAT_STEER.intersection(tags_of(cell))))
    return code


def _fingerprint(name: str) -> str | None:
    path = Path(name)
    try:
        if path.is_dir():
            return digest(sorted(entry.name for entry in path.glob("[!._]*")))
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:20]
    except OSError:
        pass
    return None


def _fingerprints(paths: Iterable[Path], started: float) -> dict[str, str | None]:
    """A file that changed after the run started may have been read before that, so it will never match."""
    fingerprints = {}
    for path in sorted(paths):
        fingerprint = _fingerprint(str(path))
        if fingerprint and path.is_file() and started <= path.stat().st_ctime <= time.time():
            fingerprint = _IN_FLUX
        fingerprints[str(path)] = fingerprint
    return fingerprints


class LastRun(NamedTuple):
    notebook: Any
    files: Files
    change: str | None  # What has changed since, if anything has.


class Memory:
    """Each notebook has an entry for each set of values that make has given it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._fingerprint = functools.cache(_fingerprint)  # Most files are read by every notebook.
        # The paths in an entry are whole, so it says nothing of a copy of the project.
        self._setting = [str(ROOT), sys.prefix, sys.version]
        self._machinery = {str(path): _fingerprint(str(path)) for path in _ALWAYS_READ}

    def _entry(self, name: str, overrides: dict[str, Any]) -> Path:
        return self.folder / f"{Path(name).stem}-{digest(overrides)}.json"

    def keep(self, name: str, overrides: dict[str, Any], executed: Executed, started: float) -> None:
        content = {
            "setting": self._setting,
            "reads": _fingerprints(executed.reads, started) | self._machinery,
            "notebook": executed.notebook,
            "files": {file: base64.b64encode(content).decode() for file, content in executed.files.items()},
        }
        self.folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self._entry(name, overrides), json.dumps(content).encode())

    def recall(self, name: str, overrides: dict[str, Any], notebook: Any) -> LastRun | None:
        try:
            content = json.loads(self._entry(name, overrides).read_bytes())
            last = nbformat.from_dict(content["notebook"])
            files = {file: base64.b64decode(text) for file, text in content["files"].items()}
            return LastRun(last, files, self._change(content, last, notebook))
        except (OSError, ValueError, KeyError):
            return None

    def _change(self, content: dict[str, Any], last: Any, notebook: Any) -> str | None:
        if code_of(last) != code_of(notebook):
            return "its code"
        if content["setting"] != self._setting:
            return "Python, or the project's folder"
        for name, fingerprint in content["reads"].items():
            if self._fingerprint(name) != fingerprint:
                return name.removeprefix(f"{ROOT}/")
        return None
