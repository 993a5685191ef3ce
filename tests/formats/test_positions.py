import contextlib
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import safeprobe as sp
from oracles import positions

ROWS = ["01FH", "012H", "001H"]
POSITION = sp.parse_position("\n".join(["4x3x2", *ROWS]))
KEYCAPS = {str(digit): f"{digit}\ufe0f\u20e3" for digit in range(9)}


def spelt(symbols, gap=""):
    """ROWS, with some symbols replaced by others."""
    lines = []
    for row in ROWS:
        lines.append(gap.join(symbols.get(symbol, symbol) for symbol in row))
    return "\n".join(lines)


@pytest.mark.parametrize("gap", ["", " ", ",", ", ", ";", "\t", "|"])
@pytest.mark.parametrize(
    "symbols",
    [
        {},
        {"H": "?", "F": "!"},
        {"H": "X", "0": ".", "F": "*"},
        {"H": "#", "0": "-"},
        {"H": "."},
        {"H": "u"},
        {"H": "_"},
        KEYCAPS | {"H": "⬜", "F": "🚩"},
    ],
)
def test_dialects(symbols, gap):
    assert sp.parse_position(spelt(symbols, gap), mines=2) == POSITION
    assert sp.parse_position(f"2\n{spelt(symbols, gap)}") == POSITION


NUMERIC = [[0, 1, 11, 10], [0, 1, 2, 10], [0, 0, 1, 10]]


@pytest.mark.parametrize(
    "given",
    [
        NUMERIC,
        np.array(NUMERIC),
        np.array(NUMERIC, float),
        str(NUMERIC),
        str(np.array(NUMERIC)),
        ROWS,
        np.array(ROWS),
        list(map(list, ROWS)),
    ],
)
def test_lists_and_arrays(given):
    assert sp.parse_position(given, mines=2) == POSITION


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(tmp_path, encoding, newline):
    def saved(lines):
        indented = [f"\t {line} " for line in lines]
        text = newline.join(["Café game, any ideas?", "", "```", *indented, "```", "Thanks!", ""])
        (tmp_path / "saved.txt").write_bytes(text.encode(encoding))
        return tmp_path / "saved.txt"

    assert sp.read_position(saved(str(POSITION).lower().split())) == POSITION
    assert sp.read_layout(saved(["*1.", "11."])).layout.tolist() == [[True, False, False], [False] * 3]


def test_an_array_saved_by_numpy(tmp_path):
    np.savetxt(tmp_path / "array.txt", NUMERIC)
    assert sp.read_position(tmp_path / "array.txt", mines=2) == POSITION


def test_rows_that_look_like_a_heading_are_rows():
    assert sp.parse_position("1x2x1\nxxxxx", mines=2).cells.shape == (2, 5)
    assert sp.parse_position("11\nHH", mines=1).cells.shape == (2, 2)


@pytest.mark.parametrize(
    ("text", "mines", "named"),
    [
        ("1H\nHH", None, "mines="),
        ("1,11\n11,11", 1, "'11' is ambiguous.*legend="),
        ("01.\n01H", 1, "'.' is ambiguous.*legend="),
        ("1x\n#x", 1, "ambiguous.*legend="),
        ("..1*\n..11", 1, "'.' is ambiguous"),
        ("4x3x1\n" + "\n".join(ROWS), None, "mines=2"),
        ("4x3x2\n" + "\n".join(ROWS), 5, "says 2 mines, but mines=5"),
        ("4x4x2\n" + "\n".join(ROWS), None, "says 4 rows"),
        ("01FH\n012H\n001", 2, "Line 3 has 3 cells"),
        ("01FQ\n012H\n001H", 2, "Line 1.*'q'"),
        ("OOOO\n1110\nHH10", 1, "Line 1.*'o'"),
        ("1,,H\nH,H,H", 1, "Line 1 has a blank.*legend="),
        ("", 1, "no rows"),
        ("a,b,c\n", 1, "no rows"),
        ("H" * 129, 1, "too large"),
        ("H" * 2_000_000, 1, "too large"),
        (np.zeros((5000, 5000), np.int8), 1, "too large"),
        (None, 1, "not a position"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_is_unclear_is_refused_with_its_remedy(text, mines, named):
    with pytest.raises(ValueError, match=named):
        sp.parse_position(text, mines=mines)


def test_the_remedies_work():
    with_a_legend = sp.parse_position("1,11\n11,11", mines=1, legend={11: "covered"})
    assert with_a_legend == sp.parse_position("2x2x1\n1H\nHH")
    assert sp.parse_position("4x3x1\n" + "\n".join(ROWS), mines=2) == POSITION


def test_file_trouble_is_a_sentence(tmp_path):
    with pytest.raises(ValueError, match="absent.txt.*can't be read"):
        sp.read_position(tmp_path / "absent.txt")
    with pytest.raises(ValueError, match="can't be written"):
        sp.write_position(POSITION, path=tmp_path)
    assert not list(tmp_path.parent.glob(".*.tmp"))


@settings(max_examples=300)
@given(positions(), st.booleans())
def test_positions_round_trip(position, transposed):
    if transposed:
        position = sp.Position(cells=position.cells.T, mines=position.mines)
    with tempfile.TemporaryDirectory() as folder:
        sp.write_position(position, path=Path(folder, "a.mine"))
        assert sp.read_position(Path(folder, "a.mine")) == position


CLEAN = [
    str(POSITION),
    spelt({"H": "10", "F": "11"}, gap=","),
    str(NUMERIC),
    "*1.\n11.",
    "4x2n1:0,0,m7c",
    "\x03\x02\x00\x01\x02\x01",
]
JUNK = st.one_of(st.binary(max_size=4), st.text('0189xXHF*.,;|[]"#:%\n\t -²٣⬜', max_size=4).map(str.encode))


@pytest.mark.slow
@settings(max_examples=1500)
@given(
    clean=st.sampled_from(CLEAN),
    edits=st.lists(st.tuples(st.integers(0, 40), st.integers(0, 3), JUNK), max_size=3),
    mines=st.sampled_from([None, 2]),
)
def test_mangled_input_gets_a_board_or_a_sentence(clean, edits, mines):
    content = bytearray(clean.encode())
    for start, length, junk in edits:
        content[start : start + length] = junk
    with contextlib.suppress(ValueError):
        position = sp.parse_position(bytes(content), mines=mines)
        assert np.nansum(sp.analyse(position).probability) == pytest.approx(position.mines)
    with contextlib.suppress(ValueError):
        assert not sp.parse_layout(bytes(content)).layout.all()
