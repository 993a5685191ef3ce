"""Whatever is put around a grid, the result is that grid or a refusal, and never another grid."""

import csv
import functools
import io
import json
import random
from string import ascii_uppercase

import numpy as np
import pandas as pd
import pytest

import safeprobe as sp
from oracles import board

ROWS = ["001HH", "001HH", "112HH", "HHHHH", "HHHHH"]
POSITION = sp.parse_position(ROWS, mines=4)
REMARKS = ["Stuck here, any ideas?", "Thanks!", "Level 3 of the daily puzzle", "# saved on Friday", "Что делать?"]
GAPS = ["", " ", "  ", ",", ", ", ";", "\t", "|", " | "]
COLUMN_LETTERS = [*ascii_uppercase, "AA", "AB", "AC", "AD"]
SIZES = [board(3, 3, 2), board(4, 4, 3), board(7, 5, 8), board(3, 12, 7), board(12, 3, 7), board(30, 5, 25)]


@functools.cache
def real_games():
    games = []
    for of in SIZES:
        for layout in sp.deal(of, trials=40).layouts:
            games.append((layout, sp.trace(layout).position))
    return games


class Dressed:
    """Rows of cells as somebody might have typed them. If the `text` `is_plain`, it must be read."""

    def __init__(self, rows, rng):
        self.rng = rng
        self.gap = rng.choice(GAPS)
        self.is_csv = self.gap.strip() in (",", ";")
        self.is_plain = True
        self.width = len(rows[0])
        rows = self.maybe_blank_the_zeros([list(row) for row in rows])
        self.lines = [self.gap.join(row) for row in rows]

        first_label = rng.choice([0, 1])
        self.has_row_labels = rng.random() < 0.4
        if self.has_row_labels:
            self.label_rows(first_label)
        if rng.random() < 0.4:
            self.label_columns(first_label)
        self.maybe_frame()
        if rng.random() < 0.2:
            self.write_beside_a_row()
        if rng.random() < 0.1:
            self.interrupt()
        self.text = self.among_remarks()

    def maybe_blank_the_zeros(self, rows):
        rim = rows[0] + rows[-1] + [row[0] for row in rows] + [row[-1] for row in rows]
        blanked = self.rng.random() < 0.15 and "0" not in rim
        blanked = blanked or (self.rng.random() < 0.15 and self.is_csv)
        if not blanked:
            return rows
        self.is_plain = False
        blank = "" if self.gap.strip() else " "
        return [[cell.replace("0", blank) for cell in row] for row in rows]

    def label_rows(self, first):
        mark = self.gap if self.gap.strip() else self.rng.choice([self.gap or " ", ": ", " | "])
        self.lines = [f"{label}{mark}{line}" for label, line in enumerate(self.lines, first)]

    def label_columns(self, first):
        names = self.rng.choice([range(first, 99), COLUMN_LETTERS])
        labels = [str(name) for name in names[: self.width]]
        if not self.gap:
            labels = [label[-1] for label in labels]
            if len(labels) > len(ascii_uppercase):
                self.is_plain = False
        corner = self.gap if self.has_row_labels else ""
        self.lines.insert(0, corner + self.gap.join(labels))

    def maybe_frame(self):
        """With a spreadsheet's empty cells, or with a box."""
        suits_a_box = not self.has_row_labels and self.gap in ("", " ")
        if self.is_csv and self.rng.random() < 0.3:
            self.lines = [line + self.gap * 2 for line in self.lines]
            self.lines.append(self.gap * 4)
            self.is_plain = False
        elif "|" in self.gap or (self.rng.random() < 0.2 and suits_a_box):
            self.lines = [f"|{line}|" for line in self.lines]
            self.lines.insert(self.rng.choice([0, 1]), "+" + "--" * self.width + "+")

    def write_beside_a_row(self):
        at = self.rng.choice([0, -1])
        self.lines[at] = self.rng.choice(["{} <- here", "Board: {}", "{}  ok?"]).format(self.lines[at])
        self.is_plain = False

    def interrupt(self):
        at = self.rng.randrange(len(self.lines))
        self.lines.insert(at, self.rng.choice(["", " ", REMARKS[0]]))
        self.is_plain = False

    def some_remarks(self):
        return self.rng.sample([*REMARKS, "", "```"], self.rng.randrange(3))

    def among_remarks(self):
        above = self.some_remarks()
        below = self.some_remarks()
        indent = self.rng.choice(["", "    "])
        newline = self.rng.choice(["\n", "\r\n"])
        return newline.join([*above, *(indent + line for line in self.lines), *below])


def read_or_refuse(reader, dressed, **options):
    """What the reader makes of the text; None if it refuses, which it may only where the text isn't plain."""
    try:
        return reader(dressed.text, **options)
    except ValueError as error:
        assert not dressed.is_plain, f"{error}\n{dressed.text}"
        return None


@pytest.mark.parametrize("seed", range(4))
def test_a_dressed_grid_is_read_whole_or_refused(seed):
    rng = random.Random(seed)
    read = 0
    for layout, position in real_games() * 2:
        _, *rows = str(position).split()
        dressed = Dressed(rows, rng)
        found = read_or_refuse(sp.parse_position, dressed, mines=position.mines)
        if found is not None:
            assert found == position, dressed.text
            read += 1

        rows = np.where(layout, "*", sp.numbers_of(layout).astype(str)).tolist()
        dressed = Dressed(rows, rng)
        game = read_or_refuse(sp.parse_layout, dressed)
        if game is not None:
            assert np.array_equal(game.layout, layout), dressed.text
            read += 1
    assert read > 500


FRAME = pd.DataFrame([list(row) for row in ROWS])
FRAME_FROM_R = FRAME.set_axis(["V1", "V2", "V3", "V4", "V5"], axis="columns").set_axis([1, 2, 3, 4, 5])
MARKDOWN = [
    "|   | A | B | C | D | E |",
    "|---|:-:|---|---|---|---|",
    *(f"| {label} | {' | '.join(row)} |" for label, row in enumerate(ROWS, start=1)),
]


@pytest.mark.parametrize(
    "given",
    [
        POSITION.cells,
        str(POSITION.cells),
        repr(POSITION.cells),
        FRAME,
        FRAME.to_csv(),
        FRAME.to_csv(index=False),
        FRAME.to_string(),
        pd.read_csv(io.StringIO(FRAME.to_csv())),
        FRAME_FROM_R.to_csv(quoting=csv.QUOTE_ALL),
        "sep=;\n" + FRAME.to_csv(sep=";", header=False, index=False),
        "\n".join(MARKDOWN),
        "\n".join(["┌─────┐", *(f"│{row}│" for row in ROWS), "└─────┘"]),
        "\n".join(["-----", *ROWS, "-----"]),
        json.dumps(ROWS, indent=1),
        f"board = {list(map(list, ROWS))}",
        np.where(POSITION.cells < 0, [10, 10, 10, 12, 10], POSITION.cells),
    ],
    ids=range(16),
)
def test_forms_that_must_be_read(given):
    assert sp.parse_position(given, mines=4) == POSITION


@pytest.mark.parametrize("line", ["4 mines", "Mines: 4", "mines=4", "5×5/4", "5x5x4", "5 x 5, 4 mines", "4", "5 5 4"])
def test_the_total_is_read_and_held_to(line):
    assert sp.parse_position([line, *ROWS]) == POSITION
    assert sp.parse_position([line, *ROWS], mines="unknown").mines is None
    with pytest.raises(ValueError, match="Line 1 says 4 mines, but mines=5"):
        sp.parse_position([line, *ROWS], mines=5)


def test_blanks_are_cells_only_by_a_legend():
    text = ",,,\n2,2,1,\nH,H,2,\nH,H,2,"
    with pytest.raises(ValueError, match="legend={'': 'zero'}"):
        sp.parse_position(text, mines=3)
    position = sp.parse_position(text, mines=3, legend={"": "zero"})
    assert position.cells.shape == (4, 4)
    assert (2, 0) in sp.analyse(position).proved_mines
    assert sp.parse_position("    \n221\nHH2\nHH2", mines=3, legend={" ": "zero"}) == position


def test_blanks_beside_a_covered_cell_are_padding():
    assert sp.parse_position("1,H,,\n\nH,H,,\n,,,", mines=1) == sp.parse_position("1H\nHH", mines=1)


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ([*ROWS[:-1], "HHHHH <- stuck here"], "Line 5"),
        ([*ROWS[:-1], "MBMBM"], "Line 5 has the unknown symbol 'm'"),
        (["0,0,1,H", "0,0,1,H", "covered,covered,covered,covered"], "Line 3"),
        (["0: 001HH", "1: 001HH", "3: HHHHH"], "is a row missing"),
        (["_1___", "_3___", "____"], "Line 3 has 4 cells"),
        (["_1#", "11#", "###"], "'_' is ambiguous.*'zero'"),
        (pd.read_csv(io.StringIO("\n".join(map(",".join, ROWS)))), "header=None"),
        (b"\x89PNG\r\n\x1a\n" + bytes(2_000_000), "a picture"),
        (b"\xff\xd8\xff\xe0" + bytes(range(256)), "a picture"),
        (b"PK\x03\x04" + bytes(30), "save the sheet as CSV"),
        ("9x9:4,4,m00b7d48a3e0231c419200", "use read_layout or parse_layout"),
    ],
    ids=range(11),
)
def test_a_refusal_names_the_real_cause(given, named):
    with pytest.raises(ValueError, match=named):
        sp.parse_position(given, mines=4)


def test_skipped_lines_can_be_seen():
    position = sp.parse_position([REMARKS[0], "", *ROWS, "Thanks!"], mines=4)
    assert position.skipped == ((1, REMARKS[0]), (8, "Thanks!"))
    assert sp.parse_layout("My board:\n*..\n...").skipped == ((1, "My board:"),)


@pytest.mark.parametrize(
    "given", ["1:" * 400_000, "[" * 999_000, "|" * 999_000, ("H," * 900 + "\n") * 500], ids=range(4)
)
def test_huge_nonsense_gets_a_sentence(given):
    with pytest.raises(ValueError, match="too large|no rows"):
        sp.parse_position(given, mines=4)


def test_a_spreadsheets_thousands_of_empty_rows_are_padding():
    sheet = "\n".join(",".join(row) for row in ROWS) + "\n,,,," * 100_000
    assert sp.parse_position(sheet, mines=4) == POSITION
