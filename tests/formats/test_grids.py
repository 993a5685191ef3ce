"""Whatever is put around a grid, the result is that grid or a refusal, and never another grid."""

import functools
import io
import json
import random

import numpy as np
import pandas as pd
import pytest

import safeprobe as sp
from oracles import board
from safeprobe.game.layout import numbers_of

ROWS = ["001HH", "001HH", "112HH", "HHHHH", "HHHHH"]
POSITION = sp.parse_position(ROWS, mines=4)
REMARKS = ["Stuck here, any ideas?", "Thanks!", "Level 3 of the daily puzzle", "# saved on Friday", "Что делать?"]


@functools.cache
def real_games():
    games = []
    for of in board(3, 3, 2), board(4, 4, 3), board(7, 5, 8), board(3, 12, 7), board(12, 3, 7), board(30, 5, 25):
        for layout in sp.deal(of, trials=40).layouts:
            games.append((layout, sp.trace(layout).position))
    return games


def dressed(rows, rng):
    """The rows as text, and whether it is so plain that it must be read."""
    gap, plain = rng.choice(["", " ", "  ", ",", ", ", ";", "\t", "|", " | "]), True
    rows = [list(row) for row in rows]
    if (
        rng.random() < 0.15
        and "0" not in rows[0] + rows[-1] + [row[k] for row in rows for k in (0, -1)]
        or (rng.random() < 0.15 and gap.strip() in (",", ";"))
    ):
        rows, plain = [[cell.replace("0", "" if gap.strip() else " ") for cell in row] for row in rows], False
    first, lines = rng.choice([0, 1]), [gap.join(row) for row in rows]
    if numbered := rng.random() < 0.4:
        mark = gap if "|" in gap or gap.strip() else rng.choice([gap or " ", ": ", " | "])
        lines = [f"{first + n}{mark}{line}" for n, line in enumerate(lines)]
    if rng.random() < 0.4:
        names = rng.choice([range(first, 99), [*"ABCDEFGHIJKLMNOPQRSTUVWXYZ"] + ["AA", "AB", "AC", "AD"]])
        labels = [str(name)[-1:] if not gap else str(name) for name in names[: len(rows[0])]]
        lines.insert(0, gap * numbered + gap.join(labels))
        plain &= bool(gap) or len(labels) <= 26
    if gap.strip() in (",", ";") and rng.random() < 0.3:
        lines = [line + gap * 2 for line in lines] + [gap * 4]
        plain = False
    elif "|" in gap or (rng.random() < 0.2 and not numbered and gap in ("", " ")):
        lines = [f"|{line}|" for line in lines]
        lines.insert(rng.choice([0, 1]), "+" + "--" * len(rows[0]) + "+")
    if rng.random() < 0.2:
        at = rng.choice([0, -1])
        lines[at], plain = rng.choice([lines[at] + " <- here", "Board: " + lines[at], lines[at] + "  ok?"]), False
    if rng.random() < 0.1:
        lines.insert(rng.randrange(len(lines)), rng.choice(["", " ", REMARKS[0]]))
        plain = False
    above, below = (rng.sample([*REMARKS, "", "```"], rng.randrange(3)) for _ in range(2))
    indent = rng.choice(["", "    "])
    return rng.choice(["\n", "\r\n"]).join([*above, *(indent + line for line in lines), *below]), plain


@pytest.mark.parametrize("seed", range(4))
def test_a_dressed_grid_is_read_whole_or_refused(seed):
    rng, read = random.Random(seed), 0
    for layout, position in real_games() * 2:
        shown = np.where(layout, "*", numbers_of(layout).astype(str)).tolist()
        for rows, is_right in [
            (str(position).split()[1:], lambda text, want=position: sp.parse_position(text, mines=want.mines) == want),
            (shown, lambda text, want=layout: np.array_equal(sp.parse_layout(text).layout, want)),
        ]:
            text, plain = dressed(rows, rng)
            try:
                assert is_right(text), text
                read += 1
            except ValueError as error:
                assert not plain, f"{error}\n{text}"
    assert read > 500


FRAME = pd.DataFrame(map(list, ROWS))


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
        FRAME.set_axis([f"V{n}" for n in range(1, 6)], axis=1).set_axis(range(1, 6)).to_csv(quoting=1),
        "sep=;\n" + FRAME.to_csv(sep=";", header=False, index=False),
        "\n".join(
            ["|   | A | B | C | D | E |", "|---|:-:|---|---|---|---|"]
            + [f"| {n} | {' | '.join(r)} |" for n, r in enumerate(ROWS, 1)]
        ),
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
    odds = sp.analyse(sp.parse_position(text, mines=3, legend={"": "zero"}))
    assert odds.position.cells.shape == (4, 4) and (2, 0) in odds.proved_mines
    assert sp.parse_position("    \n221\nHH2\nHH2", mines=3, legend={" ": "zero"}) == odds.position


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
    assert sp.parse_position([REMARKS[0], "", *ROWS, "Thanks!"], mines=4).skipped == ((1, REMARKS[0]), (8, "Thanks!"))
    assert sp.parse_layout("My board:\n*..\n...").skipped == ((1, "My board:"),)


@pytest.mark.parametrize(
    "given", ["1:" * 400_000, "[" * 999_000, "|" * 999_000, ("H," * 900 + "\n") * 500], ids=range(4)
)
def test_huge_nonsense_gets_a_sentence(given):
    with pytest.raises(ValueError, match="too large|no rows"):
        sp.parse_position(given, mines=4)


def test_a_spreadsheets_thousands_of_empty_rows_are_padding():
    assert sp.parse_position("\n".join(map(",".join, ROWS)) + "\n,,,," * 100_000, mines=4) == POSITION
