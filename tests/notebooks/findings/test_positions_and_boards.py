"""What the pages on the SAT solver, on Bayes and on boards say in words, held to the committed run."""

import itertools
import re
from fractions import Fraction

import nbformat
import numpy as np
import pandas as pd
import pytest

import safeprobe as sp
from study.settings import ROOT, TABLES

NOTEBOOKS = ROOT / "notebooks"


def table(name):
    return pd.read_csv(ROOT / TABLES / f"{name}.csv")


def chart(name):
    return pd.read_csv(ROOT / "figures" / f"{name}.csv")


def is_above(one, other, column):
    """With no overlap between the two intervals."""
    return one[f"{column} low"] > other[f"{column} high"]


def sat_cells_run_on(rows):
    """The SAT notebook up to its whole games, with these rows typed in. Gives its variables."""
    cells = nbformat.read(NOTEBOOKS / "07-with-a-sat-solver.ipynb", 4).cells
    first_part = itertools.takewhile(lambda cell: not cell.source.startswith("## A whole game"), cells)
    sources = [cell.source for cell in first_part if cell.cell_type == "code"]
    sources[sources.index('rows = ["121", "HHH"]')] = f"rows = {rows!r}"
    names = {}
    exec("\n".join(sources), names)
    return names


def parts_of(clause):
    """Of a printed clause: each letter, and whether it stands there as a mine."""
    return {(part.lstrip("¬"), "¬" not in part) for part in clause.split(" ∨ ")}


def check_refutation(lines, facts, clauses):
    """Takes printed lines from the front, as far as the contradiction that ends each case."""
    line = lines.pop(0).strip()
    if case := re.fullmatch(r"If (\S+) is (a mine|safe):", line):
        letter, is_a_mine = case[1], case[2] == "a mine"
        check_refutation(lines, facts | {(letter, is_a_mine)}, clauses)
        assert lines.pop(0).strip() == f"If {letter} is {'safe' if is_a_mine else 'a mine'}:"
        check_refutation(lines, facts | {(letter, not is_a_mine)}, clauses)
        return
    clause = parts_of(re.search(r"\((.*)\)", line)[1])
    assert clause in clauses
    possible = {(letter, is_a_mine) for letter, is_a_mine in clause if (letter, not is_a_mine) not in facts}
    if forced := re.fullmatch(r"By .*, (\S+) is (a mine|safe)\.", line):
        assert possible == {(forced[1], forced[2] == "a mine")}
        check_refutation(lines, facts | possible, clauses)
    else:
        assert line.endswith("can't hold.") and not possible


def check_the_sat_page(rows, capsys):
    """Its letters stand in the covered cells, and it has a sound proof for just the cells that are safe."""
    names = sat_cells_run_on(rows)
    printed = capsys.readouterr().out
    position = sp.parse_position(rows, mines="unknown")
    safe = sp.analyse(position).proved_safe
    assert names["proved_safe"] == safe

    grid = [line.split() for line in printed.splitlines()[: len(rows)]]
    letters = {(row, column): grid[row][column] for row, column in position.covered}
    assert len(set(letters.values())) == len(letters) and all(letter.islower() for letter in letters.values())

    formulas = " ".join(re.findall(r"(?m)^The \d at .*?: (.*)", printed))
    clauses = [parts_of(clause) for clause in re.findall(r"\((.*?)\)", formulas)]
    proofs = re.findall(r"(?s)Suppose that (\S+) is a mine\.\n(.*?)\nSo \1 is safe\.", printed)
    assert [letter for letter, _ in proofs] == [letters[cell] for cell in sorted(safe)]
    for letter, proof in proofs:
        lines = proof.splitlines()
        check_refutation(lines, {(letter, True)}, clauses)
        assert lines == []
    return printed


@pytest.mark.parametrize(
    "rows",
    [
        ["121", "HHH"],
        ["111", "HHH"],
        ["1221", "HHHH"],
        ["1HH", "HHH"],  # No safe cell.
        ["2H", "H2"],  # Only mines.
        ["0H", "HH"],
        ["1F", "HH"],
        ["HH", "HH"],  # No number.
        ["01F", "011"],  # No covered cell.
        ["HHHHHHHH", "HHHHHHHH", "HHHHHHHH", "HHHHHH11"],  # More cells than letters.
        ["HHHH", "H14H", "HHHH"],
    ],
    ids="/".join,
)
def test_the_sat_page_proves_just_the_safe_cells_of_a_position_that_a_reader_types(rows, capsys):
    check_the_sat_page(rows, capsys)


def test_the_sat_page_is_right_on_random_small_positions(capsys):
    random = np.random.default_rng(0)
    for layout in sp.deal(sp.Board(width=5, height=4, mines=5), trials=60).layouts:
        symbols = sp.numbers_of(layout).astype(str)
        symbols[layout] = "F"
        symbols[random.random(layout.shape) < 0.65] = "H"
        check_the_sat_page(["".join(row) for row in symbols], capsys)


def test_the_position_offered_for_its_cases_has_a_proof_that_splits(capsys):
    assert "If " in check_the_sat_page(["HHH", "H2H", "H2H"], capsys)


def test_the_sat_page_proves_nothing_of_a_position_that_no_layout_fits(capsys):
    with pytest.raises(ValueError, match="No layout fits"):
        sat_cells_run_on(["131", "HHH"])
    assert capsys.readouterr().out == ""


def test_the_total_wins_the_sat_solver_more_games_for_ten_times_the_work():
    both = table("sat-solver").set_index("logic")
    assert both.won["complete+count"] > both.won["complete"]
    assert both["the study's rate"].between(both["won low"], both["won high"]).all()
    work = both["propagations in a game"]
    assert work["complete+count"] > 10 * work["complete"]


def test_the_cells_beside_the_1_are_safest_and_the_simulation_sides_with_the_exact_count():
    zones = table("one-beside-two").set_index("zone")
    assert zones.exact.idxmin() == "beside the 1 only" and zones["exact denominator"].iloc[0] == 34
    assert zones.exact.between(zones["simulated low"], zones["simulated high"]).all()
    assert not zones.popular.between(zones["simulated low"], zones["simulated high"]).any()
    popular = [Fraction(1, 7), Fraction(1, 7), Fraction(10, 21), Fraction(53, 483)]
    assert zones.popular.tolist() == pytest.approx(popular)


def test_the_best_click_beside_a_1_and_a_2_is_one_of_the_safest():
    clicks = table("best-click").set_index("click")
    best = clicks.loc["(3, 2)"]
    assert best.safe == clicks.safe.max() == clicks.safe["(4, 2)"]
    others = clicks[clicks.zone != best.zone]
    assert len(others) == 3 and best["won low"] > others.safe.max()
    assert table("best-click-lead")["lead low"].item() > 0


def test_density_is_a_fair_guess_for_the_interior_until_late_in_a_game():
    early, late = table("density-errors").to_dict("records")
    assert early["an interior cell high"] < 0.02 and early["the average frontier cell low"] > 0.1
    assert late["an interior cell low"] > 0.05


def test_the_interior_beats_the_average_frontier_cell_but_less_often_the_safest():
    average, every = table("interior-or-frontier").to_dict("records")
    assert average["positions low"] > 0.95 and every["positions high"] < 0.5


@pytest.mark.parametrize("among", [2, 3])
def test_one_number_gives_the_commonest_odds_but_many_cells_stray(among):
    bars = chart("local-odds").query(f"panel == '1 mine among {among} cells'").dropna(subset="cells (%)")
    shares = bars.set_index("chance of a mine (%)")["cells (%)"]
    assert shares.idxmax() == pytest.approx(100 / among) and shares.max() < 50
    assert shares[shares.index < 100 / among - 10].sum() > 10 and shares[shares.index > 100 / among + 10].sum() > 10


def test_the_gate_is_an_and_gate():
    gate = table("and-gate") == "mine"
    assert len(gate.drop_duplicates()) == 4 and gate.output.equals(gate["first input"] & gate["second input"])


def test_expert_needs_ten_times_the_clicks_of_beginner_and_density_is_why():
    beginner = table("three-bv").iloc[0]
    expert, thinned = table("three-bv-thinned").to_dict("records")
    assert expert["mean 3BV low"] > 10 * beginner["mean 3BV high"]
    assert thinned["mean 3BV high"] < 480 / 81 * beginner["mean 3BV low"]


def test_our_3bv_is_close_to_the_published_and_no_interval_misses():
    figures = table("three-bv-published").set_index("figure")
    assert figures.ours.iloc[:2].tolist() == pytest.approx(figures.published.iloc[:2].tolist(), abs=0.01)
    misses = figures[(figures.published < figures["ours low"]) | (figures.published > figures["ours high"])]
    assert misses.index.tolist() == []


def test_from_a_zero_in_the_corner_a_high_3bv_is_a_mild_warning():
    by_clicks = chart("three-bv-and-guessing").set_index("3BV")
    low, high = by_clicks.loc[9], by_clicks.loc[22]
    assert low.low > high.high and low.high - high.low < 10


def test_a_high_3bv_wins_fewer_games_from_the_corner_and_more_from_the_centre():
    corner_low, corner_high, centre_low, centre_high = table("three-bv-by-start").to_dict("records")
    assert is_above(corner_low, corner_high, "won") and is_above(centre_high, centre_low, "won")
    for low, high in (corner_low, corner_high), (centre_low, centre_high):
        assert is_above(high, low, "stuck early") and is_above(low, high, "stuck late")


def test_one_click_layouts_have_more_mines_on_the_rim_and_fewer_in_the_second_ring():
    rim, second, _ = table("one-click-layouts").to_dict("records")
    assert rim["one click low"] > rim["all layouts"] and second["one click high"] < second["all layouts"]
