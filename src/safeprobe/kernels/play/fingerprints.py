"""The walk's table: counts, under 128-bit fingerprints of their positions. It is only a cache.

Threads share it without locks. An entry is its content, and each half of its fingerprint XORed with that content. So
one that is read while half written matches no fingerprint, except by the same chance as any other clash.
"""

from typing import TypeAlias

import numpy as np

from ..base.instructions import load_shared, prefetch, store_shared
from ..base.jit import inlined, wide
from ..base.masks import Mask, high_half, low_half
from ..base.memory import Struct
from ..base.streams import mix

Fingerprint: TypeAlias = tuple[np.uint64, np.uint64]

BUCKET_BYTES, ENTRIES_A_BUCKET = 128, 5
COUNT_BITS = 57  # Above them in the content is the logarithm of the steps that the count took.
_ENTRY_BYTES, _CACHE_LINE = 24, 64


class Fingerprints(Struct):
    address: int
    buckets: int


@inlined
def scrambled(cells: Mask, salt: np.uint64) -> Fingerprint:
    """One to one, with each bit of the result depending on every cell."""
    low = mix(low_half(cells) ^ salt)
    high = mix(high_half(cells) + low)
    return mix(low + high), high


@inlined
def _bucket(table: Fingerprints, fingerprint: Fingerprint) -> int:
    return table.address + BUCKET_BYTES * (wide(fingerprint[0] >> np.uint64(33)) * table.buckets >> 31)


@inlined
def expect(table: Fingerprints, fingerprint: Fingerprint) -> None:
    """Start fetching a bucket, which takes as long as a hundred instructions or more."""
    prefetch(_bucket(table, fingerprint))
    prefetch(_bucket(table, fingerprint) + _CACHE_LINE)


@inlined
def recall(table: Fingerprints, fingerprint: Fingerprint) -> int:
    """The count, or -1."""
    bucket = _bucket(table, fingerprint)
    for place in range(ENTRIES_A_BUCKET):
        entry = bucket + _ENTRY_BYTES * place
        content = load_shared(entry)
        if load_shared(entry + 8) ^ content == fingerprint[0] and load_shared(entry + 16) ^ content == fingerprint[1]:
            return wide(content) & (1 << COUNT_BITS) - 1
    return -1


@inlined
def remember(table: Fingerprints, fingerprint: Fingerprint, count: int, steps: int) -> None:
    """In place of the entry that would be cheapest to count again."""
    bucket = entry = _bucket(table, fingerprint)
    cheapest = load_shared(entry)
    for place in range(1, ENTRIES_A_BUCKET):
        other = load_shared(bucket + _ENTRY_BYTES * place)
        if other < cheapest:
            entry, cheapest = bucket + _ENTRY_BYTES * place, other
    cost = 0
    while steps >> cost:
        cost += 1
    content = np.uint64(cost << COUNT_BITS | count)
    store_shared(entry, content)
    store_shared(entry + 8, fingerprint[0] ^ content)
    store_shared(entry + 16, fingerprint[1] ^ content)
