import os
import subprocess
import sys

import numba
import numpy as np
import pytest
from numba import types

import safeprobe as sp
from oracles import board
from safeprobe.game.cells import cells_where
from safeprobe.kernels.base.memory import Size, Struct, array
from safeprobe.kernels.play.in_batches import BatchMemory
from safeprobe.kernels.play.one_by_one import GameMemory


def capped(gigabytes, script):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_AS, ({gigabytes} << 30,) * 2)\n"
    command = [sys.executable, "-c", f"{limit}import safeprobe as sp\n{script}"]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
def test_eight_workers_fit_in_two_gigabytes_and_too_much_gets_a_sentence():
    run = capped(2, "sp.estimate(sp.EXPERT, strategy='lookahead', trials=300, workers=8)")
    assert run.returncode == 0, run.stderr
    assert "not enough memory for trials=10,000,000" in capped(2, "sp.deal(sp.EXPERT, trials=1e7)").stderr


@pytest.mark.parametrize("player", [{"logic": "complete+count"}, {"strategy": "lookahead"}])
def test_cramped_memory_grows_and_changes_no_game(player, monkeypatch):
    games = {"rule": "opening", "trials": 100, "workers": 1}
    expected = sp.outcomes(sp.EXPERT, **player, **games)
    monkeypatch.setattr(Size.__new__, "__defaults__", (32, 0, 0))
    for kind in BatchMemory, GameMemory:
        monkeypatch.setattr(kind, "_idle", [])
    assert np.array_equal(sp.outcomes(sp.EXPERT, **player, **games), expected)
    [grown] = (GameMemory if "strategy" in player else BatchMemory)._idle
    assert 32 < grown._size.nodes < 1 << 20


@pytest.mark.slow
def test_a_game_that_passes_the_work_limit_is_undecided():
    of, games = board(40, 40, 720), {"first_click": "corner", "trials": 1}
    [layout] = sp.deal(of, **games).layouts
    lattice = [cell for cell in cells_where(~layout) if cell[0] % 2 == cell[1] % 2 == 0]
    np.random.default_rng(0).shuffle(lattice)

    def weave(position):
        return next(cell for cell in lattice if position.cells[cell] == sp.COVERED)

    e = sp.estimate(of, strategy=weave, **games)
    assert (e.wins, e.undecided, e.interval) == (0, 1, (0, 1))
    with pytest.raises(sp.WorkLimitError, match="work limit"):
        sp.outcomes(of, strategy=weave, **games)


def test_two_structs_may_share_a_name():
    def struct_with(padding):
        class Twin(Struct):
            before = array(types.int64, padding)
            value = array(types.int64, 1)

        return Twin

    @numba.njit
    def store(memory, value):
        memory.value[0] = value

    twins = [struct_with(padding)(Size(cells=1)) for padding in (1, 1 << 20)]
    for value, twin in enumerate(twins, start=1):
        store(twin, value)
    assert [(twin.value[0], len(twin.before)) for twin in twins] == [(1, 1), (2, 1 << 20)]
