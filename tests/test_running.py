import os
import signal
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
import pytest
from distributed import Client, LocalCluster

import safeprobe as sp
from oracles import board
from safeprobe.kernels.jit import source_stamp
from safeprobe.runner import CHUNKS_A_WORKER


class Counting:
    """Runs a chunk only when its result is asked for, and notes how many were waiting."""

    waiting = most = 0

    def submit(self, task, *arguments):
        self.waiting += 1
        self.most = max(self.most, self.waiting)
        future = Future()

        def result():
            self.waiting -= 1
            return task(*arguments)

        future.result = result
        return future


def test_only_a_few_chunks_are_in_flight():
    executor = Counting()
    assert sp.estimate(sp.BEGINNER, logic="single", trials=2e7, executor=executor, workers=2).trials == 2e7
    assert executor.most == 2 * CHUNKS_A_WORKER


def test_an_executor_is_left_open():
    with ThreadPoolExecutor(3) as pool:
        runs = [sp.estimate(sp.BEGINNER, strategy="safest", trials=5001, executor=each) for each in (pool, pool, None)]
    assert runs[0] == runs[1] == runs[2]


class Saboteur:
    """Kills a worker of a Dask cluster in mid-run."""

    def __init__(self, client):
        self.executor, self.submitted, self.victim = client.get_executor(), 0, min(client.run(os.getpid).values())

    def submit(self, *call):
        self.submitted += 1
        if self.submitted == 12:
            os.kill(self.victim, signal.SIGKILL)
        return self.executor.submit(*call)


@pytest.mark.parametrize("kind", ["estimate", "census"])
def test_a_cluster_that_loses_a_worker_gives_the_local_result(kind):
    def run(**how):
        if kind == "census":
            return sp.census(board(7, 7, 5), logic="complete+count", **how).wins
        return sp.estimate(sp.BEGINNER, logic="complete+count", trials=1e6, **how).history.wins

    local = run()
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, processes=True, dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        executor = Saboteur(client)
        assert np.array_equal(run(executor=executor, workers=2), local)
        assert executor.submitted > 12 and executor.victim not in client.run(os.getpid).values()


LONG_RUN = """
import safeprobe as sp
try:
    sp.estimate(sp.BEGINNER, logic="single", trials=1e15)
except KeyboardInterrupt:
    print("stopped")
"""


def test_a_long_run_shows_progress_and_stops_on_ctrl_c():
    environment = os.environ | {"SAFEPROBE_PROGRESS": "1"}
    with subprocess.Popen(
        [sys.executable, "-c", LONG_RUN], stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment
    ) as run:
        try:
            assert b"%" in run.stderr.read(8)
            run.send_signal(signal.SIGINT)
            assert run.communicate(timeout=120)[0] == b"stopped\n"
        finally:
            run.kill()


def test_a_second_process_does_not_compile():
    sp.estimate(sp.BEGINNER, logic="single", trials=1)
    script = """if True:
        import safeprobe as sp
        sp.estimate(sp.BEGINNER, logic="single", trials=1)
        assert sp.kernels.logic.play_games.stats.cache_hits and not sp.kernels.logic.play_games.stats.cache_misses"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_cache_key_sees_an_edit_to_a_callee(tmp_path):
    (tmp_path / "caller.py").write_text("from .callee import rule\n")
    stamps = set()
    for body in "rule = 1", "rule = 2":
        (tmp_path / "callee.py").write_text(body)
        source_stamp.cache_clear()
        stamps.add(source_stamp(tmp_path / "caller.py"))
    assert len(stamps) == 2
