"""Progress files for long runs: versioned, checksummed and replaced atomically."""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

from filelock import FileLock, Timeout

from .files import FilePath, checked_path, write_atomically

VERSIONS = {"safeprobe census": 1, "safeprobe run": 1}


def _checksum(content: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


class Record:
    """Rows of integers, stored under the conditions that made them. With no path, nothing is stored."""

    def __init__(self, path: FilePath | None, kind: str, conditions: dict[str, Any]) -> None:
        # Resolved, so that saving through a link replaces its target and not the link.
        self.path = None if path is None else Path(os.path.realpath(checked_path(path)))
        self.name = path
        self.header = {"format": kind, "version": VERSIONS[kind], "conditions": json.loads(json.dumps(conditions))}

    def refuse(self, fault: str) -> NoReturn:
        raise ValueError(f"The record {self.name} {fault}; it is left as it is, so restore it or name another file.")

    def load(self) -> list[list[int]]:
        if self.path is None or not self.path.exists():
            return []
        try:
            content = json.loads(self.path.read_bytes())
            kind, version, stated = content["format"], content["version"], content.pop("checksum")
        except OSError as error:
            self.refuse(f"can't be read ({error.strerror})")
        except (ValueError, KeyError, TypeError, RecursionError):
            self.refuse("is damaged, or is no record")
        if kind != self.header["format"]:
            self.refuse(f"holds a {kind}, not a {self.header['format']}")
        if version != self.header["version"]:
            self.refuse(f"has format version {version}, which this release doesn't know")
        if stated != _checksum(content):
            self.refuse("is damaged (its checksum is wrong)")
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
