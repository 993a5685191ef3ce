"""The layout and the first click of a recorded game."""

import importlib.util
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from ..game.layout import Game
from .inputs import MAX_REPLAY, decoded
from .rawvf import from_rawvf, is_rawvf

_VERSIONS_READ = {
    "avf": "those of Arbiter 0.47 and later",
    "rmv": "versions 1 and 2",
    "evf": "versions 0.0 to 0.4",
    "mvf": "those of Minesweeper Clone 0.97",
}

# ms_toollib reads these. It aborts the process on some files, so it gets a process of its own.
# Its `analyse` is left out: after a click on a flag it holds the button down, and can miss the first click.
_READER = """
import json, sys, ms_toollib

kind, path = sys.argv[1:]
video = getattr(ms_toollib, kind.capitalize() + "Video")(path)
video.parse()
assert video.row and video.column and video.pix_size
mice = [record.event.unwrap_mouse() for record in video.events if record.event.is_mouse()]
events = [[mouse.mouse, mouse.x, mouse.y] for mouse in mice if mouse.mouse != "mv"]
board = [list(row) for row in video.board]
print(json.dumps({"board": board, "mines": video.mine_num, "square_size": video.pix_size, "events": events}))
"""
_READER_SECONDS = 30
_READERS_MINE = -1
_WIDEST_AVF = 32  # ms_toollib skips the events at the start of an .avf for as long as they lie past this column.
_RAWVF_ACTIONS = {
    **{action: [action] for action in ("lc", "lr", "rc", "rr", "mc", "mr")},
    "pf": ["rc", "rr"],  # A flag from before the recording.
    "cc": ["lc", "rc"],  # Both buttons are now down.
}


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
    return suffix if suffix in _VERSIONS_READ else None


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
                f"This .{kind} replay is cut short, damaged, or of a version that ms_toollib can't read; "
                f"it reads {_VERSIONS_READ[kind]}."
            ) from None
    return reader.stdout.splitlines()[-1]


def _as_rawvf(board: list[list[int]], mines: int, square_size: int, events: list[tuple[str, int, int]]) -> str:
    """So that one rule finds the first click in every kind of replay."""
    lines = [f"Width: {len(board[0])}", f"Height: {len(board)}", f"Mines: {mines}", f"SquareSize: {square_size}"]
    lines.append("Board:")
    for row in board:
        lines.append("".join("*" if cell == _READERS_MINE else "0" for cell in row))
    lines.append("Events:")
    for action, x, y in events:
        if action not in _RAWVF_ACTIONS:
            break  # This may be the first click, and a later one would pass for it.
        lines.extend(f"0.00 {rawvf_action} ({x} {y})" for rawvf_action in _RAWVF_ACTIONS[action])
    return "\n".join(lines)


def _from_binary(content: bytes, kind: str) -> Game:
    if len(content) > MAX_REPLAY:
        raise ValueError(f"The replay is too large; the limit is {MAX_REPLAY:,} bytes.")
    if importlib.util.find_spec("ms_toollib") is None:
        raise ValueError(f"Reading a .{kind} replay needs ms_toollib; install it with: pip install ms-toollib")
    replay = json.loads(_run_reader(content, kind))
    if kind == "avf" and len(replay["board"][0]) > _WIDEST_AVF:
        replay["events"] = []  # The first click may be missing from them.
    return from_rawvf(_as_rawvf(**replay))


def from_replay(content: str | bytes, kind: str) -> Game:
    if isinstance(content, str) or kind == "rawvf":
        return from_rawvf(decoded(content, limit=MAX_REPLAY))
    return _from_binary(content, kind)
