"""The report, when it is made afresh."""

import re
import shutil
import subprocess

import pandas as pd
import pytest
from bs4 import BeautifulSoup

import safeprobe as sp
from study.settings import ROOT, TABLES

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("stage")]  # So that the stage is made only once.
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
