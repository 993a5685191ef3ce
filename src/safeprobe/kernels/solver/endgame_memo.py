"""What the endgame search has found out about sets of layouts. A new entry evicts whatever was in its bucket."""

from numba import types

from ..base.jit import inlined
from ..base.memory import Size, Struct, array

NOT_KNOWN = -1

_FEWEST_BUCKETS = 1 << 10
_MOST_BUCKETS = 1 << 23
_STEPS_A_BUCKET = 128


def _bucket_count(size: Size) -> int:
    wanted = size.steps // _STEPS_A_BUCKET
    next_power_of_two = 1 << wanted.bit_length()
    return min(max(next_power_of_two, _FEWEST_BUCKETS), _MOST_BUCKETS)


class Memo(Struct):
    bucket_mask: int
    generation: int  # Entries of earlier generations are void.

    # By bucket.
    key = array(types.int64, _bucket_count)
    written_in = array(types.int64, _bucket_count)  # A generation.
    wins = array(types.int16, _bucket_count)
    is_exact = array(types.uint8, _bucket_count)  # Otherwise `wins` is an upper bound.


@inlined
def begin_memo(memo: Memo, steps: int) -> None:
    """Forget everything. The buckets in use follow from the steps alone, so a search goes alike in any memory."""
    buckets = _FEWEST_BUCKETS
    while buckets <= steps // _STEPS_A_BUCKET and buckets < _MOST_BUCKETS:
        buckets *= 2
    memo.bucket_mask = buckets - 1
    memo.generation += 1


@inlined
def recall(memo: Memo, key: int, bar: int) -> int:
    """A set's wins, or `bar` if that is more; NOT_KNOWN if the memo can't tell."""
    bucket = key & memo.bucket_mask
    if memo.key[bucket] != key or memo.written_in[bucket] != memo.generation:
        return NOT_KNOWN
    wins = memo.wins[bucket]
    if memo.is_exact[bucket] or wins <= bar:
        return max(wins, bar)
    return NOT_KNOWN


@inlined
def remember(memo: Memo, key: int, wins: int, is_exact: bool) -> None:
    bucket = key & memo.bucket_mask
    memo.key[bucket] = key
    memo.written_in[bucket] = memo.generation
    memo.wins[bucket] = wins
    memo.is_exact[bucket] = is_exact
