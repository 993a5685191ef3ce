import importlib.util
from pathlib import Path

import numpy as np
import pytest

import safeprobe as sp

SAMPLE = Path(__file__).parents[1] / "samples" / "game.evf"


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
