"""`make report`, run on a small project of its own: two short notebooks, with the real machinery."""

import os
import shutil
import signal
import subprocess
import sys
import time

import nbformat
import pytest

from study.settings import ROOT

pytestmark = pytest.mark.slow

SAY = """import pandas as pd
print(f"There are {mines} mines.")
pd.DataFrame({"mines": [mines]})"""
WAIT = """import pathlib, time
pathlib.Path("../waiting").touch()
while not pathlib.Path("../go").exists():
    time.sleep(0.05)"""
FIRST, SECOND = "00-the-answer.ipynb", "01-more.ipynb"


def write(project, name, mines=10, more="", title="A title"):
    cells = [nbformat.v4.new_markdown_cell(f"# {title}")]
    cells += [nbformat.v4.new_code_cell(f"mines = {mines}", metadata={"tags": ["parameters"]})]
    cells += [nbformat.v4.new_code_cell(SAY, metadata={"table": name[:2]}), nbformat.v4.new_code_cell(more)]
    spec = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=spec), project / "notebooks" / name)


@pytest.fixture
def project(tmp_path):
    for folder in "notebooks/study", "notebooks/publish", "docs":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "CHANGELOG.md", tmp_path)
    (tmp_path / "src").symlink_to(ROOT / "src")
    for name in FIRST, SECOND:
        write(tmp_path, name)
    return tmp_path


def start(project, first="", **variables):
    environment = os.environ | {f"STUDY_{name}": value for name, value in variables.items()}
    environment |= {"PYTHONPATH": f"{ROOT / 'src'}{os.pathsep}notebooks", "STUDY_QUICK": "", "STUDY_GIVEN": ""}
    script = f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n{first}\n"
    script += "from publish.build import main, run_command; run_command(main)"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "start_new_session": True}
    return subprocess.Popen([sys.executable, "-c", script], cwd=project, env=environment, **pipes)


def report(project, **how):
    return start(project, **how).communicate(timeout=300)[0]


def start_and_wait(project):
    write(project, SECOND, more=WAIT)
    run = start(project)
    while not (project / "waiting").exists():
        assert run.poll() is None, run.stdout.read()
        time.sleep(0.05)
    return run


def leftovers(project):
    return [*project.glob("build/stage*"), *project.rglob(".*.tmp")]


def test_a_saved_tweak_is_kept_and_not_used(project):
    write(project, FIRST, mines=15)
    saved = (project / "notebooks" / FIRST).read_bytes()
    assert "says mines = 15. That edit is kept" in report(project)
    assert (project / "notebooks" / FIRST).read_bytes() == saved
    assert (project / "results" / "00.csv").read_text() == "mines\n10\n"
    assert "There are 10 mines" in (project / "report" / "index.html").read_text()
    assert "There are 10 mines" in (project / "notebooks" / SECOND).read_text() and not leftovers(project)

    write(project, FIRST)
    write(project, SECOND, title="Changed")
    output = report(project, ONLY="1")
    assert SECOND in output and FIRST not in output
    assert "Changed" in (project / "report" / "01-more.html").read_text()
    assert (project / "report" / "results" / "00.csv").exists()


def test_an_edit_saved_during_the_run_is_kept(project):
    run = start_and_wait(project)
    write(project, FIRST, title="My own words")
    (project / "go").touch()
    assert f"{FIRST} was saved during the run" in run.communicate()[0]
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
    [("import os; os._exit(1)", f"The kernel of {SECOND} died"), ("1 / 0", "ZeroDivisionError: division by zero")],
)
def test_a_failure_gives_one_sentence(project, source, sentence):
    write(project, SECOND, more=source)
    output = report(project)
    assert output.count(sentence) == 1 and "Traceback" not in output and output.lower().count("died") <= 1
    assert not (project / "report").exists() and not leftovers(project)


KILL_IN_MID_PUBLISHING = """
import os
writes = iter([True, True, False])
os.fsync = lambda _: next(writes) or os.kill(os.getpid(), 9)
"""


def test_the_next_run_finishes_what_a_kill_cut_short(project):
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


def test_a_misspelt_parameter_in_a_notebook_is_named(project):
    path = project / "notebooks" / SECOND
    path.write_text(path.read_text().replace("mines = 10", "mnes = 15"))
    assert "no parameter called mnes; did you mean mines?" in report(project)


@pytest.mark.parametrize(
    ("variable", "sentence"),
    [
        ("WIDHT=16", "did you mean WIDTH?"),
        ("MINES=81", "at most 80."),
        ("TRIALS=1.5", "not '1.5'."),
        ("LOGIC=simple", "no logic called 'simple'"),
        ("FIRST_CLICK=9,0", "off the board"),
        ("SEED=$(shell id)`id`", "not '$(shell id)`id`'."),
    ],
)
def test_make_refuses_bad_variables_in_a_sentence(variable, sentence):
    run = subprocess.run(["make", "report", variable], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode and sentence in run.stderr and "Traceback" not in run.stderr
