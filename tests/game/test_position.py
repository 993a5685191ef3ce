import numpy as np
import pytest
from hypothesis import given

import safeprobe as sp
from oracles import positions
from safeprobe.game.logics import weakest
from safeprobe.player import View


def test_a_mask_is_never_dropped():
    cells = np.ma.array([[1, 1]], mask=[[False, True]])
    with pytest.raises(ValueError, match=r"masked.*filled\(COVERED\)"):
        sp.Position(cells=cells, mines=1)
    with pytest.raises(ValueError, match="masked"):
        sp.solvable(cells, logic="single")
    assert sp.Position(cells=cells.filled(sp.COVERED), mines=1).covered == [(0, 1)]


@given(positions())
def test_a_view_is_its_position(position):
    assert View.of(position).position() == position


def test_the_weakest_logic_is_sought_only_among_those_allowed():
    works = {"subset+count", "complete"}.__contains__
    assert weakest(works) == ("subset+count", True)
    assert weakest(works, within="complete") == ("complete", True)
    assert weakest(works, within="subset") is None
