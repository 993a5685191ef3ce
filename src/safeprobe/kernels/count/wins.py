"""The layouts won under each of the six logics, and how the memo holds six counts.

Nearly every position has few layouts, so its six counts are packed into one entry. Where they don't fit, that entry
says so, and each count has an entry of its own.
"""

from typing import NamedTuple

import numpy as np

from ..base.jit import compiled, inlined
from ..base.streams import mix
from .memo import NOT_FOUND, Fingerprint, Memo, recall, remember

# A set of logics has a bit for each.
SINGLE, SINGLE_COUNT, SUBSET, SUBSET_COUNT, COMPLETE, COMPLETE_COUNT = (1 << place for place in range(6))
ALL_LOGICS = 2 * COMPLETE_COUNT - 1

_LOGIC_COUNT = 6
_PACKED_BITS = 9
_PACKED_MASK = (1 << _PACKED_BITS) - 1
_KEPT_APART = 1 << (_LOGIC_COUNT * _PACKED_BITS)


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
        wins.single if logics & SINGLE else 0,
        wins.single_count if logics & SINGLE_COUNT else 0,
        wins.subset if logics & SUBSET else 0,
        wins.subset_count if logics & SUBSET_COUNT else 0,
        wins.complete if logics & COMPLETE else 0,
        wins.complete_count if logics & COMPLETE_COUNT else 0,
    )


@inlined
def won_by(logics: int, layouts: int) -> Wins:
    return kept_for(logics, Wins(layouts, layouts, layouts, layouts, layouts, layouts))


@inlined
def _fingerprint_apart(fingerprint: Fingerprint, place: int) -> Fingerprint:
    """That of the entry for one logic's count."""
    return Fingerprint(mix(fingerprint.low + np.uint64(place)), fingerprint.high)


@inlined
def _count_at(memo: Memo, fingerprint: Fingerprint, packed: int, place: int) -> int:
    if packed == _KEPT_APART:
        return recall(memo, _fingerprint_apart(fingerprint, place))
    return (packed >> (place * _PACKED_BITS)) & _PACKED_MASK


@inlined
def recall_wins(memo: Memo, fingerprint: Fingerprint) -> Wins:
    """The least of the counts is NOT_FOUND, unless the memo has them all."""
    packed = recall(memo, fingerprint)
    if packed == NOT_FOUND:
        return won_by(ALL_LOGICS, NOT_FOUND)
    return Wins(
        _count_at(memo, fingerprint, packed, 0),
        _count_at(memo, fingerprint, packed, 1),
        _count_at(memo, fingerprint, packed, 2),
        _count_at(memo, fingerprint, packed, 3),
        _count_at(memo, fingerprint, packed, 4),
        _count_at(memo, fingerprint, packed, 5),
    )


@compiled
def _remember_apart(memo: Memo, fingerprint: Fingerprint, wins: Wins, steps: int) -> None:
    remember(memo, fingerprint, _KEPT_APART, steps)
    for place in range(_LOGIC_COUNT):
        remember(memo, _fingerprint_apart(fingerprint, place), wins[place], steps)


@inlined
def remember_wins(memo: Memo, fingerprint: Fingerprint, wins: Wins, steps: int) -> None:
    if wins.complete_count > _PACKED_MASK:
        _remember_apart(memo, fingerprint, wins, steps)
        return
    packed = 0
    for place in range(_LOGIC_COUNT):
        packed |= wins[place] << (place * _PACKED_BITS)
    remember(memo, fingerprint, packed, steps)
