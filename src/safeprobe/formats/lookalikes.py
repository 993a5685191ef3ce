"""Rows that may not be the cells of one board: two boards, a list of cells, or numbers with no known meaning."""

import itertools
import re
from collections import Counter

from .blanks import as_rectangle
from .fields import Line
from .symbols import BLANK, Notation, Rows, UnclearError, symbols_in

_SAY_THE_SIZE = "or, if it is one board, put its size above it, on a line of its own"


def _are_bands(parts: list[Rows], notation: Notation) -> bool:
    """Some programs leave a blank line after every few rows. Then not every part is possible as a board by itself."""
    is_regular = len(parts) > 2 and len({len(part) for part in parts[:-1]}) == 1
    return is_regular and not all(notation.is_possible(as_rectangle(part), as_in_a_game=False) for part in parts)


def refuse_two_boards(rows: list[Line], texts: dict[int, str], notation: Notation) -> None:
    """One board has the same gap or rule between each two of its rows. `texts` are all the lines, by number."""
    partings = {}
    parts = [[rows[0].fields]]
    for upper, lower in itertools.pairwise(rows):
        between = "".join(texts.get(n, "").strip(" \t,;") + "\n" for n in range(upper.number + 1, lower.number))
        is_a_table = upper.is_boxed or upper.delimiter == "|"
        if not (upper is rows[0] and is_a_table and re.fullmatch("\n*.*[-=─━═].*\n+", between)):  # Under its heading.
            partings[upper.number + 1] = between if upper.shaped == lower.shaped else "the end of a list"
        if between:
            parts.append([])
        parts[-1].append(lower.fields)
    kinds = Counter(partings.values())
    is_even = len(kinds) <= 1 or (kinds.keys() == {"", "\n"} and _are_bands(parts, notation))
    if not is_even or re.search(r"[^\W_]|`", "".join(kinds)):
        line = min(filter(partings.get, partings), key=lambda number: kinds[partings[number]])
        raise ValueError(f"Line {line} parts the rows, so they may be two boards; give one, {_SAY_THE_SIZE}.")


def refuse_side_by_side(rows: list[Line]) -> None:
    """One board has no gap that is wider, in every row, than those on either side of it."""
    if any(row.packed or row.delimiter for row in rows):
        return
    padding = max(len(field) for row in rows for field in row.fields) - 1  # Before a short cell, to line it up.
    gaps_by_row = [re.findall(r"(?<=\S) +(?=\S)", row.text.strip("|│┃║[] ")) for row in rows]
    gaps = [len(min(column)) for column in zip(*gaps_by_row, strict=False)]
    if any(left < gap - padding > right for left, gap, right in zip(gaps, gaps[1:], gaps[2:], strict=False)):
        raise ValueError(f"A wide gap parts the columns, so they may be two boards; give one, {_SAY_THE_SIZE}.")


def refuse_a_list_of_cells(lines: list[Line], notation: Notation) -> None:
    rows = [line.filled for line in lines if line.filled not in ([], ["x", "y"])]
    if len(rows) < 3 or any(line.packed for line in lines) or BLANK in notation.known:
        return
    are_pairs = all(len(row) == 2 and "".join(row).isdigit() for row in rows)
    needs_a_legend = len(symbols_in(rows) - set(notation.known)) == 1
    are_unlike = len({*map(tuple, rows)}) == len(rows)
    if are_pairs and are_unlike and not needs_a_legend and not notation.is_possible(rows, as_in_a_game=False):
        raise ValueError(f"This looks like a list of cells, and not a grid; write out the rows, {_SAY_THE_SIZE}.")


def ask_about_unknown_numbers(lines: list[Line], notation: Notation) -> None:
    """A line at a time, `64 64 1` passes for a label and some packed cells. Labels never repeat."""
    rows = [re.findall(r"[^\s|│\[\]]+", line.text.lower()) for line in lines if line.filled]
    labels = [row[0] for row in rows if row]
    first = 0 if len(set(labels)) < len(labels) else 1
    unknown = [word for row in rows for word in row[first:] if word not in notation.known]
    if unknown and all(re.fullmatch(r"-?[1-9]\d{0,3}", word) for word in unknown):
        raise UnclearError(f"The rows have the unknown symbol {unknown[0]!r}", unknown[0], list(notation.words))
