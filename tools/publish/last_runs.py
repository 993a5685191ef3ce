"""What each notebook gave when it last ran, and what that depended on. It lies in build/, which git ignores."""

import base64
import functools
import hashlib
import json
import math
import os
import stat
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from safeprobe.game.files import write_atomically
from study.settings import ROOT

from .execute import Executed
from .harvest import NAME_KEYS, Files
from .sources import code_cells, tags_of

_HERE = Path(__file__).parent
# Beside what its kernel opens, a notebook's outputs depend on the code that tidies them, and on which counts there are.
_ALWAYS_READ = {
    *(_HERE / f"{name}.py" for name in ("execute", "explorers", "harvest", "kernel", "last_runs", "latex")),
    ROOT / "notebooks" / "study" / "pictures.py",
    ROOT / "src" / "safeprobe" / "exact" / "counts",
}
_TAGS_THAT_STEER = {"raises-exception", "skip-execution"}
_IN_FLUX = "changed during the run"


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:20]


def code_of(notebook: Any) -> list[object]:
    """All in a notebook that bears on its outputs."""
    code: list[object] = []
    for cell in code_cells(notebook):
        names = [cell.metadata.get(key) for key in NAME_KEYS]
        code.append((cell.source, names, _TAGS_THAT_STEER.intersection(tags_of(cell))))
    return code


@functools.cache
def _digest_of_file(name: str, changed: int, size: int) -> str:
    """Most files are read by every notebook. The time and size only tell the cache when to read one again."""
    with open(name, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:20]


def _fingerprint(name: str, started: float = math.inf) -> str | None:
    """A file that changed after a run started may have been read before that, so it will never match."""
    try:
        status = os.stat(name)
        if stat.S_ISDIR(status.st_mode):
            return digest(sorted(entry.name for entry in Path(name).glob("[!._]*")))
        if not stat.S_ISREG(status.st_mode):
            return None
        if started <= status.st_ctime <= time.time():
            return _IN_FLUX
        return _digest_of_file(name, status.st_ctime_ns, status.st_size)
    except OSError:
        return None


class LastRun(NamedTuple):
    notebook: Any
    files: Files
    change: str | None  # What has changed since, if anything has.


class Memory:
    """Each notebook has an entry for each set of values that make has given it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # The paths in an entry are whole, so it says nothing of a copy of the project.
        self._setting = [str(ROOT), sys.prefix, sys.version]
        self._machinery = {str(path): _fingerprint(str(path)) for path in _ALWAYS_READ}

    def _entry(self, name: str, overrides: dict[str, Any]) -> Path:
        return self.folder / f"{Path(name).stem}-{digest(overrides)}.json"

    def keep(self, name: str, overrides: dict[str, Any], executed: Executed, started: float) -> None:
        reads = {path: _fingerprint(path, started) for path in sorted(map(str, executed.reads))}
        content = {
            "setting": self._setting,
            "reads": reads | self._machinery,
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
            if _fingerprint(name) != fingerprint:
                return name.removeprefix(f"{ROOT}/")
        return None
