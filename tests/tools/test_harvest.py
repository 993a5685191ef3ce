"""How the build turns a notebook's outputs into files."""

import matplotlib.pyplot as plt
import nbformat
import pytest

from publish.chart_data import plotted_data
from publish.execute import execute

START = "import matplotlib.pyplot as plt, pandas as pd, safeprobe as sp"


def run(*cells):
    made = [nbformat.v4.new_code_cell(source, metadata=names) for source, names in [(START, {}), *cells]]
    executed = execute(nbformat.v4.new_notebook(cells=made), "a.ipynb")
    return executed.notebook.cells[1:], {file: content.decode("latin-1") for file, content in executed.files.items()}


@pytest.mark.slow
def test_named_outputs_become_files_and_others_do_not():
    (chart, table, boards, _), files = run(
        (
            "plt.plot([1, 2], [3, 4], label='a'); plt.xlabel('across'); plt.title('Mine');",
            {"figure": "line"},
        ),
        ("pd.DataFrame({'p': [1 / 3] * 100}).rename_axis('game')", {"table": "long"}),
        ("display(*[sp.draw([[0, 1]], caption=text) for text in ('<one>', 'two')])", {"figure": "boards"}),
        ("plt.plot([1]); plt.show(); pd.DataFrame({'a': [1]})", {}),
    )
    names = sorted(file.rpartition("/")[2] for file in files)
    assert names == ["boards.png", "boards.svg", "line.csv", "line.png", "line.svg", "long.csv"]
    assert files["figures/line.csv"] == "panel,series,across,y\nMine,a,1,3\nMine,a,2,4\n"
    assert files["results/tables/long.csv"].splitlines()[::100] == ["game,p", "99,0.3333333333"]
    assert set(chart.outputs[0].data) == {"image/png", "text/plain"} and chart.metadata == {"figure": "line"}
    assert set(table.outputs[0].data) == {"text/html", "text/plain"}
    [picture] = boards.outputs
    assert "image/png" in picture.data and "&lt;one&gt;" in files["figures/boards.svg"]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "sentence"), [("a", "two cells would write"), ("../a", "can't name a file")])
def test_a_name_that_is_taken_or_is_a_path_is_refused(name, sentence):
    with pytest.raises(ValueError, match=sentence):
        run(("pd.DataFrame({'a': [1]})", {"table": "a"}), ("pd.DataFrame({'b': [1]})", {"table": name}))


def test_bars_across_and_marks_with_errors_are_read_back_under_their_names():
    figure, (top, bottom) = plt.subplots(nrows=2, sharex=True)
    top.barh(["a", "b"], [10, 20], xerr=[[1, 2], [3, 4]], label="bars")
    bottom.errorbar([5], [0.1], xerr=[2], capsize=2, label="marks")
    bottom.set_yticks([0, 1], ["near", "far"])
    bottom.axvline(7)
    bottom.set_xlabel("won")
    assert plotted_data(figure) == [
        {"panel": "1", "series": "bars", "won": 10, "y": "a", "low": 9, "high": 13},
        {"panel": "1", "series": "bars", "won": 20, "y": "b", "low": 18, "high": 24},
        {"panel": "2", "series": "marks", "won": 5, "y": "near", "low": 3, "high": 7},
        {"panel": "2", "series": "", "won": 7},
    ]
    plt.close(figure)
