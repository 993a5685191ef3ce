"""What the text of the notebooks 00 to 05 says, held to the committed run."""

import random
import re
from fractions import Fraction
from math import comb

import nbformat
import numpy as np
import pandas as pd
import pytest

import safeprobe as sp
from oracles import SIX_LOGICS, board
from safeprobe import player
from study.settings import ROOT, TABLES

FULL = "complete+count"


def outputs_of(number):
    [path] = ROOT.glob(f"notebooks/{number}-*.ipynb")
    outputs = [output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])]
    return "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)


def won(rule):
    final = pd.read_csv(ROOT / TABLES / "final-table.csv").query("rule == @rule")
    return final.pivot(index="logic", columns="first_click", values="p")


def map_of(logic, rule):
    maps = pd.read_csv(ROOT / TABLES / "first-click-maps.csv").query("logic == @logic and rule == @rule")
    return maps.p.to_numpy().reshape(9, 9)


def test_a_little_more_than_one_game_in_three_is_won_and_the_conditions_matter():
    safe = won("safe")
    assert 1 / 3 < safe.random[FULL] < 0.37
    assert pd.read_csv(ROOT / TABLES / "final-table.csv").p.agg(["min", "max"]).round(1).tolist() == [0.2, 0.9]
    assert safe.max(axis=None) > 2 * safe.min(axis=None)
    assert all(map_of(logic, "safe").argmax() == 0 for logic in SIX_LOGICS)


def test_the_readers_players_are_the_packages():
    text = outputs_of("01")
    assert re.findall(r"differ on (\d+) games", text) == ["0", "0"]
    ours, theirs = re.findall(r"(?m)^(?:Our player|The package): +(\d+/\d+)", text)
    assert ours == theirs
    assert 1.8e12 < comb(81, 10) < 2e12


def test_the_error_follows_the_theory():
    errors = pd.read_csv(ROOT / "figures" / "error.csv")
    by_series = errors.pivot(index="games in a run", columns="series", values="typical error (points)")
    assert np.allclose(by_series["1,000 runs"], by_series.theory, rtol=0.1)


def chance_of_straying(p, first, last):
    """Exactly: carry along the chance of each count of wins in the runs that have not yet strayed."""
    chances, fewest = np.ones(1), 0
    for games in range(1, last + 1):
        chances = np.convolve(chances, [1 - p, p])
        if games >= first:
            counts = fewest + np.arange(len(chances))
            [held] = np.nonzero(abs(counts - games * p) <= 1.96 * np.sqrt(games * p * (1 - p)))
            chances, fewest = chances[held], counts[held[0]]
    return 1 - chances.sum()


def test_one_look_keeps_the_promise_and_a_watched_run_strays_more_often_than_not():
    last_look, watched = (tuple(map(float, ends)) for ends in re.findall(r"\((\S+)% to (\S+)%\)", outputs_of("02")))
    assert last_look[0] < 5 < last_look[1]
    truth = 100 * chance_of_straying(won("safe").random["single"], first=100, last=50_000)
    assert truth == pytest.approx(58, abs=1) and 50 < watched[0] < truth < watched[1]


def test_the_safe_map_has_three_levels_and_the_corner_leads_under_both_logics():
    safe = map_of(FULL, "safe")
    rim, inside = safe[0, 1:-1], safe[1:-1, 1:-1]
    assert inside.max() + 0.05 < rim.min() and rim.max() + 0.05 < safe[0, 0]
    assert max(np.ptp(rim), np.ptp(inside)) < 0.02
    assert (won("safe").corner > won("safe").edge).all() and (won("safe").edge > won("safe").centre).all()


def test_a_win_is_a_zero_and_then_a_win_from_its_patch():
    zero = {"corner": Fraction(comb(77, 10), comb(80, 10)), "centre": Fraction(comb(72, 10), comb(80, 10))}
    for place, chance in zero.items():
        assert won("safe")[place][FULL] == pytest.approx(chance * won("opening")[place][FULL], abs=1e-9)
    assert round(zero["corner"] / zero["centre"]) == 2


def test_with_a_patch_promised_the_corner_is_worst_and_the_third_ring_best():
    assert all(map_of(logic, "opening").argmin() == 0 for logic in SIX_LOGICS)
    assert np.unravel_index(map_of(FULL, "opening").argmax(), (9, 9)) == (2, 3)


def test_under_relocate_the_far_corner_opens_more_often_than_a_safe_one():
    text = outputs_of("03")
    safe, near, far = map(float, re.findall(r"with chance (\S+)%", text))
    near_seen, far_seen = (tuple(map(float, ends)) for ends in re.findall(r"is (\S+)% to (\S+)%", text))
    assert (safe, far) == (66.63, 66.99)
    assert near_seen[0] < near < near_seen[1] < safe < far_seen[0] < far < far_seen[1]
    rates = map_of(FULL, "relocate")
    corners = rates[::8, ::8].ravel()
    assert corners[1:].min() == np.sort(rates, axis=None)[-3] > corners[0] + 0.03


def test_each_puzzle_needs_the_logic_that_its_text_names_and_its_cell_is_safe():
    assert re.findall(r"Logic needed: (\S+)\.", outputs_of("04")) == list(SIX_LOGICS[1:])
    source = "\n".join(cell.source for cell in nbformat.read(ROOT / "notebooks/04-what-logic-buys.ipynb", 4).cells)

    def puzzle(rows, total, cell):
        return sp.analyse(sp.parse_position(rows, mines=total)).fraction(cell)

    assert [eval(call, {"puzzle": puzzle}) for call in re.findall(r"(?m)^puzzle\(.*", source)] == [0] * 5


def test_comparing_buys_most_and_the_logics_are_no_ladder():
    for _, rates in won("safe").items():
        assert rates["subset"] - rates["single"] > rates[FULL] - rates["subset"] > 0.01
        assert rates["subset+count"] > rates["complete"]
    [on_expert] = re.findall(r"points \((\S+) to", outputs_of("04"))
    assert float(on_expert) > 0


@pytest.mark.parametrize("logic", sp.LOGICS)
def test_a_player_who_settles_one_cell_at_a_time_in_any_order_ends_in_the_same_position(logic):
    picker = random.Random(0)
    for layout in sp.deal(board(6, 5, 6), first_click="corner", rule="opening", trials=200).layouts:
        view, *_ = rounds = list(player.play(layout, (0, 0), logic))
        while not view.won() and (moves := player.DEDUCE[logic](view.constraints(), view.total())):
            cell = picker.choice(sorted(moves))
            if moves[cell]:
                view = view._replace(flags=view.flags | {cell})
            else:
                view = view._replace(numbers=view.numbers | {cell: sp.numbers_of(layout)[cell]})
        assert view.numbers == rounds[-1].numbers


def test_the_samples_agree_with_the_counts():
    gaps = pd.read_csv(ROOT / TABLES / "final-table.csv").gap.dropna().abs()
    assert len(gaps) == 72 and gaps.max() < 3.5
    assert np.allclose(won("unprotected") / won("safe"), 71 / 81)


def test_each_mine_costs_games_and_twenty_leave_hardly_any():
    sweep = pd.read_csv(ROOT / "figures" / "mines.csv").query("series == @FULL").set_index("mines")
    assert sweep["won (%)"].is_monotonic_decreasing and sweep["won (%)"][20] < 2
    assert sweep.query("low == high").index.tolist() == list(range(1, 11))
