from fractions import Fraction

import pytest
from hypothesis import given

import safeprobe as sp
from oracles import perfect_play, positions


@given(positions(most_covered=8))
def test_optimal_is_plain_minimax(position):
    wins, layouts = perfect_play(position)
    best, most = sp.optimal(position), max(wins.values())
    assert best.fraction == Fraction(max(most, 1), layouts)
    assert best.cells == {cell for cell in wins if wins[cell] == most > 0}


def test_optimal_on_an_empty_board_and_past_its_limit():
    assert sp.optimal(sp.parse_position(["HHHH"] * 4, mines=4)).fraction == Fraction(961, 1820)
    with pytest.raises(sp.WorkLimitError, match="20,000 layouts"):
        sp.optimal(sp.parse_position(["H" * 9] * 9, mines=10))
