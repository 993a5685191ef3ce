"""Small binary replays, written field by field. Scores, dates and checksums are placeholders."""

import math
import struct
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

USUAL_SQUARE_SIZE = 16
PLAYER = b"Nobody"


class Event(NamedTuple):
    action: str  # As RawVF names it: `lc` presses the left button, `rr` lets go of the right one, `mv` is a move.
    row: int
    column: int


@dataclass(frozen=True)
class Recording:
    layout: np.ndarray
    events: list[Event]
    square_size: int = USUAL_SQUARE_SIZE  # Only EVF and RMV 2 can state another.
    early_flags: tuple[tuple[int, int], ...] = ()  # Flags with no clicks to show for them. Only EVF and RMV have these.

    def mines(self):
        return np.argwhere(self.layout).tolist()

    def pixel(self, row, column):
        """The x and y of a cell's middle."""
        half = self.square_size // 2
        return column * self.square_size + half, row * self.square_size + half


def _with_length(text):
    return bytes([len(text)]) + text


def _with_nuls(*texts):
    return b"".join(text + b"\0" for text in texts)


_EVF_ACTIONS = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7, "pf": 8, "cc": 9, "l": 10}


def _evf_events(recording):
    flags = [Event("pf", *cell) for cell in recording.early_flags]
    for action, row, column in flags + recording.events:
        yield _EVF_ACTIONS[action], *recording.pixel(row, column)


def _evf_head(recording, version):
    height, width = recording.layout.shape
    summary = b"\0"
    settings = b"\0" if version >= 3 else b""
    board = struct.pack(">BBHB", height, width, len(recording.mines()), recording.square_size)
    mode, bbbv = 0, 1
    return bytes([version]) + summary + settings + board + struct.pack(">HH", mode, bbbv)


def _evf_body_before_4(recording, version):
    milliseconds = (1000).to_bytes(3)
    software, race, nickname, start, end, country = b"safeprobe tests", b"", b"", b"0", b"0", b"XX"
    texts = _with_nuls(software, PLAYER, race, nickname, start, end, country)
    device = _with_nuls(b"device") if version >= 2 else b""
    events = b""
    for time, (code, x, y) in enumerate(_evf_events(recording)):
        events += struct.pack(">B3sHH", code, time.to_bytes(3), x, y)
    no_checksum = b"\xff"
    return milliseconds + texts + device + np.packbits(recording.layout).tobytes() + events + no_checksum


def _evf_body_4(recording):
    milliseconds, country, start, end = 1000, b"XX", 0, 0
    result = struct.pack(">I2sQQ", milliseconds, country, start, end)
    software, race, nickname = b"safeprobe tests", b"", b""
    texts = _with_nuls(software, PLAYER, race, nickname)
    no_device = no_metrics = no_checksum = bytes(2)  # Each is a count of 0.
    events = b""
    last_x, last_y = 0, 0
    for code, x, y in _evf_events(recording):
        delay = 1
        events += struct.pack(">BBhh", code, delay, x - last_x, y - last_y)
        last_x, last_y = x, y
    lost, delay = 83, 0  # An event that has no position, unlike the mouse's.
    ending = bytes([lost, delay, 0])
    mines = np.packbits(recording.layout).tobytes()
    return result + texts + no_device + mines + no_metrics + events + ending + no_checksum


def evf(recording, version):
    """Metasweeper's format. Its version 0.3 is 3 here."""
    body = _evf_body_4(recording) if version >= 4 else _evf_body_before_4(recording, version)
    return _evf_head(recording, version) + body


_RMV_ACTIONS = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "mc": 6, "mr": 7}


def _rmv_cells(cells):
    return struct.pack(">H", len(cells)) + b"".join(bytes([column, row]) for row, column in cells)


def _rmv_events(recording, version):
    left, top = (12, 56) if version == 1 else (0, 0)  # Version 1 counts from the window's corner, not the board's.
    events = recording.events
    if events and events[0].action == "lc":
        events = events[1:]  # Viennasweeper starts to record when this press ends.
    written = b""
    for time, (action, row, column) in enumerate(events):
        x, y = recording.pixel(row, column)
        buttons = 0
        written += struct.pack(">B3sBhh", _RMV_ACTIONS[action], time.to_bytes(3), buttons, left + x, top + y)
    unfinished = 17
    return written + struct.pack(">B3s", unfinished, len(events).to_bytes(3))


def rmv(recording, version):
    """Viennasweeper's format: the sizes of the sections, and then the sections."""
    height, width = recording.layout.shape
    result = b"\nLEVEL:Custom#SCORE:1.00#NAME:" + PLAYER + b"#NICK:#3BV:1#NF:0#TIMESTAMP:1000000000#\n"
    software = b"safeprobe tests"
    player = struct.pack(">H", 1) + _with_length(PLAYER)
    dealt_at = 1_000_000_000
    board = struct.pack(">IBB", dealt_at, width, height) + _rmv_cells(recording.mines())
    flags = _rmv_cells(recording.early_flags)
    question_marks, no_flags, mode, custom_level = 0, 0, 0, 3
    properties = bytes([question_marks, no_flags, mode, custom_level])
    if version == 1:
        clone = b""
        sections = [result, software, player, board, flags, properties]
    else:
        viennasweeper, its_release, bbbv = 1, 5, 1
        clone = bytes([viennasweeper, its_release])
        properties += struct.pack("<HB", bbbv, recording.square_size)
        no_extensions = bytes(2)
        sections = [software, player, board, flags, properties, no_extensions]
    events = _rmv_events(recording, version)
    checksum = bytes(18)

    head = b"*rmv" + struct.pack(">H", version) + clone
    sizes = struct.pack(f">{len(sections)}HIH", *map(len, sections), len(events), len(checksum))
    body = sizes + b"".join(sections) + events + checksum
    file_size = len(head) + 4 + len(body)
    return head + struct.pack(">I", file_size) + body


_AVF_ACTIONS = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "sc": 11, "rr": 17, "mc": 33, "mr": 65}
_AVF_LEVELS = {(8, 8, 10): 3, (16, 16, 40): 4, (16, 30, 99): 5}
_AVF_CUSTOM = 6
FREESWEEPER = 0  # What it writes in the place of Arbiter's version.


def _avf_events(recording):
    written = b""
    for hundredths, (action, row, column) in enumerate(recording.events):
        x_high, x_low = divmod(recording.pixel(row, column)[0], 256)
        y_high, y_low = divmod(recording.pixel(row, column)[1], 256)
        seconds_high, seconds_low = 0, 1  # The clock starts at 1.
        written += bytes([_AVF_ACTIONS[action], x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low])
    return written + bytes(8)  # An event at second 0 ends the list.


def avf(recording, version):
    """Arbiter's format. Its version 0.52 is 52 here."""
    height, width = recording.layout.shape
    mines = recording.mines()
    level = _AVF_LEVELS.get((height, width, len(mines)), _AVF_CUSTOM)
    head = bytes([version]) + bytes(4) + bytes([level])
    summary = [str(level - 3)]
    if level == _AVF_CUSTOM:
        head += struct.pack(">BBH", width - 1, height - 1, len(mines))
        summary.append(f"W{width}H{height}M{len(mines)}")
    board = b"".join(bytes([row + 1, column + 1]) for row, column in mines)
    boards_checksum = bytes(16)
    no_question_marks = bytes([127, 0])
    start, end, score = "2.1.2020.10:00:00:1000", "2.10:00:01:1000", "B1T2.00"
    summary += [start, end, score]
    summary_text = f"[{'|'.join(summary)}]".encode()

    thousandths = bytes(len(recording.events)) if version == FREESWEEPER else b""
    checksum = b"cs=" + thousandths + bytes(17)
    has_skins = version >= 47 or version == FREESWEEPER
    remarks = b"RealTime: 1.00\rSkin: Plain\r" if has_skins else b""
    footer = remarks + PLAYER + b"\rMinesweeper Arbiter 0.%d." % version
    before_the_events = head + board + boards_checksum + no_question_marks + summary_text
    return before_the_events + _avf_events(recording) + checksum + footer


_MVF_BUTTONS = {"r": 0b001, "m": 0b010, "l": 0b100}
_MVF_YEAR_AT = 27  # The last digit of the copyright's year is what tells the releases apart.
_MVF_HEAD_LENGTH = 74


def _mvf_places(key):
    """Where each of an event's 40 bits is stored: Clone shuffles them by the digits of five numbers from the key."""
    first = math.sqrt(key)
    second = math.sqrt(key + 1000)
    third = math.sqrt(first + 1000)
    numbers = [
        math.cos(third + 1000),
        math.sin(math.sqrt(second)),
        math.cos(third),
        math.sin(math.sqrt(first) + 1000),
        math.cos(math.sqrt(second + 1000)),
    ]
    digits = "".join(f"{round(abs(number) * 1e8):08}" for number in numbers)
    return sorted(range(40), key=lambda place: digits[place])


def _mvf_events(recording, key):
    """Each holds the state of the buttons, rather than what changed."""
    places = _mvf_places(key)
    written = b""
    buttons = 0
    for hundredths, (action, row, column) in enumerate(recording.events):
        if action != "mv":
            buttons ^= _MVF_BUTTONS[action[0]]
        x, y = recording.pixel(row, column)
        plain = buttons | y << 3 | x << 12 | hundredths << 21
        shuffled = sum((plain >> bit & 1) << place for bit, place in enumerate(places))
        written += shuffled.to_bytes(5, "little")
    return struct.pack(">H3s", key, len(recording.events).to_bytes(3)) + written


def _mvf_board(recording, first_index):
    height, width = recording.layout.shape
    mines = recording.mines()
    cells = b"".join(bytes([column + first_index, row + first_index]) for row, column in mines)
    return struct.pack(">BBH", width, height, len(mines)) + cells


def mvf(recording, year):
    """Minesweeper Clone 0.97's format, whose year is 2005. Another year makes the head of another release."""
    head = _with_length(b"Minesweeper Clone").ljust(_MVF_YEAR_AT - 3) + str(year).encode()
    month, day, hour, minute, second = 1, 2, 10, 0, 0
    date = struct.pack(">BBHBBB", month, day, year, hour, minute, second)
    custom_level, classic_mode, seconds, hundredths = 4, 1, 1, 0
    result = struct.pack(">BBHB", custom_level, classic_mode, seconds, hundredths)
    counts = bytes(10)  # The 3BV, how much of it was solved, and three kinds of click.
    no_question_marks = b"\0"
    board = _mvf_board(recording, first_index=1)
    events = _mvf_events(recording, key=12345)
    settings = date + result + counts + no_question_marks
    return head.ljust(_MVF_HEAD_LENGTH) + settings + board + _with_length(PLAYER) + events


def mvf_before_097(recording):
    """These have no head, and start with the board. This one has no events."""
    no_question_marks = bytes(2)
    time = bytes(3)
    checksum = bytes(22)
    return _mvf_board(recording, first_index=0) + no_question_marks + time + PLAYER.ljust(100) + checksum
