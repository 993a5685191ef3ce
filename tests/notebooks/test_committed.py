"""The notebooks as they are committed."""

import json
import re
import subprocess
import sys

import nbformat
import pandas as pd
import pytest

import safeprobe as sp
from publish.explorers import map_switcher
from publish.parameters import defaults_of
from publish.readme import with_answers
from publish.sources import read_source
from study.settings import CONDITIONS, FOR_THE_REPORT, ROOT, TABLES

NOTEBOOKS = sorted(ROOT.glob("notebooks/[0-9][0-9]-*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


@each_notebook
def test_it_is_executed_clean_and_at_its_defaults(path):
    cells = code_cells(path)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert cells[0].metadata.tags == ["parameters"]
    own, first = (defaults_of(read_source(each)).values for each in (path, NOTEBOOKS[0]))
    assert all(value == first[name] for name, value in own.items() if name not in CONDITIONS)
    for cell in cells:
        assert set(cell.metadata) <= {"tags", "figure", "table", "also", "jupyter"}
        assert ("hide-input" in cell.metadata.get("tags", [])) == ("jupyter" in cell.metadata)
    outputs = [output for cell in cells for output in cell.outputs]
    assert not re.search(r"site-packages|games/s|widget-view", json.dumps(outputs))
    # Until a notebook is trusted, JupyterLab shows neither SVG nor scripts.
    assert not any("<svg" in output.get("data", {}).get("text/html", "") for output in outputs)
    assert not any("image/svg+xml" in output.get("data", {}) for output in outputs)
    assert not re.search(r"globals\(\)|rcParams|style\.use|savefig", "".join(cell.source for cell in cells))


def undefined_names(source):
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--select", "F821", "--output-format", "json", "-"]
    found = json.loads(subprocess.run(command, input=source, capture_output=True, text=True).stdout)
    return [fault["message"] for fault in found]


def test_a_name_that_is_used_too_early_is_noticed():
    assert undefined_names("print(comb(4, 2))\nfrom math import comb") == ["Undefined name `comb`"]


@each_notebook
def test_the_shown_cells_can_be_copied_without_the_folded_ones(path):
    shown = [cell.source for cell in code_cells(path) if "hide-input" not in cell.metadata.get("tags", [])]
    assert undefined_names("\n".join(shown)) == []


def test_the_switchable_map_has_the_digits_of_the_figures():
    outputs = [output.get("data", {}) for cell in code_cells(NOTEBOOKS[3]) for output in cell.outputs]
    [special] = [data[FOR_THE_REPORT] for data in outputs if "maps" in data.get(FOR_THE_REPORT, {})]
    maps = [each for each in special["maps"] if (each["logic"], each["rule"]) == ("complete+count", "safe")]
    shown = re.findall(r">([\d.]+)</span>", map_switcher(maps))
    assert shown == [f"{won:.1f}" for won in pd.read_csv(ROOT / "figures" / "first-click-map.csv")["won (%)"]]


def test_the_citation_is_of_this_version():
    assert f"\nversion: {sp.__version__}\n" in (ROOT / "CITATION.cff").read_text()


def test_the_readme_holds_the_committed_answers():
    readme = (ROOT / "README.md").read_text()
    assert with_answers(readme, ROOT / TABLES) == readme and "2412991107953/6668293045986" in readme


def test_the_readme_takes_no_answers_from_another_board(tmp_path):
    for name in "final-table", "first-click-maps", "bracket":
        pd.read_csv(ROOT / TABLES / f"{name}.csv").assign(mines=12).to_csv(tmp_path / f"{name}.csv")
    with pytest.raises(ValueError, match="another board"):
        with_answers((ROOT / "README.md").read_text(), tmp_path)
