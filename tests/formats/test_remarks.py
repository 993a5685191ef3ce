"""Nothing that could change the answer is skipped: it is held to, or harmless, or the reason for a question."""

import json

import numpy as np
import pandas as pd
import pytest

import safeprobe as sp

ROWS = ["01FHH", "012HH", "001HH"]
GRID = "\n".join(ROWS)
READING = f"5x3x4\n{GRID}"
UPPER = ["1HH", "HHH", "HHH"]
LOWER = ["11H", "HHH", "HHH"]


def read(given, **options):
    return str(sp.parse_position(given, **options))


@pytest.mark.parametrize(
    "words",
    [
        "Size: {w}x{h}",
        "Beginner {w}x{h}, 4 mines",
        "## My board ({w} × {h})",
        "It is {w} by {h}, any ideas?",
        "Größe {w}*{h}",
        "Height: {h}",
        "Width: {w}\nHeight: {h}\nBoard:",
        "rows={h} cols={w}",
        "{h} rows, {w} columns",
        "{w} wide and {h} high",
        "Number of rows: {h}",
        "[{h} rows x {w} columns]",
        "shape: ({h}, {w})",
        "w={w}, h={h}",
        "numRows = {h}",
        "rows,{h},,,",
        "**Rows:** {h}",
        "The board is {w} cells wide and {h} cells tall.",
        "Stuck on a {w}-by-{h} grid",
        "A {h}-row, {w}-column grid",
        "Enter height (1-30): {h}",
        "How many rows? {h}",
        "| Height | {h} |",
    ],
)
def test_a_size_is_held_to_in_any_words(words):
    for text in f"{words}\n{GRID}", f"{GRID}\n\n{words.removesuffix('Board:')}":
        assert read(text.format(w=5, h=3), mines=4) == READING
        with pytest.raises(ValueError, match=r"Line \d says .*4.*, but there are 3 of 5"):
            read(text.format(w=5, h=4), mines=4)


@pytest.mark.parametrize(
    "words",
    [
        "Number of mines: {}",
        "Beginner 5x3, {} mines",
        "Beginner (5x3/{})",
        "There are {} mines in total.",
        "This board has {} bombs",
        "Mine count = {}",
        "Total: {}",
        "num_mines: {}.0",
        "Time: 35 | Mines: {}",
        "width 5 height 3 mines {}",
        "mines;{};;",
        "The total number of mines on the board is {}.",
        "Mines: `{}`",
        "Mines: {} Time: 35",
        "Mines: 1/{}",
        "💣: {}",
        "Total mines (including flagged): {}",
        "5x3,{} mines",
        "Mines: {} (3 left)",
    ],
)
def test_a_total_is_read_and_held_to_in_any_words(words):
    assert read(f"{words.format(4)}\n{GRID}") == READING
    with pytest.raises(ValueError, match="Line 1 says 6 mines, but mines=4"):
        read(f"{words.format(6)}\n{GRID}", mines=4)


@pytest.mark.parametrize(
    ("words", "agrees", "differs"),
    [
        ("I think it has {} mines", 4, 2),
        ("Time: 4  Mines left: {}", 3, 7),
        ("Time 12 Mines {}", 4, 7),
        ("{} randomly placed mines", 4, 7),
        ("Mines left: {}", 3, 4),
        ("{} mines remaining", 3, 4),
        ("Flags: {}", 1, 2),
        ("Flagged mines: {}", 1, 2),
        ("Stuck with {} mines", "four", "ten"),
    ],
)
def test_a_count_that_may_not_be_the_total_is_held_to_and_never_relied_on(words, agrees, differs):
    assert read(f"{words.format(agrees)}\n{GRID}", mines=4) == READING
    with pytest.raises(ValueError, match="Line 1 says"):
        read(f"{words.format(differs)}\n{GRID}", mines=4)
    with pytest.raises(sp.NoTotalError):
        read(f"{words.format(agrees)}\n{GRID}")


def test_a_layout_is_held_to_them_too():
    assert sp.parse_layout("Size: 3x2\nNumber of mines: 1\n*..\n...").layout.shape == (2, 3)
    for words in "Size: 3x3", "Height: 3", "Number of mines: 2":
        with pytest.raises(ValueError, match="Line 1 says"):
            sp.parse_layout(f"{words}\n*..\n...")


@pytest.mark.parametrize(
    "remark",
    [
        "Is (2, 3) a mine?",
        "I clicked row 2, column 4",
        "Level 3, move 12, time 35",
        "Saved 2026-12-31 12:30",
        "From https://example.org/9x9/10",
        "=== Game 1 ===",
        "Mine density: 20%",
        "Cell size: 16",
        "High score: 31",
        "seed=1234567890",
        "Is this a 50/50?",
        "Minesweeper",
        "Wins: 3, Losses: 5, Total: 8",
        "mine = 9, covered = 10",
        "Mines hit: 0",
        "Rows and columns are 1-indexed.",
        "Rows 0-2, columns 0-4",
        "Each number tells you how many mines are in the 3x3 area around it.",
        "You lose if you hit one mine.",
        "The 2 in row 1 touches 2 mines.",
        "Look at the top two rows.",
        "Tile size: 16x16",
        "Row 1: hidden by the menu",
        "扫雷",
    ],
)
def test_other_words_are_harmless(remark):
    position = sp.parse_position(f"{remark}\n{GRID}", mines=4)
    assert (str(position), position.skipped) == (READING, ((1, remark),))


@pytest.mark.parametrize(
    "line",
    [
        "HHHHH 4 mines",
        "HHHMH <- here",
        "■■■■■ <- here",
        "H H H H H: this row is hard",
        "@@@@@",
        "EEMEE",
        "Flags: (1, 3)",
        "Flagged cells: (1, 3)",
        "I have flagged D2",
        "Flags:\n(1, 3)",
    ],
)
def test_what_may_be_cells_is_asked_about(line):
    with pytest.raises(ValueError, match="Line 4"):
        read(f"{GRID}\n{line}", mines=4)


@pytest.mark.parametrize(
    "given",
    [
        "2 mines\n# = flag, . = hidden\n1#.\n2..\n...",
        "# is a flag, ? means covered, 2 mines\n1#?\n2??\n???",
        "3x3x2\nLegend: ? = flag\n1?H\n2HH\nHHH",
        '{"legend": {"#": "flag", "?": "covered"}, "mines": 2, "board": ["1#?", "2??", "???"]}',
    ],
)
def test_a_legend_in_the_text_is_followed(given):
    assert read(given) == "3x3x2\n1FH\n2HH\nHHH"


@pytest.mark.parametrize(("legend", "mines"), [("1 = mine, 0 = safe", 1), ("0 = mine, 1 = safe", 7)])
def test_a_layouts_legend_is_followed_too(legend, mines):
    assert sp.parse_layout(f"{legend}\n0100\n0000").layout.sum() == mines


def test_a_total_of_something_is_not_relied_on():
    with pytest.raises(sp.NoTotalError):
        read(in_an_object(total=12))
    with pytest.raises(ValueError, match="says 12 mines"):
        read(in_an_object(total=12), mines=4)


def in_an_object(**entries):
    return json.dumps({"board": ROWS, **entries})


@pytest.mark.parametrize("number", [int, float, str])
@pytest.mark.parametrize(
    "entries",
    [
        lambda n: {"height": n},
        lambda n: {"numRows": n},
        lambda n: {"y_size": n},
        lambda n: {"board_height": n},
        lambda n: {"size": {"x": 5, "y": n}},
        lambda n: {"size": [5, n]},
        lambda n: {"size": f"5x{int(float(n))}"},
        lambda n: {"config": {"rows": n}},
    ],
)
def test_a_size_is_held_to_under_any_key(entries, number):
    assert read(in_an_object(mines=number(4), **entries(number(3)))) == READING
    with pytest.raises(ValueError, match="says 4 rows"):
        read(in_an_object(mines=number(4), **entries(number(4))))


def test_other_keys_are_harmless():
    others = {"window": {"width": 800}, "cell_size": 16, "cursor": {"row": 2, "col": 1}, "flags": [], "seed": 12345}
    assert read(in_an_object(mineCount=4, **others)) == READING


@pytest.mark.parametrize("flags", [[[1, 3]], [{"x": 3, "y": 1}], ["D2"], {"1,3": True}, "D2", [8], 2])
@pytest.mark.parametrize("size", [{}, {"width": 5, "height": 3}])
def test_flags_beside_the_grid_are_not_dropped(flags, size):
    with pytest.raises(ValueError, match="flags"):
        read(in_an_object(mines=4, flags=flags, **size))


@pytest.mark.parametrize(
    "between", ["", " ", "=====", "---", "```\n```", "```", "\nAnd then:\n", "3 mines", "+-+-+", "* * * *"]
)
@pytest.mark.parametrize("gap", ["", " ", ","])
def test_two_boards_are_not_read_as_one(between, gap):
    text = "\n".join([*map(gap.join, UPPER), between, *map(gap.join, LOWER)])
    with pytest.raises(ValueError, match="Line 4 parts the rows, so they may be two boards"):
        read(text, mines=3)
    assert read(f"3×6\n{text}", mines=3) == "\n".join(["3x6x3", *UPPER, *LOWER])


def as_markdown(rows):
    first, *others = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([first, "|---|---|---|", *others])


def as_ruled(rows):
    rule = "\n+-+-+-+\n"
    return rule + rule.join(f"|{'|'.join(row)}|" for row in rows) + rule


@pytest.mark.parametrize(
    "written",
    [
        "\n\n".join,
        as_markdown,
        as_ruled,
        json.dumps,
        lambda rows: json.dumps({"board": rows}),
        lambda rows: str(np.array([list(row) for row in rows])),
        lambda rows: pd.DataFrame([list(row) for row in rows]).to_string(),
        lambda rows: "\n".join(["3x3x3", *rows]),
    ],
)
def test_each_form_reads_once_and_not_twice(written):
    assert read(written(UPPER), mines=3) == "\n".join(["3x3x3", *UPPER])
    with pytest.raises(ValueError):
        read(f"{written(UPPER)}\n\n\n{written(LOWER)}", mines=3)


def test_two_layouts_and_two_boards_side_by_side_are_asked_about():
    with pytest.raises(ValueError, match="two boards"):
        sp.parse_layout("*..\n...\n\n..*\n...")
    beside = "1 H H    1 1 H\nH H H    H H H"
    with pytest.raises(ValueError, match="two boards"):
        read(beside, mines=3)
    with pytest.raises(ValueError, match="two boards"):
        read(" 1 -1 -1      1  1 -1\n-1 -1 -1     -1 -1 -1", mines=3)
    assert read(f"6×2\n{beside}", mines=3) == "6x2x3\n1HH11H\nHHHHHH"


def test_a_rule_that_is_not_written_as_the_rows_are_is_no_row():
    with pytest.raises(ValueError, match="two boards"):
        read("1,H,H\nH,H,H\n* * *\n1,1,H\nH,H,H", mines=3)


@pytest.mark.parametrize("text", ["1HH\nHHH\n***\n11H\nHHH", "HH\n11\n--\n11\nHH"])
def test_a_rule_that_could_be_a_row_is_asked_about(text):
    with pytest.raises(sp.UnclearError, match="a rule between two boards"):
        read(text, mines=3)


def test_labels_that_count_on_make_one_board():
    assert read("0: 1HH\n1: HHH\n\n2: HHH", mines=3) == "\n".join(["3x3x3", *UPPER])


@pytest.mark.parametrize(
    "text",
    [
        "#####\n#121#\n#???#\n#???#\n#####",
        "###\n121\n???\n???\n###",
        "#121#\n#???#\n#???#",
        "#121#\n#...#\n#...#",
        "##121##\n##???##\n##???##",
        "#####\n#121#\n#...#\n#...#\n#####",
        "*****\n*121*\n*HHH*\n*HHH*\n*****",
    ],
)
def test_a_frame_is_not_read_as_cells(text):
    with pytest.raises(sp.UnclearError, match="a frame to take off"):
        read(text, mines="unknown")


def test_a_covered_rim_is_no_frame():
    assert read("####\n#12#\n####", mines=3) == "4x3x3\nHHHH\nH12H\nHHHH"
    for text, legend in ("4×3\n####\n#1?#\n####", {"?": "covered"}), ("####\n#1?#\n####", {"#": "covered"}):
        assert read(text, mines=1, legend={"?": "covered"} | legend) == "4x3x1\nHHHH\nH1HH\nHHHH"


@pytest.mark.parametrize("reader", [sp.parse_position, sp.parse_layout])
@pytest.mark.parametrize(
    ("given", "named"),
    [
        ('{"x_size": 4, "y_size": 3, "mine_coords": [[1, 0], [3, 2]]}', "list of cells under 'mine_coords'"),
        ('{"mines": [[0, 1], [1, 0]]}', "list of cells under 'mines'"),
        ('{"width": 4, "height": 3, "mines": [{"x": 1, "y": 0}]}', "list of cells under 'mines'"),
        ("0 0\n1 1\n2 0", "list of cells"),
        ("5 4 3\n1 0\n4 2\n2 3", "list of cells"),
        ("x,y\n1,0\n4,2\n2,3", "list of cells"),
        ("(0, 0)\n(1, 1)\n(2, 0)", "no rows"),
        ("row,col\n0,1\n1,1", "Line 1"),
        ([(1, 0), (14, 2), (2, 13)], "list of cells"),
    ],
)
def test_a_list_of_cells_is_no_grid(reader, given, named):
    with pytest.raises(ValueError, match=named):
        reader(given)


def test_a_heading_as_long_as_a_row_is_tried_both_ways():
    assert read("3 3 2\n1 2 1\nH H H\nH H H") == "3x3x2\n121\nHHH\nHHH"
    assert sp.parse_layout("3 3 2\n0 0 1\n0 0 0\n1 0 0").layout.sum() == 2
    for rows in "1 2 1\nH H H", "0 0 0\n1 2 1":
        with pytest.raises(ValueError, match="Line 1 says 3 rows of 3, but there are 2"):
            read(f"3 3 2\n{rows}", mines=2)
    assert read("1 3 2\n2 H H\n3 H H", mines="unknown") == "2x3x?\n32\nHH\nHH"
    with pytest.raises(ValueError, match="cells or the size. Put 2×3 above it, or 2×2 in its place"):
        read("2 2\nH H\nH H", mines=3)
    assert read("2×3\n2 2\nH H\nH H", mines=3) == "2x3x3\n22\nHH\nHH"
    assert read("2 3 2\nH H H\nH H H", mines=4) == "3x3x4\n232\nHHH\nHHH"


def test_a_question_mark_in_a_mine_file_is_a_covered_cell():
    assert read("3x3x2\n1?H\n2HH\nHHH") == "3x3x2\n1HH\n2HH\nHHH"
    assert read("3x3x2\n1?H\n2HH\nHHH", legend={"?": "flag"}) == "3x3x2\n1FH\n2HH\nHHH"


@pytest.mark.parametrize("number", ["64", "9", "99", "-3"])
@pytest.mark.parametrize(
    "text",
    ["C C 1 0\nC C 1 0\nC C 1 0", "0 1 C C\n0 1 C C\n0 1 C C", "C C C\nC 1 C\nC C C", "0 0\n1 1\nC C", "1,C,1\n1,C,1"],
)
def test_an_unknown_number_gets_the_question_about_a_legend(number, text):
    given = text.replace("C", number)
    with pytest.raises(sp.UnclearError, match=f"legend={{'{number}': 'covered'}}"):
        read(given, mines=2)
    assert read(given, mines=2, legend={number: "covered"}) == read(text.replace("C", "H"), mines=2)


def test_a_gap_after_every_few_rows_parts_no_boards_if_a_part_cannot_be_one():
    bands = "HHH\nH{}H\n\nHHH\nHHH\n\nHHH\nHHH"
    assert sp.parse_position(bands.format(6), mines=7).cells.shape == (6, 3)
    with pytest.raises(ValueError, match="two boards"):
        read(bands.format(5), mines=7)


def test_in_a_stated_single_column_a_long_symbol_is_one_cell():
    assert read("1×3\n10\n1\n10", mines=1) == "1x3x1\nH\n1\nH"


def test_an_object_in_javascript_is_read_as_words_around_a_list():
    assert read("{height: 2, mines: 2, board: [[1, 2, 1], [10, 10, 10]]}") == "3x2x2\n121\nHHH"
