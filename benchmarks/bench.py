"""`make bench`: time safeprobe beside ms_toollib, and write results/benchmark.csv. Run it on an idle machine."""

import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any

import ms_toollib as peer
import numpy as np
import pandas as pd

import safeprobe as sp
from safeprobe.exact.by_layouts import count_tile
from safeprobe.exact.shares import plan, sample_tiles
from study.settings import RESULTS, STANDARD_BOARDS

Row = dict[str, Any]
SECONDS = 0.15
PEER_NOTE = "ms_toollib's logic is complete, and it is called from Python a game at a time"
# The peak is the kernel's own count: getrusage would inherit this process's.
FRESH_PROCESS = """
import re, resource, sys, time, safeprobe as sp
start = time.process_time()
sp.estimate(sp.BEGINNER, logic="single", trials=sys.argv[1])
linux = sys.platform == "linux" and re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())
peak = int(linux[1]) * 1024 if linux else resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(time.process_time() - start, peak / 1e6)
"""


def rate(work: Callable[[int], object], clock: Callable[[], float] = time.process_time) -> float:
    """Items a second: the best of five runs, each long enough to time."""

    def timed(count: int) -> float:
        start = clock()
        work(count)
        return clock() - start

    count = 1
    work(count)
    while (seconds := timed(count)) < SECONDS:
        count = int(count * min(10, 1.5 * SECONDS / max(seconds, 1e-6))) + 1
    return count / min(seconds, *(timed(count) for _ in range(4)))


def play(board: sp.Board, player: dict[str, Any], workers: int | None, trials: int) -> None:
    sp.estimate(board, **player, first_click="corner", trials=trials, workers=workers)


def peer_play(board: sp.Board, games: int) -> None:
    for _ in range(games):
        peer.is_solvable(peer.laymine(board.height, board.width, board.mines, 0, 0), 0, 0)


def games() -> Iterator[Row]:
    for board in STANDARD_BOARDS.values():
        for kind, names in {"logic": sp.LOGICS, "strategy": sp.STRATEGIES}.items():
            for name in names:
                row = {"section": kind, "board": board, "what": name, "unit": "games a CPU second"}
                row["peer"] = rate(partial(peer_play, board))  # Anew for each row, since a machine's pace drifts.
                row["value"] = rate(partial(play, board, {kind: name}, 1))
                row["all cores, a second"] = rate(partial(play, board, {kind: name}, None), time.perf_counter)
                yield row | {"note": PEER_NOTE}


def probability_maps() -> Iterator[Row]:
    layouts = sp.deal(sp.EXPERT, first_click="centre", rule="opening", trials=1000).layouts
    endings = (sp.trace(layout, first_click="centre") for layout in layouts)
    stuck = [ending.position.cells for ending in islice((ending for ending in endings if not ending.won), 200)]
    ours = [sp.Position(cells=np.where(cells < 0, sp.COVERED, cells), mines=99) for cells in stuck]
    theirs = [np.where(cells < 0, 10, cells).tolist() for cells in stuck]
    yield {
        "section": "analysis",
        "board": sp.EXPERT,
        "what": "analyse",
        "unit": "probability maps a CPU second",
        "value": len(ours) * rate(lambda rounds: [sp.analyse(position).probability for position in ours * rounds]),
        "peer": len(ours) * rate(lambda rounds: [peer.cal_probability_enum(view, 99) for view in theirs * rounds]),
        "note": f"{len(ours)} stuck positions without flags, from an opening at the centre",
    }


def no_guess(board: sp.Board) -> Row:
    ours = partial(sp.no_guess, board, logic="complete+count", first_click="centre", rule="opening", workers=1)
    request = board.height, board.width, board.mines, board.height // 2, board.width // 2, 100_000
    return {
        "section": "no-guess",
        "board": board,
        "what": "no_guess",
        "unit": "layouts a CPU second",
        "value": rate(lambda count: ours(count=count)),
        "peer": rate(lambda count: [peer.laymine_solvable(*request) for _ in range(count)]),
        "note": "complete+count, from an opening at the centre; the peer is laymine_solvable",
    }


def census(logic: str) -> Row:
    tiles = sample_tiles(plan(sp.BEGINNER, logic), 1000, 2000 if logic == "single" else 50)
    count_tile(sp.BEGINNER, logic, tiles[0])
    start = time.process_time()
    layouts = sum(count_tile(sp.BEGINNER, logic, tile)[0] for tile in tiles)
    row = {"section": "census", "board": sp.BEGINNER, "what": logic, "unit": "layouts a CPU second"}
    return row | {"value": layouts / (time.process_time() - start), "note": "all 81 first clicks; 1,000 random tiles"}


def fresh_process(trials: int, cache: str) -> list[float]:
    environment = os.environ | {"NUMBA_CACHE_DIR": cache, "SAFEPROBE_PROGRESS": "0"}
    output = subprocess.check_output([sys.executable, "-c", FRESH_PROCESS, str(trials)], env=environment)
    return list(map(float, output.split()))


def scaling() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        for what in "first ever call", "first call of a later process":
            yield {"section": "compiling", "what": what, "unit": "CPU seconds", "value": fresh_process(1, cache)[0]}
        for trials in 10**7, 10**8, 10**9:
            seconds, peak = fresh_process(trials, cache)
            row = {"board": sp.BEGINNER, "what": "single", "size": trials}
            yield row | {"section": "more games", "unit": "CPU seconds", "value": seconds}
            yield row | {"section": "memory", "unit": "MB at the peak", "value": peak}
    for width, height in (10, 10), (40, 25), (100, 100):
        board = sp.Board(width=width, height=height, mines=width * height // 8)
        for logic in "single", "complete+count":
            row = {"section": "more cells", "board": board, "what": logic, "size": board.cells}
            yield row | {"unit": "games a CPU second", "value": rate(partial(play, board, {"logic": logic}, 1))}


def machine() -> Row:
    details = Path("/proc/cpuinfo").read_text() if sys.platform == "linux" else ""
    processor = [*re.findall(r"model name\s*: (.*)", details), platform.machine()][0]
    versions = ", ".join(f"{name} {version(name)}" for name in ("numba", "ms_toollib"))
    return {"section": "machine", "what": processor, "unit": "cores", "value": os.cpu_count(), "note": versions}


def main() -> None:
    os.environ["SAFEPROBE_PROGRESS"] = "0"
    rows = [machine(), *games(), *probability_maps(), no_guess(sp.BEGINNER), no_guess(sp.EXPERT)]
    table = pd.DataFrame([*rows, census("single"), census("complete+count"), *scaling()])
    table["ratio"] = table["value"] / table["peer"]
    table = table[["section", "board", "what", "size", "value", "unit", "peer", "ratio", "all cores, a second", "note"]]
    table.to_csv(RESULTS / "benchmark.csv", index=False, float_format="%.4g")
    print(table.drop(columns="note").to_string(index=False, na_rep="", float_format="{:,.4g}".format))


if __name__ == "__main__":
    main()
