"""What the notebooks find, when they are run afresh."""

import io
import re
import shutil
import subprocess

import nbformat
import pandas as pd
import papermill
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient

import safeprobe as sp
from publish.execute import execute
from publish.parameters import defaults_of, overrides_for, parameterized
from publish.sources import read_source
from study.settings import ROOT, TABLES

pytestmark = pytest.mark.slow
NOTEBOOKS = sorted(ROOT.glob("notebooks/[0-9][0-9]-*.ipynb"))


def table(folder, name):
    return pd.read_csv(folder / TABLES / f"{name}.csv")


def test_a_fresh_run_has_the_committed_exact_rates_and_other_samples(stage):
    fresh, committed = (table(folder, "final-table").query("exact") for folder in (stage, ROOT))
    assert len(fresh) == 72 and fresh[["wins", "trials"]].equals(committed[["wins", "trials"]])
    assert 1 < fresh.gap.abs().max() < 4.5 and not fresh.sampled.equals(committed.sampled)


def test_the_committed_figures_and_tables_are_those_that_a_run_makes(stage):
    assert {path.name for path in ROOT.glob("figures/*")} == {path.name for path in stage.glob("figures/*")}
    tables = {path.name for path in (ROOT / TABLES).glob("[!.]*")}
    assert tables == {path.name for path in (stage / TABLES).iterdir()}


def test_tables_hold_numbers_and_not_rates_as_text(stage):
    for path in (stage / TABLES).glob("*.csv"):
        cells = pd.read_csv(path).drop(columns=["test", "result"], errors="ignore").to_csv(header=False)
        assert not re.search(r"\d%|\d \(|\bnan\b", cells), path.name


def test_every_chart_has_a_vector_file_and_the_final_table_compiles(stage, tmp_path):
    assert [png.name for png in (stage / "figures").glob("*.png") if not png.with_suffix(".svg").exists()] == []
    latex = (stage / TABLES / "final-table.tex").read_text()
    assert latex.isascii() and not re.search(r"(?<!\\)%", latex) and r"36.186\%" in latex
    if shutil.which("pdflatex"):
        command = ["pdflatex", "-halt-on-error", stage / TABLES / "final-table.tex"]
        assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0


def test_the_downloads_can_be_used(stage):
    page = (stage / "report" / "09-how-to-check-and-cite.html").read_text()
    assert "@misc{safeprobe," in page and re.search(r'href="_downloads/\w+/count.c"', page)
    layout = sp.read_layout(stage / TABLES / "no-guess-1.mbf").layout
    assert sp.solvable(layout, first_click="centre", logic="complete+count")


def test_the_report_is_whole_and_offline(stage):
    pages = [*(stage / "report").glob("*.html"), *(stage / "report").glob("docs/*.html")]
    assert {page.stem for page in pages} >= {"index", "search", "api", *(path.stem for path in NOTEBOOKS[1:])}
    for page in pages:
        text = page.read_text()
        assert not re.search(r'src="http|<link[^>]*href="http|alt=""|\bnan%', text), page.name
        links = re.findall(r'(?:href|src)="(?!https:|data:)([^"#?]+)', text)
        assert [link for link in links if not (page.parent / link).exists()] == [], page.name


def test_links_are_followed_and_prose_is_left_alone(stage):
    extending = (stage / "report" / "docs" / "extending.html").read_text()
    assert "00-the-answer.ipynb" in extending and "index.ipynb" not in extending
    front = (stage / "report" / "index.html").read_text()
    for link in "docs/installation.html", "11-playground.html#step-through-a-game", "click.html#every-logic-and":
        assert link in front.partition("<article")[2]
    assert not any("xref myst" in page.read_text() for page in (stage / "report").rglob("*.html"))


def test_the_rendered_playground_has_steps_and_names_only_its_own_controls(stage):
    article = BeautifulSoup((stage / "report" / "11-playground.html").read_text(), "html.parser").article
    controls = " ".join(each.get_text(" ") for each in article.select(".controls"))
    named = [bold.get_text() for bold in article.select("strong") if not bold.find_parent("ol")]
    assert named and [name for name in named if name not in controls] == []
    assert "make lab" in " ".join(article.ol.get_text().split()) and article.ol.a["href"] == "docs/installation.html"


def shown_by(cell):
    return [(output.get("text"), output.get("data")) for output in cell.outputs]


ODD = {
    "width": 7,
    "height": 5,
    "mines": 6,
    "trials": 20_000,
    "logic": "subset",
    "first_click": "1, 2",
    "rule": "opening",
}


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_on_another_board_tables_keep_their_columns_and_any_cell_can_be_run_again(path):
    source = read_source(path)
    notebook = source.notebook
    parameters, *cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    again = [nbformat.v4.new_code_cell(cell.source) for cell in reversed(cells[1:]) if "<a download" not in str(cell)]
    notebook.cells = [parameters, *cells, *again]
    done = execute(parameterized(notebook, overrides_for(defaults_of(source), ODD)), path.name)

    executed = done.notebook.cells[-1 - len(cells) - len(again) :]
    at_first = {cell.source: shown_by(cell) for cell in executed[: 1 + len(cells)] if "also" not in cell.metadata}
    for cell in executed[1 + len(cells) :]:
        assert shown_by(cell) == at_first.get(cell.source, shown_by(cell)), cell.source
    for file, content in done.files.items():
        if re.fullmatch(r"results/.*\.csv", file):
            assert list(pd.read_csv(io.BytesIO(content))) == list(pd.read_csv(ROOT / file)), file
    if path.name[:2] <= "05":
        assert "7×5" in str([cell.outputs for cell in executed])


@pytest.mark.parametrize("path", NOTEBOOKS[:6], ids=lambda path: path.name)
def test_the_study_runs_in_an_empty_folder_and_leaves_it_and_the_readers_style_alone(path, tmp_path, monkeypatch):
    """On a board that is too crowded for some patches, and for any win."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "src"))
    notebook = nbformat.read(path, 4)
    [parameters] = [cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", [])]
    parameters.source += """
import matplotlib.pyplot
matplotlib.pyplot.close(matplotlib.pyplot.figure())
matplotlib.rcParams["font.size"] = 14
own_style = dict(matplotlib.rcParams)"""
    notebook.cells.append(nbformat.v4.new_code_cell("assert dict(matplotlib.rcParams) == own_style"))
    notebook.cells.append(nbformat.v4.new_code_cell("assert board.mines == 137"))
    crowded = {"width": 12, "height": 12, "mines": 137, "trials": 1e3}
    papermill.execute_notebook(notebook, None, parameters=crowded, cwd=tmp_path, progress_bar=False)
    assert list(tmp_path.iterdir()) == []


def test_the_progress_bar_shows_in_a_notebook_and_is_not_saved(monkeypatch):
    monkeypatch.setenv("SAFEPROBE_PROGRESS", "1")
    code = "import time, safeprobe.running.progress as p\nwith p.progress(2, 'games') as go: time.sleep(2.1); go(1)"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    NotebookClient(notebook).execute()
    assert [output.get("data") for output in notebook.cells[0].outputs] == [{}]
