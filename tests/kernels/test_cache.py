import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import safeprobe as sp

pytestmark = pytest.mark.slow

DRAW = """
import numpy as np
from safeprobe.kernels.play.one_by_one import random_choice
print(random_choice(1, 2, np.array([10**9])), bool(random_choice.stats.cache_hits))
"""
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))\n"


@pytest.fixture
def package(tmp_path):
    shutil.copytree(Path(sp.__file__).parent, tmp_path / "safeprobe", ignore=shutil.ignore_patterns("*.nb?"))
    return tmp_path


def python(package, script, **variables):
    variables |= {"PYTHONPATH": str(package), "NUMBA_CACHE_DIR": str(package / "cache")}
    return subprocess.run([sys.executable, "-Bc", script], env=os.environ | variables, capture_output=True, text=True)


def draw(package, first=""):
    run = python(package, first + DRAW)
    assert run.returncode == 0, run.stderr
    number, cached = run.stdout.split()
    return number, cached == "True"


def test_an_edit_to_a_callee_is_seen_even_after_a_failed_write(package):
    old, _ = draw(package)
    assert draw(package) == (old, True)
    streams = package / "safeprobe" / "kernels" / "base" / "streams.py"
    streams.write_text(streams.read_text().replace("shift=27", "shift=26"))
    new, _ = draw(package, FULL_DISK)
    assert new != old
    assert [draw(package), draw(package)] == [(new, False), (new, True)]
    assert len(list(package.glob("cache/*/*.nbc"))) == 1


def cut_short(content):
    return content[:100]


def with_a_hole(content):
    start = len(content) // 8
    return content[:start] + bytes(start) + content[2 * start :]


def test_a_damaged_cache_is_compiled_again(package):
    number, _ = draw(package)
    for suffix, damage in ("nbi", cut_short), ("nbi", with_a_hole), ("nbc", cut_short), ("nbc", with_a_hole):
        [path] = package.glob(f"cache/*/*.{suffix}")
        path.write_bytes(damage(path.read_bytes()))
        assert [draw(package), draw(package)] == [(number, False), (number, True)]


def test_disabling_the_compiler_gets_a_sentence(package):
    assert python(package, DRAW, NUMBA_DISABLE_JIT="1").stderr.endswith("unset NUMBA_DISABLE_JIT, or set it to 0.\n")


@pytest.mark.parametrize(
    "change",
    [
        "import numba.core.compiler as c; del c.Compiler",
        "import numba.core.dispatcher as d; del d._DispatcherBase.get_call_template",
        "import numba.core.codegen as c; del c.CPUCodeLibrary._optimize_final_module",
    ],
)
def test_a_change_to_numbas_private_parts_gets_a_sentence(package, change):
    assert "safeprobe relies on numba's" in python(package, f"{change}\n{DRAW}").stderr.splitlines()[-1]
