from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from hypothesis import assume, given

import safeprobe as sp
from oracles import fitting_layouts, game_positions, perfect_play, positions
from safeprobe.odds.advise import BEST_STRATEGY
from safeprobe.simulation.trace import compiled_guess


@given(positions(most_covered=8))
def test_win_chances_are_plain_minimax(position):
    wins, layouts = perfect_play(position)
    assume(any(wins.values()))
    advice, safe = sp.advise(position), sp.analyse(position).proved_safe
    assert advice.exact and wins[advice.cell] == max(wins.values())
    assert (advice.source == "proof") == bool(safe) == (advice.cell in safe)
    chances = {(row.row, row.column): row.win_chance for row in advice.candidates.itertuples()}
    assert chances == {cell: count / layouts for cell, count in wins.items() if count}
    assert next(iter(chances)) == advice.cell and str(advice.cell) in advice.reason


def test_beyond_perfect_play_it_is_the_best_strategy():
    stuck = (stall.position for _, stall in game_positions(sp.EXPERT, 20) if stall.guess)
    for position in islice((position for position in stuck if len(position.covered) > 100), 10):
        advice = sp.advise(position)
        assert (advice.source, advice.exact) == ("strategy", False)
        assert advice.cell == compiled_guess(position, BEST_STRATEGY, 0)
        assert advice.candidates.win_chance.isna().all()
        assert advice.candidates.score[0] == pytest.approx(advice.candidates.score.max())
        assert 'stroke-width="3"' in advice._repr_html_()


def test_a_won_game_has_no_advice():
    with pytest.raises(ValueError, match="is won"):
        sp.advise(sp.parse_position("1H", mines=1))


@given(positions(most_covered=8))
def test_without_a_total_proofs_and_odds_are_brute_force(known):
    position, density = sp.Position(cells=known.cells, mines="unknown"), Fraction(1, 5)
    layouts = [layout for total in range(known.cells.size + 1) for layout in fitting_layouts(known, total)]
    weights = [(density / (1 - density)) ** int(layout.sum()) for layout in layouts]
    odds, bare = sp.analyse(position, density=0.2), sp.analyse(position)
    for cell in position.covered:
        chance = sum(weight for weight, layout in zip(weights, layouts, strict=True) if layout[cell]) / sum(weights)
        assert odds.fraction(cell) == chance and np.isclose(odds.probability[cell], float(chance))
        assert (cell in bare.proved_safe, cell in bare.proved_mines) == (chance == 0, chance == 1)
        assert (bare.explain(cell).logic in ("single", "subset", "complete")) == (chance in (0, 1))


def test_whatever_needs_the_total_says_so(tmp_path):
    position = sp.parse_position("1HH\nHHH", mines="unknown")
    odds = sp.analyse(position)
    for call in (
        lambda: odds.probability,
        lambda: odds.layout_count,
        lambda: odds.fraction((1, 1)),
        lambda: position.board,
        lambda: sp.optimal(position),
        lambda: sp.advise(position),
        lambda: sp.write_position(position, path=tmp_path / "a.mine"),
    ):
        with pytest.raises(ValueError, match="total number of mines"):
            call()
    assert "total unknown" in repr(odds) and "<svg" in odds._repr_svg_()
    assert sp.advise(sp.parse_position("121\nHHH", mines="unknown")).candidates.mine_chance.tolist() == [0]
    for total in None, 5:
        with pytest.raises(ValueError, match="Don't guess.*mines='unknown'"):
            sp.analyse(sp.parse_position("1HH\nHHH", mines=total))
