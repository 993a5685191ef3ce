import shutil
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import safeprobe as sp
from oracles import board, every_layout
from safeprobe import player
from safeprobe.exact import rates as exact_rates

UNCOUNTED = board(10, 8, 14)


def fraction_in(table):
    return Fraction(table.wins.item(), table.trials.item())


def test_knuths_answer_is_exact():
    table = sp.rates(sp.BEGINNER, logic="complete+count")
    assert fraction_in(table) == Fraction(2412991107953, 6668293045986)
    assert table.exact.item() and table.low.item() == table.p.item() == table.high.item() == float(fraction_in(table))


@pytest.mark.parametrize("rule", ["safe", "opening", "unprotected"])
@pytest.mark.parametrize("logic", ["single", "subset+count"])
def test_a_small_board_is_counted_as_the_plain_player_plays_it(logic, rule):
    small, cell = board(4, 3, 2), (0, 1)
    kept_clear = {"safe": [cell], "opening": [cell, *player.neighbours(cell, small.shape)], "unprotected": []}[rule]
    layouts = [layout for layout in every_layout(small) if not any(layout[clear] for clear in kept_clear)]
    won = sum(player.wins(layout, cell, logic) for layout in layouts)
    assert fraction_in(sp.rates(small, logic=logic, first_click=cell, rule=rule)) == Fraction(won, len(layouts))


@pytest.mark.parametrize("mines", range(1, 6))
def test_the_carried_counts_are_what_a_walk_gives(mines):
    of = board(9, 9, mines)
    carried = sp.read_record(exact_rates.carried_path(of))
    for logic, census in sp.censuses(of).items():
        assert np.array_equal(carried[logic].wins, census.wins)


def test_a_count_that_is_added_to_the_package_is_used(tmp_path, monkeypatch):
    shutil.copy(exact_rates.carried_path(board(8, 8, 10)), tmp_path)
    monkeypatch.setattr(exact_rates, "COUNTS", tmp_path)
    assert sp.rates([board(8, 8, 10), sp.BEGINNER], logic="single", trials=10).exact.tolist() == [True, False]


def test_only_the_size_says_whether_a_board_is_counted():
    boards = [board(6, 6, 8), board(10, 8, 5), board(30, 16, 2), board(9, 9, 11), board(10, 8, 6), board(128, 128, 1)]
    assert sp.rates(boards, logic="single", trials=10).exact.tolist() == [True] * 3 + [False] * 3


@pytest.mark.parametrize(
    "how",
    [
        {"logic": "single", "exact": False},
        {"logic": "single", "rule": "relocate"},
        {"strategy": "safest"},
        {"logic": "subset", "strategy": "random"},
        {"logic": lambda position: ([], [])},
    ],
)
def test_what_no_count_covers_is_estimates_own_row(how):
    conditions = {"first_click": "Center", "trials": 300, "seed": 5} | how
    table = sp.rates(sp.BEGINNER, **conditions)
    conditions.pop("exact", None)
    alone = sp.rate_table([sp.estimate(sp.BEGINNER, **conditions)])
    assert table.to_csv() == alone.assign(exact=False).to_csv()


def test_an_executor_plays_the_same_games():
    with ThreadPoolExecutor(2) as pool:
        table = sp.rates(UNCOUNTED, logic="single", trials=5000, executor=pool)
    assert table.equals(sp.rates(UNCOUNTED, logic="single", trials=5000, workers=1))


@pytest.mark.parametrize(
    ("given", "clicks"),
    [
        ((2, 3), ["(2, 3)"]),
        ([2, 3], ["(2, 3)"]),
        (np.array([2, 3]), ["(2, 3)"]),
        ([(2, 3)], ["(2, 3)"]),
        (("edge", "corner"), ["edge", "corner"]),
        (np.array([[2, 3], [0, 1]]), ["(2, 3)", "(0, 1)"]),
        (iter([(2, 3), "random"]), ["(2, 3)", "random"]),
    ],
)
def test_a_pair_of_numbers_is_one_cell(given, clicks):
    assert sp.rates(sp.BEGINNER, logic="single", first_click=given).first_click.tolist() == clicks


def test_conditions_sort_as_they_were_given():
    logics, rules = ["subset", "single", "complete"], ["unprotected", "safe"]
    table = sp.rates(sp.BEGINNER, logic=logics, rule=rules)
    wide = table.sample(frac=1, random_state=0).pivot(index="logic", columns="rule", values="p")
    assert (list(wide.index), list(wide.columns)) == (logics, rules)


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        ({"board": [UNCOUNTED, (9, 9, 10)]}, "is not a board"),
        ({"board": [UNCOUNTED, board(3, 3, 2)], "first_click": (5, 5)}, "off the board"),
        ({"board": [UNCOUNTED, board(3, 3, 2)], "rule": "opening"}, "no room"),
        ({"logic": ["single", "singel"]}, "no logic called 'singel'"),
        ({"logic": []}, "No logic is given"),
        ({"logic": None}, "Give a logic"),
        ({"strategy": ["random", "safest"]}, "plays with the logic"),
        ({"first_click": [1, 2, 3]}, "not a cell"),
        ({"rule": ["safe", "lucky"]}, "no rule called 'lucky'"),
        ({"exact": "no"}, "True or False"),
        ({"board": sp.BEGINNER, "trials": 0}, "trials must be"),
        ({"board": sp.BEGINNER, "workers": 0}, "workers must be"),
        ({"board": sp.BEGINNER, "seed": -1}, "seed must be"),
    ],
)
def test_every_value_is_checked_before_any_game(change, sentence):
    arguments = {"board": UNCOUNTED, "logic": "single", "trials": 10**15} | change
    with pytest.raises(ValueError, match=sentence):
        sp.rates(arguments.pop("board"), **arguments)


def test_a_percent_has_brackets_unless_it_is_exact():
    table = pd.DataFrame({"p": [0.4524, 0.5], "low": [0.4524, 0.4902], "high": [0.4524, 0.5098]}, index=["a", "b"])
    assert sp.percents(table).to_dict() == {"a": "45.240%", "b": "50.00% (49.02 to 50.98)"}
    with pytest.raises(ValueError, match="no column 'low'"):
        sp.percents(table[["p"]])
