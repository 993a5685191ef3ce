import re
from fractions import Fraction
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings

import safeprobe as sp
from oracles import SIX_LOGICS, board, boards, every_layout
from safeprobe import player
from safeprobe.exact.by_layouts import census_record, count_tile
from safeprobe.exact.shares import plan
from study.records import census_path
from study.shares import replay_share

# Counted by a separate C++ player: wins over every layout and safe first click, in the order of LOGICS.
INDEPENDENT_COUNTS = {
    (3, 3, 1): [20, 20, 32, 64, 32, 64],
    (3, 3, 8): [9, 9, 9, 9, 9, 9],
    (8, 1, 2): [14, 36, 14, 36, 14, 36],
    (4, 4, 4): [568, 616, 1320, 2652, 1384, 2652],
    (5, 5, 5): [38096, 41088, 84860, 114544, 89740, 118168],
    (6, 4, 5): [21528, 23768, 68368, 106764, 72228, 109976],
}


@pytest.mark.parametrize("sizes", INDEPENDENT_COUNTS)
def test_small_boards_match_independent_counts(sizes):
    of = board(*sizes)
    for logic, wins in zip(SIX_LOGICS, INDEPENDENT_COUNTS[sizes], strict=True):
        counted = sp.census(of, logic=logic, method="layouts")
        assert counted.wins.sum() == wins
        assert counted.fraction("random") == Fraction(wins, comb(of.cells, of.mines) * (of.cells - of.mines))


@pytest.mark.parametrize("logic", sp.LOGICS)
@settings(max_examples=12)
@given(of=boards(most_cells=10, most_density=1))
def test_census_is_the_readable_player_from_every_cell(logic, of):
    expected = [sum(player.wins(layout, cell, logic) for layout in every_layout(of)) for cell in np.ndindex(of.shape)]
    assert sp.census(of, logic=logic, method="layouts").wins.ravel().tolist() == expected


@pytest.mark.parametrize("logic", ["single", "complete+count"])
def test_every_share_replays(logic):
    of = board(7, 6, 4)
    for number, share in enumerate(plan(of, logic)):
        layouts, *wins = count_tile(of, logic, share).tolist()
        assert (layouts, wins) == replay_share(of, logic, number)


def test_long_work_is_forecast_before_it_starts(capsys):
    class Refusing:
        def submit(self, *_):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sp.census(sp.BEGINNER, logic="complete+count", method="layouts", executor=Refusing(), workers=2)
    assert re.search(r"shares to go, about [\d,.]+ hours on 2 cores", capsys.readouterr().err)


def test_a_census_that_could_never_finish_is_refused():
    with pytest.raises(sp.WorkLimitError, match="30×16/99.*estimate"):
        sp.census(sp.EXPERT, logic="single")


def test_the_committed_census_is_whole_and_is_what_the_kernel_counts():
    path, shares = census_path(sp.BEGINNER, "single"), plan(sp.BEGINNER, "single")
    rows = census_record(sp.BEGINNER, "single", path).load()
    assert [row[0] for row in rows] == list(range(len(shares)))
    for row, share in zip(rows, shares, strict=True):
        if share.work < 100_000:
            assert count_tile(sp.BEGINNER, "single", share).tolist() == row[1:]
    exact = sp.census(sp.BEGINNER, logic="single", record=path)
    assert exact.layouts == 1_878_392_407_320
    assert float(exact.fraction()) == pytest.approx(sp.estimate(sp.BEGINNER, logic="single", trials=3e7).p, abs=3.5e-4)
