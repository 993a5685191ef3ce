"""`make census` and `make censuses`, and how the study finds what they leave."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

import safeprobe as sp
from oracles import board
from safeprobe.exact.known import carried_path
from study.records import known_census
from study.settings import ROOT

SMALL = board(5, 4, 4)


@pytest.fixture
def project(tmp_path):
    shutil.copytree(ROOT / "notebooks" / "study", tmp_path / "notebooks" / "study")
    return tmp_path


def run_python(project, *arguments, **variables):
    given = {"WIDTH": SMALL.width, "HEIGHT": SMALL.height, "MINES": SMALL.mines, "GIVEN": ""} | variables
    environment = os.environ | {f"STUDY_{name}": str(value) for name, value in given.items()}
    environment["PYTHONPATH"] = f"{ROOT / 'src'}{os.pathsep}notebooks"
    return subprocess.run([sys.executable, *arguments], cwd=project, env=environment, capture_output=True, text=True)


@pytest.mark.slow
def test_make_censuses_leaves_its_record_where_rates_finds_it(project):
    assert run_python(project, "-m", "study.long_runs", "censuses", TABLE_BYTES="1e4", REDO=1).returncode == 0
    [record] = project.rglob("censuses-5x4-4.json")
    assert record.relative_to(project / "src") == carried_path(SMALL).relative_to(ROOT / "src")
    for logic, census in sp.read_record(record).items():
        assert np.array_equal(census.wins, sp.census(SMALL, logic=logic, method="layouts").wins)


@pytest.mark.slow
def test_a_record_in_results_is_taken_up_and_stored_once(project):
    (project / "results").mkdir()
    sp.censuses(SMALL, record=project / "results" / "censuses-5x4-4.json", table_bytes=100)
    stored = (project / "results" / "censuses-5x4-4.json").read_bytes()
    for _ in range(2):
        assert run_python(project, "-m", "study.long_runs", "censuses").returncode == 0
        [record] = project.rglob("censuses-5x4-4.json")
        assert record.parent.name == "counts" and record.read_bytes() == stored


@pytest.mark.slow
def test_a_bad_table_size_gets_one_sentence(project):
    run = run_python(project, "-m", "study.long_runs", "censuses", TABLE_BYTES="17GB")
    assert run.stderr == "TABLE_BYTES must be a whole number of at least 1, not '17GB'.\n"


@pytest.mark.slow
def test_the_study_reads_a_record_of_all_six_that_make_census_left(project):
    assert run_python(project, "-m", "study.long_runs", "census", LOGIC="subset", WIDTH=6, HEIGHT=6).returncode == 0
    assert list(sp.read_record(project / "results" / "census-6x6-4-subset.json")) == list(sp.LOGICS)
    code = "from study.records import *; print(known_census(sp.Board(width=6, height=6, mines=4), 'subset'))"
    assert run_python(project, "-c", code).stdout == f"{sp.census(board(6, 6, 4), logic='subset')}\n"


def test_the_study_knows_a_census_that_is_on_record_or_quick_and_no_other():
    assert known_census(board(9, 9, 8), "subset").logic == "subset"
    assert known_census(board(12, 12, 2), "subset").logic == "subset"
    assert known_census(board(9, 9, 11), "subset") is None
