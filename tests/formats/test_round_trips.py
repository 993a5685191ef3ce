"""Positions and layouts from real games, in every written form: each is read as itself, or refused."""

import functools
import io
import itertools
import json

import numpy as np
import pandas as pd
import pytest

import safeprobe as sp
from oracles import board

# Small boards are the most easily misread, and the quickest to read.
GAMES = {board(2, 3, 1): 10, board(3, 2, 1): 10, board(3, 4, 3): 25, board(5, 3, 4): 25}
GAMES |= {board(7, 5, 6): 10, board(12, 11, 14): 5}


@functools.cache
def real_games():
    """Each layout, with the positions of its game: its stalls, and its end."""
    games = []
    for of, count in GAMES.items():
        for layout in sp.deal(of, first_click="corner", trials=count, seed=22).layouts:
            played = sp.trace(layout, first_click="corner", strategy="safest")
            positions = [stall.position for stall in played.stalls[-2:]]
            games.append((layout, [*positions, played.position]))
    return games


def spaced(row, width):
    return " ".join(cell.rjust(width) for cell in row)


def cell_width(rows):
    return max(1, *(len(cell) for row in rows for cell in row))


def packed_if_possible(rows):
    width = cell_width(rows)
    if width > 1:
        return [spaced(row, width) for row in rows]
    return ["".join(cell or " " for cell in row) for row in rows]


def in_a_box(rows):
    lines = packed_if_possible(rows)
    rule = "─" * len(lines[0])
    return "\n".join([f"┌{rule}┐", *(f"│{line}│" for line in lines), f"└{rule}┘"])


def under_labels(rows, mark=" | ", end=""):
    labels = [str(column) for column in range(len(rows[0]))]
    width = cell_width([labels, *rows])
    lines = [" " * (2 + len(mark)) + spaced(labels, width)]
    for number, row in enumerate(rows):
        lines.append(f"{number:2}{mark}{spaced(row, width)}{end}".rstrip())
    return "\n".join(lines)


def as_markdown(rows):
    header = ["", *"ABCDEFGHIJKL"[: len(rows[0])]]
    table = [header, ["---"] * len(header), *([str(number), *row] for number, row in enumerate(rows, start=1))]
    return "\n".join(f"| {' | '.join(row)} |" for row in table)


def as_csv(rows, **options):
    return pd.DataFrame(rows).to_csv(**options)


def read_by_pandas(text):
    return pd.read_csv(io.StringIO(text))


# With a legend, these must be read.
FORMS = {
    "lists": lambda rows: rows,
    "array": np.array,
    "printed array": lambda rows: str(np.array(rows)),
    "numpy's repr": lambda rows: repr(np.array(rows)),
    "assignment": lambda rows: f"board = np.array({rows}, dtype=object)",
    "JSON": lambda rows: json.dumps(rows, indent=1),
    "JSON object": lambda rows: json.dumps({"name": "stuck", "game": {"rows": len(rows), "cells": rows}}, indent=2),
    "dictionary": lambda rows: str({"board": rows, "over": False}),
    "DataFrame": pd.DataFrame,
    "pandas' CSV": as_csv,
    "pandas' CSV, read back": lambda rows: read_by_pandas(as_csv(rows)),
    "Markdown": as_markdown,
    "under labels": under_labels,
    "under labels, with walls": lambda rows: under_labels(rows, mark="| ", end=" |"),
    "under bare labels": lambda rows: under_labels(rows, mark=" "),
}
# In these, two labels can't be told from cells, nor a few cells' spacing from their blanks.
UNSURE_FORMS = {
    "CSV": lambda rows: as_csv(rows, index=False, header=False),
    "CSV with a header": lambda rows: as_csv(rows, index=False),
    "CSV with an index": lambda rows: as_csv(rows, header=False),
    "tabs": lambda rows: as_csv(rows, sep="\t", index=False, header=False),
    "box": in_a_box,
    "box among remarks": lambda rows: f"Stuck here, any ideas?\n{in_a_box(rows)}\n\nThanks!",
    "strings": packed_if_possible,
}
LOSSY_FORMS = {"a row taken for headings": lambda rows: read_by_pandas(as_csv(rows, index=False, header=False))}
EVERY_FORM = FORMS | UNSURE_FORMS | LOSSY_FORMS

# The symbols for a covered cell, a flag and a zero.
DIALECTS = [
    ("H", "F", "0"),
    ("-1", "-2", "0"),
    ("10", "11", "0"),
    ("x", "*", "."),
    ("#", "!", "-"),
    (".", "F", "0"),
    ("?", "x", "0"),
    ("*", "F", "0"),
    ("-", "F", "0"),
    ("-2", "F", "0"),
    ("11", "F", "0"),
    ("#", "F", "_"),
    (".", "?", ""),
    ("H", "F", ""),
    ("", "F", "0"),
]


def spelt(position, dialect):
    symbols = dict(zip([sp.COVERED, sp.FLAGGED, 0], dialect, strict=True))
    return [[symbols.get(value, str(value)) for value in row] for row in position.cells.tolist()]


def read_or_none(reader, given, **options):
    try:
        return reader(given, **options)
    except ValueError:
        return None


def is_the_same(found, position):
    """In a game that is won, flags don't matter."""
    if position.won:
        return found.won and np.array_equal(found.cells.clip(min=-1), position.cells.clip(min=-1))
    return found == position


def must_be_read(form, shape, has_blank_covers=False):
    is_plain = min(shape) > 2 and not has_blank_covers
    return form in FORMS or (form in UNSURE_FORMS and is_plain)


@pytest.mark.slow
@pytest.mark.parametrize("form", EVERY_FORM)
def test_a_position_is_read_as_itself_or_refused(form):
    positions = [position for _, positions in real_games() for position in positions]
    dialects = itertools.cycle(DIALECTS)
    for position in positions * 2:
        dialect = next(dialects)
        given = EVERY_FORM[form](spelt(position, dialect))
        legend = dict(zip(dialect, ["covered", "flag", "zero"], strict=True))

        unaided = read_or_none(sp.parse_position, given, mines=position.mines)
        assert unaided is None or is_the_same(unaided, position), given
        if dialect in DIALECTS[:3] and must_be_read(form, position.cells.shape) and not position.won:
            assert unaided == position, given

        aided = read_or_none(sp.parse_position, given, mines=position.mines, legend=legend)
        if aided is not None or must_be_read(form, position.cells.shape, has_blank_covers=not dialect[0]):
            assert aided == position, given


@pytest.mark.parametrize("form", EVERY_FORM)
def test_a_layout_is_read_as_itself_or_refused(form):
    for layout, _ in real_games():
        numbers = sp.numbers_of(layout).astype(str)
        for mine, safe in [("1", "0"), ("*", "."), ("-1", numbers), ("F", np.where(numbers == "0", "", numbers))]:
            rows = np.where(layout, mine, safe).tolist()
            given = EVERY_FORM[form](rows)
            unaided = read_or_none(sp.parse_layout, given)
            assert unaided is None or np.array_equal(unaided.layout, layout), given

            aided = read_or_none(sp.parse_layout, given, legend={"": "zero"} if mine == "F" else None)
            if aided is not None or must_be_read(form, layout.shape):
                assert aided is not None and np.array_equal(aided.layout, layout), given
