"""The layouts won under each of the six logics, and how the memo holds six counts.

Nearly every position has few layouts, so its six counts are packed into one entry. Larger ones go three, two or one to
an entry, and the first of those, the *head*, says which. A full memo keeps mostly large counts, so this pays: with only
six or one to an entry, a walk whose memo is full takes up to 1.8 times the steps.
"""

from typing import NamedTuple

import numpy as np

from ..base.jit import compiled, inlined
from ..base.streams import mix
from ..ways.memo import NOT_FOUND, Fingerprint, Memo, recall, remember

# A set of logics has a bit for each.
SINGLE_BIT = 1
SINGLE_COUNT_BIT = 2
SUBSET_BIT = 4
SUBSET_COUNT_BIT = 8
COMPLETE_BIT = 16
COMPLETE_COUNT_BIT = 32
ALL_LOGICS = 63

_LOGIC_COUNT = 6
PACKED_BITS = 54  # Of an entry, that its counts share. `censuses` refuses a board whose counts might not fit alone.


class Wins(NamedTuple):
    """In the order of `LOGICS`. The last is never less than another."""

    single: int
    single_count: int
    subset: int
    subset_count: int
    complete: int
    complete_count: int


@inlined
def no_wins() -> Wins:
    return Wins(0, 0, 0, 0, 0, 0)


@inlined
def plus(a: Wins, b: Wins) -> Wins:
    return Wins(a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4], a[5] + b[5])


@inlined
def kept_for(logics: int, wins: Wins) -> Wins:
    """The counts of these logics, and zero for the others."""
    return Wins(
        wins.single if logics & SINGLE_BIT else 0,
        wins.single_count if logics & SINGLE_COUNT_BIT else 0,
        wins.subset if logics & SUBSET_BIT else 0,
        wins.subset_count if logics & SUBSET_COUNT_BIT else 0,
        wins.complete if logics & COMPLETE_BIT else 0,
        wins.complete_count if logics & COMPLETE_COUNT_BIT else 0,
    )


@inlined
def won_by(logics: int, layouts: int) -> Wins:
    return kept_for(logics, Wins(layouts, layouts, layouts, layouts, layouts, layouts))


@inlined
def _fingerprint_of_part(fingerprint: Fingerprint, part: int) -> Fingerprint:
    return Fingerprint(mix(fingerprint.low + np.uint64(part)), fingerprint.high)


@inlined
def _packed(wins: Wins, part: int, per_entry: int) -> int:
    """The counts that go into one entry, side by side."""
    bits = PACKED_BITS // per_entry
    packed = 0
    for place in range(per_entry):
        packed |= wins[part * per_entry + place] << (place * bits)
    return packed


@inlined
def _unpacked(packed: int, place: int, per_entry: int) -> int:
    bits = PACKED_BITS // per_entry
    return (packed >> (place * bits)) & ((1 << bits) - 1)


@compiled
def _count_among_parts(memo: Memo, fingerprint: Fingerprint, head: int, logic: int) -> int:
    per_entry = head >> PACKED_BITS
    part, place = divmod(logic, per_entry)
    packed = recall(memo, _fingerprint_of_part(fingerprint, part)) if part else head
    return NOT_FOUND if packed == NOT_FOUND else _unpacked(packed, place, per_entry)


@inlined
def _count_of(memo: Memo, fingerprint: Fingerprint, head: int, logic: int) -> int:
    """Under the logic at this place in `Wins`, or NOT_FOUND."""
    if head >> PACKED_BITS == _LOGIC_COUNT:  # The usual case, and it needs no division.
        return _unpacked(head, logic, _LOGIC_COUNT)
    return _count_among_parts(memo, fingerprint, head, logic)


@inlined
def recall_wins(memo: Memo, fingerprint: Fingerprint) -> Wins:
    """If the memo lacks any part, at least one of the counts is NOT_FOUND."""
    head = recall(memo, fingerprint)
    if head == NOT_FOUND:
        return won_by(ALL_LOGICS, NOT_FOUND)
    return Wins(
        _count_of(memo, fingerprint, head, 0),
        _count_of(memo, fingerprint, head, 1),
        _count_of(memo, fingerprint, head, 2),
        _count_of(memo, fingerprint, head, 3),
        _count_of(memo, fingerprint, head, 4),
        _count_of(memo, fingerprint, head, 5),
    )


@inlined
def _most_per_entry(largest_count: int) -> int:
    for per_entry in (6, 3, 2):
        if largest_count < 1 << (PACKED_BITS // per_entry):
            return per_entry
    return 1


@inlined
def remember_wins(memo: Memo, fingerprint: Fingerprint, wins: Wins, steps: int) -> None:
    per_entry = _most_per_entry(wins.complete_count)
    head = (per_entry << PACKED_BITS) | _packed(wins, 0, per_entry)
    remember(memo, fingerprint, head, steps)
    for part in range(1, _LOGIC_COUNT // per_entry):
        remember(memo, _fingerprint_of_part(fingerprint, part), _packed(wins, part, per_entry), steps)
