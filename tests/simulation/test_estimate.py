import numpy as np
import pytest
from scipy.stats import binomtest

import safeprobe as sp
from oracles import board
from safeprobe.kernels.base.codes import GAVE_UP, LOST, WON
from safeprobe.simulation.playing import Experiment


def test_estimate_counts_the_outcomes():
    run = {"logic": "subset", "trials": 30_011, "seed": 4}
    e, won = sp.estimate(sp.BEGINNER, **run), sp.outcomes(sp.BEGINNER, **run)
    assert (e.wins, e.trials, e.undecided, e.p) == (won.sum(), len(won), 0, won.mean())
    assert e.history.wins.tolist() == won.cumsum()[e.history.trials - 1].tolist()
    assert e.history.trials.iloc[[0, -1]].tolist() == [1, 30_011]
    assert e.history.equals(sp.estimate(sp.BEGINNER, **run, workers=1).history)
    assert e.interval == pytest.approx(binomtest(e.wins, e.trials).proportion_ci(method="wilson"))
    assert all(word in repr(e) for word in ["9×9/10", "subset", "random", "safe", "30,011", "95%"])


def test_undecided_games_widen_the_interval_and_stop_outcomes(monkeypatch):
    monkeypatch.setattr(Experiment, "play", lambda _, games: np.array([WON, LOST, LOST, GAVE_UP])[np.array(games) % 4])
    e = sp.estimate(sp.BEGINNER, logic="complete", trials=4000)
    assert (e.wins, e.undecided) == (1000, 1000)
    assert e.interval[0] < 0.25 and e.interval[1] > 0.5
    with pytest.raises(sp.WorkLimitError):
        sp.outcomes(sp.BEGINNER, logic="complete", trials=4000)


@pytest.mark.parametrize("paired", [True, False])
def test_difference_intervals_cover_the_truth(paired):
    of, play = board(4, 4, 3), sp.outcomes if paired else sp.estimate
    truth = (2028 - 464) / 7280
    gaps = [
        sp.difference(
            play(of, logic="complete+count", trials=400, seed=seed, workers=1),
            play(of, logic="single", trials=400, seed=seed + 1000 * (not paired), workers=1),
        )
        for seed in range(1000)
    ]
    assert {gap.paired for gap in gaps} == {paired}
    assert 0.925 < np.mean([gap.interval[0] <= truth <= gap.interval[1] for gap in gaps]) < 0.975


@pytest.mark.parametrize("trials", [1e3, "1e3", "1_000", np.int32(1000)])
def test_counts_are_understood_as_people_write_them(trials):
    assert sp.estimate(sp.BEGINNER, logic=" Single", trials=trials).trials == 1000


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"trials": 0}, "trials.*not 0"),
        ({"trials": 2.5}, "not 2.5"),
        ({"trials": True}, "not True"),
        ({"trials": "1e999999999"}, "trials"),
        ({"trials": float("nan")}, "trials"),
        ({"seed": -1}, "seed"),
        ({"workers": 0}, "workers"),
        ({"executor": 4}, "executor"),
        ({"logic": "simple"}, "'simple'.*single"),
        ({"logic": None}, "logic.*strategy"),
        ({"logic": None, "strategy": "best"}, "'best'.*lookahead"),
        ({"rule": "kind"}, "'kind'"),
        ({"first_click": "middle"}, "'middle'"),
        ({"first_click": (9, 0)}, r"\(9, 0\) is off the board"),
        ({"first_click": (-1, 0)}, "off the board"),
        ({"first_click": (1.5, 0)}, "not a cell"),
        ({"board": (9, 9, 10)}, "not a board"),
        ({"board": board(9, 9, 73), "rule": "opening"}, "no room.*72"),
    ],
)
def test_bad_input_is_named(change, named):
    with pytest.raises(ValueError, match=named):
        sp.estimate(**{"board": sp.BEGINNER, "logic": "single"} | change)


@pytest.mark.parametrize(
    ("sizes", "named"),
    [((9, 9, 81), "at most 80"), ((1, 1, 0), "two cells"), ((129, 2, 1), "128"), ((9, 9, -1), "mines")],
)
def test_bad_boards_are_named(sizes, named):
    with pytest.raises(ValueError, match=named):
        board(*sizes)


def test_results_too_large_to_hold_are_refused():
    with pytest.raises(ValueError, match="memory"):
        sp.deal(sp.EXPERT, trials=10**10)
    with pytest.raises(ValueError, match="at most 477,218,588"):  # Two bytes a layout, and sixteen a first click.
        sp.deal(board(2, 1, 1), trials=10**9)


def test_difference_refuses_what_it_cannot_compare():
    with pytest.raises(ValueError, match="paired"):
        sp.difference(np.ones(3, bool), np.ones(4, bool))
    with pytest.raises(ValueError, match="two estimates"):
        sp.difference(np.ones(3, bool), sp.estimate(sp.BEGINNER, logic="single", trials=3))


def test_an_estimate_can_be_watched_as_it_grows():
    run = {"logic": "single", "trials": 50_000}
    stages = list(sp.growing_estimates(sp.BEGINNER, **run))
    assert len(stages) > 2 and stages[-1] == sp.estimate(sp.BEGINNER, **run)
    assert stages[1] == sp.estimate(sp.BEGINNER, **run | {"trials": stages[1].trials})


@pytest.mark.parametrize("wins", [0, 1, 17, 40])
def test_the_interval_of_a_count_is_wilsons(wins):
    assert sp.interval(np.int64(wins), trials=40) == pytest.approx(binomtest(wins, 40).proportion_ci(method="wilson"))
    with pytest.raises(ValueError, match="wins.*from 0 to 40"):
        sp.interval(41 + wins, trials=40)
