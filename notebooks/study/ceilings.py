"""The ceilings for 9×9/10, as they are on record in results/."""

from collections.abc import Iterator
from pathlib import Path

import safeprobe as sp
from safeprobe.player import Cell

from .clicks import unlike_cells
from .records import OPENING_RUNS, file_stem, finished_record, refuse_missing
from .settings import RESULTS

STARTS = {"safe": (0, 0), "opening": OPENING_RUNS[sp.BEGINNER].first_click}
# The longest run is the result, whatever the others give. They only show how a ceiling falls with the effort.
CEILING_PATHS = {
    "safe": (10_000, 100_000, 1_000_000, 10_000_000),
    "opening": (10_000, 100_000, 1_000_000, 10_000_000, 50_000_000),
}
RIVAL_CLICKS = [cell for cell in unlike_cells(sp.BEGINNER) if cell != STARTS["safe"]]
RIVAL_PATHS = 50_000


def ceiling_path(rule: str, click: Cell, paths: int, folder: Path = RESULTS) -> Path:
    row, column = click
    return folder / f"{file_stem('ceiling', sp.BEGINNER)}-{rule}-{row}_{column}-{paths}.json"


def ceiling_record(rule: str, click: Cell, paths: int) -> sp.Ceiling:
    path = ceiling_path(rule, click, paths)
    return finished_record(path) or refuse_missing(path, "ceilings")


def longest_ceiling(rule: str) -> sp.Ceiling:
    return ceiling_record(rule, STARTS[rule], max(CEILING_PATHS[rule]))


def rival_ceiling(click: Cell) -> sp.Ceiling:
    return ceiling_record("safe", click, RIVAL_PATHS)


def every_ceiling() -> Iterator[tuple[str, Cell, int]]:
    """The rule, first click and paths of each that is on record."""
    for rule, click in STARTS.items():
        for paths in CEILING_PATHS[rule]:
            yield rule, click, paths
    for click in RIVAL_CLICKS:
        yield "safe", click, RIVAL_PATHS
