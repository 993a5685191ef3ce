"""Write a file so that, whenever the process is killed, it holds either all its old content or all its new."""

import os
import uuid
from pathlib import Path

_DRAFTS = "." + "[0-9a-f]" * 32 + ".tmp"


def write_atomically(path: Path, content: bytes) -> None:
    target = path.resolve()  # A link stays a link.
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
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
    """Those that a kill left behind."""
    for draft in folder.glob(_DRAFTS):
        draft.unlink()
