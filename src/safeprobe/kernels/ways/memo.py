"""The memo of a walk or a search: a hash table of counts, under 128-bit fingerprints of their positions.

It may forget any of them. A fingerprint says nothing of the board's shape, so one memo serves one board.

Threads share it without locks. An entry is three words: its content, and each half of its fingerprint XORed with that
content. So one that is read while half written matches no fingerprint, except by the same chance as any other clash.
"""

from typing import NamedTuple

import numpy as np

from ..base.instructions import highest_bit, load_shared, prefetch, store_shared
from ..base.jit import inlined, wide
from ..base.masks import Mask, high_half, low_half
from ..base.memory import Struct
from ..base.streams import mix

BUCKET_BYTES = 128
ENTRIES_A_BUCKET = 5
# An entry's content is a count, and above that its cost: the logarithm of the steps that it took. `census` refuses a
# board whose counts might not fit.
COUNT_BITS = 57
NOT_FOUND = -1

_COUNT_MASK = (1 << COUNT_BITS) - 1
_ENTRY_BYTES = 24
# Offsets within an entry:
_CONTENT = 0
_LOW_CHECK = 8
_HIGH_CHECK = 16
_CACHE_LINE = 64
_PLACE_BITS = 31  # Of a fingerprint, that choose its bucket.


class Fingerprint(NamedTuple):
    low: np.uint64
    high: np.uint64


class Memo(Struct):
    address: int
    bucket_count: int


def empty_buckets(count: int) -> np.ndarray:
    """Each starts on a cache line."""
    size = count * BUCKET_BYTES
    space = np.zeros(size + BUCKET_BYTES, np.uint8)
    start = -space.ctypes.data % BUCKET_BYTES
    return space[start : start + size].reshape(count, BUCKET_BYTES)


@inlined
def scrambled(cells: Mask, salt: np.uint64) -> Fingerprint:
    """One to one, with each bit of the result depending on every cell."""
    low = mix(low_half(cells) ^ salt)
    high = mix(high_half(cells) + low)
    return Fingerprint(mix(low + high), high)


@inlined
def added(a: Fingerprint, b: Fingerprint) -> Fingerprint:
    return Fingerprint(a.low + b.low, a.high + b.high)


@inlined
def attach(memo: Memo, buckets: np.ndarray) -> None:
    """The caller keeps `buckets[bucket, byte]` alive for as long as the memo is used."""
    memo.address = wide(buckets.ctypes.data)
    memo.bucket_count = len(buckets)


@inlined
def _bucket_address(memo: Memo, fingerprint: Fingerprint) -> int:
    top_bits = wide(fingerprint.low >> np.uint64(64 - _PLACE_BITS))
    bucket = (top_bits * memo.bucket_count) >> _PLACE_BITS
    return memo.address + BUCKET_BYTES * bucket


@inlined
def prefetch_bucket(memo: Memo, fingerprint: Fingerprint) -> None:
    """Start fetching a bucket, which takes as long as a hundred instructions or more."""
    bucket = _bucket_address(memo, fingerprint)
    prefetch(bucket)
    prefetch(bucket + _CACHE_LINE)


@inlined
def recall(memo: Memo, fingerprint: Fingerprint) -> int:
    """The count, or NOT_FOUND."""
    bucket = _bucket_address(memo, fingerprint)
    for place in range(ENTRIES_A_BUCKET):
        entry = bucket + _ENTRY_BYTES * place
        content = load_shared(entry + _CONTENT)
        if load_shared(entry + _LOW_CHECK) ^ content != fingerprint.low:
            continue
        if load_shared(entry + _HIGH_CHECK) ^ content == fingerprint.high:
            return wide(content) & _COUNT_MASK
    return NOT_FOUND


@inlined
def _cheapest_entry(bucket: int) -> int:
    """The one that would be quickest to count again. Costs lie in the top bits, and an empty entry is all zeros."""
    cheapest = bucket
    least = load_shared(cheapest + _CONTENT)
    for place in range(1, ENTRIES_A_BUCKET):
        entry = bucket + _ENTRY_BYTES * place
        content = load_shared(entry + _CONTENT)
        if content < least:
            cheapest = entry
            least = content
    return cheapest


@inlined
def _write(entry: int, fingerprint: Fingerprint, count: int, steps: int) -> None:
    cost = highest_bit(steps) + 1
    content = np.uint64((cost << COUNT_BITS) | count)
    store_shared(entry + _CONTENT, content)
    store_shared(entry + _LOW_CHECK, fingerprint.low ^ content)
    store_shared(entry + _HIGH_CHECK, fingerprint.high ^ content)


@inlined
def remember(memo: Memo, fingerprint: Fingerprint, count: int, steps: int) -> None:
    _write(_cheapest_entry(_bucket_address(memo, fingerprint)), fingerprint, count, steps)


@inlined
def revise(memo: Memo, fingerprint: Fingerprint, count: int, steps: int) -> None:
    """As `remember`, for a position that may be in the memo already, with a count that this one is to replace."""
    bucket = _bucket_address(memo, fingerprint)
    for place in range(ENTRIES_A_BUCKET):
        entry = bucket + _ENTRY_BYTES * place
        if load_shared(entry + _LOW_CHECK) ^ load_shared(entry + _CONTENT) == fingerprint.low:
            _write(entry, fingerprint, count, steps)
            return
    remember(memo, fingerprint, count, steps)
