"""The layout and the first click of a recorded game."""

import importlib.util
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from ..game.layout import Game, checked_layout
from .inputs import MAX_REPLAY, decoded
from .rawvf import check_replays_total, from_rawvf, is_rawvf

BINARY_KINDS = ("avf", "rmv", "evf", "mvf")

# ms_toollib reads these. It aborts the process on some files, so it gets a process of its own.
_READER = """
import json, sys, ms_toollib

kind, path = sys.argv[1:]
video = getattr(ms_toollib, kind.capitalize() + "Video")(path)
video.parse()
assert video.row and video.column
video.analyse()
click = None
for event in video.events:
    if event.useful_level >= 2 and event.event.is_mouse():
        mouse = event.event.unwrap_mouse()
        click = [mouse.y // video.pix_size, mouse.x // video.pix_size]
        break
print(json.dumps([[list(row) for row in video.board], video.mine_num, click]))
"""
_READER_SECONDS = 30
_READERS_MINE = -1


def replay_kind(content: str | bytes, suffix: str = "") -> str | None:
    """By the content, where that shows it, and otherwise by the file's suffix."""
    if is_rawvf(content):
        return "rawvf"
    if isinstance(content, str):
        return None
    if content.startswith(b"*rmv"):
        return "rmv"
    if content.startswith(b"\x11M"):
        return "mvf"
    return suffix if suffix in BINARY_KINDS else None


def _run_reader(content: bytes, kind: str) -> bytes:
    """The last line that the reader prints."""
    name = f"replay.{kind}"
    command = [sys.executable, "-c", _READER, kind, name]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(content)
        try:
            reader = subprocess.run(command, cwd=folder, capture_output=True, timeout=_READER_SECONDS, check=True)
        except subprocess.SubprocessError:
            raise ValueError(
                f"This .{kind} replay is cut short, damaged, or of a version that ms_toollib can't read."
            ) from None
    return reader.stdout.splitlines()[-1]


def _from_binary(content: bytes, kind: str) -> Game:
    if len(content) > MAX_REPLAY:
        raise ValueError(f"The replay is too large; the limit is {MAX_REPLAY:,} bytes.")
    if importlib.util.find_spec("ms_toollib") is None:
        raise ValueError(f"Reading a .{kind} replay needs ms_toollib; install it with: pip install ms-toollib")
    cells, mines, click = json.loads(_run_reader(content, kind))
    layout = checked_layout(np.equal(cells, _READERS_MINE))
    check_replays_total(layout, mines)
    return Game(layout=layout, first_click=None if click is None else tuple(click))


def from_replay(content: str | bytes, kind: str) -> Game:
    if isinstance(content, str) or kind == "rawvf":
        return from_rawvf(decoded(content, limit=MAX_REPLAY))
    return _from_binary(content, kind)
