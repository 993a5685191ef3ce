"""`make census` and `make censuses`, and how the study finds what they leave."""

import re

import numpy as np
import pytest
from small_project import run_python

import safeprobe as sp
from oracles import SIX_LOGICS, board
from safeprobe.exact.pieces import walk_record
from safeprobe.exact.rates import carried_path, known_census
from safeprobe.game.board import unlike_cells
from study.settings import ROOT

SMALL = board(5, 4, 4)


def long_run(project, target, **variables):
    size = {"WIDTH": SMALL.width, "HEIGHT": SMALL.height, "MINES": SMALL.mines}
    return run_python(project, "tools/long_runs.py", target, **size | variables)


@pytest.mark.slow
def test_make_censuses_leaves_its_record_where_rates_finds_it(project):
    assert long_run(project, "censuses", TABLE_BYTES="1e4", REDO=1).returncode == 0
    [record] = project.rglob("censuses-5x4-4.json")
    assert record.relative_to(project / "src") == carried_path(SMALL).relative_to(ROOT / "src")
    for logic, census in sp.read_record(record).items():
        assert np.array_equal(census.wins, sp.census(SMALL, logic=logic, method="layouts").wins)


@pytest.mark.slow
def test_a_record_in_results_is_taken_up_and_stored_once(project):
    sp.censuses(SMALL, record=project / "results" / "censuses-5x4-4.json", table_bytes=100)
    stored = (project / "results" / "censuses-5x4-4.json").read_bytes()
    for _ in range(2):
        assert long_run(project, "censuses").returncode == 0
        [record] = project.rglob("censuses-5x4-4.json")
        assert record.parent.name == "counts" and record.read_bytes() == stored


@pytest.mark.slow
def test_a_bad_table_size_gets_one_sentence(project):
    run = long_run(project, "censuses", TABLE_BYTES="17GB")
    assert run.stderr == "TABLE_BYTES must be a whole number of at least 1, not '17GB'.\n"


@pytest.mark.slow
def test_the_study_reads_a_record_of_all_six_that_make_census_left(project):
    assert long_run(project, "census", LOGIC="subset", WIDTH=6, HEIGHT=6).returncode == 0
    assert list(sp.read_record(project / "results" / "census-6x6-4-subset.json")) == list(SIX_LOGICS)
    code = "from study.records import *; print(lone_census(sp.Board(width=6, height=6, mines=4), 'subset'))"
    assert run_python(project, "-c", code).stdout == f"{sp.census(board(6, 6, 4), logic='subset')}\n"


def test_the_study_knows_a_census_that_is_on_record_or_quick_and_no_other():
    assert known_census(board(9, 9, 8), "subset").logic == "subset"
    assert known_census(board(12, 12, 2), "subset").logic == "subset"
    assert known_census(board(9, 9, 11), "subset") is None


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "logic", "counts"), [("census", "single", 20), ("censuses", "", 120)])
def test_a_recount_says_that_it_agrees(project, kind, logic, counts):
    first, second = (long_run(project, kind, LOGIC=logic, REDO=1) for _ in range(2))
    assert "no finished record" in first.stdout and "agrees" not in first.stdout
    assert f"in all {counts} counts" in second.stdout and not list(project.glob("build/*"))


@pytest.mark.slow
def test_a_recount_names_the_first_count_that_differs_and_keeps_both(project):
    path = project / "results" / "census-5x4-4-complete+count.json"
    true = sp.census(SMALL, logic="complete+count", method="positions", record=path).wins[0, 1]
    record = walk_record(SMALL, ["complete+count"], unlike_cells(SMALL), path)
    rows = record.load()
    rows[1][0] += 1
    record.save(rows)
    stored = path.read_bytes()
    run = long_run(project, "census", LOGIC="complete+count", REDO=1)
    assert f"from (0, 1) under complete+count, it wins {true:,} layouts, and the record has {true + 1:,}" in run.stderr
    assert run.returncode and path.read_bytes() == stored and list(project.glob(f"build/*/{path.name}"))


@pytest.mark.slow
@pytest.mark.parametrize("is_begun", [False, True])
def test_a_record_that_is_missing_or_unfinished_names_its_target_and_nothing_is_played(project, is_begun):
    if is_begun:
        record = project / "results" / "deep-9x9-10.json"
        sp.estimate(sp.BEGINNER, strategy="deep", first_click="corner", trials=100, record=record)
    before = {path: path.read_bytes() for path in project.glob("results/*")}
    targets = {
        "records.strategy_record('deep', sp.BEGINNER)": "deep",
        "records.strategy_record('lookahead', sp.EXPERT)": "lookahead",
        "records.lone_census(sp.BEGINNER, 'single')": "census LOGIC=single",
        "records.lone_census(eight, 'complete+count')": "census WIDTH=9 HEIGHT=9 MINES=8 LOGIC=complete+count",
        "records.six_censuses(sp.BEGINNER)": "censuses",
        "records.recorded_table('verify-9x9-10')": "verify",
        "ceilings.longest_ceiling('safe')": "ceilings",
        "records.mirrored_wins()": "mirrored",
    }
    code = "import safeprobe as sp\nfrom study import ceilings, records\n"
    code += "eight = sp.Board(width=9, height=9, mines=8)\n"
    code += "".join(f"try: {call}\nexcept ValueError as error: print(error)\n" for call in targets)
    assert re.findall("`make (.+)`", run_python(project, "-c", code).stdout) == list(targets.values())
    assert {path: path.read_bytes() for path in project.glob("results/*")} == before
