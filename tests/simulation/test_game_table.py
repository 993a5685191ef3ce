import ms_toollib
import numpy as np
import pytest
from scipy.stats import chisquare

import safeprobe as sp
from oracles import board
from safeprobe.game.layout import numbers_of
from safeprobe.game.wording import name_of


def every_proof(position):
    odds = sp.analyse(position)
    return odds.proved_safe, odds.proved_mines


def last_covered(position):
    return position.covered[-1]


PLAYERS = [{"logic": each} for each in (*sp.LOGICS, every_proof)]
PLAYERS += [{"strategy": each} for each in (*sp.STRATEGIES, last_covered)]
PLAYERS += [{"logic": each, "strategy": "random"} for each in (*sp.LOGICS, every_proof)]


@pytest.mark.parametrize("player", PLAYERS, ids=lambda player: " ".join(map(name_of, player.values())))
def test_the_table_outcomes_and_replays_are_the_same_games(player):
    of, games = board(8, 6, 8), {"rule": "unprotected", "seed": 3}
    table = sp.game_table(of, **player, **games, trials=120)
    assert table.won.tolist() == sp.outcomes(of, **player, **games, trials=120).tolist()
    assert table.equals(sp.game_table(sp.deal(of, **games, trials=120), **player))
    for row in table.itertuples():
        played = sp.replay(of, game=row.Index, **player, **games)
        assert (played.won, played.first_click) == (row.won, (row.row, row.column))
        assert sum(stall.guess is not None for stall in played.stalls) == row.guesses
        assert (played.position.cells >= 0).sum() == row.opened
        assert played.position.cells[played.first_click] == row.first_number


@pytest.mark.parametrize("of", [sp.BEGINNER, sp.EXPERT, board(20, 1, 3), board(5, 5, 0)], ids=str)
def test_openings_and_three_bv_are_the_peers(of):
    layouts = sp.deal(of, trials=200).layouts
    table, theirs = sp.game_table(layouts, logic="single"), [np.where(x, -1, numbers_of(x)).tolist() for x in layouts]
    assert table.three_bv.tolist() == list(map(ms_toollib.cal_bbbv, theirs))
    assert table.openings.tolist() == list(map(ms_toollib.cal_op, theirs))


def test_a_random_click_on_given_layouts_is_uniform_and_repeatable():
    layouts = sp.deal(sp.BEGINNER, rule="unprotected", trials=50_000).layouts
    table = sp.game_table(layouts, logic="complete+count")
    assert chisquare(table.groupby(["row", "column"]).size()).pvalue > 1e-5 and (table.first_number >= 0).all()
    assert table.won.mean() == pytest.approx(0.36186, abs=0.01)
    assert [sp.solvable(layout, logic="complete+count") for layout in layouts[:200]] == table.won[:200].tolist()
    assert not table.row.equals(sp.game_table(layouts, logic="single", seed=1).row)


def test_a_games_own_first_click_is_used_unless_another_is_named():
    game = sp.parse_layout("3x1:0,0,u2")
    assert sp.solvable(game, logic="single") and not sp.solvable(game, logic="single", first_click=(0, 1))
    assert (sp.trace(game).first_click, sp.trace(game, first_click=(0, 1)).first_click) == ((0, 0), (0, 1))
    assert sp.game_table([game, sp.parse_layout("3x1:2,0,uc")], logic="single").column.tolist() == [0, 2]


@pytest.mark.parametrize(
    ("games", "how", "named"),
    [
        (np.zeros((2, 3, 3), bool), {"trials": 5}, "dealt already"),
        (np.array([[[0, 1]], [[0, 2]]]), {}, "only True or 1"),
        (np.array([[[0, 1]], [[1, 1]]]), {}, "no safe cell"),
        ([[[0, 1]], [[0, 1, 0]]], {}, "differ in size"),
        (sp.Games(np.zeros((1, 3, 3), bool), np.array([[0, 3]])), {}, "off the board"),
        ([], {}, "no games"),
        (sp.Games(np.zeros((0, 3, 3), bool), np.zeros((0, 2), int)), {}, "empty"),
    ],
)
def test_bad_games_are_named(games, how, named):
    with pytest.raises(ValueError, match=named):
        sp.game_table(games, logic="single", **how)


def test_a_logic_of_ones_own_plays_the_same_games():
    games = {"first_click": "corner", "trials": 500}
    for ours, theirs in (every_proof, "complete+count"), (lambda _: ((), ()), "single"):
        assert np.array_equal(*(sp.outcomes(sp.BEGINNER, logic=logic, **games) for logic in (ours, theirs)))
    assert "logic every_proof" in repr(sp.estimate(sp.BEGINNER, logic=every_proof, trials=10))


def test_a_wrong_deduction_names_the_game_the_position_and_the_cell():
    with pytest.raises(ValueError, match=r"(?s)In game \d+, .* deduced that \(\d, \d\) is safe.*9x9x10\n"):
        sp.estimate(sp.BEGINNER, logic=lambda position: (position.covered[:1], ()))
    with pytest.raises(ValueError, match="two collections, not None"):
        sp.estimate(sp.BEGINNER, logic=lambda _: None)


def test_calls_that_cannot_take_a_function_say_so(tmp_path):
    with pytest.raises(ValueError, match="can't take a function"):
        sp.census(board(3, 3, 1), logic=every_proof)
    with pytest.raises(ValueError, match="Python function"):
        sp.estimate(sp.BEGINNER, logic=every_proof, record=tmp_path / "run.json")


def test_estimates_as_a_table_and_a_hint_to_pair_them():
    runs = [sp.estimate(sp.BEGINNER, **player, trials=500) for player in ({"logic": "single"}, {"strategy": "safest"})]
    table = sp.rate_table(runs)
    assert table[["wins", "trials", "p", "low", "high"]].to_numpy().tolist() == [
        [e.wins, 500, e.p, *e.interval] for e in runs
    ]
    assert "outcomes" in repr(sp.difference(*runs))
    assert "outcomes" not in repr(sp.difference(runs[0], sp.estimate(sp.BEGINNER, logic="single", trials=500, seed=1)))
