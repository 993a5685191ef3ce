import hashlib
import math
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import safeprobe as sp
from oracles import boards


def masked_with(data, seed):
    """Written from the format's description, with integers where the reader uses bytes."""
    stream = b"".join(hashlib.sha1(seed + str(block).encode()).digest() for block in range(99))
    masked = int.from_bytes(data) ^ int.from_bytes(stream[: len(data)])
    return masked.to_bytes(len(data))


def last_safe_cell(layout):
    return tuple(np.argwhere(~layout)[-1])


def game_id(layout, masked):
    data = np.packbits(layout).tobytes()
    if masked:
        half = len(data) // 2
        first = masked_with(data[:half], seed=data[half:])
        second = masked_with(data[half:], seed=first)
        data = first + second
    spare_bits = -layout.size % 8
    data = data[:-1] + bytes([data[-1] & (0xFF << spare_bits)])
    digits = data.hex()[: math.ceil(layout.size / 4)]
    height, width = layout.shape
    row, column = last_safe_cell(layout)
    return f"{width}x{height}:{column},{row},{'m' if masked else 'u'}{digits}"


@given(boards(most_cells=500, most_density=1), st.booleans())
def test_layouts_round_trip(of, masked):
    [layout] = sp.deal(of, trials=1).layouts

    link = "https://example.org/mines.html#" + game_id(layout, masked).replace(",", "%2C")
    game = sp.parse_layout(link)
    assert np.array_equal(game.layout, layout)
    assert game.first_click == last_safe_cell(layout)

    grid = "\n".join("".join(row) for row in np.where(layout, "*", "."))
    assert np.array_equal(sp.parse_layout(grid).layout, layout)

    with tempfile.TemporaryDirectory() as folder:
        sp.write_layout(layout, path=Path(folder, "any name"))
        assert np.array_equal(sp.read_layout(Path(folder, "any name")).layout, layout)


def test_mbf_is_width_height_count_then_column_and_row(tmp_path):
    sp.write_layout([[0, 0, 0], [0, 0, 1]], path=tmp_path / "a.mbf")
    assert (tmp_path / "a.mbf").read_bytes() == bytes([3, 2, 0, 1, 2, 1])


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("9x9n10:r10,u,0123abcd", "generator"),
        ("9x9n10#12345", "generator"),
        ("4x2:0,0,u0", "2 hex digits"),
        ("4x2n3:0,0,u01", "says 3 mines"),
        ("4x2:0,0,u80", "mine under its first click"),
        ("020\n000", "mark every mine"),
        (bytes([3, 2, 0, 2, 1, 1]), "8 bytes"),
        (bytes([3, 2, 0, 2, 1, 1, 1, 1]), "twice"),
        (bytes([3, 2, 0, 1, 3, 1]), "off the board"),
        ([[0, 9], [1, 1]], "unknown symbol '9'.*'mine'"),
    ],
)
def test_bad_layouts_are_named(content, named):
    with pytest.raises(ValueError, match=named):
        sp.parse_layout(content)


def test_the_masking_vector_of_tathams_own_program():
    layout = sp.parse_layout("7x4:m07FA650").layout
    assert np.packbits(layout).tobytes().hex() == "12345670"


LAYOUT = [[False, False, True, False], [False, False, False, False], [True, False, False, False]]


@pytest.mark.parametrize(
    ("given", "click"),
    [
        ("0010\n0000\n1000", None),
        (str(np.array(LAYOUT)), None),
        (str(LAYOUT), None),
        ("..X.\n....\nX...", None),
        ("01F1\n1211\nF100", None),
        ([[0, 1, -1, 1], [1, 2, 1, 1], [-1, 1, 0, 0]], None),
        ("3 4\n..*.\n....\n*...", None),
        ("0\ufe0f\u20e3||1\ufe0f\u20e3||||💣||||1||\n||1|| ||2|| ||1|| ||1||\n||:bomb:||||:one:||:zero::zero:", None),
        ("04 03 00 02 02 00 00 02", None),
        ("https://example.org/?b=43&m=420", None),
        ("4x3:208", None),
        ("4x3n2X0Y1:u208", (1, 0)),
        ("Is 4x3:3,2,208, from today, fair?", (2, 3)),
    ],
)
def test_forms_that_must_be_read(given, click):
    game = sp.parse_layout(given)
    assert game.layout.tolist() == LAYOUT
    assert game.first_click == click


def test_square_ids():
    for text in "3:0,0,u008", "3n1:u008", "3:008":
        assert sp.parse_layout(text).layout.ravel().tolist() == [False] * 8 + [True]


def test_a_legend_names_other_symbols():
    game = sp.parse_layout("oo9o\noooo\n9ooo", legend={"9": "mine", "o": "safe"})
    assert game.layout.tolist() == LAYOUT


def test_a_row_of_spaces_is_kept_or_refused():
    with pytest.raises(ValueError, match="blank is ambiguous"):
        sp.parse_layout("*\n1\n \n1\n*")
    assert sp.parse_layout("*\n1\n \n1\n*", legend={"": "zero"}).layout.shape == (5, 1)


@pytest.mark.parametrize(
    ("size", "width", "height"),
    [("916", 9, 16), ("1609", 16, 9), ("1128", 11, 28), ("1128", 1, 128), ("10100", 10, 100), ("1", 9, 9)],
)
def test_a_links_height_is_padded_only_to_the_length_of_its_width(size, width, height):
    digits = "g".ljust(math.ceil(width * height / 5), "0")
    layout = sp.parse_layout(f"https://example.org/#/editor?b={size}&m={digits}").layout
    assert layout.shape == (height, width)
    assert np.argwhere(layout).tolist() == [[0, 0]]
