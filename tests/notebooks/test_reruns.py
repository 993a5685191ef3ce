"""The notebooks, as a reader runs them: on another board, in another order, in another folder."""

import io
import re

import nbformat
import pandas as pd
import papermill
import pytest
from nbclient import NotebookClient

from publish.execute import execute
from publish.parameters import defaults_of, overrides_for, parameterized
from publish.sources import read_source
from study.settings import ROOT

pytestmark = pytest.mark.slow
NOTEBOOKS = sorted(ROOT.glob("notebooks/[0-9][0-9]-*.ipynb"))


def shown_by(cell):
    return [(output.get("text"), output.get("data")) for output in cell.outputs]


ODD = {
    "width": 7,
    "height": 5,
    "mines": 6,
    "trials": 2000,
    "quick": True,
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
