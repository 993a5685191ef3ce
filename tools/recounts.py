"""Does a count that was made afresh agree with the one on record?"""

from pathlib import Path
from typing import TypeAlias

import numpy as np

import safeprobe as sp
from safeprobe.player import Cell
from study.records import census_path, censuses_path, finished_record, mirrored_wins_in
from study.settings import RESULTS, ROOT

Counts: TypeAlias = dict[tuple[str, Cell], int]  # The layouts won, by logic and first click.


def _counts_in(record: Path, kind: str) -> Counts:
    """Empty, if the record is missing or unfinished."""
    if kind == "mirrored":
        wins = mirrored_wins_in(record.parent) or {}
        return {("complete+count", cell): won for cell, won in wins.items()}
    stored = finished_record(record)
    if stored is None:
        return {}
    counts = {}
    for census in stored.values() if isinstance(stored, dict) else [stored]:
        for cell in np.ndindex(census.board.shape):
            counts[census.logic, cell] = int(census.wins[cell])
    return counts


def _old_record(kind: str, board: sp.Board, logic: str) -> Path:
    if kind == "censuses":
        return censuses_path(board)
    if kind == "mirrored":
        return census_path(sp.BEGINNER, "mirrored", RESULTS)
    return census_path(board, logic, RESULTS)


def compare_recount(kind: str, board: sp.Board, logic: str, folder: Path) -> str:
    """What to say of the new record in the folder, if it may replace the old."""
    old_record = _old_record(kind, board, logic)
    new_record = folder / old_record.name
    old_name = old_record.relative_to(ROOT)
    try:
        old = _counts_in(old_record, kind)
    except ValueError:
        return f"The old record, {old_name}, can't be read, so there is nothing to compare."
    if not old:
        return f"There was no finished record {old_name} to compare with."
    new = _counts_in(new_record, kind)
    shared = [key for key in old if key in new]
    for key in shared:
        if old[key] != new[key]:
            logic, cell = key
            raise ValueError(
                f"The recount differs: from {cell} under {logic}, it wins {new[key]:,} layouts, and the record has "
                f"{old[key]:,}. Both are kept. Delete {old_name} or {new_record.relative_to(ROOT)}, whichever you "
                "doubt, and give the command again."
            )
    return (
        f"The recount agrees with {old_name} in all {len(shared):,} counts of won layouts, and replaces it. "
        "The positions that a walk meets may differ from run to run."
    )
