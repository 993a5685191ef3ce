import json
import multiprocessing
import re
import shutil
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings

import safeprobe as sp
from oracles import board, boards, every_layout, walks_in_the_notebook
from safeprobe.exact import by_positions, memos
from safeprobe.kernels.base.memory import Size
from safeprobe.kernels.count.walk import WalkMemory
from study.records import census_path
from study.settings import RESULTS

SAMPLES = Path(__file__).parents[1] / "samples"
FULL = {"logic": "complete+count"}
# Counted by a separate C++ walk.
INDEPENDENT_COUNTS = [
    (board(6, 6, 9), {(0, 0): 4382024, (0, 2): 3833091, (2, 2): 2170364}),
    (board(10, 6, 6), {(0, 0): 29432716, (0, 4): 24816611, (2, 0): 24824309, (2, 4): 17386794}),
    (board(5, 5, 16), {(0, 0): 58, (2, 2): 1}),
]


@pytest.mark.parametrize(("of", "counts"), INDEPENDENT_COUNTS, ids=str)
def test_independent_counts(of, counts):
    wins = sp.census(of, **FULL).wins
    assert {cell: wins[cell] for cell in counts} == counts


@settings(max_examples=60)
@given(boards(most_cells=18, most_density=1))
def test_the_two_methods_agree(of):
    assert np.array_equal(*(sp.census(of, **FULL, method=method).wins for method in ("positions", "layouts")))


@pytest.mark.parametrize("sizes", [(127, 1, 2), (1, 127, 2), (63, 2, 2), (2, 63, 2), (15, 8, 3), (4, 30, 3)])
def test_the_two_methods_agree_where_the_masks_are_full(sizes):
    assert np.array_equal(*(sp.census(board(*sizes), **FULL, method=m).wins for m in ("positions", "layouts")))


@settings(max_examples=25)
@given(of=boards(most_cells=16, most_density=0.6))
def test_the_kernel_is_the_plain_walk(of):
    plain = walks_in_the_notebook()
    expected = [plain["won"](of, plain["start"](of, cell)) for cell in np.ndindex(of.shape)]
    assert sp.census(of, **FULL).wins.ravel().tolist() == expected


def test_no_count_depends_on_the_table_the_pieces_or_the_room(monkeypatch):
    of = board(6, 5, 6)
    expected = sp.census(of, **FULL, method="layouts").wins
    roomy = sp.census(of, **FULL, workers=1)
    monkeypatch.setattr(by_positions, "STEPS_A_PIECE", 97)
    monkeypatch.setattr(Size.__new__, "__defaults__", (8, 0, 0))
    monkeypatch.setattr(WalkMemory, "_idle", [])
    with ThreadPoolExecutor(3) as pool:
        for how in {"workers": 1}, {"workers": 4}, {"executor": pool}:
            tight = sp.census(of, **FULL, **how, table_bytes=1000)
            assert np.array_equal(tight.wins, expected) and tight.positions > 2 * roomy.positions


def test_a_walk_that_is_stopped_again_and_again_counts_nothing_twice(tmp_path, monkeypatch):
    of, walk_piece, calls, stops = board(6, 6, 9), by_positions.walk_piece, [], 0

    def interrupted(*piece):
        calls.append(piece)
        if len(calls) % 40 == 0:
            raise KeyboardInterrupt
        return walk_piece(*piece)

    monkeypatch.setattr(by_positions, "STEPS_A_PIECE", 3000)
    monkeypatch.setattr(by_positions, "walk_piece", interrupted)
    while True:
        try:
            wins = sp.census(of, **FULL, record=tmp_path / "walk.json", workers=2).wins
            break
        except KeyboardInterrupt:
            stops += 1
    assert stops > 2 and (wins[0, 0], wins[2, 2]) == (4382024, 2170364)


def test_version_1_walks_open_and_resume(tmp_path, monkeypatch):
    of, unfinished = board(6, 6, 9), shutil.copy(SAMPLES / "walk-v1-unfinished.json", tmp_path)
    assert max(map(len, json.loads(Path(unfinished).read_text())["rows"])) > 8
    resumed = sp.census(of, **FULL, record=unfinished)
    monkeypatch.setattr(by_positions, "walk_piece", None)
    assert np.array_equal(sp.census(of, **FULL, record=SAMPLES / "walk-v1.json").wins, resumed.wins)
    assert (resumed.wins[0, 0], resumed.wins[0, 2]) == (4382024, 3833091)


def test_a_record_resumes_by_its_own_method(tmp_path):
    path = shutil.copy(SAMPLES / "census-v1-unfinished-complete.json", tmp_path)
    with pytest.raises(ValueError, match="holds a safeprobe census"):
        sp.census(board(5, 5, 5), **FULL, method="positions", record=path)
    counted = sp.census(board(5, 5, 5), **FULL, record=path)
    assert counted.wins.sum() == 118168 and counted.positions is None


@pytest.mark.parametrize(
    ("of", "how", "named"),
    [
        (board(12, 12, 2), FULL | {"method": "positions"}, "at most 128"),
        (board(5, 5, 3), FULL | {"method": "quick"}, "positions, layouts"),
        (board(9, 9, 40), FULL, "overflow"),
        (board(9, 9, 17), FULL, "ever to finish"),
        (sp.EXPERT, FULL, "ever to finish"),
    ],
)
def test_what_cannot_be_walked_says_why(of, how, named):
    with pytest.raises(ValueError, match=named):
        sp.census(of, **how)


def test_a_long_walk_is_forecast(capsys):
    class Refusing:
        def submit(self, *_):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sp.census(sp.BEGINNER, **FULL, executor=Refusing(), workers=2)
    assert re.search(r"positions to go, about [\d.]+ minutes on 2 cores", capsys.readouterr().err)


@pytest.mark.parametrize("logic", ["single", "subset+count", "complete+count"])
@pytest.mark.parametrize("of", [board(4, 3, 2), board(5, 1, 1), board(3, 3, 8), board(4, 2, 0)], ids=str)
def test_other_rules_are_brute_force(of, logic):
    counted, layouts, opening = sp.census(of, logic=logic), np.array(every_layout(of)), []
    for row, column in np.ndindex(of.shape):
        won = np.array([sp.solvable(layout, logic=logic, first_click=(row, column)) for layout in layouts])
        assert counted.fraction((row, column), rule="unprotected") == Fraction(int(won.sum()), len(won))
        opens = ~layouts[:, max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2].any(axis=(1, 2))
        if opens.any():
            opening.append(Fraction(int(won[opens].sum()), int(opens.sum())))
            assert counted.fraction((row, column), rule="opening") == opening[-1]
    if opening:
        assert counted.fraction("random", rule="opening") == sum(opening) / of.cells
    else:
        with pytest.raises(ValueError, match="no room"):
            counted.fraction("corner", rule="opening")
    with pytest.raises(ValueError, match="relocate"):
        counted.fraction(rule="relocate")


@pytest.mark.parametrize("of", [sp.BEGINNER, board(8, 8, 10)], ids=str)
def test_the_committed_walks_are_whole_and_agree_with_samples(of, monkeypatch):
    monkeypatch.setattr(by_positions, "walk_piece", None)
    path = census_path(of, "complete+count")
    exact = sp.census(of, **FULL, record=path)
    assert float(exact.fraction()) == pytest.approx(sp.estimate(of, **FULL, trials=3e6).p, abs=1.2e-3)


def memos_after_a_pause():
    time.sleep(0.5)
    return len(memos.MEMOS.by_name)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="This system can't fork.")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_worker_lets_go_of_the_memo(monkeypatch):
    monkeypatch.setattr(memos, "_LINGER_SECONDS", 0.1)
    expected = sp.census(board(5, 5, 5), **FULL, workers=1).wins
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        assert np.array_equal(sp.census(board(5, 5, 5), **FULL, executor=pool).wins, expected)
        assert any(pool.submit(memos_after_a_pause).result() == 0 for _ in range(10))


def test_the_mirrored_record_says_what_it_is():
    wins = sp.read_record(census_path(sp.BEGINNER, "complete+count")).wins
    with pytest.raises(ValueError, match=rf"is sound.*chosen first clicks.*{wins[0, 8]:,} from \(0, 8\)") as refusal:
        sp.read_record(RESULTS / "census-9x9-10-mirrored.json")
    assert "restore" not in str(refusal.value)
