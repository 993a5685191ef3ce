"""The walk that counts for all six logics."""

import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings

import safeprobe as sp
from oracles import SIX_LOGICS, board, boards, walks_in_the_notebook
from safeprobe.exact import by_positions
from safeprobe.exact.walks import SIX_WALK
from safeprobe.kernels.base.memory import Size
from safeprobe.kernels.count.walk import WalkMemory
from study.records import census_path, censuses_path

SAMPLES = Path(__file__).parents[1] / "samples"
# Counted by a separate C++ walk, in the order of LOGICS.
INDEPENDENT_COUNTS = [
    (board(6, 5, 11), (0, 0), [11375, 15206, 41669, 83090, 57053, 105901]),
    (board(6, 5, 11), (2, 2), [14056, 16493, 25522, 49211, 52561, 89577]),
    (board(15, 4, 6), (1, 7), [6350146, 6402584, 13525630, 16010258, 13687115, 16171034]),
]
SAMPLE_BOARD, _, SAMPLE_CORNER = INDEPENDENT_COUNTS[0]
ON_RECORD = [board(9, 9, 7), board(9, 9, 8), board(9, 9, 9), sp.BEGINNER, board(8, 8, 10)]


def wins_from(censuses, cell):
    return [census.wins[cell] for census in censuses.values()]


def all_wins(censuses):
    return {logic: census.wins.tolist() for logic, census in censuses.items()}


def wins_by_layouts(of):
    return all_wins({logic: sp.census(of, logic=logic, method="layouts") for logic in SIX_LOGICS})


@pytest.mark.parametrize(("of", "cell", "counts"), INDEPENDENT_COUNTS, ids=str)
def test_independent_counts(of, cell, counts):
    censuses = sp.censuses(of)
    assert tuple(censuses) == tuple(census.logic for census in censuses.values()) == SIX_LOGICS
    assert wins_from(censuses, cell) == counts


@settings(max_examples=60)
@given(boards(most_cells=20, most_density=1))
def test_the_two_methods_agree(of):
    assert all_wins(sp.censuses(of)) == wins_by_layouts(of)


@pytest.mark.parametrize(
    "sizes", [(127, 1, 2), (1, 127, 2), (63, 2, 2), (2, 63, 2), (15, 8, 2), (4, 30, 3), (5, 5, 9), (7, 3, 12)], ids=str
)
def test_the_two_methods_agree_where_the_masks_are_full_or_the_board_is_crowded(sizes):
    assert all_wins(sp.censuses(board(*sizes))) == wins_by_layouts(board(*sizes))


@settings(max_examples=25)
@given(of=boards(most_cells=16, most_density=0.6))
def test_the_kernel_is_the_plain_walk(of):
    plain = walks_in_the_notebook()
    censuses = sp.censuses(of)
    for cell in np.ndindex(of.shape):
        wins = plain["won_by_each"](of, plain["first_scene"](of, cell))
        assert wins_from(censuses, cell) == [wins[logic] for logic in SIX_LOGICS]


def test_no_count_depends_on_the_table_the_pieces_or_the_room(monkeypatch):
    of = board(6, 5, 6)
    expected = wins_by_layouts(of)
    roomy = sp.censuses(of, workers=1)
    monkeypatch.setattr(by_positions, "STEPS_A_PIECE", 97)
    monkeypatch.setattr(Size.__new__, "__defaults__", (8, 0, 0))
    monkeypatch.setattr(WalkMemory, "_idle", [])
    with ThreadPoolExecutor(3) as pool:
        for how in {"workers": 1, "table_bytes": 1}, {"workers": 4, "table_bytes": 1000}, {"executor": pool}:
            tight = sp.censuses(of, **how)
            assert all_wins(tight) == expected
            assert tight["single"].positions > roomy["single"].positions


def test_the_default_table_is_within_four_gigabytes():
    assert by_positions._most_buckets(sp.BEGINNER, SIX_WALK, None) * by_positions.BUCKET_BYTES <= 4e9


def test_a_walk_that_is_stopped_again_and_again_counts_nothing_twice(tmp_path, monkeypatch):
    walk_piece = by_positions.walk_piece
    calls = []

    def interrupted(*piece):
        calls.append(piece)
        if len(calls) % 40 == 0:
            raise KeyboardInterrupt
        return walk_piece(*piece)

    expected = all_wins(sp.censuses(SAMPLE_BOARD))
    monkeypatch.setattr(by_positions, "STEPS_A_PIECE", 1000)
    monkeypatch.setattr(by_positions, "walk_piece", interrupted)
    stops = 0
    while True:
        try:
            censuses = sp.censuses(SAMPLE_BOARD, record=tmp_path / "six.json", workers=2)
            break
        except KeyboardInterrupt:
            stops += 1
    assert stops > 2
    assert all_wins(censuses) == expected


def test_version_1_opens_and_resumes(tmp_path, monkeypatch):
    unfinished = Path(shutil.copy(SAMPLES / "censuses-v1-unfinished.json", tmp_path))
    assert max(map(len, json.loads(unfinished.read_text())["rows"])) > 12
    with pytest.raises(sp.UnfinishedError, match=r"resume it with censuses\(Board"):
        sp.read_record(unfinished)
    resumed = sp.censuses(SAMPLE_BOARD, record=unfinished)
    assert wins_from(resumed, (0, 0)) == SAMPLE_CORNER

    monkeypatch.setattr(by_positions, "walk_piece", None)
    finished = SAMPLES / "censuses-v1.json"
    assert all_wins(sp.read_record(finished)) == all_wins(resumed)
    one_by_one = {logic: sp.census(SAMPLE_BOARD, logic=logic, record=finished) for logic in SIX_LOGICS}
    assert all_wins(one_by_one) == all_wins(resumed)


def test_one_logic_by_positions_leaves_a_record_of_all_six(tmp_path):
    one = sp.census(SAMPLE_BOARD, logic="subset", method="positions", record=tmp_path / "six.json")
    assert (one.logic, one.wins[0, 0]) == ("subset", SAMPLE_CORNER[2])
    assert wins_from(sp.read_record(tmp_path / "six.json"), (0, 0)) == SAMPLE_CORNER


@pytest.mark.parametrize(
    ("name", "of", "named"),
    [
        ("walk-v1", board(6, 6, 9), "holds a safeprobe walk for logic complete.count"),
        ("census-v1", board(5, 5, 5), "holds a safeprobe census for logic single"),
        ("censuses-v1", board(6, 5, 10), "is for mines 11, not 10"),
    ],
)
def test_a_record_of_something_else_is_refused_and_kept(name, of, named, tmp_path):
    path = Path(shutil.copy(SAMPLES / f"{name}.json", tmp_path))
    with pytest.raises(ValueError, match=named):
        sp.censuses(of, record=path)
    assert path.read_bytes() == (SAMPLES / f"{name}.json").read_bytes()


@pytest.mark.parametrize(
    ("of", "logic", "walked"),
    [
        (board(7, 7, 5), "single", False),
        (board(7, 7, 5), "subset", True),
        (board(6, 6, 26), "single", True),
        (board(12, 12, 2), "subset", False),
    ],
    ids=str,
)
def test_with_no_method_it_takes_the_quicker(of, logic, walked):
    assert (sp.census(of, logic=logic).positions is not None) == walked


@pytest.mark.parametrize(
    ("of", "how", "named"),
    [
        (sp.EXPERT, {}, "at most 128"),
        (board(9, 9, 40), {}, "overflow"),
        (board(9, 9, 15), {}, "ever to finish"),
        (board(5, 5, 3), {"table_bytes": 0}, "table_bytes"),
        ("9x9", {}, "Board"),
    ],
)
def test_what_cannot_be_walked_says_why(of, how, named):
    with pytest.raises(ValueError, match=named):
        sp.censuses(of, **how)


def test_a_long_walk_is_forecast(capsys):
    class Refusing:
        def submit(self, *_):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sp.censuses(sp.BEGINNER, executor=Refusing(), workers=2)
    assert re.search(r"positions to go, about [\d.]+ (minutes|hours) on 2 cores", capsys.readouterr().err)


@pytest.mark.parametrize("of", ON_RECORD, ids=str)
def test_the_committed_records_are_whole_and_agree_with_the_first_walk_and_with_samples(of):
    censuses = sp.read_record(censuses_path(of))
    assert np.array_equal(censuses["complete+count"].wins, sp.read_record(census_path(of, "complete+count")).wins)
    for logic, census in censuses.items():
        assert float(census.fraction()) == pytest.approx(sp.estimate(of, logic=logic, trials=1e6).p, abs=2e-3)


def test_single_on_beginner_agrees_with_playing_every_layout():
    played = sp.read_record(census_path(sp.BEGINNER, "single"))
    assert played.positions is None
    assert np.array_equal(sp.read_record(censuses_path(sp.BEGINNER))["single"].wins, played.wins)
