"""Progress files for long runs: versioned, checksummed and replaced atomically."""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

from filelock import FileLock, Timeout

from ..game.checks import shown
from .files import FilePath, checked_path, write_atomically

CENSUS, RUN, WALK = "safeprobe census", "safeprobe run", "safeprobe walk"
VERSIONS = {CENSUS: 1, RUN: 1, WALK: 1}
SAVE_SECONDS = 10


def _checksum(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _refuse(path: FilePath | None, fault: str) -> NoReturn:
    raise ValueError(f"The record {path} {fault}; it is left as it is, so restore it or name another file.")


def stored_content(path: FilePath | None) -> dict[str, Any] | None:
    """A whole record of any kind, or None if there is no such file."""
    if path is None or not checked_path(path).exists():
        return None
    try:
        content = json.loads(checked_path(path).read_bytes())
        kind, version, stated = str(content["format"]), content["version"], content.pop("checksum")
    except OSError as error:
        _refuse(path, f"can't be read ({error.strerror})")
    except (ValueError, KeyError, TypeError, RecursionError):
        _refuse(path, "is damaged, or is no record")
    if version != VERSIONS.get(kind):
        _refuse(path, f"has format version {version} of {shown(kind)}, which this release doesn't know")
    if stated != _checksum(content):
        _refuse(path, "is damaged (its checksum is wrong)")
    return content


class Record:
    """Rows of integers, stored under the conditions that made them. With no path, nothing is stored."""

    def __init__(self, path: FilePath | None, kind: str, conditions: dict[str, Any]) -> None:
        # Resolved, so that saving through a link replaces its target and not the link.
        self.path = None if path is None else Path(os.path.realpath(checked_path(path)))
        self.name = path
        self.header = {"format": kind, "version": VERSIONS[kind], "conditions": json.loads(json.dumps(conditions))}

    def refuse(self, fault: str) -> NoReturn:
        _refuse(self.name, fault)

    def load(self) -> list[list[int]]:
        content = stored_content(self.path)
        if content is None:
            return []
        if content["format"] != self.header["format"]:
            logic = content["conditions"].get("logic")
            held = f"{content['format']} for logic {logic}" if logic else content["format"]
            self.refuse(f"holds a {held}, not a {self.header['format']}")
        for name, wanted in self.header["conditions"].items():
            if (stored := content["conditions"].get(name)) != wanted:
                self.refuse(f"is for {name} {stored}, not {wanted}")
        return list(content["rows"])

    def save(self, rows: Sequence[Sequence[int]]) -> None:
        if self.path is not None:
            header = self.header | {"checksum": _checksum(self.header | {"rows": rows})}
            lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in header.items()]
            lines.append('"rows": [\n' + ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows) + "\n]")
            write_atomically(self.path, ("{\n" + ",\n".join(lines) + "\n}\n").encode())

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep other runs from writing. The system lets go of the lock when a process dies."""
        if self.path is None:
            yield
            return
        lock = FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=0)
        try:
            lock.acquire()
        except Timeout:
            raise ValueError(
                f"The record {self.name} is in use by another run, which holds {lock.lock_file}; wait, or stop it."
            ) from None
        except OSError as error:
            raise ValueError(f"The record {self.name} can't be written ({error.strerror}).") from None
        try:
            yield
        finally:
            lock.release()
