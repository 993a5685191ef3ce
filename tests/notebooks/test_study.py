import json
import os
import re
import subprocess

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient

import safeprobe as sp
from oracles import board
from safeprobe.game.conditions import fixed_cell
from study import build
from study.execute import execute
from study.measures import best_first_click
from study.playground import describe_pasted
from study.settings import RESULTS, ROOT, Settings
from study.stepping import moves
from study.verdicts import verdict

pytestmark = pytest.mark.slow

QUICK = Settings.read({"quick": "true", "seed": 1})


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a stage")
    build.compile_kernels()
    build.build(QUICK, folder)
    return folder


def table(stage, name):
    return pd.read_csv(stage / "results" / f"{name}.csv")


def percent(text):
    return float(re.match(r"[-+\d.]+", text)[0])


def test_the_answer_agrees_with_independent_samples(stage):
    assert list(map(percent, table(stage, "readings")["won (95% interval)"])) == pytest.approx(
        [23.25, 36.17, 54.5], abs=0.7
    )
    estimates = table(stage, "estimates")
    assert len(estimates) == 24 and (estimates.trials == QUICK.trials).all() and not estimates.undecided.any()


def test_the_sampling_notebooks(stage):
    assert table(stage, "small-board").wins.iloc[-1] / 1e7 == pytest.approx(464 / 7280, abs=4e-4)
    assert 920 < table(stage, "coverage").covered.iloc[-1] < 980
    assert table(stage, "first-click-differences").better.tolist() == ["corner", "corner", "edge"] * 2
    numbers = table(stage, "first-number")
    assert np.allclose(numbers.exact, numbers.simulated, atol=0.025)
    assert percent(table(stage, "logics")["9×9/10"][2]) == pytest.approx(49.9, abs=1.6)
    density = table(stage, "density").query("logic == 'complete+count'").set_index("board")
    assert (density.wins / density.trials)["9×9/10"] == pytest.approx(0.545, abs=0.07)


def test_the_exact_notebooks(stage):
    assert table(stage, "census-wins").equals(pd.read_csv(RESULTS / "census-wins.csv"))
    assert table(stage, "census-against-samples")["standard errors off"].abs().max() < 4.5
    assert table(stage, "one-beside-two").exact[0].startswith("1/34")
    assert len(table(stage, "and-gate")) == 4
    assert len(table(stage, "speed")) == pd.read_csv(RESULTS / "benchmark.csv").peer.count()
    assert "1/34" in (stage / "report" / "08-playground.html").read_text()


def test_the_guessing_notebooks(stage):
    rates = (
        table(stage, "strategies").query("board == '9×9/10'").set_index("strategy")["won (95% interval)"].map(percent)
    )
    assert rates["random"] < 1 < rates["local"] < rates["safest"] < rates["safest-sheltered"]
    layout = sp.read_layout(stage / "results" / "no-guess-1.mbf").layout
    assert sp.solvable(layout, first_click="centre", logic="complete+count")
    verdicts = table(stage, "claims").set_index("number").verdict
    assert len(verdicts) == 21
    assert set(verdicts[[1, 3, 4, 8, 10, 20, 21]]) == {"wrong"} and set(verdicts[[5, 6]]) == {"holds"}


def test_the_report_is_whole_and_offline(stage):
    pages = list((stage / "report").glob("*.html"))
    assert len(pages) == len(build.NOTEBOOKS) == 13
    for page in pages:
        text = page.read_text()
        assert "<script" not in text and not re.search(r'src="http|alt=""|\bnan%', text)
        assert all(
            (page.parent / link).exists() for link in re.findall(r'(?:href|src)="(?!https:|data:)([^"#]+)', text)
        )
    assert "<math" in (stage / "report" / "06-the-exact-answer.html").read_text()


@pytest.mark.parametrize("path", build.NOTEBOOKS, ids=lambda path: path.name)
def test_committed_notebooks_are_executed_and_clean(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert cells[0].metadata.tags == ["parameters"]
    defaults = {}
    exec(cells[0].source, defaults)
    assert Settings.read(defaults).folder == ROOT
    assert not re.search(r"site-packages|games/s|widget-view", json.dumps([cell.outputs for cell in cells]))


def test_the_readme_holds_the_committed_answers():
    readme, readings = (ROOT / "README.md").read_text(), pd.read_csv(RESULTS / "readings.csv", dtype=str)
    assert build.with_answers(readme, readings) == readme and readings["won (95% interval)"][0] in readme


def test_a_misspelt_notebook_parameter_stops_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ.copy())
    with pytest.raises(ValueError, match="no parameter called trails; did you mean trials"):
        execute(build.NOTEBOOKS[1], tmp_path / "out.ipynb", {"trails": 10})
    assert not (tmp_path / "out.ipynb").exists()


def test_a_notebook_runs_on_another_board(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ | {"SAFEPROBE_STAGE": str(tmp_path)})
    execute(build.NOTEBOOKS[0], tmp_path / "out.ipynb", {"width": 6, "height": 4, "mines": 5, "trials": 50_000})
    assert table(tmp_path, "readings").exactly[0] == f"{21528 / (42504 * 19):.6%}"


def test_the_progress_bar_shows_in_a_notebook_and_is_not_saved(monkeypatch):
    monkeypatch.setenv("SAFEPROBE_PROGRESS", "1")
    code = "import time, safeprobe.progress as p\nwith p.progress(2, 'games') as go: time.sleep(2.1); go(1)"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    NotebookClient(notebook).execute()
    assert [output.get("data") for output in notebook.cells[0].outputs] == [{}]


@pytest.mark.parametrize(
    ("variable", "sentence"),
    [
        ("WIDHT=16", "did you mean WIDTH?"),
        ("MINES=81", "at most 80."),
        ("TRIALS=1.5", "not '1.5'."),
        ("SEED=$(shell id)`id`", "not '$(shell id)`id`'."),
    ],
)
def test_make_refuses_bad_variables_in_a_sentence(variable, sentence):
    run = subprocess.run(["make", "report", variable], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode and sentence in run.stderr and "Traceback" not in run.stderr


@pytest.mark.parametrize("failure", [ValueError, KeyboardInterrupt])
def test_a_failed_report_leaves_the_last_one(tmp_path, monkeypatch, failure):
    def half_done(_, stage):
        (stage / "report").mkdir()
        raise failure

    (tmp_path / "report").mkdir()
    (tmp_path / "report" / "index.html").write_text("good")
    monkeypatch.setattr(build, "ROOT", tmp_path)
    monkeypatch.setattr(Settings, "folder", tmp_path)
    monkeypatch.setattr(build, "execute_all", half_done)
    with pytest.raises(failure):
        build.main()
    assert (tmp_path / "report" / "index.html").read_text() == "good"


@pytest.mark.parametrize("change", [{"width": 10}, {"seed": 1}, {"trials": "1e6"}, {"quick": 1}])
def test_other_parameters_write_elsewhere(change):
    assert Settings.read(change).folder.parent == ROOT / "runs"
    assert Settings.read({"quick": "false", "trials": 1e7}).folder == ROOT


def test_the_best_first_click_is_found_with_few_trials():
    assert best_first_click(Settings(sp.EXPERT, 300_000, 2)) == "corner"
    wins = sp.census(board(8, 1, 2), logic="complete+count").wins
    assert wins[fixed_cell(best_first_click(Settings(board(8, 1, 2), 100_000, 0)), wins.shape)] == wins.max()


def test_verdicts_follow_from_their_tests():
    assert [verdict(dict(enumerate(tests))) for tests in ([1, 1], [1, 0], [0, 0])] == [
        "holds",
        "holds in part",
        "wrong",
    ]


@pytest.mark.parametrize("logic", sp.LOGICS)
def test_stepping_ends_as_the_logic_does(logic):
    for layout in sp.deal(board(5, 4, 4), first_click="corner", rule="opening", trials=60).layouts:
        *_, (ending, _) = moves(layout, (0, 0), logic)
        assert ending.startswith("Won" if sp.solvable(layout, first_click="corner", logic=logic) else "Stuck")


def test_a_pasted_game_id_says_whether_it_needed_a_guess():
    assert "needed no guess" in describe_pasted("4x3:0,0,u001")
    assert "needed a guess" in describe_pasted("3x2:0,0,u20")


def test_a_complete_game_is_never_explained_by_the_total():
    for layout in sp.deal(board(5, 4, 5), first_click="corner", rule="opening", trials=150).layouts:
        assert not any("total" in sentence for sentence, _ in moves(layout, (0, 0), "complete"))
