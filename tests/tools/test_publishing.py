"""`make report` loses nothing, however it ends."""

import os
import shutil
import signal
import subprocess
import time

import nbformat
import pytest
from small_project import FIRST, SECOND, executed_in, report, start, write

from study.settings import ROOT

pytestmark = pytest.mark.slow

WAIT = """import pathlib, time
pathlib.Path("../waiting").touch()
while not pathlib.Path("../go").exists():
    time.sleep(0.05)"""


def start_and_wait(project):
    write(project, SECOND, more=WAIT)
    run = start(project)
    while not (project / "waiting").exists():
        assert run.poll() is None, run.stdout.read()
        time.sleep(0.05)
    return run


def leftovers(project):
    return [*project.glob("build/stage*"), *project.rglob(".*.tmp")]


def without_outputs(path):
    notebook = nbformat.read(path, 4)
    return notebook.metadata, [(cell.id, cell.source, cell.metadata) for cell in notebook.cells]


def test_a_saved_parameter_is_used_and_no_character_of_the_source_changes(project):
    (project / "README.md").write_text("<!-- answers -->\nBeginner's\n<!-- end -->")
    write(project, FIRST, parameters="mines = 15  # was mines = 10\nwidth = height = 16")
    path = project / "notebooks" / FIRST
    notebook = nbformat.read(path, 4)
    notebook.metadata["authors"] = [{"name": "A reader"}]
    notebook.cells[0].metadata["slideshow"] = {"slide_type": "slide"}
    nbformat.write(notebook, path)
    saved = without_outputs(path)
    assert "The README keeps its answers" in report(project)
    assert without_outputs(path) == saved and "There are 15 mines" in path.read_text()
    assert "There are 15 mines" in (project / "report" / "index.html").read_text()
    assert "Beginner's" in (project / "README.md").read_text() and not leftovers(project)

    in_place = path.read_bytes()
    report(project, MINES="12")
    copy = project / "runs" / "16x16-12" / "notebooks" / FIRST
    _, cells = without_outputs(copy)
    assert cells[:2] + cells[3:] == saved[1] and cells[2][1].endswith("\nmines = 12")
    assert path.read_bytes() == in_place and "There are 12 mines" in copy.read_text()

    copy.write_text(copy.read_text().replace("A title", "My own words"))
    assert "is kept as you saved it" in report(project, MINES="12") and "My own words" in copy.read_text()
    shutil.rmtree(copy.parents[1] / "report")
    assert "is kept as you saved it" in report(project, MINES="12") and "My own words" in copy.read_text()


def test_an_edit_saved_during_the_run_is_kept(project):
    write(project, FIRST)
    run = start_and_wait(project)
    write(project, FIRST, text="# My own words")
    (project / "go").touch()
    assert f"{FIRST} is kept as you saved it" in run.communicate()[0]
    assert "My own words" in (project / "notebooks" / FIRST).read_text()


def test_ctrl_c_gives_one_sentence_and_leaves_the_last_report(project):
    (project / "report").mkdir()
    (project / "report" / "index.html").write_text("good")
    run = start_and_wait(project)
    os.killpg(run.pid, signal.SIGINT)
    output = run.communicate(timeout=60)[0]
    assert output.endswith("Stopped. What was there before is kept.\n") and output.count("Stopped") == 1
    assert "Traceback" not in output and (project / "report" / "index.html").read_text() == "good"
    assert not leftovers(project)


@pytest.mark.parametrize(
    ("source", "sentence"),
    [
        ("import os; os._exit(1)", f"The kernel of {SECOND} died"),
        ("1 / 0", "ZeroDivisionError: division by zero"),
        ("raise SystemExit(0)", "SystemExit: 0"),
    ],
)
def test_a_failure_gives_one_sentence(project, source, sentence):
    write(project, FIRST, more=WAIT)  # It is stopped, and nothing is said of that.
    write(project, SECOND, more=source)
    output = report(project)
    assert output.count(sentence) == 1 and "Traceback" not in output and output.lower().count("died") <= 1
    assert not (project / "report").exists() and not leftovers(project)


def test_what_ended_before_a_failure_is_not_executed_again(project):
    write(project, FIRST)
    is_remembered = "any(pathlib.Path('../build/executed').glob('00-*.json'))"
    write(project, SECOND, more=f"import pathlib, time\nwhile not {is_remembered}: time.sleep(0.05)\n1 / 0")
    assert "ZeroDivisionError" in report(project)
    write(project, SECOND)
    assert executed_in(report(project)) == [SECOND]


KILL_IN_MID_PUBLISHING = """
import os
writes = iter([True] * 4 + [False])  # Two notebooks are remembered, the stage is marked ready, and one is published.
os.fsync = lambda _: next(writes) or os.kill(os.getpid(), 9)
"""


def test_the_next_run_finishes_what_a_kill_cut_short(project):
    write(project, FIRST)
    write(project, SECOND)
    report(project, first=KILL_IN_MID_PUBLISHING)
    assert leftovers(project) and not (project / "report").exists()
    output = report(project, ONLY="99")
    assert "cut short while publishing" in output and "no notebook '99'" in output
    assert all("There are 10 mines" in (project / "notebooks" / name).read_text() for name in (FIRST, SECOND))
    assert (project / "report" / "index.html").exists() and not leftovers(project)


def test_a_kill_while_notebooks_run_leaves_nothing_running(project):
    run = start_and_wait(project)
    run.kill()
    run.communicate(timeout=60)  # It returns only when every process that shares its output has ended.
    (project / "go").touch()
    assert "Open report" in report(project) and not leftovers(project)


@pytest.mark.parametrize(
    ("variable", "sentence"),
    [
        ("WIDHT=16", "did you mean WIDTH?"),
        ("MINES=81", "at most 80."),
        ("TRIALS=1.5", "not '1.5'."),
        ("LOGIC=simple", "no logic called 'simple'"),
        ("FIRST_CLICK=9,0", "off the board"),
        ("SIZE=$(error expanded)", "no parameter called SIZE"),
        ("REDO=maybe", "no value of REDO called 'maybe'"),
        ("SEED=$(shell id)`id`", "not '$(shell id)`id`'."),
    ],
)
def test_make_refuses_bad_variables_in_a_sentence(variable, sentence):
    run = subprocess.run(["make", "report", variable], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode and sentence in run.stderr and "Traceback" not in run.stderr
