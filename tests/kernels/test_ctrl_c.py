import _thread
import subprocess
import sys
from typing import NamedTuple

import numpy as np
import pytest
from llvmlite.binding import ExecutionEngine

import safeprobe as sp
from safeprobe.kernels.base import jit


class Pair(NamedTuple):
    first: int
    second: int


@pytest.fixture
def entry(monkeypatch):
    monkeypatch.setattr(jit, "cache_on_disk", lambda _: None)
    return jit.entry


@pytest.mark.parametrize("kernel", [lambda n: Pair(n, n), lambda n: (n, Pair(n, n)), lambda n: np.zeros(n)])
def test_an_entry_cannot_return_what_numba_builds_in_python(entry, kernel):
    with pytest.raises(TypeError, match="Ctrl-C could crash it"):
        entry(kernel)(2)


def test_an_entry_returns_numbers_and_plain_tuples(entry):
    assert entry(lambda n: (Pair(n, 3)[:], 0.5, True))(2) == ((2, 3), 0.5, True)


def test_ctrl_c_is_not_lost_when_llvm_calls_back(entry, monkeypatch):
    def interrupt(engine, pointer):
        _thread.interrupt_main()
        return find_module(engine, pointer)

    kernel = entry(lambda n: n + 1)
    find_module = ExecutionEngine._find_module_ptr
    entry(lambda n: n)(1)  # numba makes its own support code first.
    monkeypatch.setattr(ExecutionEngine, "_find_module_ptr", interrupt)
    with pytest.raises(KeyboardInterrupt):
        kernel(1)


INTERRUPTED = """
import os, signal, sys, threading, safeprobe as sp
signal.signal(signal.SIGINT, signal.default_int_handler)
games = sp.deal(sp.EXPERT, rule="opening", trials=30)
def work(board, record):
    {work}
work(sp.Board(width=3, height=3, mines=1), None)
for stop in range({stops}):
    try:
        threading.Timer({seconds} + 0.003 * stop, os.kill, [os.getpid(), signal.SIGINT]).start()
        while True:
            work(sp.BEGINNER, sys.argv[1])
    except KeyboardInterrupt:
        pass
"""


def status_after_ctrl_c(record="", **how):
    return subprocess.run([sys.executable, "-c", INTERRUPTED.format(**how), record], timeout=600).returncode


@pytest.mark.slow
@pytest.mark.parametrize("call", ["censuses(board", "census(board, logic='complete+count'"])
def test_ctrl_c_in_a_walk_on_one_worker_saves_the_record(call, tmp_path):
    record = tmp_path / "walk.json"
    assert status_after_ctrl_c(record, work=f"sp.{call}, workers=1, record=record)", stops=2, seconds=2) == 0
    with pytest.raises(sp.UnfinishedError):
        sp.read_record(record)


@pytest.mark.slow
def test_ctrl_c_in_traces_and_advice_is_an_exception():
    work = "[sp.advise(stall.position) for game in games for stall in sp.trace(game, strategy='deep').stalls[-1:]]"
    assert status_after_ctrl_c(work=work, stops=25, seconds=0.02) == 0
