"""What *No-guess boards*, *Density and size* and *Claims checked* say in words, held to their default run."""

import base64
import re

import nbformat
import numpy as np
import pandas as pd
import pytest

import safeprobe as sp
from study.downloads import mbf_link
from study.intervals import Share
from study.settings import ROOT, TABLES
from study.verdicts import Finding, between, verdict


def table(name):
    return pd.read_csv(ROOT / TABLES / f"{name}.csv")


def chart(name, series):
    data = pd.read_csv(ROOT / "figures" / f"{name}.csv")
    return data[data.series.str.startswith(series, na=False)]


def notebook(name):
    return nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4)


def passed(number, pattern=""):
    """The outcomes of a claim's tests whose names match."""
    tests = table(f"claim-{number:02}")
    return set(tests.passed[tests.test.str.contains(pattern)])


def test_a_no_guess_layout_takes_few_deals_unless_the_logic_is_weak():
    cost = table("no-guess-cost").set_index(["mines", "logic"])
    assert cost["kept low"][10, "complete+count"] > 0.5
    assert 1 / cost["kept low"][99, "complete+count"] < 10
    assert 1 / cost["kept high"][99, "single"] > 200
    assert all(rows.kept.is_monotonic_increasing for _, rows in cost.groupby("mines"))


@pytest.mark.parametrize("number", [1, 2, 3])
def test_each_offered_board_is_won_from_the_cell_that_is_named(number):
    layout = sp.read_layout(ROOT / TABLES / f"no-guess-{number}.mbf").layout
    assert sp.solvable(layout, first_click=(4, 4), logic="complete+count")


def test_the_offered_boards_are_shown_all_covered():
    [cell] = [cell for cell in notebook("14-no-guess-boards").cells if cell.metadata.get("figure") == "no-guess-boards"]
    assert "It is (4, 4)" in "".join(output.get("text", "") for output in cell.outputs)
    covered = sp.Position(cells=np.full((9, 9), sp.COVERED), mines=10)
    expected = sp.draw(covered, frames=[(4, 4)]).svg
    drawn = (ROOT / "figures" / "no-guess-boards.svg").read_text()
    for shape in "<circle", "<path", "<polygon", "<use":
        assert drawn.count(shape) == expected.count(shape)


def test_a_link_holds_its_layout():
    layout = sp.deal(sp.Board(width=7, height=5, mines=6), trials=1).layouts[0]
    form = r'<a download="a\.mbf" href="data:application/octet-stream;base64,([^"]+)">a\.mbf</a>'
    content = re.fullmatch(form, mbf_link(layout, "a.mbf").data)[1]
    assert np.array_equal(sp.parse_layout(base64.b64decode(content)).layout, layout)


def test_most_no_guess_layouts_need_a_guess_from_another_cell():
    assert (table("no-guess-elsewhere")["won from a random cell high"] < 0.5).tolist() == [True, True]


@pytest.mark.parametrize("board", ["9×9/10", "30×16/99"])
def test_the_third_ring_loses_most_and_no_change_is_large(board):
    changes = chart("no-guess-density", board).set_index("ring")
    assert changes.high[3] < min(changes.low.drop(3).min(), 0)
    assert changes[["low", "high"]].abs().max().max() < 1.5


def test_the_trap_is_a_part_of_the_reason_and_not_the_whole():
    trap, stuck = table("no-guess-trap").to_dict("records")
    assert stuck["change in the third ring high"] < trap["change in the third ring low"]
    assert trap["change in the third ring high"] < 0


def test_no_guess_mines_cluster_slightly_less():
    pairs = table("no-guess-clustering")
    assert pairs.mines.tolist() == [10, 99] and (pairs["change when kept high"] < 0).all()
    assert (pairs["change when kept low"] > -0.05 * pairs["touching pairs"]).all()


def test_the_sizes_are_alike_when_thin_and_part_when_dense():
    def at(densities, size, column):
        curve = chart("density", size)
        return np.interp(densities, curve["density (%)"], curve[column])

    thin = [at([3, 4, 6, 8, 10], size, "won (%)") for size in ("9×9", "16×16", "30×16")]
    assert np.ptp(thin, axis=0).max() < 2.5
    dense = [16, 18, 20, 22]
    assert (at(dense, "30×16", "high") < at(dense, "16×16", "low")).all()
    assert (at(dense, "16×16", "high") < at(dense, "9×9", "low")).all()


def test_most_failures_come_at_the_first_click():
    fates = table("where-games-fail")
    later = fates["stuck on the way high"] + fates["nearly won high"]
    assert len(fates) == 3 and (fates["ended at the first click low"] > later).all()


def test_size_costs_much_at_beginners_density_and_little_at_half_of_it():
    dense = chart("size", "density 12.3%: won")
    assert (dense.high.to_numpy()[1:] < dense.low.to_numpy()[:-1]).all()
    assert dense.low.iloc[0] - dense.high.iloc[-1] > 20
    thin_zeros = chart("size", "density 6.2%: a zero")["games (%)"]
    assert thin_zeros.max() - chart("size", "density 6.2%: won").low.min() < 6
    assert np.ptp(thin_zeros) < 1 and np.ptp(chart("size", "density 12.3%: a zero")["games (%)"]) < 1


def test_the_cost_of_size_fits_the_walls_and_not_the_area():
    area, walls, played = table("size-forecasts").to_dict("records")
    assert area["won high"] < played["won low"]
    assert walls["won low"] < played["won"] < walls["won high"]


def test_subsets_pass_half_of_the_stalls_and_complete_logics_are_seldom_needed():
    needs = table("stall-logics").set_index(["mines", "needs"])
    low, high = needs["share low"], needs["share high"]
    for mines in 10, 99:
        assert 0.45 < low[mines, "subset"] < high[mines, "subset"] < 0.6
        assert low[mines, "guess"] > (1 - low[mines, "subset"]) / 2
        assert high[mines, "complete"] + high[mines, "complete+count"] < 0.1
    assert high[10, "complete"] + high[10, "complete+count"] < low[99, "complete"]


@pytest.mark.parametrize("board", [sp.BEGINNER, sp.EXPERT], ids=str)
def test_late_stalls_are_much_denser_than_the_fresh_board(board):
    last_tenth = chart("density-in-play", str(board)).dropna().iloc[-1]
    assert last_tenth.low > 150 * board.mines / board.cells


def test_the_extra_mines_are_on_the_frontier():
    beginner, expert = table("density-late").to_dict("records")
    for row in beginner, expert:
        assert row["on the frontier low"] > row["density at the start"]
        assert row["unsettled cells that are frontier low"] > 0.4
    assert beginner["in the interior high"] < beginner["density at the start"]
    assert expert["in the interior low"] < expert["density at the start"] < expert["in the interior high"]


@pytest.mark.parametrize(
    ("outcomes", "word"),
    [([True, True], "holds"), ([True, False], "holds in part"), ([False, None], "wrong"), ([None], "can't tell")],
)
def test_verdicts_follow_from_their_tests(outcomes, word):
    assert verdict({str(n): Finding(None, outcome) for n, outcome in enumerate(outcomes)}) == word


def test_a_limit_inside_the_widened_interval_decides_nothing():
    assert [between(low, Share(0.5, (0.49, 0.51))).passed for low in (0.4, 0.485, 0.6)] == [True, None, False]


def test_the_verdicts_at_the_top_are_those_that_are_computed():
    opening = notebook("17-claims-checked").cells[0].source
    rows = re.findall(r"(?m)^\| (\d+) \| [^|]+ \| ([^|]+) \| [^|]+ \|$", opening)
    written = [(int(number), word) for number, word in rows]
    assert [number for number, _ in written] == list(range(1, 22))
    assert written == list(table("claims").itertuples(index=False, name=None))


@pytest.mark.parametrize(
    ("number", "holds", "fails"),
    [
        (2, "whole percent", "first decimal"),
        (7, "safe|relocate|unprotected", "opening"),
        (9, "Beginner, safe corner: . among 3", "Expert|among 2|central zero: . among 3"),
        (11, "Beginner, safe corner|safe corner.*sheltered", "(?:Expert|central zero).*edges-first"),
        (12, "average", "safest"),
        (15, "Beginner|overlaps", "Expert, central zero: strictly"),
        (16, "Beginner|safe corner: under", "Expert, central zero: under"),
        (18, "central zero", "safe corner"),
        (19, "rim|safe", "opening.*touch"),
    ],
)
def test_a_claim_that_holds_in_part_holds_in_the_part_that_is_named(number, holds, fails):
    assert passed(number, holds) == {"yes"}
    assert passed(number, fails) == {"no"}


def test_what_the_verdicts_leave_open_is_open():
    assert passed(4, "closed form") == {"can't tell"}
    assert "yes" not in passed(9, "among 4") | passed(11, "central zero")
    assert passed(14, "Beginner, safe corner") == {"no"} and passed(14, "Expert|central zero") == {"can't tell"}
    assert passed(16, "Expert.*size") == {"can't tell"}


def test_the_remarks_on_the_other_verdicts_are_borne_out():
    assert table("claim-01")["we find"].min() > 0.1
    assert table("claim-08").set_index("test")["we find"].idxmin().startswith("beside the 1 only")
    assert (table("claim-10")["we find high"] > 0).all()
    in_the_middle = table("claim-12").query("test.str.contains('15%')")
    assert (in_the_middle["we find low"] > 0.19).all() and (in_the_middle["we find high"] < 0.2).all()
    assert passed(13) == passed(17) == {"yes"}
    without_patches, *with_patches = table("claim-20")["we find"]
    assert without_patches > 1e11 and min(with_patches) > 1e-5


def test_deep_is_ahead_of_pseq_and_no_other_rate_can_be_told_from_ours():
    rates = table("published")
    assert len(rates) == 20
    assert rates["we are"].tolist() == ["ahead" if name == "PSEQ-D256" else "can't tell" for name in rates.theirs]
