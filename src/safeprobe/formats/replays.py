"""The layout and the first click of a recorded game."""

import importlib.util
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from ..game.cells import Cell
from ..game.layout import Game, checked_layout
from .inputs import MAX_REPLAY, decoded

BINARY_KINDS = ("avf", "rmv", "evf", "mvf")

# A .rawvf replay is text.
_HEAD_LENGTH = 4000
_RAWVF_HEAD = re.compile(r"(?ims)^width: *\d.*^board:\s*$")
_BOARD_LINE = re.compile(r"(?im)^board:\s*$")
_EVENTS_LINE = re.compile(r"(?im)^events:")
_SETTING = re.compile(r"(?im)^(width|height|mines): *(\d{1,9})\s*$")
_LEFT_RELEASE, _RIGHT_PRESS, _RIGHT_RELEASE = "lr", "rc", "rr"
_NUMBER = r"-?\d{1,9}"
_EVENT = re.compile(
    rf"(?m)^[-\d.]+ (?P<action>{_LEFT_RELEASE}|{_RIGHT_PRESS}|{_RIGHT_RELEASE}) +"
    rf"(?:(?P<column>{_NUMBER}) (?P<row>{_NUMBER}) +)?"  # From 1.
    rf"\((?P<x>{_NUMBER}) (?P<y>{_NUMBER})\)"  # In pixels.
)
_CELL_PIXELS = 16

# ms_toollib reads the others. It aborts the process on some files, so it gets a process of its own.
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
    if _RAWVF_HEAD.search(decoded(content[:_HEAD_LENGTH])):
        return "rawvf"
    if isinstance(content, str):
        return None
    if content.startswith(b"*rmv"):
        return "rmv"
    if content.startswith(b"\x11M"):
        return "mvf"
    return suffix if suffix in BINARY_KINDS else None


def _check_total(layout: np.ndarray, stated: int) -> None:
    if layout.sum() != stated:
        raise ValueError(f"The replay says {stated} mines, but its board has {layout.sum()}; it is damaged.")


def _cell_of(event: re.Match[str]) -> Cell:
    if event["row"]:
        return int(event["row"]) - 1, int(event["column"]) - 1
    return int(event["y"]) // _CELL_PIXELS, int(event["x"]) // _CELL_PIXELS


def _first_opening_click(events: str, shape: tuple[int, ...]) -> Cell | None:
    """The first release of the left button, with the right one up, on a cell that bears no mark."""
    height, width = shape
    marked: set[Cell] = set()
    right_is_down = False
    for event in _EVENT.finditer(events):
        cell = _cell_of(event)
        if event["action"] == _RIGHT_PRESS:
            right_is_down = True
            marked ^= {cell}  # A second press takes the mark off.
        elif event["action"] == _RIGHT_RELEASE:
            right_is_down = False
        elif not right_is_down and cell not in marked:
            row, column = cell
            if 0 <= row < height and 0 <= column < width:
                return cell
    return None


def _from_rawvf(text: str) -> Game:
    head, body = _BOARD_LINE.split(text, maxsplit=1)
    stated = {name.lower(): int(value) for name, value in _SETTING.findall(head)}
    board_text, *_ = _EVENTS_LINE.split(body)
    rows = board_text.split()
    widths = {len(row) for row in rows}
    is_of_the_stated_size = len(rows) == stated.get("height") and widths == {stated.get("width")}
    has_only_cells = set("".join(rows)) <= {"*", "0"}
    if not (is_of_the_stated_size and has_only_cells):
        raise ValueError("This .rawvf replay is cut short or damaged: its board isn't the size that it states.")

    layout = checked_layout([[symbol == "*" for symbol in row] for row in rows])
    if "mines" in stated:
        _check_total(layout, stated["mines"])
    return Game(layout=layout, first_click=_first_opening_click(body, layout.shape))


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
    _check_total(layout, mines)
    return Game(layout=layout, first_click=None if click is None else tuple(click))


def from_replay(content: str | bytes, kind: str) -> Game:
    if isinstance(content, str) or kind == "rawvf":
        return _from_rawvf(decoded(content, limit=MAX_REPLAY))
    return _from_binary(content, kind)
