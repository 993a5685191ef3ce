from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import numpy as np
import pytest
from hypothesis import given, settings

import safeprobe as sp
from oracles import compiled_guess, fitting_layouts, game_positions, positions
from safeprobe.game.layout import mines_nearby

SMALL = sp.parse_position("HHHH\nH12H\nHHHH\nHHHF", mines=5)
BESIDE = sp.parse_position(["HHHHHHHHH"] * 4 + ["HHH12HHHH"] + ["HHHHHHHHH"] * 4, mines=10)
UNFINISHED = sp.parse_position("0HHHH\nHHHHH\nHHHHH\nHHHH2", mines=4)  # Its zero has still to be played out.
CALLS = {
    "deal": lambda start, **how: sp.deal(start, trials=1, **how),
    "estimate": lambda start, **how: sp.estimate(start, logic="single", trials=1, **how),
    "outcomes": lambda start, **how: sp.outcomes(start, logic="single", trials=1, **how),
    "game_table": lambda start, **how: sp.game_table(start, logic="single", trials=1, **how),
    "replay": lambda start, **how: sp.replay(start, logic="single", game=0, **how),
}


def assert_all_fit(layouts, position):
    is_open = position.cells >= 0
    assert (layouts.sum(axis=(1, 2)) == position.mines).all()
    assert not layouts[:, is_open].any()
    assert layouts[:, position.cells == sp.FLAGGED].all()
    assert (mines_nearby(layouts)[:, is_open] == position.cells[is_open]).all()


@settings(max_examples=40)
@given(positions(most_covered=8))
def test_just_the_layouts_that_fit_are_dealt_and_each_as_often(position):
    fitting = {layout.tobytes() for layout in fitting_layouts(position)}
    each = 200
    dealt = Counter(layout.tobytes() for layout in sp.deal(position, trials=each * len(fitting), workers=1).layouts)
    assert set(dealt) == fitting
    assert all(abs(count - each) < 6 * each**0.5 for count in dealt.values())


def test_large_positions_are_dealt_with_their_exact_odds():
    stuck = max((stall.position for _, stall in game_positions(sp.EXPERT, 3)), key=lambda each: len(each.covered))
    cells = np.full((128, 128), sp.COVERED)
    cells[1::8, 1::2] = 2  # So many layouts that the weights are logarithms.
    for position, trials in (stuck, 20_000), (sp.Position(cells=cells, mines=4000), 500):
        layouts = sp.deal(position, trials=trials).layouts
        assert_all_fit(layouts, position)
        errors = layouts.mean(axis=0) - sp.analyse(position).probability
        assert np.nanmax(abs(errors)) < 5.5 * 0.5 / trials**0.5


def test_a_layout_depends_on_the_position_the_seed_and_its_number_alone():
    layouts = sp.deal(BESIDE, trials=3000, seed=4, workers=1).layouts
    sp.deal(SMALL, trials=1)
    assert np.array_equal(sp.deal(BESIDE, trials=5000, seed=4, first_click=(0, 0), workers=2).layouts[:3000], layouts)
    assert not np.array_equal(sp.deal(BESIDE, trials=3000, seed=5).layouts, layouts)


@pytest.mark.slow
def test_an_executor_plays_the_same_games():
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        elsewhere = sp.estimate(BESIDE, strategy="safest", trials=300, executor=pool)
    assert elsewhere == sp.estimate(BESIDE, strategy="safest", trials=300, workers=1)


def test_deep_wins_what_perfect_play_does_after_each_click():
    for option in sp.advise(SMALL).candidates.itertuples():
        played = sp.estimate(SMALL, strategy="deep", first_click=(option.row, option.column), trials=10_000)
        assert played.p == pytest.approx(option.win_chance, abs=0.023)
    best = float(sp.optimal(SMALL).fraction)
    assert sp.estimate(SMALL, strategy="deep", trials=10_000).p == pytest.approx(best, abs=0.023)


@pytest.mark.parametrize("first_click", [None, (2, 2)])
@pytest.mark.parametrize(
    "player", [{"logic": "single"}, {"logic": "subset+count"}, {"strategy": "random"}, {"strategy": "safest"}]
)
def test_every_call_plays_the_same_games(player, first_click):
    how = {"first_click": first_click, "seed": 3}
    table = sp.game_table(UNFINISHED, **player, **how, trials=40)
    games = sp.deal(UNFINISHED, **how, trials=40)
    assert table.won.tolist() == sp.outcomes(UNFINISHED, **player, **how, trials=40).tolist()
    assert table.won.sum() == sp.estimate(UNFINISHED, **player, **how, trials=40).wins
    assert table.equals(sp.game_table(games, **player))
    assert table.equals(sp.game_table(list(games), **player))
    assert table[5:9].equals(sp.game_table(games[5:9], **player))
    assert set(zip(table.row, table.column, strict=True)) == {first_click or (-1, -1)}
    for number, row in table.iterrows():
        replayed = sp.replay(UNFINISHED, game=number, **player, **how)
        assert replayed == sp.trace(games[number], **player)
        assert (replayed.won, replayed.first_click) == (row.won, first_click)
        assert sum(stall.guess is not None for stall in replayed.stalls) == row.guesses
        assert (replayed.position.cells >= 0).sum() == row.opened
        if "logic" in player:
            assert sp.solvable(games[number], **player) == row.won


def test_a_blind_player_in_python_wins_the_same_games():
    blind = sp.outcomes(UNFINISHED, strategy=lambda position: compiled_guess(position, "deep", 0), trials=200)
    assert np.array_equal(blind, sp.outcomes(UNFINISHED, strategy="deep", trials=200))


def test_the_next_click_may_hit_a_mine():
    table = sp.game_table(SMALL, strategy="deep", first_click=(0, 3), trials=200)
    hit = sp.deal(SMALL, trials=200).layouts[:, 0, 3]
    assert hit.any()
    assert np.array_equal(table.first_number == -1, hit)
    assert not table.won[hit].any()


def test_a_won_game_stays_won_and_a_stuck_logic_wins_nothing():
    assert sp.estimate(sp.parse_position("1H", mines=1), logic="single", trials=5).wins == 5
    assert sp.estimate(BESIDE, logic="complete+count", trials=5).wins == 0


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("start", "how", "named"),
    [
        (sp.parse_position("1HH\nHHH", mines="unknown"), {}, "needs the total number of mines"),
        (sp.Position(cells=np.array([[3, sp.COVERED]]), mines=1), {}, r"No layout fits: the 3 at \(0, 0\)"),
        (sp.Position(cells=SMALL.cells, mines=13), {}, "No layout fits a total of 13"),
        (SMALL, {"rule": "safe"}, "no first-click rule"),
        (SMALL, {"first_click": (1, 1)}, "open already"),
        (SMALL, {"first_click": (3, 3)}, "flagged"),
        (SMALL, {"first_click": (4, 0)}, "off the board"),
        (SMALL, {"first_click": "random"}, "can't be 'random'"),
        (sp.parse_position("1H", mines=1), {"first_click": (0, 1)}, "won already"),
    ],
)
def test_what_cannot_be_played_on_is_refused(call, start, how, named):
    with pytest.raises(ValueError, match=named):
        CALLS[call](start, **how)


def test_given_games_must_fit_one_position():
    games = sp.deal(SMALL, trials=3)
    with pytest.raises(ValueError, match="Layout 0 doesn't fit"):
        sp.game_table(replace(games, layouts=games.layouts[:, ::-1]), logic="single")
    with pytest.raises(ValueError, match="different positions"):
        sp.game_table([games[0], games.layouts[1]], logic="single")


def test_an_estimate_says_that_it_is_from_a_position():
    run = sp.estimate(SMALL, strategy="deep", first_click="corner", trials=10)
    assert (run.position, run.board, run.first_click, run.rule) == (SMALL, SMALL.board, (0, 0), None)
    assert "from a position on 4×4/5, strategy deep, next click (0, 0), seed 0" in repr(run)
    other = sp.estimate(sp.Position(cells=SMALL.cells.T, mines=5), strategy="deep", first_click=(0, 1), trials=10)
    table = sp.rate_table([run, other])
    assert table.rule.str.fullmatch("from position [0-9a-f]{6}").all()
    with pytest.raises(ValueError, match="rule"):
        sp.plot.cell_map(table)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: sp.rates(SMALL, logic="single"), "rate_table"),
        (lambda: sp.trace(SMALL), r"deal\(position\)"),
        (lambda: sp.estimate(str(SMALL), logic="single"), "parse_position"),
        (lambda: sp.trace(sp.Game(layout=np.eye(2), position=[1])), "is not a position"),
        (lambda: sp.game_table(replace(sp.deal(SMALL, trials=2), position=None), logic="single"), "position="),
    ],
)
def test_a_position_in_the_wrong_place_is_pointed_to_the_right_one(call, named):
    with pytest.raises(ValueError, match=named):
        call()


def test_a_record_resumes_and_is_for_its_position_alone(tmp_path):
    how = {"strategy": "safest", "record": tmp_path / "run.json"}
    sp.estimate(SMALL, **how, trials=100)
    longer = sp.estimate(SMALL, **how, trials=300)
    assert longer == sp.estimate(SMALL, strategy="safest", trials=300) == sp.read_record(how["record"])
    for other in sp.Position(cells=SMALL.cells.T, mines=5), SMALL.board:
        with pytest.raises(ValueError, match="name another file"):
            sp.estimate(other, **how, trials=400)
