"""The samples behind a ceiling: how each is drawn, and how a record holds them."""

import functools
import math
from collections.abc import Generator
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from ..game.board import Board
from ..game.cells import Cell
from ..game.files import FilePath
from ..kernels.perfect.paths import Tuning
from ..running.interruptible import interruptible
from ..running.progress import progress
from ..running.records import CEILING, Record, Rows, stored_content
from ..running.runner import Runner
from ..simulation.dealing import Series
from .starts import after_first_click, layouts_by_number
from .tree import NO_STEP_LIMIT, Tree

REPEATS = 20  # Fixed, so that nobody can stop when the result looks good.
SEARCH_VERSION = 2  # To be raised with any change to what a seed's samples come to.
TUNING = Tuning(
    exact_layouts=500,
    contest_paths=1000.0,
    check_rate=0.002,
    checking_paths=20000.0,
    leaf_fineness=10.0,
    refuting_fineness=1.0,
    pilot_paths=100.0,
)

_WHOLE = 10**12  # A loss is kept in so many parts of its layouts, rounded down.
_BUCKETS_A_PATH = 8
# By the version of the search. Even one path may end in an exact search, which is many times slower with no room.
_FEWEST_BUCKETS = {1: 1, 2: 1 << 14}
_MOST_BUCKETS = 1 << 22  # 512 MiB.


class Part(NamedTuple):
    """One repeat's sample of the games whose first click shows one number. No two parts have anything in common."""

    repeat: int
    number: int


Losses: TypeAlias = dict[Part, int]


@dataclass(frozen=True)
class Plan:
    board: Board
    click: Cell
    rule: str
    trials: int
    seed: int
    search_version: int = SEARCH_VERSION

    @property
    def tuning(self) -> Tuning:
        """With so few paths that a repeat would seldom make a spot check, their noise costs more than they gain."""
        if self.trials / REPEATS < TUNING.contest_paths:
            return TUNING._replace(check_rate=0.0)
        return TUNING

    @functools.cached_property
    def layouts(self) -> dict[int, int]:
        return layouts_by_number(self.board, self.click, self.rule)

    @property
    def parts(self) -> list[Part]:
        return [Part(repeat, number) for repeat in range(REPEATS) for number in self.layouts]

    def paths(self, part: Part) -> float:
        return max(self.trials / REPEATS * self.layouts[part.number] / sum(self.layouts.values()), 1.0)

    def record(self, path: FilePath | None) -> Record:
        conditions = asdict(self.board) | {
            "first click": self.click,
            "rule": self.rule,
            "trials": self.trials,
            "seed": self.seed,
            "search version": self.search_version,
        }
        return Record(path, CEILING, conditions)


def win_chance(losses: Losses, part: Part) -> Fraction:
    return 1 - Fraction(losses[part], _WHOLE)


class _Trees:
    """Those of a run that are being searched in this process. A part takes minutes, and Ctrl-C must not wait for it."""

    def __init__(self) -> None:
        self.in_use: set[Tree] = set()
        self.abandoned = False

    def __reduce__(self) -> tuple[Any, ...]:
        return _Trees, ()  # Another process is out of our reach.

    def abandon(self) -> None:
        self.abandoned = True
        for tree in self.in_use.copy():
            tree.memory.abandon()


def _loss_of(plan: Plan, trees: _Trees, part: Part) -> int:
    paths = plan.paths(part)
    position = after_first_click(plan.board, plan.click, part.number)
    key = Series(plan.board, plan.click, plan.rule, plan.seed).key(f"ceiling {plan.trials} {part.repeat} {part.number}")
    buckets = max(math.ceil(_BUCKETS_A_PATH * paths), _FEWEST_BUCKETS[plan.search_version])
    tree = Tree(position, min(buckets, _MOST_BUCKETS), NO_STEP_LIMIT)
    trees.in_use.add(tree)
    try:
        lost = 0.0 if trees.abandoned else tree.sampled_loss(paths, plan.tuning, key)
    finally:
        trees.in_use.remove(tree)
    return math.floor(Fraction(lost) * _WHOLE / plan.layouts[part.number])


def losses_in(rows: Rows) -> Losses:
    return {Part(repeat, number): loss for repeat, number, loss in rows}


def _sample_the_rest(plan: Plan, runner: Runner, rows: Rows) -> Generator[Rows, None, None]:
    losses = losses_in(rows)
    trees = _Trees()
    to_do = [part for part in plan.parts if part not in losses]
    total = sum(round(plan.paths(part)) for part in plan.parts)
    done = sum(round(plan.paths(part)) for part in losses)
    try:
        with progress(total, "paths", done) as advance:
            for part, loss in runner.map(functools.partial(_loss_of, plan, trees), to_do):
                losses[part] = loss
                advance(round(plan.paths(part)))
                yield [[*each, losses[each]] for each in sorted(losses)]
    finally:
        trees.abandon()


@interruptible()
def all_losses(plan: Plan, runner: Runner, path: FilePath | None) -> Losses:
    content = stored_content(path)
    begun_by = content and content["conditions"].get("search version")
    if begun_by in _FEWEST_BUCKETS:
        plan = replace(plan, search_version=begun_by)  # A record is finished by the search that began it.
    rows = plan.record(path).finish(
        is_finished=lambda rows: len(rows) >= len(plan.parts),
        go_on=functools.partial(_sample_the_rest, plan, runner),
    )
    return losses_in(rows)
