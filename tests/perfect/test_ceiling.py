import json
import multiprocessing
import shutil
import statistics
import threading
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import safeprobe as sp
from oracles import board, ctrl_c_after
from safeprobe.kernels.perfect.paths import Tuning
from safeprobe.perfect.samples import Plan
from safeprobe.perfect.starts import after_first_click, layouts_by_number
from safeprobe.perfect.tree import NO_STEP_LIMIT, Tree
from safeprobe.simulation.intervals import t_quantile

SAMPLES = Path(__file__).parents[1] / "samples"
TREE = import_module("safeprobe.perfect.tree")
STORED = {"first_click": "edge", "trials": 20_000, "seed": 3}  # The samples' conditions, on this board:
STORED_BOARD = board(7, 6, 5)

# With every leaf scored exactly, the only slack is that of a minimum of noisy terms.
NO_CONTESTS = Tuning(
    exact_layouts=1,
    leaf_fineness=1e18,
    contest_paths=1e18,
    refuting_fineness=1e-9,
    pilot_paths=2.0,
    check_rate=0.0,
    checking_paths=1e18,
)
CONTESTS = NO_CONTESTS._replace(contest_paths=40.0)
TUNINGS = {
    "no contests": NO_CONTESTS,
    "contests with pilots": CONTESTS,
    "rivals refuted by plain bounds": CONTESTS._replace(refuting_fineness=1.0),
    "spot checks in contests": CONTESTS._replace(check_rate=0.003, checking_paths=50.0),
    "spot checks on rough leaves": CONTESTS._replace(check_rate=0.01, checking_paths=1.0, leaf_fineness=1e-9),
}


def sampled_losses(of, number, paths, tuning, seeds):
    """As shares, with the truth. One tree serves every seed: its memo holds no sample, so it only saves time."""
    position = after_first_click(of, (0, 0), number)
    layouts = layouts_by_number(of, (0, 0), "safe")[number]
    tree = Tree(position, 1 << 16, NO_STEP_LIMIT)
    keys = np.random.default_rng(0).integers(2**63, size=seeds).tolist()
    losses = np.array([tree.sampled_loss(paths, tuning, key) for key in keys]) / layouts
    return losses, float(1 - sp.optimal(position).fraction)


def errors_too_high(losses, truth):
    return (losses.mean() - truth) / max(losses.std(ddof=1) / len(losses) ** 0.5, 1e-12)


@pytest.mark.slow
@pytest.mark.parametrize("tuning", TUNINGS)
@pytest.mark.parametrize(
    ("of", "number"),
    [(board(5, 5, 3), 0), (board(5, 5, 3), 1), (board(4, 4, 4), 1), (board(6, 6, 4), 0), (board(7, 3, 4), 0)],
    ids=str,
)
def test_with_exact_leaves_the_mean_loss_is_not_above_the_truth(of, number, tuning):
    assert errors_too_high(*sampled_losses(of, number, 120, TUNINGS[tuning], seeds=400)) < 3.5


@pytest.mark.parametrize("paths", [1, 7.5, 100])
def test_with_no_minimum_to_take_the_mean_loss_is_the_truth(paths):
    losses, truth = sampled_losses(board(5, 5, 3), 0, paths, NO_CONTESTS, seeds=4000)
    assert losses.std() > 0
    assert abs(errors_too_high(losses, truth)) < 3.5


@pytest.mark.slow
def test_spot_checks_give_on_average_what_a_contest_at_every_stall_would():
    """Here a leaf is only the risk of one guess, and a contest is exact. Its results mustn't stay in the memo."""
    rough = NO_CONTESTS._replace(leaf_fineness=0.0, contest_paths=1e6, refuting_fineness=1e18)
    position = after_first_click(board(4, 4, 4), (0, 0), 0)
    truth = (1 - sp.optimal(position).fraction) * sp.analyse(position).layout_count
    errors = {}
    for rate in 0.0, 0.001:
        tuning = rough._replace(check_rate=rate)
        losses = [Tree(position, 1000, NO_STEP_LIMIT).sampled_loss(1000, tuning, key) for key in range(2000)]
        errors[rate] = errors_too_high(np.array(losses), float(truth))
    assert errors[0.0] < -7
    assert abs(errors[0.001]) < 3.5


@pytest.mark.slow
def test_a_best_guess_that_is_not_the_safest_stays_in_the_contest():
    """With so many paths there is little noise, so leaving out the riskier cells would show."""
    odds = sp.analyse(after_first_click(board(4, 3, 4), (0, 0), 1))
    chances = sp.advise(odds.position).candidates
    by_safest = chances[np.isclose(chances.mine_chance, chances.mine_chance.min())].win_chance.max()
    losses, truth = sampled_losses(board(4, 3, 4), 1, 100, CONTESTS._replace(contest_paths=100.0), seeds=300)
    assert 1 - by_safest > truth
    assert losses.mean() <= truth + 1e-12


@pytest.mark.slow
@pytest.mark.parametrize("rule", ["safe", "opening"])  # `unprotected` only scales `safe`, as the next test has it.
def test_over_hundreds_of_seeds_the_ceiling_holds_as_often_as_it_says(rule):
    of = board(6, 6, 4)
    truth = float(sp.optimal(of, first_click="corner", rule=rule).fraction)
    tops = [sp.ceiling(of, rule=rule, trials=1000, seed=seed, workers=1) for seed in range(200)]
    assert sum(top.high < truth for top in tops) <= 12  # 2.5% would be 5.
    assert errors_too_high(np.array([1 - top.mean for top in tops]), 1 - truth) < 3.5
    assert statistics.median(top.high for top in tops) < truth + 0.02


@pytest.mark.parametrize(
    "of", [board(2, 1, 1), board(3, 3, 0), board(3, 3, 7), board(3, 3, 8), board(4, 4, 6)], ids=str
)
@pytest.mark.parametrize("rule", ["safe", "unprotected"])
def test_with_more_paths_than_layouts_it_is_the_truth_and_the_least_margin(of, rule):
    truth = sp.optimal(of, first_click="corner", rule=rule).fraction
    top = sp.ceiling(of, rule=rule, trials=200_000)
    assert top.mean == pytest.approx(truth, abs=1e-11)
    assert truth <= Fraction(str(top.high)) <= truth + Fraction(3, 10**5)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("of", "click", "trials"),
    [
        (board(9, 2, 10), (0, 8), 1000),
        (board(7, 5, 2), (4, 1), 4000),
        (board(4, 4, 5), (2, 1), 200),
        (board(8, 5, 34), (0, 0), 20),
        (board(9, 1, 4), (0, 0), 1),
    ],
    ids=str,
)
def test_it_holds_where_the_repeats_can_all_miss_a_rare_win(of, click, trials):
    start = {"first_click": click, "rule": "opening"}
    truth = sp.optimal(of, **start).fraction
    tops = [sp.ceiling(of, **start, trials=trials, seed=seed, workers=1) for seed in range(100)]
    assert sum(top.mean + 2.093 * top.standard_error < truth for top in tops) > 10
    assert sum(top.high < truth for top in tops) <= 6


def test_lists_that_outgrow_their_room_only_raise_the_ceiling(monkeypatch):
    roomy = sp.ceiling(board(4, 4, 4), trials=100_000)
    monkeypatch.setattr(TREE, "_MOST_WAYS", 40)
    assert sp.ceiling(board(4, 4, 4), trials=100_000).high > roomy.high


def test_its_figures_follow_from_its_repeats():
    top = sp.ceiling(STORED_BOARD, **STORED)
    assert len(set(top.repeats)) == 20
    assert top.standard_error == pytest.approx(np.std(top.repeats, ddof=1) / 20**0.5)
    assert 0 <= top.high - (np.mean(top.repeats) + 2.093024 * top.standard_error + 3.68888 / 20_000) <= 1e-5
    assert top.high_at(0.5) < top.high < top.high_at(0.999)
    parts = top.by_number
    assert parts.index.tolist() == [0, 1, 2, 3, 4, 5]
    assert parts.chance.sum() == pytest.approx(1)
    assert (parts.chance * parts["mean"]).sum() == pytest.approx(top.mean)
    assert f"{top.high:.3%}, with 97.5% confidence: 20,000 paths in 20 repeats; 7×6/5, first click (0, 3)" in repr(top)


@pytest.mark.parametrize(
    ("chance", "freedom", "value"), [(0.975, 1, 12.7062), (0.975, 19, 2.0930), (0.999, 19, 3.5794)]
)
def test_students_t_is_as_in_the_tables(chance, freedom, value):
    assert t_quantile(chance, freedom) == pytest.approx(value, abs=1e-4)


@pytest.mark.slow
def test_a_seed_has_one_ceiling_whoever_works_it_out():
    how = {"first_click": (2, 2), "rule": "opening", "trials": 100_000, "seed": 5}
    alone = sp.ceiling(sp.BEGINNER, **how, workers=1)
    assert alone == sp.ceiling(sp.BEGINNER, **how, workers=3)
    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn")) as pool:
        assert alone == sp.ceiling(sp.BEGINNER, **how, executor=pool)
    assert alone.repeats != sp.ceiling(sp.BEGINNER, **how | {"seed": 6}).repeats


def test_few_trials_take_no_more_steps_than_many(monkeypatch):
    steps = []
    sampled_loss = Tree.sampled_loss

    def counted(tree, *arguments):
        lost = sampled_loss(tree, *arguments)
        steps[-1] += tree.memory.steps
        return lost

    monkeypatch.setattr(Tree, "sampled_loss", counted)
    for trials in 20, 1_000_000:
        steps.append(0)
        sp.ceiling(board(7, 2, 4), trials=trials, workers=1)
    assert 0 < steps[0] <= 1.1 * steps[1]


def test_a_version_1_record_opens_without_a_search(monkeypatch):
    fresh = sp.ceiling(STORED_BOARD, **STORED)
    monkeypatch.setattr(Tree, "sampled_loss", None)
    assert sp.read_record(SAMPLES / "ceiling-v1.json") == fresh
    assert sp.ceiling(STORED_BOARD, **STORED, record=SAMPLES / "ceiling-v1.json") == fresh


def test_an_unfinished_version_1_record_says_so_and_resumes(tmp_path):
    path = Path(shutil.copy(SAMPLES / "ceiling-v1-unfinished.json", tmp_path))
    with pytest.raises(sp.UnfinishedError, match=r"first_click=\(0, 3\), rule='safe', trials=20000, seed=3"):
        sp.read_record(path)
    with pytest.raises(ValueError, match="trials 20000, not 5000"):
        sp.ceiling(STORED_BOARD, **STORED | {"trials": 5000}, record=path)
    sp.ceiling(STORED_BOARD, **STORED, record=path)
    assert path.read_bytes() == (SAMPLES / "ceiling-v1.json").read_bytes()


def test_a_record_is_finished_by_the_search_that_began_it(tmp_path):
    of, how = board(3, 8, 6), {"first_click": (0, 1), "rule": "opening", "trials": 2000, "seed": 29}
    highs = []
    for version in 1, 2:
        path = tmp_path / f"{version}.json"
        Plan(of, *how.values(), search_version=version).record(path).save([])
        highs.append(sp.ceiling(of, **how, record=path).high)
    assert highs == [0.61777, 0.61703]  # The first is that of 1.2.0.
    assert sp.ceiling(of, **how).high == highs[1]


@pytest.mark.slow
@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_ends_the_searches_and_records_no_half_of_one(workers, tmp_path):
    sp.ceiling(STORED_BOARD, **STORED, workers=1)
    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt), ctrl_c_after(seconds=2):
        sp.ceiling(sp.BEGINNER, trials=10**11, workers=workers, record=tmp_path / "top.json")
    for thread in set(threading.enumerate()) - before:
        thread.join(timeout=300)
        assert not thread.is_alive()
    with ctrl_c_after(seconds=300):
        sp.ceiling(STORED_BOARD, **STORED, workers=1)
    assert not (tmp_path / "top.json").exists() or not json.loads((tmp_path / "top.json").read_text())["rows"]


@pytest.mark.parametrize(
    ("of", "conditions", "cause"),
    [
        (sp.INTERMEDIATE, {}, "past the limit of ceiling"),
        (board(9, 9, 20), {}, r"2\^51 layouts"),
        (sp.BEGINNER, {"rule": "relocate"}, "under relocate"),
        (sp.BEGINNER, {"first_click": "random"}, "can't be 'random'"),
        (sp.BEGINNER, {"trials": 0}, "trials must be"),
        (sp.BEGINNER, {"seed": -1}, "seed must be"),
        (board(3, 3, 7), {"rule": "opening"}, "no room for an opening"),
        ("9x9", {}, "is not a board"),
    ],
)
def test_bad_input_is_named(of, conditions, cause):
    with pytest.raises(ValueError, match=cause):
        sp.ceiling(of, **conditions)


@pytest.mark.parametrize("confidence", [97.5, 1, 0.1, "0.99", float("nan")])
def test_a_bad_confidence_is_named(confidence):
    with pytest.raises(ValueError, match="confidence must be"):
        sp.read_record(SAMPLES / "ceiling-v1.json").high_at(confidence)
