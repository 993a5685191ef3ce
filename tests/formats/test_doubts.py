"""Where input could be read two ways, the readers ask; and what they ask for settles it."""

import io
import json

import numpy as np
import pandas as pd
import pytest

import safeprobe as sp


def position(text, mines):
    """From rows of 0 to 8, H and F with slashes between, and without a reader."""
    values = {"H": sp.COVERED, "F": sp.FLAGGED} | {str(number): number for number in range(9)}
    return sp.Position(cells=np.array([[values[cell] for cell in row] for row in text.split("/")]), mines=mines)


@pytest.mark.parametrize(
    ("text", "symbol", "usual", "rival", "meant"),
    [
        ("1 x ?\n2 ? ?\n? ? ?", "x", "covered", "flag", "1FH/2HH/HHH"),
        ("1?#\n2##\n###", "?", "covered", "flag", "1FH/2HH/HHH"),
        ("1F*\n2**\n***", "*", "flag", "covered", "1FH/2HH/HHH"),
        ("1 - -\n2 - -\n- - -", "-", "zero", "covered", "1HH/2HH/HHH"),
        ("0000\n1221\n----\n----", "-", "zero", "covered", "0000/1221/HHHH/HHHH"),
        ([[1, -2, -2], [2, -2, -2], [-2, -2, -2]], "-2", "flag", "covered", "1HH/2HH/HHH"),
        ("__1#\n111#\n####", "_", "covered", "zero", "001H/111H/HHHH"),
    ],
)
def test_a_symbol_with_two_uses_is_asked_about(text, symbol, usual, rival, meant):
    with pytest.raises(sp.UnclearError) as asked:
        sp.parse_position(text, mines=2)
    assert asked.value.symbol == symbol
    for meaning in usual, rival:
        assert f"legend={{{symbol!r}: {meaning!r}}}" in str(asked.value)
    assert sp.parse_position(text, mines=2, legend={symbol: rival}) == position(meant, mines=2)


@pytest.mark.parametrize(
    ("text", "mines", "meant"),
    [
        ("1xx\nxxx", 1, "1HH/HHH"),  # As flags, they would pass the total.
        ("1?H\n2FH\nHHH", 2, "1HH/2FH/HHH"),  # Another symbol marks the flags.
        ("01*\n011", 1, "01F/011"),  # It is won.
        ("01x\n011", 1, "01H/011"),
        ("1__\n___", "unknown", "1HH/HHH"),  # As zeros, they would leave the 1 no mine.
        ("-1H\n-1H", 1, "01H/01H"),
    ],
)
def test_with_no_possible_rival_the_usual_reading_is_taken(text, mines, meant):
    assert sp.parse_position(text, mines=mines) == position(meant, mines)


def test_when_no_layout_fits_the_error_says_how_it_was_read():
    read = sp.parse_position("3*x\n.xx", mines=1)
    assert dict(read.assumed) == {"x": "covered", "*": "flag", ".": "zero"}
    for call in sp.analyse, sp.advise, sp.optimal:
        with pytest.raises(ValueError, match=r"No layout fits.*'x' as covered, '\*' as flag and '\.' as zero.*legend="):
            call(read)
    with pytest.raises(ValueError, match=r"mines=2.*'\*' as flag.*legend="):
        sp.parse_position("01*H\n012H\n001H", mines=1)
    with pytest.raises(ValueError) as refusal:
        sp.analyse(sp.parse_position("3*H\n0HH", mines=1, legend={"*": "flag"}))
    assert "legend" not in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        "+----+\n|HH1 |\n|221 |\n|    |\n+----+",
        "+---------+\n| H H 1   |\n| 2 2 1   |\n|         |\n+---------+",
        "╔════╗\n║HH1 ║\n║221 ║\n║    ║\n╚════╝",
        "  A B C D\n1 H H 1\n2 2 2 1\n3",
        "   | 0 1 2 3 |\n-------------\n  0| H H 1   |\n  1| 2 2 1   |\n  2|         |",
        "   1234\n1:[HH1 ]\n2:[221 ]\n3:[    ]",
        "   1 2 3 4\na: H H 1\nb: 2 2 1\nc:",
        ["HH1 ", "221 ", "    "],
        "HH1 \n221 \n    ",
        "H\tH\t1\t\n2\t2\t1\t\n\t\t\t",
    ],
)
def test_a_box_or_labels_keep_a_blank_last_row_and_column(text):
    assert sp.parse_position(text, mines=2, legend={"": "zero"}) == position("HH10/2210/0000", mines=2)
    with pytest.raises(sp.UnclearError, match="A blank is ambiguous"):
        sp.parse_position(text, mines=2)


@pytest.mark.parametrize(
    "text",
    [
        "  A B C\n  -----\n1 0 1 H\n2 0 1 H\n3 0 1 H\n  -----",
        "  0 1 2\n-------\n0 0 1 H\n-------\n1 0 1 H\n-------\n2 0 1 H\n-------",
        "  ABC\n  ---\n1 01H\n2 01H\n3 01H\n  ---",
        "     0  1  2\n    -- -- --\n 0 | -  1  #\n 1 | -  1  #\n 2 | -  1  #",
        " │123│\n—│———│\n1│01.│\n2│01.│\n3│01.│\n—│———│",
        "-----\n- 1 H\n- 1 H\n- 1 H\n-----",
        "# 1 2 3\n1 0 1 .\n2 0 1 .\n3 0 1 .",
        "| | | |\n|-|-|-|\n|0|1|H|\n|0|1|H|\n|0|1|H|",
        "Row 1: 0 1 H\nRow 2: 0 1 H\nRow 3: 0 1 H",
        "tf.Tensor(\n[[ 0  1 -1]\n [ 0  1 -1]\n [ 0  1 -1]], shape=(3, 3), dtype=int32)",
        '{"level": "easy", "board": "01H\\n01H\\n01H"}',
    ],
)
def test_rules_corners_and_wrappings_are_no_cells(text):
    assert sp.parse_position(text, mines=1) == position("01H/01H/01H", mines=1)


@pytest.mark.parametrize(
    "text",
    [
        "| | | |\n|---|---|---|\n| |1|H|\n|1|2|H|\n|H|H|H|",
        "      1 H\n    1 2 H\n    H H H",
        "  1 H\n\n1 2 H\n\nH H H",
    ],
)
def test_with_a_legend_for_blanks_those_that_cannot_be_cells_still_go(text):
    assert sp.parse_position(text, mines=2, legend={"": "zero"}) == position("01H/12H/HHH", mines=2)


@pytest.mark.parametrize(
    "text",
    [
        "1. ...\n2. .1.\n3. ...",
        "- HHH\n- H1H",
        "   0  1  2\n------------\n0 |# |1 |  |\n1 |# |1 |  |\n2 |# |1 |  |\n------------",
        "[...]\n[111]\n[   ]",
        "#\t1\t \n#\t1\t ",
        ":blue_square::blue_square::blue_square:\n:one::one::one:\n:zero::zero::zero:",
        "H H H H H\nH 1 H H H\nH H[H]H H",
        "?????\n?121?\n?ABC?",
        '{"board": "HHH/H1H", "revealed": [[1, 1], [0, 1]]}',
        '{"width": 5, "board": [[1, -1], [-1, -1]]}',
    ],
)
def test_what_may_be_cells_is_never_dropped_or_glued_together(text):
    with pytest.raises(ValueError):
        sp.parse_position(text, mines=1)


def test_two_ones_among_blanks_are_not_taken_for_a_flag():
    found = sp.parse_position(" |1234|\n1|    |\n2| 11 |\n3|    |", mines=2, legend={"": "covered"})
    assert found == position("HHHH/H11H/HHHH", mines=2)


def test_an_indent_of_tabs_is_no_blank_cell():
    assert sp.parse_position("\n\t1,H\n\t1,H\n\t", mines=1) == position("1H/1H", mines=1)


def test_a_stated_size_keeps_a_puzzles_row_of_dashes():
    assert sp.parse_position("3×3\n-,-,-\n#,1,#\n#,#,#", mines=1) == position("000/H1H/HHH", mines=1)


def test_a_stated_size_settles_the_spacing():
    legend = {"": "safe"}
    assert sp.parse_layout(["   ", " * ", "   "], legend=legend).layout.shape == (3, 3)
    with pytest.raises(ValueError, match="spacing is ambiguous.*2×2 or 3×2"):
        sp.parse_layout(["* *", "   "], legend=legend)
    assert sp.parse_layout(["3×2/2", "* *", "   "], legend=legend).layout.shape == (2, 3)


def test_a_margin_inside_a_box_is_no_column():
    for legend in None, {"": "zero"}:
        assert sp.parse_position("| 1H |\n| HH |", mines=1, legend=legend) == position("1H/HH", mines=1)


def test_labels_must_be_as_many_as_the_columns():
    with pytest.raises(ValueError, match="Line 1 labels 4 columns, but the rows have 3"):
        sp.parse_position("  0 1 2 3\n0 0 1 H\n1 0 1 H\n2 0 1 H", mines=1)
    with pytest.raises(ValueError, match="Line 1 labels 3 columns, but the rows have 4"):
        sp.parse_position(",0,1,2\n2,0,1,H\n4,0,1,H\n6,0,1,H", mines=1)


def test_an_array_keeps_a_row_that_counts_up():
    for cells in [[-2, 1, 0], [2, 2, 1], [-1, -1, -1]], [[0, 1, 2], [-1, -1, -1], [-1, -1, -1]]:
        for given in cells, json.dumps(cells), repr(np.array(cells, np.int8)):
            assert sp.parse_position(given, mines=2).cells.tolist() == cells
    with_labels = [[0, 1, 2, 3], [0, 1, -1, -1], [0, 1, -1, -1]]
    assert sp.parse_position(with_labels, mines=1) == position("01HH/01HH", mines=1)


def test_a_stated_size_settles_labels_or_cells():
    text = "0,1\n0,0\n1,0"
    with pytest.raises(ValueError, match="Line 1 is ambiguous.*cells or labels.*2×3 or 2×2"):
        sp.parse_layout(text)
    assert sp.parse_layout(f"2×3\n{text}").layout.sum() == 2
    assert sp.parse_layout(f"2×2\n{text}").layout.sum() == 1


def test_a_stated_size_settles_padding():
    assert sp.parse_position("2×2\n1,H,\n1,H,\n,,", mines=1) == position("1H/1H", mines=1)
    assert sp.parse_position("2×2\n,1,H\n,1,H", mines=1) == position("1H/1H", mines=1)


def test_an_object_states_its_total_and_size():
    game = {"n_rows": 2, "n_cols": 3, "numMines": 1, "moves": [[0, 0]], "log": ["L(0,0)"], "board": ["01H", "01H"]}
    assert sp.parse_position(json.dumps(game)) == position("01H/01H", mines=1)
    with pytest.raises(ValueError, match="says 1 mines, but mines=2"):
        sp.parse_position(json.dumps(game), mines=2)
    with pytest.raises(ValueError, match="says 3 rows of 2, but there are 2 of 3"):
        sp.parse_layout(json.dumps({"width": 2, "height": 3, "grid": [[0, 0, 1], [0, 0, 0]]}))
    with pytest.raises(ValueError, match="each of 'mines' and 'open'"):
        sp.parse_layout(json.dumps({"mines": [[0, 1]], "open": [[1, 0]]}))


def test_an_array_printed_with_rows_left_out_is_refused():
    with pytest.raises(ValueError, match="tolist"):
        sp.parse_layout(repr(np.eye(40, dtype=int)))


@pytest.mark.parametrize(
    ("reader", "text"),
    [(sp.parse_position, "1,2,H\nH,H,H"), (sp.parse_position, ",1,H\n1,2,H"), (sp.parse_layout, "0,0,1\n1,0,0")],
)
def test_a_row_that_pandas_took_for_headings_is_missed(reader, text):
    with pytest.raises(ValueError, match="header=None"):
        reader(pd.read_csv(io.StringIO(text)))


def test_a_slice_of_a_frame_is_read():
    frame = pd.DataFrame([list("0001H"), list("0001H")]).iloc[:, 2:]
    for given in frame, frame.rename(columns=str):
        assert sp.parse_position(given, mines=1) == position("01H/01H", mines=1)


@pytest.mark.parametrize("reader", [sp.parse_position, sp.parse_layout])
@pytest.mark.parametrize(
    "text",
    [
        "https://example.org/p?mines/3/3/j2j",
        "example.org/game/1234",
        "My game is at www.example.org, any ideas?",
        "https://example.org/puzzles/js/range.html#4x2:0a",
    ],
)
def test_an_unknown_link_is_refused_as_a_link(reader, text):
    with pytest.raises(ValueError, match="link"):
        reader(text)


def test_a_link_above_a_grid_is_a_remark():
    found = sp.parse_position("From https://example.org/play\n0001H\n0001H", mines=1)
    assert found == position("0001H/0001H", mines=1)


@pytest.mark.parametrize("border", ["_______", "###########", "-----------", "_________\n_________", "4321876"])
@pytest.mark.parametrize("rows", ["|■|■|■|\n|■|1|■|\n|■|■|■|", "■ ■ ■\n■ 1 ■\n■ ■ ■", "■■■\n■1■\n■■■"])
def test_a_border_is_not_the_board_when_the_rows_are_in_other_symbols(border, rows):
    for text in f"{border}\n{rows}", f"My board\n{rows}\n{border}":
        with pytest.raises(sp.UnclearError, match="unknown symbol '■'"):
            sp.parse_position(text, mines=2)


@pytest.mark.parametrize("rows", ["o o o o\no M o o\no o o o", "[ ] [ ] [ ]\n[ ] [*] [ ]"])
def test_a_border_is_not_a_layout(rows):
    with pytest.raises(sp.UnclearError, match="unknown symbol"):
        sp.parse_layout(f"----------\n{rows}")


@pytest.mark.parametrize(
    "remarks", ["Good luck\nHave fun", "seed=3\ntime=9", "=========", "hello\nworld", "ok\n(0, 1)"]
)
def test_a_board_of_one_row_may_still_have_remarks(remarks):
    assert str(sp.parse_position(f"{remarks}\nHH1HHHHHHHHHHHH\n=========", mines=2)) == "15x1x2\nHH1HHHHHHHHHHHH"


@pytest.mark.parametrize("write", [lambda frame: str(frame.to_dict("list")), lambda frame: frame.to_json()])
def test_a_table_by_columns_is_not_cut_down_to_one(write):
    with pytest.raises(ValueError, match="rows or for columns"):
        sp.parse_layout(write(pd.DataFrame([["1", "9"], ["1", "1"], ["0", "0"]])))


def test_numbered_entries_beside_the_board_are_left_alone():
    text = '{"colours": {"1": [0, 0, 255], "2": [0, 128, 0]}, "board": ["1H", "HH"], "mines": 1}'
    assert str(sp.parse_position(text)) == "2x2x1\n1H\nHH"


def test_a_data_frame_printed_in_part_is_refused_as_that():
    printed = pd.DataFrame(np.full((16, 30), "H")).to_string(max_cols=20, show_dimensions=True)
    with pytest.raises(ValueError, match="in place of some cells"):
        sp.parse_position(printed, mines=99)
