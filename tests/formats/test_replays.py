import importlib.util
from pathlib import Path

import numpy as np
import pytest

import safeprobe as sp

SAMPLE = Path(__file__).parents[1] / "samples" / "game.evf"
RAWVF = """RawVF_Version: Rev5
Width: 3
Height: 2
Mines: 1
Board:
00*
000
Events:
0.00 rc 3 1 (40 8)
0.00 rr 3 1 (40 8)
0.00 lc 3 1 (40 8)
0.00 lr 3 1 (40 8)
0.00 lc 1 2 (7 20)
0.00 lr 1 2 (7 20)
"""


def test_a_text_replay_gives_its_layout_and_first_click():
    game = sp.parse_layout(RAWVF)
    assert game.layout.astype(int).tolist() == [[0, 0, 1], [0, 0, 0]]
    assert game.first_click == (1, 0)
    with pytest.raises(ValueError, match="cut short"):
        sp.parse_layout(RAWVF[: RAWVF.index("000")])
    with pytest.raises(ValueError, match="is a replay"):
        sp.parse_position(RAWVF[: RAWVF.index("Events")].replace("RawVF_Version: Rev5", ""))


def test_a_binary_replay_gives_its_layout_and_first_click():
    game = sp.read_layout(SAMPLE)
    assert game.layout.shape == (6, 7)
    assert game.first_click == (1, 2)
    assert np.argwhere(game.layout).tolist() == [[3, 6], [5, 0]]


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
