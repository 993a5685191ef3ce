"""Six counts in the walk's memo."""

import numba
import numpy as np
import pytest

from safeprobe.kernels.base.memory import Size
from safeprobe.kernels.count.six_counts import Wins, recall_wins, remember_wins
from safeprobe.kernels.ways.memo import BUCKET_BYTES, NOT_FOUND, Fingerprint, Memo, attach


@numba.njit
def stored_and_recalled(memo, buckets, wins):
    attach(memo, buckets)
    fingerprint = Fingerprint(np.uint64(0x9E3779B97F4A7C15), np.uint64(12345))
    remember_wins(memo, fingerprint, wins, 1)
    return recall_wins(memo, fingerprint)


def round_trip(largest, bucket_count):
    wins = Wins(0, 1, largest // 3, largest // 2, largest - 1, largest)
    return wins, stored_and_recalled(Memo(Size(1)), np.zeros((bucket_count, BUCKET_BYTES), np.uint8), wins)


@pytest.mark.parametrize("largest", [2, 2**9 - 1, 2**9, 2**18 - 1, 2**18, 2**27 - 1, 2**27, 2**54 - 1])
def test_counts_of_every_size_come_back_whole(largest):
    wins, recalled = round_trip(largest, bucket_count=1000)
    assert recalled == wins


def test_counts_that_do_not_all_fit_are_not_found():
    _, recalled = round_trip(2**40, bucket_count=1)  # Six entries, and room for five.
    assert NOT_FOUND in recalled
