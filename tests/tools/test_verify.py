"""`make verify`, and the C program behind it."""

import dataclasses
import subprocess
from math import comb

import pandas as pd
import pytest
from small_project import run_python

import safeprobe as sp
from oracles import board
from safeprobe.exact.pieces import walk_record
from safeprobe.game.board import unlike_cells
from study.records import census_path
from verify_in_c import compile_counter, find_compiler, verified_path, verify

LOGIC = "complete+count"
needs_a_compiler = pytest.mark.skipif(find_compiler() is None, reason="There is no C compiler.")


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return compile_counter(tmp_path_factory.mktemp("a program"))


@needs_a_compiler
@pytest.mark.parametrize(
    "size",
    [(5, 5, 4), (6, 6, 5), (7, 4, 5), (3, 8, 4), (4, 4, 9), (3, 3, 8), (3, 3, 0), (8, 1, 2), (1, 2, 1), (16, 8, 2)],
)
def test_it_agrees_with_playing_every_layout(program, size):
    of = board(*size)
    rows = verify(sp.census(of, logic=LOGIC, method="layouts"), program)
    cells = [of.cells_like((int(row["row"]), int(row["column"])))[0] for row in rows]
    assert sorted(cells) == unlike_cells(of)
    assert {int(row["won"]) + int(row["stuck"]) for row in rows} == {comb(of.cells - 1, of.mines)}


@needs_a_compiler
def test_one_layout_too_many_is_noticed(program):
    census = sp.census(board(5, 5, 4), logic=LOGIC)
    wins = census.wins.copy()
    wins[2, 2] += 1
    with pytest.raises(ValueError, match=r"The counts differ: from \(2, 2\)"):
        verify(dataclasses.replace(census, wins=wins), program)


@needs_a_compiler
@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [("12 12 3", "128 cells"), ("11 11 40", "2^56"), ("3 3 9", "more cells"), ("9 9 x", "whole"), ("9", "Give a")],
)
def test_the_program_refuses_what_it_cannot_count(program, arguments, sentence):
    run = subprocess.run([program, *arguments.split()], capture_output=True, text=True)
    assert run.returncode and sentence in run.stderr and not run.stdout


def run_verify(project, width=5, height=5, mines=4):
    return run_python(project, "tools/verify_in_c.py", WIDTH=width, HEIGHT=height, MINES=mines)


@needs_a_compiler
@pytest.mark.slow
def test_a_right_record_gets_a_table_and_a_wrong_one_fails(project):
    of = board(5, 5, 4)
    record = census_path(of, LOGIC, project / "results")
    table = verified_path(of, project / "results")
    census = sp.census(of, logic=LOGIC, record=record)
    assert run_verify(project).returncode == 0
    assert pd.read_csv(table).won[0] == 3462
    written = table.read_bytes()

    stored = walk_record(of, [LOGIC], unlike_cells(of), record)
    rows = stored.load()
    rows[-1][0] += 1
    stored.save(rows)
    assert sp.read_record(record).wins[2, 2] == census.wins[2, 2] + 1
    run = run_verify(project)
    assert run.returncode and "The counts differ" in run.stderr and "Traceback" not in run.stderr
    assert table.read_bytes() == written


@pytest.mark.slow
def test_without_a_compiler_it_says_so(project, monkeypatch):
    monkeypatch.setenv("PATH", str(project))
    monkeypatch.setenv("CC", "")
    run = run_verify(project)
    assert run.returncode and run.stderr.startswith("make verify needs a C compiler")


@needs_a_compiler
@pytest.mark.slow
def test_a_long_census_that_is_missing_is_made_and_recorded_and_a_short_one_is_not(project):
    assert run_verify(project).returncode == 0 and not list(project.glob("results/*"))
    nothing_is_quick = "import verify_in_c as tool; tool.known_census = lambda *_: None; tool.main()"
    assert run_python(project, "-c", nothing_is_quick, WIDTH=5, HEIGHT=5, MINES=4).returncode == 0
    of = board(5, 5, 4)
    census = sp.read_record(census_path(of, LOGIC, project / "results"))
    assert pd.read_csv(verified_path(of, project / "results")).won[0] == census.wins[0, 0]
