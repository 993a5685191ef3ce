"""The package's charts, read back as the report reads them."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import safeprobe as sp
from oracles import board
from publish.chart_data import plotted_data

CLICKS = ["corner", "edge", "centre"]
WIDE = board(12, 3, 7)


@pytest.fixture(autouse=True)
def no_screen():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def drawn(axes):
    return pd.DataFrame(plotted_data(axes.figure))


def test_convergence_draws_each_history_in_its_band_and_the_truth():
    runs = [sp.estimate(sp.BEGINNER, logic=logic, trials=5000) for logic in ("subset", "single")]
    axes = sp.plot.convergence(runs, truth=0.25)
    for run in runs:
        history = run.history.query("trials >= 100")
        rows = drawn(axes).query(f"series == '{run.logic}'")
        assert rows["games played"].tolist() == history.trials.tolist()
        assert np.allclose(rows[["won (%)", "low", "high"]], 100 * history[["p", "low", "high"]])
    assert drawn(axes).query("series == 'true value'")["won (%)"].item() == 25
    assert "9×9/10, first click random, rule safe" in axes.get_title()
    assert axes.lines[0].get_color() == sp.plot.COLOURS["subset"]


def test_runs_of_one_logic_are_told_apart():
    axes = sp.plot.convergence(sp.estimate(sp.BEGINNER, logic="single", trials=1, seed=seed) for seed in (1, 2))
    assert [line.get_label() for line in axes.lines] == ["seed 1", "seed 2"]
    assert axes.lines[0].get_color() != axes.lines[1].get_color()


def test_first_clicks_draws_each_rate_with_its_interval():
    table = sp.rates(sp.EXPERT, logic=["subset", "single"], first_click=CLICKS, trials=2000)
    axes = sp.plot.first_clicks(table)
    rows = drawn(axes)
    assert (rows.series.tolist(), rows["first click"].tolist()) == (table.logic.tolist(), table.first_click.tolist())
    assert np.allclose(rows[["won (%)", "low", "high"]], 100 * table[["p", "low", "high"]])
    assert "2,000 games" in axes.get_title()


def test_a_table_that_was_saved_or_has_several_boards_is_drawn_too():
    table = sp.rates([sp.BEGINNER, board(8, 8, 10)], strategy="safest", first_click=CLICKS, trials=50)
    rows = drawn(sp.plot.first_clicks(pd.read_csv(io.StringIO(table.to_csv()))))
    assert rows.series.unique().tolist() == ["9×9/10", "8×8/10"]


def test_a_map_is_by_row_and_column_and_blank_where_there_is_no_rate():
    table = sp.rates(WIDE, logic="single", first_click=[(0, 11), (2, 1), "corner"], rule="relocate", trials=500)
    axes = sp.plot.cell_map(table)
    by_cell = drawn(axes).set_index(["row", "column"])["won (%)"].to_dict()
    assert by_cell == dict(zip([(0, 11), (2, 1), (0, 0)], 100 * table.p, strict=True))
    assert axes.images[0].get_array().shape == WIDE.shape


@pytest.mark.parametrize(
    ("call", "sentence"),
    [
        (lambda table: sp.plot.cell_map(table), "A map is of one logic"),
        (lambda table: sp.plot.cell_map(table[table.logic == "single"]), "can't be 'random'"),
        (lambda table: sp.plot.cell_map(pd.concat([table[:1]] * 2)), r"two rows for the cell \(0, 0\)"),
        (lambda table: sp.plot.first_clicks(pd.concat([table] * 2)), "two rates under the same conditions"),
        (lambda table: sp.plot.first_clicks(table[:0]), "no rows"),
        (lambda table: sp.plot.first_clicks(table.drop(columns="low")), "no column 'low'"),
        (lambda table: sp.plot.first_clicks(sp.BEGINNER), "is not a table"),
        (lambda table: sp.plot.first_clicks(table, ax=[]), "ax must be one Axes"),
        (lambda table: sp.plot.convergence(table), "takes a result of estimate"),
        (lambda table: sp.plot.convergence(sp.estimate(WIDE, logic="single", trials=1), truth=36.2), "from 0 to 1"),
    ],
)
def test_bad_input_gets_a_sentence_and_opens_no_figure(call, sentence):
    with pytest.raises(ValueError, match=sentence):
        call(sp.rates(sp.BEGINNER, logic=["single", "subset"], first_click=["corner", "random"]))
    assert plt.get_fignums() == []
