"""`make bench`: time safeprobe beside ms_toollib, and write results/benchmark.csv. Run it on an idle machine."""

import itertools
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
from math import comb
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import ms_toollib as peer
import numpy as np
import pandas as pd

import safeprobe as sp
from safeprobe.exact.by_layouts import count_tile
from safeprobe.exact.by_positions import Job, walk_piece
from safeprobe.exact.memos import MEMOS
from safeprobe.exact.pieces import Piece
from safeprobe.exact.shares import plan, sample_tiles
from safeprobe.exact.walks import SIX_WALK
from safeprobe.game.board import unlike_cells
from safeprobe.kernels.ways.memo import BUCKET_BYTES
from study.settings import RESULTS, STANDARD_BOARDS

Row = dict[str, Any]
Work = Callable[[int], object]  # Does so many items.
Pacer = Callable[[], float]  # Times one run, and returns its items a second.

COLUMNS = ["section", "board", "what", "size", "value", "unit", "peer", "ratio", "all cores, a second", "note"]
SECONDS = 0.1  # A run takes at least this long.
ROUNDS = 7
GAMES_A_SECOND = "games a CPU second"
LAYOUTS_A_SECOND = "layouts a CPU second"
PEER_NOTE = "ms_toollib's logic is complete, and it is called from Python a game at a time"
PEER_COVERED = 10  # A covered cell, as ms_toollib writes it.
PEER_ATTEMPTS = 100_000  # At a layout that needs no guess.
_SEEDS = itertools.count()  # New games for each run, or a strategy would find all its guesses in its book.
FRESH_PROCESS = """
import re, resource, sys, time, safeprobe as sp

start = time.process_time()
sp.estimate(sp.BEGINNER, logic="single", trials=sys.argv[1])
if sys.platform == "linux":  # There, getrusage would inherit the parent's peak.
    status = open("/proc/self/status").read()
    peak = 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", status).group(1))
else:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(time.process_time() - start, peak / 1e6)
"""


def pacer(work: Work, clock: Callable[[], float] = time.process_time) -> Pacer:
    """Find how many items make a run long enough to time."""

    def seconds_for(count: int) -> float:
        start = clock()
        work(count)
        return clock() - start

    count = 1
    work(count)  # The first call may compile.
    seconds = seconds_for(count)
    while seconds < SECONDS:
        growth = 1.3 * SECONDS / max(seconds, 1e-6)  # Aim a little past the mark.
        count = int(count * min(growth, 10)) + 1
        seconds = seconds_for(count)
    return lambda: count / seconds_for(count)


def in_turns(**pacers: Pacer) -> Row:
    """The median of each. They take turns, since a machine's pace drifts."""
    paces: dict[str, list[float]] = {name: [] for name in pacers}
    for _ in range(ROUNDS):
        for name, pace in pacers.items():
            paces[name].append(pace())
    return {name: median(paces[name]) for name in pacers}


def play(trials: int, *, board: sp.Board, workers: int | None, **player: Any) -> None:
    sp.estimate(board, **player, first_click="corner", trials=trials, seed=next(_SEEDS), workers=workers)


def peer_play(games: int, *, board: sp.Board) -> None:
    corner = (0, 0)
    for _ in range(games):
        layout = peer.laymine(board.height, board.width, board.mines, *corner)
        peer.is_solvable(layout, *corner)


def player_row(board: sp.Board, kind: str, name: str, theirs: Pacer) -> Row:
    """`kind` is "logic" or "strategy"."""
    player: dict[str, Any] = {kind: name}
    one_core = pacer(partial(play, board=board, workers=1, **player))
    paces = in_turns(value=one_core, peer=theirs)
    all_cores = pacer(partial(play, board=board, workers=None, **player), clock=time.perf_counter)
    return {
        "section": kind,
        "board": board,
        "what": name,
        "unit": GAMES_A_SECOND,
        **paces,
        "all cores, a second": median(all_cores() for _ in range(3)),
        "note": PEER_NOTE,
    }


def game_table(board: sp.Board) -> Row:
    conditions: dict[str, Any] = {"strategy": "safest", "first_click": "corner", "workers": 1}
    outcomes = pacer(lambda trials: sp.outcomes(board, trials=trials, **conditions))
    table = pacer(lambda trials: sp.game_table(board, trials=trials, **conditions))
    return {
        "section": "table",
        "board": board,
        "what": "game_table",
        "unit": GAMES_A_SECOND,
        **in_turns(value=table, peer=outcomes),
        "note": "strategy safest; the peer is our own outcomes",
    }


def games(board: sp.Board) -> Iterator[Row]:
    theirs = pacer(partial(peer_play, board=board))
    for logic in sp.LOGICS:
        yield player_row(board, "logic", logic, theirs)
    for strategy in sp.STRATEGIES:
        yield player_row(board, "strategy", strategy, theirs)
    yield game_table(board)


def stuck_expert_cells(count: int) -> list[np.ndarray]:
    stuck = []
    for layout in sp.deal(sp.EXPERT, first_click="centre", rule="opening", trials=1000).layouts:
        ending = sp.trace(layout, first_click="centre")
        if not ending.won:
            stuck.append(ending.position.cells)
        if len(stuck) == count:
            break
    return stuck


def probability_maps() -> Row:
    mines = sp.EXPERT.mines
    stuck = stuck_expert_cells(count=200)
    ours = [sp.Position(cells=np.where(cells < 0, sp.COVERED, cells), mines=mines) for cells in stuck]
    theirs = [np.where(cells < 0, PEER_COVERED, cells).tolist() for cells in stuck]
    passes_a_second = in_turns(
        value=pacer(lambda passes: [sp.analyse(position).probability for position in ours * passes]),
        peer=pacer(lambda passes: [peer.cal_probability_enum(view, mines) for view in theirs * passes]),
    )
    return {
        "section": "analysis",
        "board": sp.EXPERT,
        "what": "analyse",
        "unit": "probability maps a CPU second",
        "value": len(stuck) * passes_a_second["value"],
        "peer": len(stuck) * passes_a_second["peer"],
        "note": f"{len(stuck)} stuck positions without flags, from an opening at the centre",
    }


def no_guess(board: sp.Board) -> Row:
    centre = board.cell_of("centre")

    def ours(count: int) -> None:
        sp.no_guess(board, count=count, logic="complete", first_click="centre", rule="opening", workers=1)

    def theirs(count: int) -> None:
        for _ in range(count):
            peer.laymine_solvable(board.height, board.width, board.mines, *centre, PEER_ATTEMPTS)

    return {
        "section": "no-guess",
        "board": board,
        "what": "no_guess",
        "unit": LAYOUTS_A_SECOND,
        **in_turns(value=pacer(ours), peer=pacer(theirs)),
        "note": "complete on both sides, from an opening at the centre; the peer is laymine_solvable",
    }


def census(logic: str, ranks_each: int) -> Row:
    tiles = sample_tiles(plan(sp.BEGINNER, logic), count=1000, ranks_each=ranks_each)
    count_tile(sp.BEGINNER, logic, tiles[0])  # The first call may compile.
    start = time.process_time()
    layouts = 0
    for tile in tiles:
        tile_layouts, *_wins = count_tile(sp.BEGINNER, logic, tile)
        layouts += tile_layouts
    seconds = time.process_time() - start
    return {
        "section": "census",
        "board": sp.BEGINNER,
        "what": logic,
        "unit": LAYOUTS_A_SECOND,
        "value": layouts / seconds,
        "note": "all 81 first clicks; 1,000 random tiles",
    }


def walk(what: str, count: Callable[..., object], mines: int, logics: str) -> Row:
    """One run of ours takes many seconds, so the peer is timed on both sides of it."""
    board = sp.Board(width=9, height=9, mines=mines)
    theirs = pacer(partial(peer_play, board=sp.BEGINNER))
    count(sp.Board(width=3, height=3, mines=1))  # The first call may compile.

    peer_before = [theirs() for _ in range(ROUNDS)]
    start = time.process_time()
    count(board, workers=1)
    seconds = time.process_time() - start
    peer_after = [theirs() for _ in range(ROUNDS)]
    return {
        "section": "walk",
        "board": board,
        "what": what,
        "unit": LAYOUTS_A_SECOND,
        "value": comb(board.cells, board.mines) / seconds,
        "peer": median(peer_before + peer_after),
        "note": f"{logics}, all 81 first clicks; the peer plays 9×9/10 from one, under complete",
    }


def start_of_the_longest_walk(pieces_a_click: int) -> Row:
    """A position of 9×9/10 has more ways than one of 9×9/7, and so takes longer."""
    clicks = tuple(unlike_cells(sp.BEGINNER))
    job = Job(sp.BEGINNER, SIX_WALK, clicks, SIX_WALK.memo_bytes // BUCKET_BYTES, processes=1, name="bench")
    positions = 0
    with MEMOS.held(job.name):
        # The system's first supply of memory is no part of the pace.
        MEMOS.buckets(job.name, job.most_buckets, job.processes).fill(0)
        start = time.process_time()
        for click in range(len(clicks)):
            piece = Piece(click)
            for _ in range(pieces_a_click):
                walked = walk_piece(job, piece)
                positions += walked.positions
                [piece] = walked.rest
        seconds = time.process_time() - start
    return {
        "section": "walk",
        "board": sp.BEGINNER,
        "what": "all six censuses",
        "unit": "positions a CPU second",
        "value": positions / seconds,
        "note": f"the first {positions // len(clicks):,} positions from each unlike first click",
    }


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def perfect_play() -> Iterator[Row]:
    tiny = sp.Board(width=3, height=3, mines=2)  # The first calls may compile.
    sp.optimal(tiny)
    sp.ceiling(tiny, trials=1)

    board = sp.Board(width=9, height=9, mines=5)
    seconds = cpu_seconds(partial(sp.optimal, board, first_click="corner"))
    yield {"section": "optimal", "board": board, "what": "safe corner", "unit": "CPU seconds", "value": seconds}
    starts: dict[str, dict[str, Any]] = {
        "safe corner": {"first_click": "corner", "trials": 50_000},
        "safe edge": {"first_click": "edge", "trials": 20_000},
        "opening": {"first_click": (2, 2), "rule": "opening", "trials": 500_000},
    }
    for name, start in starts.items():
        seconds = cpu_seconds(partial(sp.ceiling, sp.BEGINNER, **start, workers=1))
        row = {"section": "ceiling", "board": sp.BEGINNER, "what": name, "unit": "paths a CPU second"}
        yield row | {"value": start["trials"] / seconds, "note": f"{start['trials']:,} paths"}


class Cost(NamedTuple):
    cpu_seconds: float
    peak_megabytes: float


def fresh_process(trials: int, cache: str) -> Cost:
    environment = os.environ | {"NUMBA_CACHE_DIR": cache, "SAFEPROBE_PROGRESS": "0"}
    output = subprocess.check_output([sys.executable, "-c", FRESH_PROCESS, str(trials)], env=environment)
    seconds, peak = output.split()
    return Cost(float(seconds), float(peak))


def compiling_and_more_games() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        for what in "first ever call", "first call of a later process":
            cost = fresh_process(trials=1, cache=cache)
            yield {"section": "compiling", "what": what, "unit": "CPU seconds", "value": cost.cpu_seconds}
        for trials in 10**7, 10**8, 10**9:
            cost = fresh_process(trials, cache)
            row = {"board": sp.BEGINNER, "what": "single", "size": trials}
            yield row | {"section": "more games", "unit": "CPU seconds", "value": cost.cpu_seconds}
            yield row | {"section": "memory", "unit": "MB at the peak", "value": cost.peak_megabytes}


def more_cells() -> Iterator[Row]:
    for width, height in (10, 10), (40, 25), (100, 100):
        board = sp.Board(width=width, height=height, mines=width * height // 8)
        for logic in "single", "complete+count":
            ours = pacer(partial(play, board=board, workers=1, logic=logic))
            yield {
                "section": "more cells",
                "board": board,
                "what": logic,
                "size": board.cells,
                "unit": GAMES_A_SECOND,
                **in_turns(value=ours),
            }


def processor() -> str:
    if sys.platform == "linux":
        model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        if model:
            return model.group(1)
    return platform.machine()


def machine() -> Row:
    versions = ", ".join(f"{name} {version(name)}" for name in ("numba", "ms_toollib"))
    return {"section": "machine", "what": processor(), "unit": "cores", "value": os.cpu_count(), "note": versions}


def all_rows() -> Iterator[Row]:
    yield machine()
    for board in STANDARD_BOARDS.values():
        yield from games(board)
    yield probability_maps()
    yield no_guess(sp.BEGINNER)
    yield no_guess(sp.EXPERT)
    yield census("single", ranks_each=2000)
    yield census("complete+count", ranks_each=50)
    full_census = partial(sp.census, logic="complete+count", method="positions")
    yield walk("census by positions", full_census, mines=8, logics="complete+count")
    yield walk("all six censuses", sp.censuses, mines=7, logics="all six logics")
    yield start_of_the_longest_walk(pieces_a_click=10)
    yield from perfect_play()
    yield from compiling_and_more_games()
    yield from more_cells()


def main() -> None:
    os.environ["SAFEPROBE_PROGRESS"] = "0"
    table = pd.DataFrame(all_rows(), columns=COLUMNS)
    table["ratio"] = table["value"] / table["peer"]
    table.to_csv(RESULTS / "benchmark.csv", index=False, float_format="%.4g")
    print(table.drop(columns="note").to_string(index=False, na_rep="", float_format="{:,.4g}".format))


if __name__ == "__main__":
    main()
