"""`make census` and `make censuses`, and how the study finds what they leave."""

import os
import shutil
import subprocess
import sys

import pandas as pd
import pytest

import safeprobe as sp
from oracles import board
from study.records import known_census, known_censuses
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
def test_make_censuses_writes_a_record_and_a_table_of_whole_numbers(project):
    assert run_python(project, "-m", "study.long_runs", "censuses", TABLE_BYTES="1e4", REDO=1).returncode == 0
    table = pd.read_csv(project / "results" / "censuses-5x4-4.csv")
    assert list(table) == ["row", "column", "layouts", *sp.LOGICS]
    assert set(table.dtypes.astype(str)) == {"int64"}
    for logic, census in sp.read_record(project / "results" / "censuses-5x4-4.json").items():
        played = sp.census(SMALL, logic=logic, method="layouts").wins
        assert table[logic].tolist() == played[table.row, table.column].tolist() == census.wins.ravel().tolist()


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
    assert list(known_censuses(SMALL)) == list(known_censuses(board(9, 9, 8))) == list(sp.LOGICS)
    assert known_census(board(12, 12, 2), "subset").logic == "subset"
    assert known_censuses(board(9, 9, 11)) == {}
    assert known_census(board(9, 9, 11), "subset") is None
