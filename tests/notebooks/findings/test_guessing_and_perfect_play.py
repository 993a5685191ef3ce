"""What *Guessing* and *Perfect play* say in words, held to the tables and charts of the default run."""

from fractions import Fraction

import pandas as pd
import pytest

from study.records import recorded_table
from study.settings import ROOT, TABLES

BEGINNER, INTERMEDIATE, EXPERT = "9×9/10", "16×16/40", "30×16/99"


def table(name):
    return pd.read_csv(ROOT / TABLES / f"{name}.csv")


def chart(name):
    return pd.read_csv(ROOT / "figures" / f"{name}.csv")


def gains_of(strategy):
    """Over `safest`, on each standard board."""
    gains = chart("strategies").query("series == 'gain' and strategy == @strategy").set_index("panel")
    assert list(gains.index) == [BEGINNER, INTERMEDIATE, EXPERT]
    return gains


def edges(mines, first_click, rule):
    return table("edges").set_index(["mines", "first click", "rule"]).loc[mines, first_click, rule]


def test_breaking_ties_by_shelter_and_looking_ahead_gain_on_every_standard_board():
    for strategy in "safest-sheltered", "deep":
        assert (gains_of(strategy).low > 0).all(), strategy


def test_preferring_the_interior_and_seeking_entropy_lose_on_every_standard_board():
    assert (gains_of("interior-first").high < 0).all()
    assert gains_of("informative").high.iloc[0] < 0 and (gains_of("informative").low < 0).all()


def test_from_a_safe_corner_going_to_the_edge_gains_except_on_expert():
    gains = gains_of("edges-first")
    assert gains.low[BEGINNER] > 0
    assert gains.low[INTERMEDIATE] > 0
    assert gains.high[EXPERT] < 0


def test_the_two_baselines_are_far_behind_the_safest_guess():
    rates = table("strategies").set_index(["strategy", "mines"])
    assert (rates["won high"]["random"] < 0.001).all()
    assert (rates["won high"]["local"] + 0.1 < rates["won low"]["safest"]).all()


def test_strategies_that_like_edges_guess_less_often_and_less_safely():
    rows = table("guesses-and-risk").set_index("strategy")
    safest = rows.loc["safest"]
    others = rows.loc[["safest-sheltered", "edges-first"]]
    assert (others["guesses in a game high"] < safest["guesses in a game low"]).all()
    assert (others["guesses that hit a mine low"] > safest["guesses that hit a mine high"]).all()


def test_most_guesses_come_before_the_first_patch_and_few_are_true_fifty_fifties():
    first_tenth = chart("guesses").query("series == 'no patch is open yet'").iloc[0]
    assert first_tenth.low > 50
    kinds = table("kinds-of-guess").set_index("guesses")
    assert kinds["share low"]["before any patch is open"] > 0.5
    assert kinds["share high"]["on a true 50/50"] < 0.05


def test_going_to_the_edge_stops_paying_when_the_first_click_opens_a_patch():
    assert edges(10, "corner", "safe")["edges-first low"] > 0.01
    assert edges(10, "corner", "opening")["edges-first high"] < 0
    assert edges(10, "centre", "opening")["edges-first high"] < 0
    assert edges(10, "centre", "opening")["edges-first low"] > -0.005


def test_going_to_the_edge_loses_on_expert_from_every_start():
    expert = table("edges").query("mines == 99")
    assert len(expert) == 3
    assert (expert["edges-first high"] < 0).all()


@pytest.mark.parametrize("mines", [10, 99])
def test_breaking_ties_by_shelter_gains_less_or_nothing_after_an_opening(mines):
    from_a_safe_corner = edges(mines, "corner", "safe")["safest-sheltered low"]
    assert from_a_safe_corner > 0.01
    assert edges(mines, "corner", "opening")["safest-sheltered high"] < from_a_safe_corner
    assert edges(mines, "corner", "opening")["safest-sheltered"] < from_a_safe_corner / 4
    assert edges(mines, "centre", "opening")["safest-sheltered low"] < 0


def test_the_best_cells_of_the_example_are_riskier_than_the_safest():
    cells = table("safest-is-not-best")
    is_best = cells.win_chance == cells.win_chance.max()
    assert cells.mine_chance[is_best].min() > cells.mine_chance[~is_best].max()
    assert cells.win_chance_if_safe[is_best].min() > cells.win_chance_if_safe[~is_best].max()


def test_the_logic_is_worth_several_times_the_guess():
    by_logic, by_guess = table("logic-or-guess").to_dict("records")
    assert by_guess["gain low"] > 0
    assert by_logic["gain low"] > 3 * by_guess["gain high"]


def test_the_counter_alone_is_no_help_to_a_random_guesser():
    won = table("blind-guessing").set_index("logic").won
    assert won["none"] < 0.01 < won["single"] == won["single+count"] < won["subset"]


def test_which_ideas_of_deep_help_and_that_together_they_add_under_half_a_point():
    ideas = recorded_table("deep-ideas")
    helps = ideas[ideas["gain low"] > 0].groupby("mines").idea.agg(list)
    assert helps[99] == ["dead cells", "wider coin tosses", "a third move", "chains", "all six"]
    assert helps[10] == ["costs by density", "all six"]
    assert ideas["gain high"].between(0, 0.005).all()
    assert len(chart("deep-ideas").query("series == 'gain'")) == len(ideas) == 14


def test_the_long_runs_beat_the_tie_rule_and_stand_as_stated_to_published_play():
    records = table("lookahead-records")
    assert records.query("theirs == 'PSEQ-D256'")["we are"].tolist() == ["ahead"] * 6
    against_hill = records.query("theirs != 'PSEQ-D256'").set_index("ours")["we are"]
    assert against_hill.to_dict() == {"lookahead": "behind", "deep": "can't tell"}
    sheltered = table("strategies").query("strategy == 'safest-sheltered'").set_index("mines")
    assert (records.groupby("mines")["won low"].min() > sheltered["won high"]).all()
    beginner = records.query("mines == 10")
    assert beginner["won low"].max() < beginner["won high"].min()


def test_the_centre_of_the_puzzle_is_safest_and_not_best():
    cells = table("puzzle").set_index("cell")
    assert 3 * cells.risk["(1, 1)"] < cells.risk.drop("(1, 1)").min()
    assert cells["layouts won"]["(1, 1)"] < cells["layouts won"].max()


def test_with_few_mines_both_strategies_are_within_half_a_point_of_perfect_play():
    rows = table("perfect-play").set_index("mines")
    exact = list(map(Fraction, rows["perfect play numerator"], rows["perfect play denominator"]))
    assert exact[1:] == [Fraction(1571027, 1581580), Fraction(23749910, 24040016)]
    for strategy in "deep", "safest":
        assert (rows["perfect play"] - rows[f"{strategy} low"] < 0.005).all()


def test_plain_bounds_fall_but_stay_two_points_above_deep():
    bounds = table("plain-bounds").ceiling
    assert bounds.is_monotonic_decreasing
    assert bounds.min() > table("bracket").set_index("rule")["deep high"]["safe"] + 0.02


def test_a_contest_has_slack_and_the_three_shortcuts_give_false_ceilings():
    methods = table("false-ceilings")
    assert methods["as a ceiling"].tolist() == ["holds"] * 2 + ["false"] * 3
    assert methods["mean loss high"][1] < methods.true_loss[1]


def test_the_compiled_search_meets_the_truth_without_contests_and_is_above_it_with_them():
    without, with_contests = table("ceiling-check").to_dict("records")
    assert without["mean low"] < without["perfect play"] < without["mean high"]
    assert with_contests["mean low"] > with_contests["perfect play"]


def test_floor_and_ceiling_nearly_meet():
    corner, opening = table("bracket").to_dict("records")
    assert (corner["rule"], opening["rule"]) == ("safe", "opening")
    assert corner["deep high"] < corner["ceiling"] < 0.919
    assert opening["deep low"] < opening["ceiling"] < opening["deep"] + 0.0006
    for row in corner, opening:
        assert row["deep high"] - row["deep low"] <= 0.0001
        assert row["gap (points)"] < 0.2


def test_a_first_1_brings_most_of_the_losses_and_nearly_all_of_those_are_forced():
    rows = table("losses-by-number").set_index("shows")
    all_losses = rows["deep loses"].sum()
    assert all_losses == pytest.approx(1 - table("bracket").deep[0], abs=0.0004)
    assert rows.chance[1] < 1 / 3
    assert rows["deep loses"][1] > all_losses / 2
    assert rows["anyone must"][1] > 0.98 * rows["deep loses"][1]


def test_the_corner_is_the_best_first_click_for_a_perfect_player():
    percents = chart("ceilings-by-click").set_index("series")["won (%)"]
    assert len(percents["ceiling"]) == 14
    assert percents["ceiling"].max() < percents["floor from the corner"]


def test_with_few_mines_deep_is_not_seen_to_fall_short_of_perfect_play():
    rows = table("perfect-play")
    assert (rows["perfect play"] < rows["deep high"]).all()


def test_with_eight_mines_every_ceiling_is_above_the_truth_and_the_last_barely():
    [(wins, out_of)] = recorded_table("perfect-9x9-8")[["wins", "out of"]].to_numpy().tolist()
    assert Fraction(wins, out_of) == Fraction(11_831_446_442, 11_969_016_345)
    runs = table("sharpest-check")
    assert len(runs) == 4 and (runs.ceiling > wins / out_of).all()
    off = runs["mean less truth"].abs()
    margin = 2.09 * runs["standard error"]
    assert (off < margin).all()
    assert (off + margin).iloc[-1] < 0.01


def test_the_chain_is_riskier_than_the_safest_cell_and_wins_more():
    in_the_chain, safest = table("chain").to_dict("records")
    assert in_the_chain["mine_chance"] == pytest.approx(0.5) and safest["mine_chance"] < 0.1
    assert in_the_chain["win_chance"] > safest["win_chance"]


def test_comparing_numbers_is_most_of_what_logic_gains_for_a_blind_guesser():
    won = table("blind-guessing").set_index("logic").won
    assert won["subset"] - won["single"] > (won["complete+count"] - won["single"]) / 2
