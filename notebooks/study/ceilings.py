"""The ceilings for 9×9/10, as they are on record in results/."""

from collections.abc import Iterator
from pathlib import Path

import safeprobe as sp
from safeprobe.player import Cell

from .clicks import unlike_cells
from .records import OPENING_RUNS, RECORD_SEED, file_stem
from .settings import RESULTS

STARTS = {"safe": (0, 0), "opening": OPENING_RUNS[sp.BEGINNER].first_click}
# The longest run is the result, whatever the others give. They only show how a ceiling falls with the effort.
CEILING_PATHS = {
    "safe": (10_000, 100_000, 1_000_000, 10_000_000),
    "opening": (10_000, 100_000, 1_000_000, 10_000_000, 50_000_000),
}
RIVAL_CLICKS = [cell for cell in unlike_cells(sp.BEGINNER) if cell != STARTS["safe"]]
RIVAL_PATHS = 50_000


def ceiling_record(rule: str, click: Cell, paths: int, folder: Path = RESULTS) -> sp.Ceiling:
    row, column = click
    record = folder / f"{file_stem('ceiling', sp.BEGINNER)}-{rule}-{row}_{column}-{paths}.json"
    return sp.ceiling(sp.BEGINNER, first_click=click, rule=rule, trials=paths, seed=RECORD_SEED, record=record)


def longest_ceiling(rule: str) -> sp.Ceiling:
    return ceiling_record(rule, STARTS[rule], max(CEILING_PATHS[rule]))


def rival_ceiling(click: Cell, folder: Path = RESULTS) -> sp.Ceiling:
    return ceiling_record("safe", click, RIVAL_PATHS, folder)


def every_ceiling(folder: Path) -> Iterator[sp.Ceiling]:
    for rule, click in STARTS.items():
        for paths in CEILING_PATHS[rule]:
            yield ceiling_record(rule, click, paths, folder)
    for click in RIVAL_CLICKS:
        yield rival_ceiling(click, folder)
