"""Slow and obvious ways to the answers, and random inputs for them."""

import _thread
import functools
import json
import threading
from collections import defaultdict
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path

import numpy as np
from hypothesis import strategies as st

import safeprobe as sp
from safeprobe.game.layout import mines_nearby
from safeprobe.kernels.base.grid import NO_CELL
from safeprobe.kernels.guess.guess_once import Guess, GuessMemory, guess_once
from safeprobe.kernels.guess.strategies import size_for_guessing
from safeprobe.kernels.solver.frontier import PLAY_LIMIT
from safeprobe.simulation.one_by_one import UndecidedError

SIX_LOGICS = sp.LOGICS[:6]  # For what is known of those alone. A reader may add more.

CHAIN = sp.parse_position("8x6x10\n11111111\nHH1HH1HH\nH322223H" + "\nHHHHHHHH" * 3)


def board(width, height, mines):
    return sp.Board(width=width, height=height, mines=mines)


def every_layout(of):
    return [np.isin(np.arange(of.cells), mined).reshape(of.shape) for mined in combinations(range(of.cells), of.mines)]


def fitting_layouts(position, mines=None):
    cells, found = position.cells, []
    flags, is_open = cells == sp.FLAGGED, cells >= 0
    left = (position.mines if mines is None else mines) - flags.sum()
    for chosen in combinations(position.covered, left) if left >= 0 else []:
        layout = flags.copy()
        for cell in chosen:
            layout[cell] = True
        if (mines_nearby(layout)[is_open] == cells[is_open]).all():
            found.append(layout)
    return found


def perfect_play(position):
    """For each covered cell, how many layouts are won by probing it first: plain minimax, with no shortcuts."""
    shows = [np.where(layout, -1, mines_nearby(layout)) for layout in fitting_layouts(position)]

    def after(cell, layouts, covered):
        parts = defaultdict(list)
        for layout in layouts:
            parts[shows[layout][cell]].append(layout)
        return sum(worth(tuple(part), covered - {cell}) for shown, part in parts.items() if shown >= 0)

    @functools.cache
    def worth(layouts, covered):
        return 1 if len(layouts) == 1 else max(after(cell, layouts, covered) for cell in covered)

    return {cell: after(cell, range(len(shows)), frozenset(position.covered)) for cell in position.covered}, len(shows)


def compiled_guess(position, strategy, tie_stream, left_out=0):
    """A strategy's guess, from the position alone."""
    fields = GuessMemory.run(
        size_for_guessing(position.cells.size),
        guess_once,
        position.cells.copy(),
        position.mines,
        strategy=sp.STRATEGIES.index(strategy),
        work_limit=PLAY_LIMIT,
        tie_stream=tie_stream,
        left_out=left_out,
        thorough=False,
    )
    index = Guess(*fields).cell
    if index == NO_CELL:
        raise UndecidedError
    return divmod(index, position.cells.shape[1])


def game_positions(of, trials, rule="opening"):
    """Layouts, each with a stall met in playing it."""
    for layout in sp.deal(of, first_click="corner", rule=rule, trials=trials).layouts:
        for stall in sp.trace(layout, first_click="corner", strategy="safest").stalls:
            yield layout, stall


@st.composite
def boards(draw, most_cells=42, most_density=0.35):
    width = draw(st.integers(1, min(13, most_cells)))
    height = draw(st.integers(2 if width == 1 else 1, min(max(most_cells // width, 1), 128)))
    return board(width, height, draw(st.integers(0, min(int(most_density * width * height) + 1, width * height - 1))))


@st.composite
def positions(draw, most_covered=11):
    """Some safe cells of a random layout opened, and some of its mines flagged."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = rng.integers(1, 6), rng.integers(2, 7)
    layout = rng.random(shape) < rng.uniform(0.1, 0.5)
    layout[0, 0] &= not layout.all()
    cells = np.where(layout, sp.FLAGGED, mines_nearby(layout))
    cells.flat[rng.permutation(cells.size)[: rng.integers(most_covered // 2, most_covered + 1)]] = sp.COVERED
    return sp.Position(cells=cells, mines=layout.sum())


def lattice(width, height, seed=0):
    """A number on every other cell of every other row: each depends on all those around it."""
    layout = np.random.default_rng(seed).random((height, width)) < 0.5
    layout[::2, ::2] = False
    cells = np.full(layout.shape, sp.COVERED)
    cells[::2, ::2] = mines_nearby(layout)[::2, ::2]
    return sp.Position(cells=cells, mines=layout.sum())


@contextmanager
def ctrl_c_after(seconds):
    timer = threading.Timer(seconds, _thread.interrupt_main)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


@functools.cache
def cells_in_the_notebook(name, tag):
    """The names that some cells define: plain Python, which is the specification of a kernel."""
    notebook = json.loads((Path(__file__).parents[1] / "notebooks" / name).read_bytes())
    names = {}
    for cell in notebook["cells"]:
        if tag in cell["metadata"].get("tags", []):
            exec("".join(cell["source"]), names)
    return names


def walks_in_the_notebook():
    return cells_in_the_notebook("06-the-exact-answer.ipynb", tag="walk")
