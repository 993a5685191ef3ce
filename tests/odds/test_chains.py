import numpy as np
import pytest

import safeprobe as sp
from oracles import CHAIN, board, fitting_layouts, game_positions
from safeprobe.game.layout import mines_nearby


@pytest.mark.parametrize("total", [10, "unknown"])
def test_a_chain_is_named(total):
    odds = sp.analyse(sp.Position(cells=CHAIN.cells, mines=total))
    assert odds.chains == [(((1, 0), (1, 3), (1, 6)), ((1, 1), (1, 4), (1, 7)))]
    assert "1 chain of coin tosses" in repr(odds)
    assert "either (1, 0), (1, 3) and (1, 6), or (1, 1), (1, 4) and (1, 7), and no" in odds.explain((1, 4)).summary
    assert "chain" not in odds.explain((3, 0)).summary


@pytest.mark.parametrize(
    "text",
    [
        "6x3x4\n11111H\nHH1HHH\nHHHHHH",  # A number could yet tell.
        "6x1x2\nH1H1HH",  # The two ways differ in their mines.
        "3x1x1\nH1H",  # A pair is a true 50/50.
    ],
)
def test_what_only_looks_like_a_chain_is_not_named(text):
    assert sp.analyse(sp.parse_position(text)).chains == []


def test_turning_a_named_chain_over_changes_no_number():
    named = 0
    for _, stall in game_positions(board(8, 3, 7), 400):
        if len(stall.position.covered) > 9:
            continue
        for first, second in sp.analyse(stall.position).chains:
            named += 1
            for layout in fitting_layouts(stall.position):
                assert {layout[cell] for cell in first} == {not layout[cell] for cell in second} != {True, False}
                twin = layout.copy()
                twin[tuple(np.transpose(first + second))] ^= True
                safe_in_both = ~layout & ~twin
                assert twin.sum() == layout.sum()
                assert np.array_equal(mines_nearby(twin)[safe_in_both], mines_nearby(layout)[safe_in_both])
    assert named > 3
