from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import safeprobe as sp
from oracles import SIX_LOGICS, board, fitting_layouts, game_positions, lattice, positions
from safeprobe import player
from safeprobe.game.cells import neighbours
from safeprobe.game.layout import numbers_of
from safeprobe.game.logics import contains
from safeprobe.kernels.base.codes import BLANK_CELL
from safeprobe.odds.contradictions import fitting_totals
from safeprobe.odds.solver import ruled_out
from study.examples import ONE_BESIDE_TWO


@settings(max_examples=300)
@given(positions())
def test_odds_are_brute_force(position):
    odds = sp.analyse(position)
    layouts = np.array(fitting_layouts(position))
    mined = layouts.sum(axis=0)
    assert odds.layout_count == len(layouts)
    for cell in np.ndindex(mined.shape):
        assert odds.fraction(cell) == Fraction(int(mined[cell]), len(layouts))
    chances = np.where(position.cells >= 0, np.nan, mined / len(layouts))
    assert np.allclose(odds.probability, chances, equal_nan=True)
    assert odds.proved_safe == {cell for cell in position.covered if mined[cell] == 0}
    assert odds.proved_mines == {cell for cell in position.covered if mined[cell] == len(layouts)}

    def is_true_fifty(a, b):
        holds_one_mine = (layouts[:, *a] != layouts[:, *b]).all()
        touching_just_one = set(neighbours(a, mined.shape)) ^ set(neighbours(b, mined.shape))
        return holds_one_mine and all(mined[cell] == len(layouts) for cell in touching_just_one - {a, b})

    assert odds.fifty_fifties == [pair for pair in combinations(position.covered, 2) if is_true_fifty(*pair)]


@given(position=positions(most_covered=8), place=st.integers(0, 29), value=st.integers(-2, 8), extra=st.integers(-1, 1))
def test_a_position_is_refused_just_when_no_layout_fits(position, place, value, extra):
    cells = position.cells.copy()
    cells.flat[place % cells.size] = value
    changed = sp.Position(cells=cells, mines=np.clip(position.mines + extra, 0, cells.size - 1))
    totals = [total for total in range(cells.size + 1) if fitting_layouts(changed, total)]
    if changed.mines in totals:
        assert sp.analyse(changed).layout_count
    else:
        cause = "totals that would fit" if totals else "can't be satisfied"
        with pytest.raises(ValueError, match=cause):
            sp.analyse(changed)
    if totals:
        assert fitting_totals(cells, changed.mines) == totals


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
    for cell in position.covered:
        assert abs(odds.probability[cell] - float(odds.fraction(cell))) < 1e-11
    return odds


@pytest.mark.parametrize("shape", [(41, 6), (6, 41), (11, 11)])
def test_lattices_do_not_stall(shape):
    odds = assert_floats_match_fractions(lattice(*shape))
    assert odds.layout_count > 10**5


@pytest.mark.parametrize("density", [0.06, 0.2, 0.7])
def test_counts_past_the_largest_float(density):
    cells = np.full((100, 100), sp.COVERED)
    cells[1::7, 1::7] = 1
    cells[1::7, 2::7] = 2
    position = sp.Position(cells=cells, mines=round(density * cells.size))
    odds = assert_floats_match_fractions(position)
    assert odds.layout_count > 10**400


def test_a_tiny_chance_is_not_a_proof():
    cells = np.full((100, 100), sp.COVERED)
    cells[1, 1:3] = 4
    odds = sp.analyse(sp.Position(cells=cells, mines=7))
    assert 0 < odds.fraction((0, 0)) < 0.01
    assert not odds.proved_safe
    assert "&lt;1" in odds._repr_svg_()


def test_a_large_game_without_flags():
    [layout] = sp.deal(board(100, 100, 1700), first_click="centre", rule="opening", trials=1).layouts
    flagged = sp.trace(layout, first_click="centre").position
    cells = np.where(flagged.cells < 0, sp.COVERED, numbers_of(layout))
    odds = assert_floats_match_fractions(sp.Position(cells=cells, mines=1700))
    assert len(odds.proved_mines) > 1000
    assert all(layout[cell] for cell in odds.proved_mines)


@pytest.mark.slow
def test_a_position_past_the_work_limit_is_refused_by_name():
    with pytest.raises(sp.WorkLimitError, match="work limit"):
        sp.analyse(lattice(60, 60))


def settled_by(position, logic):
    """All that a logic settles with no new number revealed, by the readable player."""
    view = player.View.of(position)
    known = {}

    def reduced(constraint):
        known_mines = sum(known.get(cell, False) for cell in constraint.cells)
        return player.Constraint(constraint.cells.difference(known), constraint.mines - known_mines)

    while True:
        constraints = {constraint for constraint in map(reduced, view.constraints()) if constraint.cells}
        new = player.DEDUCE[logic](constraints, reduced(view.total()))
        if not new:
            return known
        known |= new


def assert_cases_add_up(odds, reason):
    assert sum(case.layouts for case in reason.cases) == odds.layout_count
    layouts_with_mine = sum(case.layouts * case.chance for case in reason.cases)
    assert layouts_with_mine == odds.fraction(reason.cell) * odds.layout_count


def assert_numbers_suffice(odds, reason):
    """With no numbers but those that the reason names, the opposite is still impossible."""
    position = odds.position
    opposite = np.where(position.cells >= 0, BLANK_CELL, position.cells).astype(position.cells.dtype)
    for number in reason.numbers:
        opposite[number] = position.cells[number]
    opposite[reason.cell] = BLANK_CELL if reason.cell in odds.proved_mines else sp.FLAGGED
    total = position.mines if "count" in reason.logic else None
    assert ruled_out(opposite, total)


def assert_reasons_hold(position):
    """Returns the logics that they use."""
    odds = sp.analyse(position)
    settled = {logic: settled_by(position, logic) for logic in sp.LOGICS}
    used = set()
    for cell in position.covered:
        reason = odds.explain(cell)
        weakest = next((logic for logic in sp.LOGICS if cell in settled[logic]), None)
        assert reason.cell == cell
        assert reason.logic == weakest
        if reason.logic is None:
            assert_cases_add_up(odds, reason)
        else:
            assert_numbers_suffice(odds, reason)
        used.add(reason.logic)
    return used


@given(positions())
def test_reasons_are_the_weakest_and_their_numbers_suffice(position):
    assert_reasons_hold(position)


@pytest.fixture(scope="module")
def real_stalls():
    """A dozen positions for each logic that can be the weakest to break a stall."""
    stalls = [stall for _, stall in game_positions(board(6, 5, 6), trials=1200)]
    chosen = []
    for logic in sp.LOGICS:
        broken = [stall.position for stall in stalls if stall.logic == logic]
        chosen += broken[:12]
    return chosen


def test_reasons_in_real_games_cover_every_logic(real_stalls):
    used = set()
    for position in real_stalls:
        used |= assert_reasons_hold(position)
    assert used >= {None, *SIX_LOGICS[1:]}


def assert_hints_agree_with_the_player(position):
    """Returns the logics that they use."""
    odds = sp.analyse(position)
    settled = {logic: settled_by(position, logic) for logic in sp.LOGICS}
    used = set()
    for logic in sp.LOGICS:
        hint = odds.hint(logic=logic)
        if not settled[logic]:
            assert hint is None
            continue
        assert hint.logic == next(weaker for weaker in sp.LOGICS if contains(logic, weaker) and settled[weaker])
        verdict = "a mine" if settled[hint.logic][hint.cell] else "safe"
        assert hint.summary == f"{hint.cell} is {verdict}, by {hint.logic} logic."
        assert_numbers_suffice(odds, hint)
        used.add(hint.logic)
    assert repr(odds.hint()) == repr(odds.hint(logic="complete+count"))
    return used


@given(positions())
def test_there_is_a_hint_just_when_the_player_settles_something(position):
    assert_hints_agree_with_the_player(position)


def test_hints_in_real_games_cover_every_logic(real_stalls):
    used = set()
    for position in real_stalls:
        used |= assert_hints_agree_with_the_player(position)
    assert used >= set(SIX_LOGICS[1:])


@pytest.mark.parametrize("density", [None, 0.2])
def test_without_a_total_a_hint_does_not_count(real_stalls, density):
    for position in real_stalls:
        with_total = sp.analyse(position)
        without_total = sp.analyse(sp.Position(cells=position.cells, mines="unknown"), density=density)
        for logic in sp.LOGICS:
            expected = with_total.hint(logic=logic.removesuffix("+count"))
            hint = without_total.hint(logic=logic)
            if expected is None:
                assert hint is None
            else:
                assert hint.logic == expected.logic
                assert_numbers_suffice(without_total, hint)


@pytest.mark.parametrize(("logic", "fault"), [("clever", "logic.*'clever'"), (None, "logic.*None"), (len, "function")])
def test_a_hint_refuses_what_is_not_the_name_of_a_logic(logic, fault):
    with pytest.raises(ValueError, match=fault):
        sp.analyse(ONE_BESIDE_TWO).hint(logic=logic)


def test_one_beside_two():
    reason = sp.analyse(ONE_BESIDE_TWO).explain((4, 2))
    cases = [(case.mines, case.arrangements, case.chance) for case in reason.cases]
    assert cases == [(2, 12, 0), (3, 9, Fraction(1, 3))]
    assert "1/34" in str(reason)
    assert "<svg" in reason._repr_html_()


@pytest.mark.slow
def test_counts_that_would_fill_the_memory_are_refused():
    odds = sp.analyse(lattice(128, 12))
    with pytest.raises(sp.WorkLimitError, match="probability map still holds"):
        odds.fraction((5, 5))
