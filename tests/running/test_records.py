import json
import shutil
import subprocess
import sys
from concurrent.futures import Future
from pathlib import Path

import pytest

import safeprobe as sp
from oracles import board
from safeprobe.exact import by_layouts, by_positions
from safeprobe.exact.by_layouts import census_record
from safeprobe.kernels.guess.strategies import STRATEGY_TABLE
from safeprobe.running import records
from safeprobe.simulation.playing import Experiment

SAMPLES = Path(__file__).parents[1] / "samples"
SMALL = board(5, 5, 5)
RUN = {"strategy": "lookahead", "first_click": "corner", "seed": 3}  # That of the stored sample.
QUICK_RUN = RUN | {"strategy": "safest"}


def forbid_play(monkeypatch):
    monkeypatch.setattr(by_layouts, "count_tile", None)
    monkeypatch.setattr(Experiment, "play", None)


def test_version_1_records_open_without_a_game_played(monkeypatch):
    forbid_play(monkeypatch)
    assert sp.census(SMALL, logic="single", record=SAMPLES / "census-v1.json").wins.sum() == 38096
    stored = json.loads((SAMPLES / "run-v1.json").read_text())["rows"]
    run = sp.estimate(sp.INTERMEDIATE, **RUN, trials=2500, record=SAMPLES / "run-v1.json")
    assert run.history[["trials", "wins", "undecided"]].to_numpy().tolist() == stored


def test_a_version_1_run_from_a_position_opens_and_resumes(tmp_path):
    path = shutil.copy(SAMPLES / "onward-run-v1.json", tmp_path)
    stored = sp.read_record(path)
    assert (stored.position, stored.first_click, stored.trials) == (
        sp.parse_position("4x3x3\nHHHH\nH12H\nHHHF"),
        (0, 0),
        30,
    )
    how = {"strategy": "safest", "first_click": (0, 0), "trials": 60}
    resumed = sp.estimate(stored.position, **how, record=path)
    assert resumed.history.equals(sp.estimate(stored.position, **how).history)


def test_a_run_of_the_first_deep_opens_but_is_not_extended(tmp_path):
    path = shutil.copy(SAMPLES / "run-v1-deep-1.json", tmp_path)
    stored = sp.read_record(path)
    assert (stored.strategy, stored.trials, stored.wins) == (
        "deep",
        100,
        json.loads(Path(path).read_text())["rows"][-1][1],
    )
    with pytest.raises(ValueError, match="strategy version 1, not 2"):
        sp.estimate(sp.BEGINNER, strategy="deep", trials=200, record=path)


def test_an_unfinished_version_1_census_resumes(tmp_path):
    path = shutil.copy(SAMPLES / "census-v1-unfinished.json", tmp_path)
    assert sp.census(SMALL, logic="single", record=path).wins.sum() == 38096
    assert Path(path).read_bytes() == (SAMPLES / "census-v1.json").read_bytes()


def test_dealer_and_strategy_still_play_the_games_on_record():
    recorded = sp.estimate(sp.INTERMEDIATE, **RUN, trials=2500, record=SAMPLES / "run-v1.json")
    assert recorded.history.equals(sp.estimate(sp.INTERMEDIATE, **RUN, trials=2500).history)


@pytest.mark.slow
def test_a_run_record_extends_and_is_not_cut_by_a_shorter_run(tmp_path):
    path = tmp_path / "run.json"
    for trials in 777, 5003, 1234:
        stored, fresh = (sp.estimate(SMALL, **QUICK_RUN, trials=trials, record=record) for record in (path, None))
        assert stored.history.equals(fresh.history)
    assert json.loads(path.read_text())["rows"][-1][0] == 5003
    with pytest.raises(ValueError, match="seed 3, not 4"):
        sp.estimate(SMALL, **QUICK_RUN | {"seed": 4}, record=path)


def test_ctrl_c_in_the_first_piece_of_a_walk_leaves_a_record_that_resumes(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    path = tmp_path / "walk.json"
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(by_positions, "walk_piece", interrupt)
        sp.censuses(SMALL, record=path, workers=1)
    with pytest.raises(sp.UnfinishedError):
        sp.read_record(path)
    assert sp.censuses(SMALL, record=path)["single"].wins.sum() == 38096


KILLED_IN_MID_WRITE = """
import os, sys, safeprobe as sp
saves = iter([True, True, True, False])
os.fsync = lambda _: next(saves) or os._exit(9)
sp.census(sp.Board(width=5, height=5, mines=5), logic="single", method="layouts", record=sys.argv[1])
"""


def test_a_killed_census_keeps_its_shares_and_counts_none_twice(tmp_path, monkeypatch):
    path, played, count_tile = tmp_path / "census.json", [], by_layouts.count_tile
    assert subprocess.run([sys.executable, "-c", KILLED_IN_MID_WRITE, path]).returncode == 9
    assert len(json.loads(path.read_text())["rows"]) == 3
    monkeypatch.setattr(by_layouts, "count_tile", lambda *tile: played.append(tile) or count_tile(*tile))
    assert sp.census(SMALL, logic="single", record=path).wins.sum() == 38096
    assert len(played) == len(json.loads(path.read_text())["rows"]) - 3


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[1, 2]", "no record"),
        (lambda text: text.replace("\n[1,", "\n[1,1"), "checksum"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "version 2"),
        (lambda text: (SAMPLES / "run-v1.json").read_text(), "holds a safeprobe run"),
    ],
)
def test_a_damaged_record_is_refused_and_kept(tmp_path, damage, named):
    path, text = tmp_path / "census.json", damage((SAMPLES / "census-v1.json").read_text())
    path.write_text(text)
    with pytest.raises(ValueError, match=f"census.json.*{named}"):
        sp.census(SMALL, logic="single", record=path)
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("of", "logic", "named"), [(SMALL, "subset", "logic single"), (board(5, 5, 4), "single", "mines 5")]
)
def test_a_record_of_something_else_is_refused(of, logic, named):
    with pytest.raises(ValueError, match=named):
        sp.census(of, logic=logic, record=SAMPLES / "census-v1.json")


def test_two_runs_cannot_share_a_record(tmp_path):
    with (
        census_record(SMALL, "single", tmp_path / "c.json").held(),
        pytest.raises(ValueError, match=r"in use.*\.c\.json\.lock"),
    ):
        sp.census(SMALL, logic="single", record=tmp_path / "c.json")


def test_the_lock_file_is_open_to_other_users(tmp_path):
    with census_record(SMALL, "single", tmp_path / "c.json").held():
        assert (tmp_path / ".c.json.lock").stat().st_mode & 0o666 == 0o666


def test_a_lock_file_that_cannot_be_opened_is_named_as_the_cause(tmp_path, monkeypatch):
    def refuse(lock):
        raise PermissionError(13, "Permission denied")  # As it is to all but root, for another user's file.

    monkeypatch.setattr("filelock.FileLock.acquire", refuse)
    with pytest.raises(ValueError, match="The record .* can't be written"):
        sp.census(SMALL, logic="single", record=tmp_path / "c.json")
    (tmp_path / ".c.json.lock").touch()
    with pytest.raises(ValueError, match=r"lock file .*\.c\.json\.lock can't be opened.*delete the lock file"):
        sp.census(SMALL, logic="single", record=tmp_path / "c.json")


def test_ctrl_c_saves_the_games_played(tmp_path, monkeypatch):
    path, play = tmp_path / "run.json", Experiment.play

    def interrupted(experiment, games):
        if games.start > 1000:
            raise KeyboardInterrupt
        return play(experiment, games)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Experiment, "play", interrupted)
        sp.estimate(SMALL, **RUN, trials=10**6, record=path)
    trials, wins, _ = json.loads(path.read_text())["rows"][-1]
    assert trials > 1000 and wins == sp.estimate(SMALL, **RUN, trials=trials).wins


def test_any_record_opens_without_its_conditions(monkeypatch):
    expected = sp.estimate(sp.INTERMEDIATE, **RUN, trials=2500, record=SAMPLES / "run-v1.json")
    forbid_play(monkeypatch)
    assert sp.read_record(SAMPLES / "run-v1.json") == expected
    assert sp.read_record(SAMPLES / "census-v1.json").wins.sum() == 38096
    assert sp.read_record(SAMPLES / "walk-v1.json").wins[0, 0] == 4382024
    for name, fault in ("census-v1-unfinished", "unfinished"), ("walk-v1-unfinished", "unfinished"), ("x", "no record"):
        with pytest.raises(ValueError, match=fault):
            sp.read_record(SAMPLES / f"{name}.json")


def test_a_new_version_of_one_strategy_leaves_every_record_readable(tmp_path, monkeypatch):
    path = shutil.copy(SAMPLES / "run-v1.json", tmp_path)
    before = sp.read_record(path)
    monkeypatch.setitem(STRATEGY_TABLE, "deep", STRATEGY_TABLE["deep"]._replace(version=99))
    assert sp.estimate(sp.INTERMEDIATE, **RUN, trials=2501, record=path).trials == 2501
    monkeypatch.setitem(STRATEGY_TABLE, "lookahead", STRATEGY_TABLE["lookahead"]._replace(version=2))
    assert sp.read_record(SAMPLES / "run-v1.json") == before
    with pytest.raises(ValueError, match="strategy version 1, not 2"):
        sp.estimate(sp.INTERMEDIATE, **RUN, trials=2502, record=path)


class StuckOnTheFirst:
    """Never ends the first task, does the next few at once, and then meets Ctrl-C."""

    def __init__(self, others):
        self.others = others
        self.results = []
        self.submitted = 0

    def submit(self, task, argument):
        self.submitted += 1
        future = Future()
        if self.submitted > 1 + self.others:
            future.set_exception(KeyboardInterrupt())
        elif self.submitted > 1:
            self.results.append(task(argument))
            future.set_result(self.results[-1])
        return future


@pytest.mark.parametrize("kind", ["layouts", "positions", "ceiling"])
def test_pieces_that_end_before_an_earlier_one_are_saved(kind, tmp_path, monkeypatch):
    def run(**how):
        if kind == "ceiling":
            return sp.ceiling(SMALL, trials=200, **how).repeats
        return sp.census(SMALL, logic="complete+count", method=kind, **how).wins.tolist()

    path = tmp_path / "record.json"
    monkeypatch.setattr(by_layouts, "PARTS_A_SHARE", 1)
    monkeypatch.setattr(by_positions, "STEPS_A_PIECE", 10**9)
    executor = StuckOnTheFirst(others=3)
    with pytest.raises(KeyboardInterrupt):
        run(record=path, executor=executor, workers=2)
    rows = json.loads(path.read_text())["rows"]
    if kind == "positions":
        assert [wins for wins, _ in rows[:6]] == [0, *(walked.wins[0] for walked in executor.results), 0, 0]
    else:
        assert len(rows) == 3
    assert run(record=path) == run()


def test_an_earlier_version_is_migrated_as_it_is_read_and_saved_in_the_latest(tmp_path, monkeypatch):
    def second(content):
        return content | {"rows": [[*row, "new"] for row in content["rows"]]}

    def third(content):
        return content | {"rows": [row[:-1] for row in content["rows"] if row[-1] == "new"]}

    path = Path(shutil.copy(SAMPLES / "census-v1-unfinished.json", tmp_path))
    rows = records.stored_content(path)["rows"]
    monkeypatch.setitem(records.FORMATS, records.CENSUS, records.Format(save_seconds=0, migrations=[second, third]))
    assert records.stored_content(path)["rows"] == rows
    assert sp.read_record(SAMPLES / "census-v1.json").wins.sum() == 38096
    assert sp.census(SMALL, logic="single", record=path).wins.sum() == 38096
    assert json.loads(path.read_text())["version"] == 3
    assert sp.read_record(path).wins.sum() == 38096
