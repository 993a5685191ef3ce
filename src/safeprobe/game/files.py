"""Paths, and writing files, with failures as plain sentences."""

import os
import uuid
from pathlib import Path
from typing import TypeAlias

from .checks import shown

FilePath: TypeAlias = str | os.PathLike[str]
_DRAFTS = "." + "[0-9a-f]" * 32 + ".tmp"


def checked_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise ValueError(f"{shown(path)} is not the path of a file.")
    return Path(os.path.expanduser(path))


def write_atomically(path: FilePath, content: bytes) -> None:
    """Whenever the process is killed, the file holds either all its old content or all its new."""
    target = Path(os.path.realpath(checked_path(path)))
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise ValueError(f"The file {path} can't be written ({error.strerror}).") from None
    finally:
        if draft.exists():
            draft.unlink()


def remove_drafts(folder: Path) -> None:
    """Those that a kill left behind, in the middle of `write_atomically`."""
    for draft in folder.glob(_DRAFTS):
        draft.unlink()
