"""What the text of notebooks 06, 08 and 09 says of the default run."""

import re
from fractions import Fraction
from math import comb

import pandas as pd

import safeprobe as sp
from oracles import SIX_LOGICS
from safeprobe.exact.rates import known_census
from safeprobe.game.board import unlike_cells
from study.settings import RESULTS, ROOT, TABLES
from verify_in_c import verified_path

SINGLES = ["single", "single+count"]


def table(name):
    return pd.read_csv(ROOT / TABLES / f"{name}.csv")


def chart(name):
    return pd.read_csv(ROOT / "figures" / f"{name}.csv")


def timings(section):
    bench = pd.read_csv(RESULTS / "benchmark.csv")
    return bench[bench.section == section]


def paces():
    """A row for each standard board, and a column for each bar."""
    return chart("speed").pivot(index="panel", columns="y", values="games a CPU second (log scale)")


def test_playing_every_layout_of_beginner_would_take_days():
    pace = timings("census").set_index("what").value["complete+count"]
    assert 2 < comb(81, 10) / pace / 86_400 < 14


def test_each_added_mine_brings_more_layouts_to_a_position():
    counts = chart("positions-and-layouts").pivot(index="mines", columns="series", values="how many")
    assert counts.index.tolist() == list(range(1, 11))
    assert (counts["layouts"] / counts["positions met"]).is_monotonic_increasing


def test_the_census_of_seven_mines_has_its_known_value():
    census = known_census(sp.Board(width=9, height=9, mines=7), "complete+count")
    assert census.fraction("corner") == Fraction(2255695732, 3176716400)


def test_the_c_program_agrees_from_every_kind_of_first_click_and_loses_no_layout():
    in_c = pd.read_csv(verified_path(sp.BEGINNER))
    kinds = {sp.BEGINNER.cells_like(cell)[0] for cell in zip(in_c.row, in_c.column, strict=True)}
    assert kinds == set(unlike_cells(sp.BEGINNER))
    assert (in_c.won == known_census(sp.BEGINNER, "complete+count").wins[in_c.row, in_c.column]).all()
    assert (in_c.won + in_c.stuck == comb(80, 10)).all()


def test_every_logic_plays_millions_of_beginner_games_a_second():
    assert paces().loc["Beginner, 9×9/10", list(SIX_LOGICS)].min() > 2e6


def test_the_single_logics_are_much_the_fastest_on_all_three_boards():
    bars = paces()
    assert len(bars) == 3
    assert (bars[SINGLES].min(axis=1) > 3 * bars.drop(columns=SINGLES).max(axis=1)).all()


def test_the_other_four_logics_are_within_a_factor_of_three():
    others = paces().drop(columns=[*SINGLES, "ms_toollib"])
    assert (others.max(axis=1) < 3 * others.min(axis=1)).all()


def test_ten_times_the_cells_cost_about_ten_times_as_much():
    costs = chart("scaling").pivot(index="cells", columns="series", values="CPU microseconds a game")
    assert costs.index.tolist() == [100, 1000, 10_000]
    factors = (costs / costs.shift()).dropna()
    assert ((factors > 7) & (factors < 14)).all(axis=None)


def test_more_games_cost_more_time_but_no_more_memory():
    assert timings("more games").value.is_monotonic_increasing
    memory = timings("memory").value
    assert memory.max() < 1.05 * memory.min()


def test_no_count_differs_in_any_check():
    checks = table("census-checks")
    assert len(checks) == 6 and (checks.counts > 0).all()
    assert (checks["that differ"] == 0).all()


def test_each_long_run_has_a_target_of_make_and_takes_many_minutes():
    runs = table("reproduce")
    targets = re.findall(r"(?m)^([a-z-]+):", (RESULTS.parent / "Makefile").read_text())
    assert all(command.split()[1] in targets for command in runs.command)
    assert (runs["core-minutes"] > 5).all()
