from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import safeprobe as sp
from oracles import board, fitting_layouts, game_positions, lattice, positions
from safeprobe import player
from safeprobe.game.cells import neighbours
from safeprobe.game.layout import numbers_of
from safeprobe.kernels.base.codes import BLANK_CELL
from safeprobe.odds.contradictions import fitting_totals
from safeprobe.odds.solver import ruled_out
from study.examples import ONE_BESIDE_TWO


@settings(max_examples=300)
@given(positions())
def test_odds_are_brute_force(position):
    layouts, odds = np.array(fitting_layouts(position)), sp.analyse(position)
    mined = layouts.sum(axis=0)
    assert odds.layout_count == len(layouts)
    assert all(odds.fraction(cell) == Fraction(int(mined[cell]), len(layouts)) for cell in np.ndindex(mined.shape))
    assert np.allclose(odds.probability, np.where(position.cells >= 0, np.nan, mined / len(layouts)), equal_nan=True)
    assert odds.proved_safe == {cell for cell in position.covered if mined[cell] == 0}
    assert odds.proved_mines == {cell for cell in position.covered if mined[cell] == len(layouts)}

    def is_true_fifty(a, b):
        lopsided = (set(neighbours(a, mined.shape)) ^ set(neighbours(b, mined.shape))) - {a, b}
        return (layouts[:, *a] ^ layouts[:, *b]).all() and all(mined[cell] == len(layouts) for cell in lopsided)

    assert odds.fifty_fifties == [pair for pair in combinations(position.covered, 2) if is_true_fifty(*pair)]


@given(positions(most_covered=8), st.integers(0, 29), st.integers(-2, 8), st.integers(-1, 1))
def test_a_position_is_refused_just_when_no_layout_fits(position, place, value, extra):
    cells = position.cells.copy()
    cells.flat[place % cells.size] = value
    changed = sp.Position(cells=cells, mines=np.clip(position.mines + extra, 0, cells.size - 1))
    totals = [total for total in range(cells.size + 1) if fitting_layouts(changed, total)]
    if changed.mines in totals:
        assert sp.analyse(changed).layout_count
    else:
        with pytest.raises(ValueError, match="totals that would fit" if totals else "can't be satisfied"):
            sp.analyse(changed)
    assert not totals or fitting_totals(cells, changed.mines) == totals


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("5x2x2\n2HHH1\n0HHHH", r"the 2 at \(0, 0\) and the 0 at \(1, 0\) can't be satisfied together\.$"),
        ("5x1x2\nF0HH1", r"the 0 at \(0, 1\) can't be satisfied, given the flag at \(0, 0\)"),
        ("7x1x1\n1HHHHH1", "totals that would fit are 2 to 5"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        sp.analyse(sp.parse_position(text))


def assert_floats_match_fractions(position):
    odds = sp.analyse(position)
    assert np.nansum(odds.probability) == pytest.approx(position.mines, abs=1e-7)
    assert max(abs(odds.probability[cell] - float(odds.fraction(cell))) for cell in position.covered) < 1e-11
    return odds


@pytest.mark.parametrize("shape", [(41, 6), (6, 41), (11, 11)])
def test_lattices_do_not_stall(shape):
    assert assert_floats_match_fractions(lattice(*shape)).layout_count > 10**5


@pytest.mark.parametrize("density", [0.06, 0.2, 0.7])
def test_counts_past_the_largest_float(density):
    cells = np.full((100, 100), sp.COVERED)
    cells[1::7, 1::7], cells[1::7, 2::7] = 1, 2
    assert assert_floats_match_fractions(sp.Position(cells=cells, mines=round(density * 1e4))).layout_count > 10**400


def test_a_tiny_chance_is_not_a_proof():
    cells = np.full((100, 100), sp.COVERED)
    cells[1, 1] = cells[1, 2] = 4
    odds = sp.analyse(sp.Position(cells=cells, mines=7))
    assert 0 < odds.fraction((0, 0)) < 0.01 and not odds.proved_safe
    assert "&lt;1" in odds._repr_svg_()


def test_a_large_game_without_flags():
    layout = sp.deal(board(100, 100, 1700), first_click="centre", rule="opening", trials=1).layouts[0]
    cells = sp.trace(layout, first_click="centre").position.cells
    odds = assert_floats_match_fractions(
        sp.Position(cells=np.where(cells < 0, sp.COVERED, numbers_of(layout)), mines=1700)
    )
    assert all(layout[cell] for cell in odds.proved_mines) and len(odds.proved_mines) > 1000


@pytest.mark.slow
def test_a_position_past_the_work_limit_is_refused_by_name():
    with pytest.raises(sp.WorkLimitError, match="work limit"):
        sp.analyse(lattice(60, 60))


def settled_by(position, logic):
    """All that a logic settles with no new number revealed, by the readable player."""
    view, known = player.View.of(position), {}

    def reduced(constraint):
        cells, mines = constraint
        return player.Constraint(cells.difference(known), mines - sum(known.get(cell, 0) for cell in cells))

    while new := player.DEDUCE[logic]({c for c in map(reduced, view.constraints()) if c.cells}, reduced(view.total())):
        known |= new
    return known


def assert_reasons_hold(position):
    odds, settled = sp.analyse(position), {logic: settled_by(position, logic) for logic in sp.LOGICS}
    for cell in position.covered:
        reason = odds.explain(cell)
        assert reason.logic == next((logic for logic in sp.LOGICS if cell in settled[logic]), None)
        if reason.logic is None:
            assert sum(case.layouts for case in reason.cases) == odds.layout_count
            assert sum(case.layouts * case.chance for case in reason.cases) == odds.fraction(cell) * odds.layout_count
        else:
            opposite = position.cells.copy()
            opposite[opposite >= 0] = BLANK_CELL
            for number in reason.numbers:
                opposite[number] = position.cells[number]
            opposite[cell] = BLANK_CELL if cell in odds.proved_mines else sp.FLAGGED
            assert ruled_out(opposite, position.mines if "count" in reason.logic else None)
        yield reason.logic


@given(positions())
def test_reasons_are_the_weakest_and_their_numbers_suffice(position):
    assert len(list(assert_reasons_hold(position))) == len(position.covered)


def test_reasons_in_real_games_cover_every_logic():
    stalls = [stall for _, stall in game_positions(board(6, 5, 6), 1200) if stall.logic]
    chosen = [stall for logic in sp.LOGICS for stall in [s for s in stalls if s.logic == logic][:12]]
    assert {logic for stall in chosen for logic in assert_reasons_hold(stall.position)} == {None, *sp.LOGICS[1:]}


def test_one_beside_two():
    reason = sp.analyse(ONE_BESIDE_TWO).explain((4, 2))
    assert [(case.mines, case.arrangements, case.chance) for case in reason.cases] == [
        (2, 12, 0),
        (3, 9, Fraction(1, 3)),
    ]
    assert "1/34" in str(reason) and "<svg" in reason._repr_html_()


@pytest.mark.slow
def test_counts_that_would_fill_the_memory_are_refused():
    odds = sp.analyse(lattice(128, 12))
    with pytest.raises(sp.WorkLimitError, match="probability map still holds"):
        odds.fraction((5, 5))
