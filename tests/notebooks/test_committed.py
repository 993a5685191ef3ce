"""The notebooks as they are committed."""

import json
import re
from statistics import median

import nbformat
import pytest

from publish.build import NOTEBOOKS
from publish.execute import tweaks
from publish.publish import with_answers
from study.settings import DEFAULT_CONDITIONS, RESULTS, ROOT, Settings

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


@each_notebook
def test_it_is_executed_clean_and_at_its_defaults(path):
    cells = code_cells(path)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert cells[0].metadata.tags == ["parameters"] and not tweaks(path, Settings.read({}).parameters(path.name))
    assert all(f"\n{name} = " in cells[0].source for name in DEFAULT_CONDITIONS.get(path.name[:2], ()))
    outputs = [output for cell in cells for output in cell.outputs]
    assert not re.search(r"site-packages|games/s|widget-view", json.dumps(outputs))
    # Until a notebook is trusted, JupyterLab shows neither SVG nor scripts.
    assert not any("<svg" in output.get("data", {}).get("text/html", "") for output in outputs)
    assert all("image/png" in output.data for output in outputs if "image/svg+xml" in output.get("data", {}))


@each_notebook
def test_it_reads_as_an_essay(path):
    prose = "".join(cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown")
    shown = [cell.source for cell in code_cells(path) if "hide-input" not in cell.metadata.get("tags", [])]
    assert len(prose) > len("".join(shown)) and "## Things to try" in prose
    assert median(len(source.splitlines()) for source in shown) < 10
    assert max(len(cell.source.splitlines()) for cell in code_cells(path)) <= 30


def test_the_readme_holds_the_committed_answers():
    readme = (ROOT / "README.md").read_text()
    assert with_answers(readme, RESULTS) == readme and "2412991107953/6668293045986" in readme
