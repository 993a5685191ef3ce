"""What the build learns from the notebooks' files: their order, parts and defaults."""

import nbformat
import pytest

from publish.parameters import defaults_of, folder_name, overrides_for, values_of_the_run
from publish.sources import chosen, parts_of, read_source, sources_in
from publish.tasks import tasks_for
from study.settings import ROOT

SOURCES = sources_in(ROOT / "notebooks")


def defaults_in(code, tmp_path):
    cell = nbformat.v4.new_code_cell(code, metadata={"tags": ["parameters"]})
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "own.ipynb")
    return defaults_of(read_source(tmp_path / "own.ipynb"))


def test_defaults_are_read_however_they_are_written_and_nothing_is_run(tmp_path):
    code = f"""%matplotlib inline
width = height = 16  # was width = 9
mines: int = width * height // 8
trials, seed = 10**5, 3
board = sp.EXPERT
trace = open({str(tmp_path / "trace")!r}, "w")"""
    defaults = defaults_in(code, tmp_path)
    assert defaults.values == {"width": 16, "height": 16, "mines": 32, "trials": 100_000, "seed": 3}
    assert defaults.names == [*defaults.values, "board", "trace"] and not (tmp_path / "trace").exists()


def test_what_make_is_given_is_checked_against_the_notebooks_own_board(tmp_path):
    defaults = defaults_in("width = height = 16\nmines = 40", tmp_path)
    assert overrides_for(defaults, {"width": "16", "mines": "100", "seed": "1"}) == {"mines": 100}
    with pytest.raises(ValueError, match="at most 255"):
        overrides_for(defaults, {"mines": "256"})


@pytest.mark.parametrize(
    ("default", "typed", "value"),
    [("2", "3", 3), ("0.5", "1e-3", 0.001), ("'a'", "007", "007"), ("False", "yes", True), ("(1, 2)", "3,4", (3, 4))],
)
def test_a_readers_parameter_takes_the_kind_of_its_default(default, typed, value, tmp_path):
    assert overrides_for(defaults_in(f"own = {default}", tmp_path), {"own": typed}) == {"own": value}


@pytest.mark.parametrize(
    ("code", "sentence"),
    [("own = 2", "own must be a number"), ("own = True", "value of own called"), ("own = (", "cell of own.ipynb")],
)
def test_a_fault_is_named(code, sentence, tmp_path):
    with pytest.raises(ValueError, match=sentence):
        overrides_for(defaults_in(code, tmp_path), {"own": "many"})


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ({"width": "10"}, "10x9-10-trials1000000-seed0"),
        ({"trials": "1e7", "seed": "1"}, "9x9-10-trials10000000-seed1"),
        ({"quick": "1"}, "9x9-10-trials100000-seed0"),
        ({"logic": "subset", "first_click": "2,3"}, "9x9-10-trials1000000-seed0-subset-2_3"),
    ],
)
def test_other_parameters_write_elsewhere(typed, name):
    assert any(task.overrides for task in tasks_for(SOURCES, typed))
    assert folder_name(values_of_the_run([defaults_of(source) for source in SOURCES], typed)) == name


def test_a_value_that_only_a_readers_notebook_lacks_has_a_folder_of_its_own(tmp_path):
    all_defaults = [defaults_of(SOURCES[0]), defaults_in("trials = 2000\nown = 1", tmp_path)]
    left, given = (values_of_the_run(all_defaults, {"own": "2"} | more) for more in ({}, {"trials": "1e6"}))
    assert folder_name(given) == f"{folder_name(left)}-imposedtrials"


def test_the_defaults_in_other_words_change_nothing():
    assert not any(task.overrides for task in tasks_for(SOURCES, {"quick": "false", "trials": "1,000,000"}))


def test_the_parts_follow_from_the_files():
    assert parts_of(SOURCES[:18]) == ["The study"] * 6 + ["Why trust it"] * 4 + ["Beyond"] * 8


@pytest.mark.parametrize("only", ["3,15", "03 15", "03-the-first-click, notebooks/15-density-and-size.ipynb"])
def test_only_takes_numbers_and_names(only):
    assert chosen(only, SOURCES) == {"03-the-first-click.ipynb", "15-density-and-size.ipynb"}


@pytest.mark.parametrize(("name", "sentence"), [("index.ipynb", "another name"), ("a.ipynb", "can't be read")])
def test_a_file_that_cannot_join_is_named(name, sentence, tmp_path):
    (tmp_path / name).write_text("<<<<<<< HEAD")
    with pytest.raises(ValueError, match=sentence):
        sources_in(tmp_path)
