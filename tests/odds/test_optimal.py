from fractions import Fraction

import pytest
from hypothesis import given

import safeprobe as sp
from oracles import perfect_play, positions


@given(positions(most_covered=8))
def test_optimal_is_plain_minimax(position):
    wins, layouts = perfect_play(position)
    most = max(wins.values())
    best = sp.optimal(position)
    if most == 0:  # Every covered cell is a mine, so the game is won already.
        assert best.fraction == 1
        assert best.cells == set()
    else:
        assert best.fraction == Fraction(most, layouts)
        assert best.cells == {cell for cell in wins if wins[cell] == most}


def test_optimal_on_a_covered_board():
    position = sp.parse_position(["HHHH"] * 4, mines=4)
    assert sp.optimal(position).fraction == Fraction(961, 1820)


def test_optimal_past_its_limit():
    position = sp.parse_position(["H" * 9] * 9, mines=10)
    with pytest.raises(sp.WorkLimitError, match="20,000 layouts"):
        sp.optimal(position)
