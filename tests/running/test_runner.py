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
from safeprobe.running.runner import CHUNKS_A_WORKER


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


@pytest.fixture(scope="module")
def client():
    """A worker that dies is replaced, so one cluster serves every test."""
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, processes=True, dashboard_address="127.0.0.1:0") as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["estimate", "layouts", "positions", "all six"])
def test_a_cluster_that_loses_a_worker_gives_the_local_result(client, kind):
    def run(**how):
        if kind == "all six":
            return [census.wins for census in sp.censuses(board(8, 8, 6), **how).values()]
        if kind != "estimate":
            of = board(7, 7, 5) if kind == "layouts" else board(8, 8, 7)
            return sp.census(of, logic="complete+count", method=kind, **how).wins
        return sp.estimate(sp.BEGINNER, logic="complete+count", trials=1e6, **how).history.wins

    client.wait_for_workers(2)
    executor = Saboteur(client)
    assert np.array_equal(run(executor=executor, workers=2), run())
    assert executor.submitted > 12 and executor.victim not in client.run(os.getpid).values()


LONG_RUN = """
import signal, safeprobe as sp
signal.signal(signal.SIGINT, signal.default_int_handler)  # Under nohup it starts out ignored.
try:
    sp.estimate(sp.BEGINNER, logic="single", trials=1e15)
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.mark.slow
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


NO_GUESS_ON_DASK = """
import time, safeprobe as sp
from distributed import Client
with Client(processes=False, n_workers=2, dashboard_address=None) as client:
    for seed in range(5):
        sp.no_guess(sp.EXPERT, count=50, logic="subset", first_click=(0, 0), seed=seed, executor=client.get_executor())
    time.sleep(0.5)
"""


@pytest.mark.slow
def test_stopping_early_on_a_cluster_logs_nothing():
    run = subprocess.run([sys.executable, "-c", NO_GUESS_ON_DASK], capture_output=True, text=True)
    assert run.returncode == 0 and "Traceback" not in run.stderr
