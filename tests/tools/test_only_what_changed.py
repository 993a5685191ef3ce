"""`make report` executes what has changed and nothing else, and never shows code with another code's results."""

import base64
import os
import re
import shutil
import subprocess
import sys
import time

import nbformat
import pytest
from small_project import FIRST, SECOND, executed_in, report, write

from publish.execute import execute
from publish.last_runs import Memory
from study.settings import ROOT, TABLES

pytestmark = pytest.mark.slow


def page(project, name):
    return (project / "report" / f"{name}.html").read_text().replace("&#39;", "'")


def test_prose_executes_nothing_and_code_executes_its_notebook(project):
    write(project, FIRST)
    write(project, SECOND)
    output = report(project)
    assert executed_in(output) == [FIRST, SECOND] and "[1/2]" in output and "[2/2]" in output
    published = [*project.glob("notebooks/*.ipynb"), *project.glob("results/tables/*")]
    times = [path.stat().st_mtime_ns for path in published]
    assert executed_in(report(project)) == [] and times == [path.stat().st_mtime_ns for path in published]

    write(project, FIRST, text="# Other words")  # That also clears its outputs.
    write(project, SECOND, more="print('a new', 'result')")
    (project / TABLES / "00.csv").unlink()
    output = report(project)
    assert executed_in(output) == [SECOND] and "(its code changed)" in output
    assert "Other words" in page(project, "index") and "There are 10 mines" in page(project, "index")
    assert "a new result" in page(project, "01-more") and (project / TABLES / "00.csv").exists()

    assert executed_in(report(project, REDO="1")) == [FIRST, SECOND]
    shutil.rmtree(project / "build")
    assert executed_in(report(project)) == [FIRST, SECOND]
    assert "/build/" in (ROOT / ".gitignore").read_text().split()


def test_a_helper_or_a_record_executes_the_notebooks_that_read_it(project):
    helper = project / "notebooks" / "study" / "own.py"
    helper.write_text("WORD = 'old'")
    record = project / "results" / "benchmark.csv"
    record.write_text("pace\n1234")
    write(project, FIRST, more="from study.own import WORD\nprint('It is', WORD)")
    write(project, SECOND, more="from study.records import recorded_table\nrecorded_table('benchmark')")
    report(project)

    helper.write_text("WORD = 'newer'")
    assert executed_in(report(project)) == [FIRST] and "It is newer" in page(project, "index")
    record.write_text("pace\n5678")
    os.utime(helper)
    output = report(project)
    assert executed_in(output) == [SECOND] and "results/benchmark.csv changed" in output
    record.unlink()
    assert "results/benchmark.csv is missing or unfinished; `make bench` makes it." in report(project)


def test_a_change_to_the_package_executes_even_a_notebook_that_does_not_import_it(project):
    write(project, FIRST)
    shutil.copytree(ROOT / "src", project / "src", ignore=shutil.ignore_patterns("*.nb?"))
    report(project)
    with (project / "src" / "safeprobe" / "player.py").open("a") as module:
        module.write("# A change.\n")
    assert executed_in(report(project)) == [FIRST]


def test_only_never_shows_new_code_above_an_old_result(project):
    write(project, FIRST, more="print('old' + 'result')")
    report(project)
    write(project, FIRST, more="print('new' + 'result')")
    edited = (project / "notebooks" / FIRST).read_bytes()
    write(project, SECOND, more="1")
    output = report(project, ONLY="1")
    assert executed_in(output) == [SECOND] and f"shown as they last ran: {FIRST}" in output
    front = page(project, "index")
    assert "oldresult" in front and "'old'" in front and "'new'" not in front
    assert "This page is as it last ran" in front and "as it last ran" not in page(project, "01-more")
    assert (project / "notebooks" / FIRST).read_bytes() == edited

    assert executed_in(report(project)) == [FIRST]
    assert "newresult" in page(project, "index") and "as it last ran" not in page(project, "index")


def test_only_gives_a_report_of_its_pages_for_a_new_board_and_runs_has_an_index(project):
    write(project, FIRST)
    write(project, SECOND, text=f"# More\n\nSee [the first page]({FIRST}).")
    write(project, "00-fixed.ipynb", parameters="fixed = 1", more="", table="fixed")
    path = project / "notebooks" / "00-fixed.ipynb"
    path.write_text(path.read_text().replace("{mines}", "no").replace("[mines]", "[0]"))
    report(project, ONLY="00-fixed")
    output = report(project, MINES="12", ONLY="01")
    assert executed_in(output) == [SECOND] and "has 1 of the 3 notebooks" in output
    front = page(project / "runs" / "9x9-12", "index")
    assert "There are 12 mines" in front and "See <span" in front and "00-the-answer" not in front

    assert executed_in(report(project, MINES="12")) == [FIRST]
    assert 'href="00-the-answer.html"><span class="std std-doc">the first' in page(
        project / "runs" / "9x9-12", "01-more"
    )
    report(project, MINES="13", ONLY="01")
    index = (project / "runs" / "index.html").read_text()
    entries = re.findall(r'<a href="(.+?)">(.+?)</a></h2>\s*<p>(.+?)</p>', index)
    assert entries == [(f"9x9-{n}/report/index.html", f"9×9/{n}", f"There are {n} mines.") for n in (12, 13)]


def make_report(project, *variables):
    """By make itself, with this interpreter."""
    makefile = project / "Makefile"
    text = makefile.read_text().replace("RUN := .venv/bin/python", f'RUN := "{sys.executable}"')
    makefile.write_text(text.replace("READY_TO_REPORT := ", "UNUSED := "))
    environment = {name: value for name, value in os.environ.items() if not re.match("STUDY_|MAKE|QUICK", name)}
    run = subprocess.run(["make", "report", *variables], cwd=project, env=environment, capture_output=True, text=True)
    return run.stdout + run.stderr


def test_a_readers_notebook_joins_with_a_parameter_of_its_own(project):
    (project / "src").symlink_to(ROOT / "src")
    write(project, FIRST)
    own = "My idea.ipynb"
    more = """from IPython.display import SVG
print("Depth", depth + 1, label)
SVG('<svg xmlns="http://www.w3.org/2000/svg" width="9pt" height="9pt"/>')"""
    write(
        project, own, parameters="mines = 9\ndepth = 2\nrun = 1\nlabel = 'a'", more=more, text="No heading", table="00"
    )
    write(project, "_draft.ipynb", more="1 / 0")
    assert executed_in(make_report(project)) == [FIRST, own]
    assert "Depth 3 a" in page(project, "My idea") and 'href="My%20idea.html">My idea' in page(project, "index")
    assert (project / TABLES / "00.csv").read_text() == "mines\n10\n"
    assert (project / TABLES / "My-idea-00.csv").read_text() == "mines\n9\n"
    assert 'href="results/tables/My-idea-00.csv"' in page(project, "My idea")

    assert executed_in(make_report(project, "DEPTH=6", "RUN=2", "LABEL=$(error x) `id` '<b>")) == [own]
    [folder] = (project / "runs").glob("9x9-10-depth6-*")
    assert "Depth 7 $(error x) `id` '&lt;b&gt;" in page(folder, "My idea")
    assert "<b>" not in (project / "runs" / "index.html").read_text()


def test_what_an_ordinary_notebook_holds_reaches_its_page_and_spares_the_records(project):
    code, text = nbformat.v4.new_code_cell, nbformat.v4.new_markdown_cell
    dot = base64.b64encode((ROOT / "figures" / "answer.png").read_bytes()).decode()
    cells = [
        text("# Mine\n\n% of games\n\n![pasted](attachment:a.png)", attachments={"a.png": {"image/png": dot}}),
        code("import matplotlib.pyplot as plt, pandas as pd\nplt.boxplot([[1, 2, 3]]);"),
        code("pd.DataFrame({'a': [1], 'b': [2]}).set_index('a', drop=False)", metadata={"table": "benchmark"}),
        code("1 / 0", metadata={"tags": ["raises-exception"]}),
        code("import ipywidgets\nipywidgets.IntSlider(value=7 * 7)"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), project / "notebooks" / "mine.ipynb")
    output = report(project, ONLY="mine")
    assert executed_in(output) == ["mine.ipynb"] and not re.search(r"mine.*WARNING", output)
    for shown in "% of games", 'alt="pasted" src="data:image/png', "_images/", "division by zero", "value=49":
        assert shown in page(project, "index")
    assert {path.name: path.read_text() for path in project.glob("results/tables/*")} == {
        "benchmark.csv": "a,a,b\n1,1,2\n"
    }


def remembered(tmp_path, code):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    started = time.time()
    Memory(tmp_path / "memory").keep("a.ipynb", {}, execute(notebook, "a.ipynb"), started)
    return lambda: Memory(tmp_path / "memory").recall("a.ipynb", {}, notebook)


def test_a_file_that_appears_in_a_listed_folder_or_where_one_was_sought_is_a_change(tmp_path):
    games = tmp_path / "games"
    games.mkdir()
    code = f"""import pathlib, tempfile
from study.records import finished_record
list(pathlib.Path({str(games)!r}).glob("*.mine"))
finished_record(pathlib.Path({str(tmp_path / "run.json")!r}))
with tempfile.NamedTemporaryFile() as own:
    open(own.name).read()"""
    recall = remembered(tmp_path, code)
    for new, change in (games / "a.mine", games), (tmp_path / "run.json", tmp_path / "run.json"):
        assert recall().change is None
        new.touch()
        assert recall().change == str(change)
        new.unlink()
    [entry] = (tmp_path / "memory").iterdir()
    entry.write_bytes(entry.read_bytes()[:-50])
    assert recall() is None


def test_a_file_that_changes_during_the_run_is_read_again_next_time(tmp_path):
    data = tmp_path / "data.txt"
    data.write_text("old")
    recall = remembered(tmp_path, f"import os\nprint(open({str(data)!r}).read())\nos.system('echo new > \"{data}\"')")
    assert recall().change == str(data)


def test_a_database_is_read_and_so_is_a_file_that_is_also_appended_to(tmp_path):
    log, base = tmp_path / "log.txt", tmp_path / "games.db"
    code = f"import sqlite3\nopen({str(log)!r}, 'a').close()\nopen({str(log)!r}).read()\nsqlite3.connect({str(base)!r})"
    assert execute(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), "a.ipynb").reads >= {log, base}


def test_a_kernel_that_is_compiled_later_is_no_change(tmp_path):
    cache = tmp_path / "package" / "__pycache__"
    cache.mkdir(parents=True)
    recall = remembered(tmp_path, f"import pathlib\nlist(pathlib.Path({str(cache.parent)!r}).rglob('*.py'))")
    (cache / "kernel.nbi").touch()
    assert recall().change is None
