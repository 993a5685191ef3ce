import importlib.util
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import safeprobe as sp
from replay_writers import FREESWEEPER, Event, Recording, avf, evf, mvf, mvf_before_097, rmv

SAMPLE = Path(__file__).parents[1] / "samples" / "game.evf"

LAYOUT = np.zeros((9, 20), bool)  # Wide enough for an x that takes two bytes.
LAYOUT[[0, 2, 5, 8], [19, 7, 0, 11]] = True
FIRST, SECOND, FLAGGED, MINE = (3, 17), (6, 0), (1, 7), (5, 0)

# Each name starts with the suffix.
WRITERS = {
    **{f"evf 0.{version}": partial(evf, version=version) for version in range(5)},
    "rmv 1": partial(rmv, version=1),
    "rmv 2": partial(rmv, version=2),
    "avf 0.47": partial(avf, version=47),
    "avf 0.52": partial(avf, version=52),
    "avf FreeSweeper": partial(avf, version=FREESWEEPER),
    "mvf 0.97": partial(mvf, year=2005),
}
EVFS = [name for name in WRITERS if name.startswith("evf")]
WITH_EARLY_CLICKS = ["evf 0.3", "evf 0.4", "avf 0.52", "mvf 0.97"]  # RMV starts at the first click.


def on(cell, actions):
    return [Event(action, *cell) for action in actions.split()]


TWO_CLICKS = on(FIRST, "lc lr") + on(SECOND, "mv lc lr")


def read(name, events, layout=LAYOUT, **settings):
    content = WRITERS[name](Recording(layout, events, **settings))
    return sp.parse_layout(content, suffix=name[:3])


def test_a_binary_replay_gives_its_layout_and_first_click():
    game = sp.read_layout(SAMPLE)
    assert game.layout.shape == (6, 7)
    assert game.first_click == (1, 2)
    assert np.argwhere(game.layout).tolist() == [[3, 6], [5, 0]]


@pytest.mark.parametrize("name", WRITERS)
def test_each_version_is_read_from_a_file(tmp_path, name):
    path = tmp_path / f"game.{name[:3]}"
    path.write_bytes(WRITERS[name](Recording(LAYOUT, TWO_CLICKS)))
    game = sp.read_layout(path)
    assert np.array_equal(game.layout, LAYOUT)
    assert game.first_click == FIRST


@pytest.mark.parametrize("name", ["rmv 1", "rmv 2", "mvf 0.97"])
def test_a_format_with_a_signature_needs_no_suffix(name):
    assert sp.parse_layout(WRITERS[name](Recording(LAYOUT, TWO_CLICKS))).first_click == FIRST


@pytest.mark.parametrize(("height", "width", "mines"), [(8, 8, 10), (16, 16, 40), (16, 30, 99)])
def test_an_avf_of_a_standard_level_states_no_size(height, width, mines):
    layout = np.arange(height * width).reshape(height, width) < mines
    game = read("avf 0.52", on((7, 2), "lc lr"), layout)
    assert np.array_equal(game.layout, layout)
    assert game.first_click == (7, 2)


@pytest.mark.parametrize(("width", "first_click"), [(32, (3, 31)), (33, None)])
def test_an_avf_too_wide_for_its_first_click_to_be_found_gives_none_rather_than_the_second(width, first_click):
    layout = np.eye(9, width, dtype=bool)
    game = read("avf 0.52", on((3, width - 1), "lc lr") + on(SECOND, "mv lc lr"), layout)
    assert np.array_equal(game.layout, layout)
    assert game.first_click == first_click


@pytest.mark.parametrize("name", [*EVFS, "rmv 2"])
def test_the_click_is_measured_in_the_replays_own_squares(name):
    assert read(name, TWO_CLICKS, square_size=25).first_click == FIRST


@pytest.mark.parametrize("name", [name for name in WRITERS if not name.startswith("rmv")])
def test_a_click_on_a_flag_is_not_the_first_click(name):
    assert read(name, on(FLAGGED, "rc rr lc lr") + TWO_CLICKS).first_click == FIRST


@pytest.mark.parametrize("name", ["evf 0.3", "evf 0.4", "rmv 1", "rmv 2"])
def test_nor_is_a_click_on_a_flag_that_was_there_before_the_recording(name):
    assert read(name, on(FLAGGED, "lc lr") + TWO_CLICKS, early_flags=(FLAGGED,)).first_click == FIRST


@pytest.mark.parametrize("name", WITH_EARLY_CLICKS)
def test_a_flag_can_be_clicked_then_taken_off_and_its_cell_opened(name):
    assert read(name, on(FIRST, "rc rr lc lr rc rr") + TWO_CLICKS).first_click == FIRST


@pytest.mark.parametrize("name", WITH_EARLY_CLICKS)
def test_a_chord_is_not_the_first_click(name):
    assert read(name, on(SECOND, "lc rc rr lr mc mr") + TWO_CLICKS).first_click == FIRST


@pytest.mark.parametrize("chord", ["lc cc lr rr", "lc cc rr lr", "rc cc lr rr"])
def test_nor_is_a_chord_whose_second_button_has_no_name(chord):
    assert read("evf 0.4", on(FLAGGED, chord) + TWO_CLICKS).first_click == FIRST


@pytest.mark.parametrize("name", WITH_EARLY_CLICKS)
def test_the_click_is_where_the_button_is_let_go(name):
    assert read(name, on(SECOND, "lc") + on(FIRST, "mv lr")).first_click == FIRST


@pytest.mark.parametrize("name", WITH_EARLY_CLICKS)
def test_a_button_let_go_beside_the_board_opens_nothing(name):
    beside = (3, 22)
    assert read(name, on(SECOND, "lc") + on(beside, "mv lr") + TWO_CLICKS).first_click == FIRST


@pytest.mark.parametrize("name", ["evf 0.4", "rmv 2", "avf 0.52", "mvf 0.97"])
def test_the_first_click_may_be_a_mine(name):
    assert read(name, on(MINE, "lc lr")).first_click == MINE


@pytest.mark.parametrize("name", WITH_EARLY_CLICKS)
def test_a_replay_that_opens_nothing_has_no_first_click(name):
    game = read(name, on(FLAGGED, "rc rr"))
    assert np.array_equal(game.layout, LAYOUT)
    assert game.first_click is None


@pytest.mark.parametrize("name", ["evf 0.3", "evf 0.4"])
def test_after_an_event_that_is_either_a_press_or_a_release_no_click_passes_for_the_first(name):
    assert read(name, on(FIRST, "lc l") + on(SECOND, "lc lr")).first_click is None


@pytest.mark.parametrize(
    ("suffix", "write", "versions_read"),
    [
        ("evf", partial(evf, version=5), "0.0 to 0.4"),
        ("rmv", partial(rmv, version=3), "1 and 2"),
        ("avf", partial(avf, version=46), "0.47 and later"),
        ("mvf", partial(mvf, year=2006), "0.97"),
        ("mvf", partial(mvf, year=2007), "0.97"),
        ("mvf", mvf_before_097, "0.97"),
    ],
)
def test_another_version_is_refused_with_the_versions_that_are_read(suffix, write, versions_read):
    with pytest.raises(ValueError, match=rf"\.{suffix} replay .* version .* {versions_read}"):
        sp.parse_layout(write(Recording(LAYOUT, TWO_CLICKS)), suffix=suffix)


def test_a_replay_whose_squares_have_no_size_is_refused():
    with pytest.raises(ValueError, match=r"\.evf replay is cut short, damaged"):
        read("evf 0.4", TWO_CLICKS, square_size=0)


def test_a_replay_with_a_mine_listed_twice_is_refused():
    last_mine, first_mine = bytes([11, 8]), bytes([19, 0])
    content = rmv(Recording(LAYOUT, TWO_CLICKS), version=2).replace(last_mine, first_mine)
    with pytest.raises(ValueError, match="says 4 mines, but its board has 3"):
        sp.parse_layout(content)


@pytest.mark.parametrize("suffix", ["evf", "avf", "rmv", "mvf"])
@pytest.mark.parametrize("length", [0, 9, 60])
def test_a_truncated_replay_is_refused_and_the_process_lives(tmp_path, suffix, length):
    (tmp_path / f"cut.{suffix}").write_bytes(SAMPLE.read_bytes()[:length])
    with pytest.raises(ValueError, match=rf"\.{suffix} replay is cut short"):
        sp.read_layout(tmp_path / f"cut.{suffix}")


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: None)
    with pytest.raises(ValueError, match="pip install ms-toollib"):
        sp.read_layout(SAMPLE)
