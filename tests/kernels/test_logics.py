from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import safeprobe as sp
from oracles import SIX_LOGICS, board, boards, fitting_layouts, game_positions, positions
from safeprobe import player


def deductions(position, logic):
    view = player.View.of(position)
    return player.DEDUCE[logic](view.constraints(), view.total())


def assert_same_as_player(of, logic, **games):
    dealt = sp.deal(of, **games)
    expected = []
    for layout, (row, column) in zip(dealt.layouts, dealt.first_clicks.tolist(), strict=True):
        expected.append(player.wins(layout, (row, column), logic))
    assert sp.outcomes(of, logic=logic, **games).tolist() == expected


@pytest.mark.parametrize("logic", sp.LOGICS)
@settings(max_examples=25)
@given(
    of=boards(),
    rule=st.sampled_from(["safe", "relocate", "unprotected"]),
    trials=st.integers(1, 70),
    seed=st.integers(0, 99),
)
def test_kernel_is_the_readable_player_on_odd_shapes(logic, of, rule, trials, seed):
    assert_same_as_player(of, logic, rule=rule, trials=trials, seed=seed)


@pytest.mark.parametrize("logic", sp.LOGICS)
@pytest.mark.parametrize("of", [board(6, 5, 6), board(2, 12, 5), board(5, 4, 9)], ids=str)
def test_kernel_is_the_readable_player_after_an_opening(logic, of):
    assert_same_as_player(of, logic, rule="opening", first_click="corner", trials=301)


def unanimous(layouts, cells):
    """The cells that are the same in all the layouts, each with whether it is a mine."""
    found = {}
    for cell in cells:
        verdicts = {bool(layout[cell]) for layout in layouts}
        if len(verdicts) == 1:
            found[cell] = verdicts.pop()
    return found


@given(positions())
def test_complete_logics_are_brute_force(position):
    assert deductions(position, "complete+count") == unanimous(fitting_layouts(position), position.covered)
    with_any_total = []
    for total in range(position.cells.size + 1):
        with_any_total += fitting_layouts(position, total)
    assert deductions(position, "complete") == unanimous(with_any_total, position.covered)


def test_a_random_click_on_a_given_layout_is_one_of_its_safe_cells():
    assert all(sp.solvable([[1, 0], [1, 1]], logic="single", seed=seed) for seed in range(20))
    assert {sp.solvable([[0, 0, 1]], logic="single", seed=seed) for seed in range(20)} == {False, True}


def contains(logic, other):
    readings = ["single", "subset", "complete"]
    reading, _, count = logic.partition("+")
    other_reading, _, other_count = other.partition("+")
    if other_count and not count:
        return False
    return readings.index(reading) >= readings.index(other_reading)


def test_each_logic_wins_what_a_weaker_one_does_and_more():
    won = {logic: sp.outcomes(sp.BEGINNER, logic=logic, trials=50_000) for logic in SIX_LOGICS}
    for stronger, weaker in permutations(SIX_LOGICS, 2):
        if contains(stronger, weaker):
            assert not (won[weaker] & ~won[stronger]).any()
            assert (won[stronger] & ~won[weaker]).any()


def test_bit_sliced_rules_agree_with_the_scalar_player_on_expert():
    games = {"first_click": "centre", "rule": "opening", "trials": 300}
    layouts = sp.deal(sp.EXPERT, **games).layouts
    traced = [sp.trace(layout, first_click="centre").won for layout in layouts]
    assert sp.outcomes(sp.EXPERT, logic="complete+count", **games).tolist() == traced
    assert any(traced)


def test_a_trace_names_the_first_logic_that_settles_a_cell():
    seen = set()
    for _, stall in game_positions(board(6, 5, 6), 300):
        successful = (logic for logic in sp.LOGICS if deductions(stall.position, logic))
        assert stall.logic == next(successful, None)
        assert (stall.guess is None) == (stall.logic is not None)
        seen.add(stall.logic)
    assert seen >= {None, "subset", "subset+count", "complete"}


@pytest.mark.parametrize("logic", sp.LOGICS)
def test_the_largest_board_cascades_without_recursion(logic):
    layout = np.zeros((128, 128), bool)
    layout[127, 127] = True
    assert sp.solvable(layout, first_click=(0, 0), logic=logic)
    assert not sp.solvable(layout, first_click=(127, 127), logic=logic)


@pytest.mark.slow
@pytest.mark.parametrize("logic", ["subset", "subset+count", "complete", "complete+count"])
@pytest.mark.parametrize("of", [sp.BEGINNER, board(15, 8, 26), board(40, 2, 9), board(6, 6, 14), sp.EXPERT], ids=str)
def test_no_shortcut_changes_a_game(logic, of):
    """`game_table` plays each game by itself, with no lanes, no twins and no list of ways."""
    games = {"logic": logic, "rule": "opening", "trials": 600_000 // of.cells}
    assert np.array_equal(sp.outcomes(of, **games), sp.game_table(of, **games).won)
