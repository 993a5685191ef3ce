"""The one way to keep and resume a long run: a progress file that is versioned, checksummed and replaced atomically."""

import hashlib
import json
import os
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, TypeAlias

from filelock import FileLock, Timeout

from ..game.checks import shown
from ..game.files import FilePath, checked_path, write_atomically

Rows: TypeAlias = Sequence[Sequence[int]]
Content: TypeAlias = dict[str, Any]  # A whole record, without its checksum.


class Format(NamedTuple):
    save_seconds: int  # The pause between saves. Where a piece of work takes long there is none, and each is saved.
    # To change a format, add a function here. The first turns version 1 into version 2, and so on.
    migrations: Sequence[Callable[[Content], Content]] = ()

    @property
    def version(self) -> int:
        return 1 + len(self.migrations)


CEILING = "safeprobe ceiling"
CENSUS = "safeprobe census"
CENSUSES = "safeprobe censuses"
ONWARD_RUN = "safeprobe onward run"
RUN = "safeprobe run"
WALK = "safeprobe walk"
FORMATS = {
    CEILING: Format(save_seconds=0),
    CENSUS: Format(save_seconds=0),
    CENSUSES: Format(save_seconds=10),
    ONWARD_RUN: Format(save_seconds=10),
    RUN: Format(save_seconds=10),
    WALK: Format(save_seconds=10),
}


class UnfinishedError(ValueError):
    """The record holds a census, or a ceiling, that has still to be finished."""


def _compact(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


def _checksum(content: Content) -> str:
    return hashlib.sha256(_compact(content).encode()).hexdigest()


def _refuse(path: FilePath | None, fault: str, advice: str) -> NoReturn:
    raise ValueError(f"The record {path} {fault}; it is left as it is, so {advice}.")


def _refuse_unsound(path: FilePath | None, fault: str) -> NoReturn:
    _refuse(path, fault, advice="restore it or name another file")


def stored_content(path: FilePath | None) -> Content | None:
    """A whole record of any kind, as its format's latest version has it; or None if there is no such file."""
    if path is None or not checked_path(path).exists():
        return None
    try:
        content = json.loads(checked_path(path).read_bytes())
        kind = str(content["format"])
        version = content["version"]
        stated_checksum = content.pop("checksum")
    except OSError as error:
        _refuse_unsound(path, f"can't be read ({error.strerror})")
    except (ValueError, KeyError, TypeError, RecursionError):
        _refuse_unsound(path, "is damaged, or is no record")
    if kind not in FORMATS or version not in range(1, FORMATS[kind].version + 1):
        fault = f"has format version {version} of {shown(kind)}, which this release doesn't know"
        _refuse(path, fault, advice="open it with a later release, or name another file")
    if stated_checksum != _checksum(content):
        _refuse_unsound(path, "is damaged (its checksum is wrong)")
    for migrate in FORMATS[kind].migrations[version - 1 :]:
        content = migrate(content)
    return content


class Record:
    """Rows of integers, stored under the conditions that made them. With no path, nothing is stored."""

    def __init__(self, path: FilePath | None, kind: str, conditions: dict[str, Any]) -> None:
        # Resolved, so that saving through a link replaces its target and not the link.
        self.path = None if path is None else Path(os.path.realpath(checked_path(path)))
        self.name = path
        self.format = FORMATS[kind]
        as_stored = json.loads(json.dumps(conditions))  # Tuples come back as lists.
        self.header = {"format": kind, "version": self.format.version, "conditions": as_stored}

    def refuse_as_damaged(self, sign: str) -> NoReturn:
        _refuse_unsound(self.name, f"is damaged ({sign})")

    def load(self) -> Rows:
        content = stored_content(self.path)
        if content is None:
            return []
        stated = content["conditions"]
        if content["format"] != self.header["format"]:
            held = content["format"]
            if stated.get("logic"):
                held += f" for logic {stated['logic']}"
            _refuse(self.name, f"holds a {held}, not a {self.header['format']}", advice="name another file")
        for name, wanted in self.header["conditions"].items():
            if stated.get(name) != wanted:
                _refuse(self.name, f"is for {name} {stated.get(name)}, not {wanted}", advice="name another file")
        return list(content["rows"])

    def save(self, rows: Rows) -> None:
        """With a line for each row, so that a record's history is easy to read."""
        if self.path is None:
            return
        header = self.header | {"checksum": _checksum(self.header | {"rows": rows})}
        entries = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in header.items()]
        entries.append('"rows": [\n' + ",\n".join(map(_compact, rows)) + "\n]")
        text = "{\n" + ",\n".join(entries) + "\n}\n"
        write_atomically(self.path, text.encode())

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep other runs from writing. The system lets go of the lock when a process dies."""
        if self.path is None:
            yield
            return
        # The lock's file may outlast the run, and the next run may be another user's.
        lock = FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=0, mode=0o666)
        try:
            lock.acquire()
        except Timeout:
            raise ValueError(
                f"The record {self.name} is in use by another run, which holds {lock.lock_file}; wait, or stop it."
            ) from None
        except OSError as error:
            if os.path.exists(lock.lock_file):
                raise ValueError(
                    f"The lock file {lock.lock_file} can't be opened ({error.strerror}); another user's run may have "
                    f"left it. If no run is using the record {self.name}, delete the lock file."
                ) from None
            raise ValueError(f"The record {self.name} can't be written ({error.strerror}).") from None
        try:
            yield
        finally:
            lock.release()

    def finish(self, is_finished: Callable[[Rows], bool], go_on: Callable[[Rows], Generator[Rows, None, None]]) -> Rows:
        """The rows of the finished run. A record that is finished already is only read.

        `go_on` starts from the rows on record, and yields all the rows anew whenever a piece of work ends. It never
        changes those that it has yielded, so that Ctrl-C can't leave a piece half counted.
        """
        rows = self.load()
        if is_finished(rows):
            return rows
        with self.held():
            rows = self.load()  # Another run may have gone on before we had the lock.
            saved = rows
            saved_at = time.monotonic()
            with closing(go_on(rows)) as stages:
                try:
                    for rows in stages:
                        if time.monotonic() >= saved_at + self.format.save_seconds:
                            self.save(rows)
                            saved = rows
                            saved_at = time.monotonic()
                finally:  # On Ctrl-C too.
                    if rows is not saved:
                        self.save(rows)
        return rows
