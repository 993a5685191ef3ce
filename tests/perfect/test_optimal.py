import itertools
from fractions import Fraction
from importlib import import_module
from math import comb

import numpy as np
import pytest
from hypothesis import assume, given

import safeprobe as sp
from oracles import board, boards, cells_in_the_notebook, ctrl_c_after, game_positions, perfect_play, positions
from safeprobe.perfect.best_play import by_listing, by_tree, suits_a_tree
from safeprobe.perfect.starts import covered_board, start_from
from safeprobe.perfect.tree import NO_STEP_LIMIT, Tree
from safeprobe.player import neighbours
from safeprobe.running import progress
from study.ceilings import solve_with_an_opening

OPTIMAL = import_module("safeprobe.perfect.optimal")
TREE = import_module("safeprobe.perfect.tree")
BEST_PLAY = import_module("safeprobe.perfect.best_play")
EVERY_CELL = 10**9  # As a margin.


def plain_maximum(of, click, rule):
    plain = cells_in_the_notebook("13-perfect-play.ipynb", tag="specification")
    cells = frozenset(np.ndindex(of.shape))
    protected = {"safe": {click}, "opening": {click, *neighbours(click, of.shape)}, "unprotected": set()}[rule]
    layouts = frozenset(map(frozenset, itertools.combinations(cells - protected, of.mines)))
    return Fraction(plain["wins_after"](click, layouts, cells), len(layouts))


@given(positions(most_covered=8))
def test_optimal_is_plain_minimax(position):
    wins, layouts = perfect_play(position)
    most = max(wins.values())
    best = sp.optimal(position=position)
    if most == 0:  # Every covered cell is a mine, so the game is won already.
        assert best.fraction == 1
        assert best.cells == set()
    else:
        assert best.fraction == Fraction(most, layouts)
        assert best.cells == {cell for cell in wins if wins[cell] == most}


@given(positions(most_covered=8))
def test_the_tree_is_plain_minimax_from_every_cell(position):
    wins, layouts = perfect_play(position)
    assume(any(wins.values()))
    found = by_tree(sp.analyse(position), NO_STEP_LIMIT, margin=EVERY_CELL)
    assert (found.wins, found.layouts, found.whole) == (max(wins.values()), layouts, True)
    assert {cell: max(found.wins_from[cell], 0) for cell in wins} == wins


@pytest.mark.slow
@pytest.mark.parametrize(("of", "games"), [(board(6, 6, 9), 150), (sp.BEGINNER, 600), (sp.EXPERT, 60)], ids=str)
def test_the_two_searches_agree_in_real_games(of, games):
    compared = 0
    for _, stall in game_positions(of, games):
        odds = sp.analyse(stall.position)
        if not suits_a_tree(odds, most_layouts=1500):
            continue
        listed = by_listing(odds, 10**9, margin=3)
        if listed.whole:
            grown = by_tree(odds, NO_STEP_LIMIT, margin=3)
            assert (grown.wins, grown.layouts) == (listed.wins, listed.layouts)
            assert np.array_equal(grown.wins_from, listed.wins_from), stall.position
            compared += listed.layouts > 100
    assert compared >= 5


@given(boards(most_cells=9, most_density=0.8))
def test_a_whole_game_is_the_plain_maximum(of):
    for rule in "safe", "opening", "unprotected":
        clicks = [cell for cell in np.ndindex(of.shape) if of.has_room(cell, rule=rule)]
        chances = {click: plain_maximum(of, click, rule) for click in clicks}
        for click, chance in chances.items():
            assert sp.optimal(of, first_click=click, rule=rule) == sp.Optimal(fraction=chance, cells={click})
        if chances:
            most = max(chances.values())
            best = {click for click in clicks if chances[click] == most}
            assert sp.optimal(of, rule=rule) == sp.Optimal(fraction=most, cells=best)


@pytest.mark.parametrize("of", [board(3, 2, 3), board(2, 4, 3), board(3, 3, 4)], ids=str)
def test_crowded_boards_whose_positions_differ_by_one_way_are_told_apart(of):
    for click in np.ndindex(of.shape):
        assert sp.optimal(of, first_click=click).fraction == plain_maximum(of, click, "safe")


@pytest.mark.parametrize(
    ("of", "click", "rule", "wins", "layouts"),
    [
        (board(4, 4, 4), None, "unprotected", 961, 1820),
        (board(4, 4, 6), (0, 1), "safe", 1584, 5005),
        (board(5, 5, 3), "centre", "opening", 512, 560),
        (board(6, 6, 4), "corner", "safe", 50088, 52360),
        (board(9, 9, 4), (1, 3), "safe", 1557034, 1581580),
        pytest.param(board(5, 5, 4), "corner", "safe", 8236, 10626, marks=pytest.mark.slow),
        pytest.param(board(9, 9, 5), "corner", "safe", 23749910, 24040016, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_values_from_a_separate_search(of, click, rule, wins, layouts):
    assert sp.optimal(of, first_click=click, rule=rule).fraction == Fraction(wins, layouts)


def test_a_board_and_its_transpose_and_its_covered_position_agree():
    wide = sp.optimal(board(6, 3, 3), rule="unprotected")
    tall = sp.optimal(board(3, 6, 3), rule="unprotected")
    assert wide == sp.Optimal(fraction=tall.fraction, cells={(column, row) for row, column in tall.cells})
    assert wide == sp.optimal(covered_board(board(6, 3, 3)))


def test_every_bit_of_the_mask_can_be_a_cell():
    listed = by_listing(sp.analyse(covered_board(board(64, 2, 1))), 10**9, margin=0)
    assert sp.optimal(board(64, 2, 1), rule="unprotected").fraction == Fraction(listed.wins, listed.layouts)


def test_a_tiny_memo_changes_no_result(monkeypatch):
    monkeypatch.setattr(BEST_PLAY, "_MOST_BUCKETS", 2)
    assert sp.optimal(board(4, 4, 3), first_click="corner").fraction == plain_listed(board(4, 4, 3))


def plain_listed(of):
    found = by_listing(sp.analyse(covered_board(of)), 10**9, margin=EVERY_CELL)
    return Fraction(int(found.wins_from[0, 0]), comb(of.cells - 1, of.mines))


@pytest.mark.parametrize("of", [board(4, 4, 4), board(5, 3, 4), board(7, 2, 3)], ids=str)
def test_a_plain_bound_never_passes_the_true_loss_and_ends_at_it(of):
    corner = start_from(of, (0, 0), "safe")
    hopes = [Tree(covered_board(of), 1000, NO_STEP_LIMIT).hope(corner, level).chance for level in range(13)]
    assert hopes[-1] == 1 and len(set(hopes)) > 3
    assert min(hopes) == hopes[0] == plain_listed(of)


def test_a_position_on_a_large_board_with_too_many_layouts_to_list():
    cells = np.zeros((16, 30), int)
    cells[:7, :7] = sp.FLAGGED
    cells[:6, :6] = sp.COVERED
    cells[7, :8] = cells[:8, 7] = sp.numbers_of(cells == sp.FLAGGED)[7, :8]
    position = sp.Position(cells=cells, mines=13 + 4)
    walled_in = sp.optimal(board(6, 6, 4), rule="unprotected")
    assert sp.optimal(position) == walled_in
    advice = sp.advise(position)
    assert advice.exact and advice.source == "perfect play" and advice.cell in walled_in.cells
    assert advice.candidates.win_chance[0] == float(walled_in.fraction)


@pytest.mark.parametrize("of", [sp.BEGINNER, board(9, 9, 20), sp.EXPERT, board(128, 128, 1), board(13, 10, 1)], ids=str)
def test_a_board_past_the_limit_is_sent_to_ceiling_only_if_that_takes_it(of):
    with pytest.raises(sp.WorkLimitError, match="128 cells and 50,000,000 layouts; .*estimate gives") as refusal:
        sp.optimal(of)
    assert ("ceiling" in str(refusal.value)) == (of == sp.BEGINNER)


def test_a_position_past_the_limit():
    with pytest.raises(sp.WorkLimitError, match="20,000 layouts.*advise"):
        sp.optimal(covered_board(sp.BEGINNER))


@pytest.mark.parametrize(("module", "limit"), [(OPTIMAL, "MAX_STEPS"), (TREE, "_MOST_WAYS")])
def test_a_search_that_is_cut_short_gives_no_answer_but_the_list_still_does(module, limit, monkeypatch):
    monkeypatch.setattr(module, limit, 20)
    monkeypatch.setattr(OPTIMAL, "_EFFORT", OPTIMAL._EFFORT._replace(tree_steps=OPTIMAL.MAX_STEPS))
    with pytest.raises(sp.WorkLimitError, match="steps of search.*ceiling"):
        sp.optimal(board(4, 4, 4), first_click="corner")
    assert sp.optimal(covered_board(board(4, 4, 4))).fraction == Fraction(961, 1820)


@pytest.mark.parametrize(
    ("subject", "conditions", "cause"),
    [
        (board(4, 4, 4), {"rule": "relocate"}, "under relocate"),
        (board(4, 4, 4), {"rule": "fair"}, "no rule called 'fair'"),
        (board(4, 4, 4), {"first_click": "random"}, "can't be 'random'"),
        (board(4, 4, 4), {"first_click": (4, 0)}, "off the board"),
        (board(3, 3, 7), {"rule": "opening"}, "no room for an opening"),
        (board(3, 3, 1), {"rule": "opening", "first_click": "centre"}, "no room for an opening"),
        (covered_board(board(3, 3, 1)), {"rule": "safe"}, "for a whole game"),
        ("HHH", {}, "not a position or a board"),
    ],
)
def test_bad_input_is_named(subject, conditions, cause):
    with pytest.raises(ValueError, match=cause):
        sp.optimal(subject, **conditions)


@pytest.mark.slow
def test_a_long_search_shows_progress_and_stops_at_ctrl_c(monkeypatch, capsys):
    expected = sp.optimal(board(4, 4, 4))
    monkeypatch.setenv("SAFEPROBE_PROGRESS", "1")
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(OPTIMAL, "MAX_STEPS", 10**15)
    with pytest.raises(KeyboardInterrupt), ctrl_c_after(seconds=5):
        sp.optimal(board(6, 6, 8))
    assert "M steps allowed/s" in capsys.readouterr().err
    with ctrl_c_after(seconds=300):  # Kernels take turns, so this would wait if the interrupted one ran on.
        assert sp.optimal(board(4, 4, 4)) == expected


def test_a_board_with_too_many_cells_is_refused_before_any_layout_is_counted(monkeypatch):
    monkeypatch.setattr("safeprobe.perfect.starts.comb", None)
    for call in sp.optimal, sp.ceiling:
        with pytest.raises(sp.WorkLimitError, match="128 cells"):
            call(board(128, 128, 8000))


def test_the_search_without_limits_that_checks_the_ceiling_is_that_of_optimal():
    small = sp.Board(width=6, height=5, mines=4)
    assert solve_with_an_opening(small) == sp.optimal(small, first_click=(2, 2), rule="opening").fraction < 1
