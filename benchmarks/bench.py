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
from math import comb
from pathlib import Path
from statistics import median
from typing import Any

import ms_toollib as peer
import numpy as np
import pandas as pd

import safeprobe as sp
from safeprobe.exact.by_layouts import count_tile
from safeprobe.exact.shares import plan, sample_tiles
from study.settings import RESULTS, STANDARD_BOARDS

Row = dict[str, Any]
Work = Callable[[int], object]  # Does so many items.
SECONDS, ROUNDS = 0.1, 7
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


def pacer(work: Work, clock: Callable[[], float] = time.process_time) -> Callable[[], float]:
    """A function that times one run, long enough to time, and returns its items a second."""

    def timed(count: int) -> float:
        start = clock()
        work(count)
        return clock() - start

    count = 1
    work(count)
    while (seconds := timed(count)) < SECONDS:
        count = int(count * min(10, 1.3 * SECONDS / max(seconds, 1e-6))) + 1
    return lambda: count / timed(count)


def in_turns(**pacers: Callable[[], float]) -> Row:
    """The median of each. They take turns, since a machine's pace drifts."""
    rounds = [{name: pace() for name, pace in pacers.items()} for _ in range(ROUNDS)]
    return {name: median(timings[name] for timings in rounds) for name in pacers}


def play(board: sp.Board, player: dict[str, Any], workers: int | None, trials: int) -> None:
    sp.estimate(board, **player, first_click="corner", trials=trials, workers=workers)


def peer_play(board: sp.Board, games: int) -> None:
    for _ in range(games):
        peer.is_solvable(peer.laymine(board.height, board.width, board.mines, 0, 0), 0, 0)


def tabulate(board: sp.Board, trials: int) -> None:
    sp.game_table(board, strategy="safest", first_click="corner", trials=trials, workers=1)


def games() -> Iterator[Row]:
    for board in STANDARD_BOARDS.values():
        theirs = pacer(partial(peer_play, board))
        for kind, names in {"logic": sp.LOGICS, "strategy": sp.STRATEGIES}.items():
            for name in names:
                row = {"section": kind, "board": board, "what": name, "unit": "games a CPU second", "note": PEER_NOTE}
                row |= in_turns(value=pacer(partial(play, board, {kind: name}, 1)), peer=theirs)
                all_cores = pacer(partial(play, board, {kind: name}, None), time.perf_counter)
                yield row | {"all cores, a second": median(all_cores() for _ in range(3))}
        row = {"section": "table", "board": board, "what": "game_table", "unit": "games a CPU second"}
        outcomes = pacer(lambda n: sp.outcomes(board, strategy="safest", first_click="corner", trials=n, workers=1))  # noqa: B023
        row |= in_turns(value=pacer(partial(tabulate, board)), peer=outcomes)
        yield row | {"note": "strategy safest; the peer is our own outcomes"}


def probability_maps() -> Iterator[Row]:
    layouts = sp.deal(sp.EXPERT, first_click="centre", rule="opening", trials=1000).layouts
    endings = (sp.trace(layout, first_click="centre") for layout in layouts)
    stuck = [ending.position.cells for ending in islice((ending for ending in endings if not ending.won), 200)]
    ours = [sp.Position(cells=np.where(cells < 0, sp.COVERED, cells), mines=99) for cells in stuck]
    theirs = [np.where(cells < 0, 10, cells).tolist() for cells in stuck]
    timings = in_turns(
        value=pacer(lambda passes: [sp.analyse(position).probability for position in ours * passes]),
        peer=pacer(lambda passes: [peer.cal_probability_enum(view, 99) for view in theirs * passes]),
    )
    yield {
        "section": "analysis",
        "board": sp.EXPERT,
        "what": "analyse",
        "unit": "probability maps a CPU second",
        **{name: len(ours) * passes for name, passes in timings.items()},
        "note": f"{len(ours)} stuck positions without flags, from an opening at the centre",
    }


def no_guess(board: sp.Board) -> Row:
    ours = partial(sp.no_guess, board, logic="complete", first_click="centre", rule="opening", workers=1)
    request = board.height, board.width, board.mines, board.height // 2, board.width // 2, 100_000
    return {
        "section": "no-guess",
        "board": board,
        "what": "no_guess",
        "unit": "layouts a CPU second",
        **in_turns(
            value=pacer(lambda count: ours(count=count)),
            peer=pacer(lambda count: [peer.laymine_solvable(*request) for _ in range(count)]),
        ),
        "note": "complete on both sides, from an opening at the centre; the peer is laymine_solvable",
    }


def census(logic: str) -> Row:
    tiles = sample_tiles(plan(sp.BEGINNER, logic), 1000, 2000 if logic == "single" else 50)
    count_tile(sp.BEGINNER, logic, tiles[0])
    start = time.process_time()
    layouts = sum(count_tile(sp.BEGINNER, logic, tile)[0] for tile in tiles)
    row = {"section": "census", "board": sp.BEGINNER, "what": logic, "unit": "layouts a CPU second"}
    return row | {"value": layouts / (time.process_time() - start), "note": "all 81 first clicks; 1,000 random tiles"}


def walk() -> Row:
    """One run of ours takes many seconds, so the peer is timed on both sides of it."""
    board, theirs = sp.Board(width=9, height=9, mines=8), pacer(partial(peer_play, sp.BEGINNER))
    sp.census(sp.Board(width=3, height=3, mines=1), logic="complete+count")
    paces, start = [theirs() for _ in range(ROUNDS)], time.process_time()
    sp.census(board, logic="complete+count", method="positions", workers=1)
    value = comb(board.cells, board.mines) / (time.process_time() - start)
    row = {"section": "walk", "board": board, "what": "census by positions", "unit": "layouts a CPU second"}
    row |= {"value": value, "peer": median(paces + [theirs() for _ in range(ROUNDS)])}
    return row | {"note": "complete+count, all 81 first clicks; the peer plays 9×9/10 from one, under complete"}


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
            yield row | {
                "unit": "games a CPU second",
                **in_turns(value=pacer(partial(play, board, {"logic": logic}, 1))),
            }


def machine() -> Row:
    details = Path("/proc/cpuinfo").read_text() if sys.platform == "linux" else ""
    processor = [*re.findall(r"model name\s*: (.*)", details), platform.machine()][0]
    versions = ", ".join(f"{name} {version(name)}" for name in ("numba", "ms_toollib"))
    return {"section": "machine", "what": processor, "unit": "cores", "value": os.cpu_count(), "note": versions}


def main() -> None:
    os.environ["SAFEPROBE_PROGRESS"] = "0"
    rows = [machine(), *games(), *probability_maps(), no_guess(sp.BEGINNER), no_guess(sp.EXPERT)]
    table = pd.DataFrame([*rows, census("single"), census("complete+count"), walk(), *scaling()])
    table["ratio"] = table["value"] / table["peer"]
    table = table[["section", "board", "what", "size", "value", "unit", "peer", "ratio", "all cores, a second", "note"]]
    table.to_csv(RESULTS / "benchmark.csv", index=False, float_format="%.4g")
    print(table.drop(columns="note").to_string(index=False, na_rep="", float_format="{:,.4g}".format))


if __name__ == "__main__":
    main()
