import pytest

import safeprobe as sp

ROWS = ["000*", "0000", "*000"]
LAYOUT = [[symbol == "*" for symbol in row] for row in ROWS]


def replay(script, settings=(), square=16, counted_from=1, events_line=True):
    """A script is such as "rc 0 1, rr 0 1, mt": each event with its row and column."""
    lines = ["RawVF_Version: Rev6", "Width: 4", "Height: 3", "Mines: 2", *settings, "Board:", *ROWS]
    if events_line:
        lines.append("Events:")
    lines.append("0.000 start")
    for event in script.split(", "):
        action, *cell = event.split()
        line = f"-0.050 {action}"
        if cell:
            row, column = map(int, cell)
            if counted_from is not None:
                line += f" {column + counted_from} {row + counted_from}"
            line += f" ({column * square + square - 1} {row * square})"
        lines.append(line)
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("events_line", [True, False])
@pytest.mark.parametrize("counted_from", [0, 1, None])
@pytest.mark.parametrize(("square", "settings"), [(16, []), (64, ["SquareSize: 64"]), (10, ["squaresize:10"])])
def test_the_first_click_is_where_its_pixels_are(square, settings, counted_from, events_line, newline):
    text = replay("mv 0 0, lc 0 1, lr 1 2, lc 2 2, lr 2 2", settings, square, counted_from, events_line)
    game = sp.parse_layout(text.replace("\n", newline).encode())
    assert game.layout.tolist() == LAYOUT
    assert game.first_click == (1, 2)


RIGHT = "rc 0 0, rr 0 0"
LEFT = "lc 0 0, lr 0 0"


@pytest.mark.parametrize(
    ("marks", "script", "opens"),
    [
        ("Marks: Off", [RIGHT, LEFT], False),
        ("Marks: Off", [RIGHT, RIGHT, LEFT], True),
        ("Marks: Off", [RIGHT, RIGHT, RIGHT, LEFT], False),
        ("Marks: On", [RIGHT, LEFT], False),
        ("Marks: On", [RIGHT, RIGHT, LEFT], True),
        ("Marks: On", [RIGHT, RIGHT, RIGHT, LEFT], True),
        ("Marks: On", [RIGHT, RIGHT, RIGHT, RIGHT, LEFT], False),
        ("QuestionMarks: on", [RIGHT, RIGHT, RIGHT, LEFT], True),
        ("Marks: Off", ["mt", RIGHT, RIGHT, RIGHT, LEFT], True),
        ("Marks: On", ["mt 1 1", RIGHT, RIGHT, RIGHT, LEFT], False),
        ("Marks: On", [RIGHT, RIGHT, "mt", RIGHT, LEFT], True),
        ("", ["rc 2 3, lc 0 0, lr 0 0, rr 0 0"], False),
        ("", ["lc 0 0, rc 0 0, rr 0 0, lr 0 0"], False),
        ("", ["lc 0 0, rc 0 0, rr 0 0, lr 0 0", LEFT], True),
        ("", ["mc 0 0, lc 0 0, lr 0 0, mr 0 0"], False),
        ("", ["sc 0 0, lr 0 0"], False),
        ("", ["lc 0 0, lr 0 4, lc 0 0, lr -1 0"], False),
        ("", ["lr 0 0"], True),
    ],
)
def test_only_a_flag_or_a_chord_stops_a_left_click(marks, script, opens):
    game = sp.parse_layout(replay(", ".join([*script, "lc 2 2, lr 2 2"]), [marks]))
    assert game.first_click == ((0, 0) if opens else (2, 2))


def test_a_replay_without_a_whole_click_has_no_first_click():
    text = replay(LEFT)
    assert sp.parse_layout(text[:-4]).first_click is None
    assert sp.parse_layout(text[: text.index("Events")]).first_click is None


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("Height: 3", "Height: 2", "isn't the size"),
        ("Height: 3", "Height: 4", "isn't the size"),
        ("Height: 3", "", "its Height"),
        ("0000", "000", "isn't the size"),
        ("Mines: 2", "Mines: 3", "says 3 mines"),
        ("Mines: 2", "SquareSize: 0", "SquareSize"),
        ("Mines: 2", "SquareSize: 24 px", "SquareSize"),
    ],
)
def test_damage_is_named(old, new, named):
    with pytest.raises(ValueError, match=named):
        sp.parse_layout(replay(LEFT).replace(old, new))


def test_a_replay_is_no_position():
    with pytest.raises(sp.NotAPositionError, match="is a replay"):
        sp.parse_position("Width: 4\nHeight: 3\nMines: 2\nBoard:\n" + "\n".join(ROWS))
