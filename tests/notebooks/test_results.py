"""What the notebooks find, when they are run afresh."""

import json
import os
import re
import shutil
import subprocess
from fractions import Fraction
from math import comb
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient

import safeprobe as sp
from publish import build
from publish.execute import execute
from study.settings import FOR_THE_REPORT, RESULTS, ROOT, STAGE_VARIABLE, Settings

pytestmark = pytest.mark.slow
SAMPLES = Path(__file__).parents[1] / "samples"


def table(stage, name):
    return pd.read_csv(stage / "results" / f"{name}.csv")


def prose(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return "\n".join(output.get("data", {}).get("text/markdown", "") for output in outputs)


def test_the_answer_is_exact_and_its_samples_agree(stage):
    readings = table(stage, "readings")
    estimates = table(stage, "estimates")
    assert readings.exact.tolist() == pytest.approx([0.23251, 0.36186, 0.54514, 0.31719, 0.47784], abs=6e-6)
    assert readings.sampled[:3].tolist() == pytest.approx(readings.exact[:3].tolist(), abs=0.007)
    assert (abs(readings.sampled - readings.exact) < 4.5 * 0.5 / readings.trials**0.5).all()
    assert len(estimates) == 24 and (estimates.trials == 100_000).all() and estimates.exact.count() == 24
    assert table(stage, "opening").won[0] == pytest.approx(0.9196, abs=1e-4)


def test_the_final_table_is_exact_under_three_rules(stage):
    final = table(stage, "final-table")
    assert final.groupby("rule").exact.count().to_dict() == {"opening": 24, "safe": 24, "unprotected": 24}
    assert 1 < final["standard errors off"].abs().max() < 4.5
    corner = final.query("rule == 'safe' and `first click` == 'corner'")
    counts = pd.read_csv(RESULTS / "censuses-9x9-10.csv").iloc[0]
    for row in corner.to_dict("records"):
        exact = Fraction(row["exact numerator"], row["exact denominator"])
        assert exact == Fraction(int(counts[row["logic"]]), comb(80, 10))


def test_what_logic_buys_is_counted(stage):
    needs = table(stage, "layouts-that-need").set_index("mines")
    assert needs["need the counter"][[1, 7]].tolist() == [3, 2255695732 - 2204950935]
    assert needs["need more than subsets"][7] == 2255695732 - 2238421841
    steps = table(stage, "logic-steps").query("mines == 10")
    assert steps.trials.isna().all() and steps["gain low"].equals(steps["gain high"])
    best = table(stage, "best-cell-by-logic")
    assert len(best) == 12 and (best.rivals == 0).all()


def test_every_game_has_one_fate_and_most_fail_at_once(stage):
    fates = table(stage, "where-games-fail").set_index("fate")
    assert fates.share.sum() == pytest.approx(1)
    zeros = (4 * comb(77, 10) + 28 * comb(75, 10) + 49 * comb(72, 10)) / (81 * comb(80, 10))
    assert fates.share["stuck at the first click"] == pytest.approx(1 - zeros, abs=0.07)
    assert 0 < fates["with a true 50/50"]["stuck near the end"] < fates.share["stuck near the end"]


def test_the_sat_solver_and_the_page_for_citing(stage):
    solver = table(stage, "sat-solver")
    assert solver.logic.tolist() == ["complete", "complete+count"] and solver.won.between(0.1, 0.7).all()
    assert solver["propagations in a game"].is_monotonic_increasing
    targets = re.findall(r"(?m)^([a-z-]+):", (ROOT / "Makefile").read_text())
    assert all(command.split()[1] in targets for command in table(stage, "reproduce").command)
    page = (stage / "report" / "09-how-to-check-and-cite.html").read_text()
    assert "@misc{safeprobe," in page and re.search(r'href="_downloads/\w+/count.c"', page)


def test_the_sampling_notebooks(stage):
    assert table(stage, "small-board").wins.iloc[-1] / 1e7 == pytest.approx(464 / 7280, abs=4e-4)
    assert 920 < table(stage, "coverage").covered.iloc[-1] < 980
    assert table(stage, "first-click-differences").better.tolist() == ["corner", "corner", "edge"] * 2
    numbers = table(stage, "first-number")
    assert np.allclose(numbers.exact, numbers.simulated, atol=0.03)
    assert table(stage, "logics").query("mines == 10 and logic == 'subset'").won.item() == pytest.approx(
        0.499, abs=0.01
    )
    assert table(stage, "three-bv-published").ours[0] == pytest.approx(15.59, abs=0.15)


def test_a_rate_has_one_value_throughout(stage):
    for logic in "single", "subset":
        corner = f"width == 9 and mines == 10 and logic == {logic!r}"
        final = table(stage, "estimates").query(f"{corner} and `first click` == 'corner'").iloc[0]
        assert [table(stage, name).query(corner).won.item() for name in ("logics", "density")] == [final.exact] * 2


def test_the_exact_notebooks(stage):
    assert table(stage, "census-wins").equals(pd.read_csv(RESULTS / "census-wins.csv"))
    assert table(stage, "census-against-samples")["standard errors off"].abs().max() < 4.5
    assert table(stage, "exact-by-mines").query("mines == 7").corner.item() == pytest.approx(2255695732 / 3176716400)
    assert table(stage, "one-beside-two")["exact denominator"][0] == 34
    assert len(table(stage, "and-gate")) == 4
    assert len(table(stage, "speed")) == pd.read_csv(RESULTS / "benchmark.csv").peer.count()


def test_the_guessing_notebooks(stage):
    rates = table(stage, "strategies").query("mines == 10").set_index("strategy").won
    assert rates["random"] < 0.01 < rates["local"] < rates["safest"] < rates["safest-sheltered"]
    blind = table(stage, "blind-guessing").query("mines == 10").set_index("logic").won
    assert blind["none"] < 0.01 < blind["single"] == blind["single+count"] < blind["subset"] < rates["safest"]
    layout = sp.read_layout(stage / "results" / "no-guess-1.mbf").layout
    assert sp.solvable(layout, first_click="centre", logic="complete+count")
    verdicts = table(stage, "claims").set_index("number").verdict
    assert len(verdicts) == 21 and verdicts[18] == "holds in part"
    assert set(verdicts[[1, 3, 4, 8, 10, 20, 21]]) == {"wrong"} and set(verdicts[[5, 6]]) == {"holds"}


def test_perfect_play_lies_between_the_floor_and_the_ceiling(stage):
    exact = table(stage, "perfect-play").set_index("mines")
    assert exact["perfect play"][[4, 5]].tolist() == pytest.approx([1571027 / 1581580, 23749910 / 24040016])
    assert table(stage, "false-ceilings")["as a ceiling"].tolist() == ["holds"] * 2 + ["false"] * 3
    corner, opening = table(stage, "bracket").to_dict("records")
    assert corner["deep high"] < corner["ceiling"] < 0.919
    assert opening["deep low"] < opening["ceiling"] < opening["deep"] + 0.0006
    assert max(row["deep high"] - row["deep low"] for row in (corner, opening)) <= 0.0001
    rivals = table(stage, "ceilings-by-click")
    assert len(rivals) == 14 and rivals.high.max() < corner["deep low"]
    by_number = table(stage, "losses-by-number")
    assert by_number["deep loses"].sum() == pytest.approx(1 - corner["deep"], abs=0.0004)
    assert f"{corner['ceiling']:.3%}" in (stage / "report" / "index.html").read_text()


def test_tables_hold_numbers_under_the_headings_of_version_2(stage):
    headings = json.loads((SAMPLES / "tables-v2.json").read_text())
    for path in (stage / "results").glob("*.csv"):
        frame = pd.read_csv(path)
        assert set(headings[path.stem]) <= set(frame), path.name
        cells = frame.drop(columns=["won (95% interval)", "exactly", "test"], errors="ignore").to_csv(header=False)
        assert not re.search(r"\d%|\d \(|nan", cells), path.name


def test_every_chart_has_a_vector_file_and_the_final_table_compiles(stage, tmp_path):
    assert [png.name for png in (stage / "figures").glob("*.png") if not png.with_suffix(".svg").exists()] == []
    latex = (stage / "results" / "estimates.tex").read_text()
    assert latex.isascii() and not re.search(r"(?<!\\)%", latex) and latex.count(r"\\") == 25
    if shutil.which("pdflatex"):
        command = ["pdflatex", "-halt-on-error", stage / "results" / "estimates.tex"]
        assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0


def test_the_report_is_whole_and_offline(stage):
    pages = [*(stage / "report").glob("*.html"), *(stage / "report").glob("docs/*.html")]
    assert {page.stem for page in pages} >= {"index", "search", "api", *(path.stem for path in build.NOTEBOOKS[1:])}
    for page in pages:
        text = page.read_text()
        assert not re.search(r'src="http|<link[^>]*href="http|alt=""|\bnan%', text), page.name
        links = re.findall(r'(?:href|src)="(?!https:|data:)([^"#?]+)', text)
        assert [link for link in links if not (page.parent / link).exists()] == [], page.name
    assert 'href="results/no-guess-1.mbf"' in (stage / "report" / "14-no-guess-boards.html").read_text()


def shown_by(cell):
    return [(output.get("text"), {**output.get("data", {}), FOR_THE_REPORT: None}) for output in cell.outputs]


ODD = {
    "width": 7,
    "height": 5,
    "mines": 6,
    "trials": 20_000,
    "logic": "subset",
    "first_click": "1, 2",
    "rule": "opening",
}


@pytest.mark.parametrize("path", build.NOTEBOOKS, ids=lambda path: path.name)
def test_on_other_parameters_any_cell_can_be_run_again(path, tmp_path, monkeypatch):
    monkeypatch.setenv(STAGE_VARIABLE, str(tmp_path))
    notebook = nbformat.read(path, 4)
    parameters, *cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    parameters.source = "\n".join(f"{k} = {v!r}" for k, v in Settings.read(ODD).parameters(path.name).items())
    again = [nbformat.v4.new_code_cell(cell.source) for cell in reversed(cells[1:])]
    notebook.cells = [parameters, *cells, *again]
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()
    for first, second in zip(cells[1:], reversed(again), strict=True):
        assert shown_by(first) == shown_by(second), first.source
    if path.name[:2] in ("01", "02", "03"):
        assert re.search(r"7×5/6.*subset.*opening", prose(notebook)) and "23.25" not in prose(notebook)
    if path.name[:2] == "02":
        assert "of 20,000 games" in prose(notebook)


def test_the_guesses_are_described_under_the_rule_that_was_played(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ | {STAGE_VARIABLE: str(tmp_path)})
    execute(build.NOTEBOOKS[9], tmp_path / "out.ipynb", {"rule": "opening", "first_click": "centre", "trials": 100_000})
    assert "looking for an opening" not in prose(nbformat.read(tmp_path / "out.ipynb", 4))


def test_a_map_with_no_wins_has_no_best_cell(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ | {STAGE_VARIABLE: str(tmp_path)})
    execute(build.NOTEBOOKS[3], tmp_path / "out.ipynb", {"mines": 45, "trials": 1000})
    assert "none can be called the best" in prose(nbformat.read(tmp_path / "out.ipynb", 4))


def test_the_progress_bar_shows_in_a_notebook_and_is_not_saved(monkeypatch):
    monkeypatch.setenv("SAFEPROBE_PROGRESS", "1")
    code = "import time, safeprobe.running.progress as p\nwith p.progress(2, 'games') as go: time.sleep(2.1); go(1)"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    NotebookClient(notebook).execute()
    assert [output.get("data") for output in notebook.cells[0].outputs] == [{}]
