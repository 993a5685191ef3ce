from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import safeprobe as sp
from oracles import board
from safeprobe.player import Constraint
from study.intervals import Exact, mean_by_game, points, share
from study.published import PUBLISHED, standing
from study.settings import Settings
from study.stalls import two_numbers_settle
from study.stepping import SteppedGame, every_step
from study.tables import Link, as_csv, as_table


@pytest.mark.parametrize(
    "given",
    [
        {"trials": "1.5"},
        {"trials": 0},
        {"trials": "1e30"},
        {"logic": "simple"},
        {"rule": "lucky"},
        {"first_click": "middle"},
        {"first_click": "random", "rule": "opening"},
        {"first_click": "edge", "rule": "opening"},
    ],
)
def test_parameters_are_refused_in_the_packages_words(given):
    with pytest.raises(ValueError) as by_the_package:
        sp.estimate(board(9, 9, 76), **{"logic": "single"} | given)
    with pytest.raises(ValueError) as by_the_study:
        Settings.read({"mines": 76} | given)
    assert str(by_the_study.value) == str(by_the_package.value)


@pytest.mark.parametrize("wins", [0, 37, 5000, 10_000])
def test_a_share_has_the_digits_that_the_package_would_show(wins):
    change = sp.difference(share(wins, trials=10_000), share(1, trials=3))
    assert str(change).startswith(points(change).removesuffix(")"))


@pytest.mark.parametrize(
    ("numbers", "settled"),
    [({"abc": 1, "bcd": 2}, True), ({"abc": 1, "bcd": 1}, False), ({"ab": 1, "cd": 1}, False), ({"ab": 1}, False)],
)
def test_a_one_beside_a_two_settles_a_cell_and_two_ones_do_not(numbers, settled):
    constraints = {Constraint(frozenset(cells), mines) for cells, mines in numbers.items()}
    assert two_numbers_settle(constraints) == settled


def test_luck_is_not_called_a_lead():
    [hill] = [row for row in PUBLISHED if row.percent == "54.3"]
    assert standing(share(11_042, 20_000), hill) == "can't tell"
    assert [standing(share(wins, 20_000), hill) for wins in (10_000, 12_000)] == ["behind", "ahead"]


def followed(steps, start, logic):
    path = [steps[start["next"].get(logic, steps.index(start))]]
    while not path[-1]["ending"]:
        path.append(steps[path[-1]["next"][logic]])
    return path


def test_stepping_ends_as_the_logic_does_even_after_a_weaker_one():
    for layout in sp.deal(board(5, 4, 4), first_click="corner", rule="opening", trials=60).layouts:
        steps = every_step(layout, (0, 0))
        weakest_end = followed(steps, steps[0], "single")[-1]
        for logic in sp.LOGICS:
            ending = "won" if sp.solvable(layout, first_click="corner", logic=logic) else "stuck"
            game = followed(steps, steps[0], logic)
            assert game[-1]["ending"] == ending
            assert followed(steps, weakest_end, logic)[-1]["ending"] == ending
            assert "count" in logic or not any("total" in step["sentence"] for step in game)


def test_a_link_is_a_link_on_the_page_and_text_in_the_file():
    rows = [{"published": Link("<41%>", "example.org/a#b")}]
    assert '<a href="https://example.org/a#b">&lt;41%&gt;</a>' in as_table(rows).to_html()
    assert as_csv(rows) == "published\n<41%>\n"


def test_a_tables_conditions_are_in_its_data_and_not_on_the_page():
    table = as_table([{"won": Exact(Fraction(1, 3))}], rule="safe")
    assert "33.333% (exact)" in table.to_html() and "safe" not in table.to_html()
    assert as_csv(table.data).splitlines()[0] == "won,won low,won high,rule"


def test_a_stuck_game_goes_on_under_a_stronger_logic():
    game = SteppedGame(np.array([[0, 0, 0], [0, 0, 0], [0, 1, 0]], bool), (0, 0))
    assert [game.step("single").ending, game.step("subset").ending] == ["stuck", ""]


def test_whole_numbers_stay_whole_beside_gaps():
    rows = [{"trials": 630_000, "exact": Fraction(1, 3**40)}, {"trials": None}]
    assert as_csv(rows).splitlines()[1:] == [f"630000,8.22526334e-20,1,{3**40}", ",,,"]


def test_a_rare_event_among_games_has_no_narrower_an_interval_than_among_independent_trials():
    events = pd.Series([True] + [False] * 999, index=pd.Index(np.arange(1000) // 2, name="game"))
    assert mean_by_game(events).interval == (0, sp.interval(1, trials=1000)[1])
