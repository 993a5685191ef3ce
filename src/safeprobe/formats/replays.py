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
_SECONDS, _CELL_PIXELS = 30, 16
_EVENT = re.compile(r"(?m)^[-\d.]+ (lr|rc|rr) +(?:(-?\d{1,9}) (-?\d{1,9}) +)?\((-?\d{1,9}) (-?\d{1,9})\)")
# ms_toollib aborts the process on some files, so it gets a process of its own.
_READER = """
import json, sys, ms_toollib
video = getattr(ms_toollib, sys.argv[1].capitalize() + "Video")(sys.argv[2])
video.parse()
assert video.row and video.column
video.analyse()
clicks = (event.event.unwrap_mouse() for event in video.events if event.useful_level >= 2 and event.event.is_mouse())
click = next(([click.y // video.pix_size, click.x // video.pix_size] for click in clicks), None)
print(json.dumps([[list(row) for row in video.board], video.mine_num, click]))
"""


def replay_kind(content: str | bytes, suffix: str = "") -> str | None:
    """By the content, where that shows it, and otherwise by the file's suffix."""
    if re.search(r"(?ims)^width: *\d.*^board:\s*$", decoded(content[:4000])):
        return "rawvf"
    if isinstance(content, str):
        return None
    if content.startswith((b"*rmv", b"\x11M")):
        return "rmv" if content.startswith(b"*") else "mvf"
    return suffix if suffix in BINARY_KINDS else None


def _game(layout: np.ndarray, stated_mines: int, click: Cell | None) -> Game:
    if layout.sum() != stated_mines:
        raise ValueError(f"The replay says {stated_mines} mines, but its board has {layout.sum()}; it is damaged.")
    return Game(layout=layout, first_click=click)


def _first_opening_click(events: str, shape: tuple[int, ...]) -> Cell | None:
    """The first release of the left button, with the right one up, on a cell that bears no mark."""
    marked, right_is_down = set[Cell](), False
    for event in _EVENT.finditer(events):
        kind, column, row, x, y = event.groups()
        cell = (int(row) - 1, int(column) - 1) if row else (int(y) // _CELL_PIXELS, int(x) // _CELL_PIXELS)
        if kind == "lr" and not right_is_down and cell not in marked and all(0 <= cell[k] < shape[k] for k in (0, 1)):
            return cell
        marked ^= {cell} if kind == "rc" else set()
        right_is_down = right_is_down if kind == "lr" else kind == "rc"
    return None


def _from_rawvf(text: str) -> Game:
    head, body = re.split(r"(?im)^board:\s*$", text, maxsplit=1)
    stated = {name.lower(): int(n) for name, n in re.findall(r"(?im)^(width|height|mines): *(\d{1,9})\s*$", head)}
    rows = re.split(r"(?im)^events:", body)[0].split()
    shape = (len(rows), *{len(row) for row in rows})
    if set("".join(rows)) - set("*0") or shape != (stated.get("height"), stated.get("width")):
        raise ValueError("This .rawvf replay is cut short or damaged: its board isn't the size that it states.")
    layout = checked_layout([[symbol == "*" for symbol in row] for row in rows])
    return _game(layout, stated.get("mines", int(layout.sum())), _first_opening_click(body, layout.shape))


def from_replay(content: str | bytes, kind: str) -> Game:
    if isinstance(content, str) or kind == "rawvf":
        return _from_rawvf(decoded(content, MAX_REPLAY))
    if len(content) > MAX_REPLAY:
        raise ValueError(f"The replay is too large; the limit is {MAX_REPLAY:,} bytes.")
    if importlib.util.find_spec("ms_toollib") is None:
        raise ValueError(f"Reading a .{kind} replay needs ms_toollib; install it with: pip install ms-toollib")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, f"replay.{kind}").write_bytes(content)
        try:
            command = [sys.executable, "-c", _READER, kind, f"replay.{kind}"]
            output = subprocess.run(command, cwd=folder, capture_output=True, timeout=_SECONDS, check=True).stdout
        except subprocess.SubprocessError:
            raise ValueError(
                f"This .{kind} replay is cut short, damaged, or of a version that ms_toollib can't read."
            ) from None
    board, mines, click = json.loads(output.splitlines()[-1])
    return _game(checked_layout(np.equal(board, -1)), mines, click and tuple(click))
