"""What the endgame search has found out about sets of layouts. A new entry evicts whatever was in its slot."""

from numba import types

from ..base.jit import inlined
from ..base.memory import Size, Struct, array

NOT_KNOWN = -1

_FEWEST_SLOTS = 1 << 10
_MOST_SLOTS = 1 << 23
_STEPS_A_SLOT = 128


def _slot_count(size: Size) -> int:
    wanted = size.steps // _STEPS_A_SLOT
    next_power_of_two = 1 << wanted.bit_length()
    return min(max(next_power_of_two, _FEWEST_SLOTS), _MOST_SLOTS)


class Memo(Struct):
    slot_mask: int
    generation: int  # Entries of earlier generations are void.

    # By slot.
    key = array(types.int64, _slot_count)
    written_in = array(types.int64, _slot_count)  # A generation.
    wins = array(types.int16, _slot_count)
    is_exact = array(types.uint8, _slot_count)  # Otherwise `wins` is an upper bound.


@inlined
def begin_memo(memo: Memo, steps: int) -> None:
    """Forget everything. The slots in use follow from the steps alone, so a search goes alike in any memory."""
    slots = _FEWEST_SLOTS
    while slots <= steps // _STEPS_A_SLOT and slots < _MOST_SLOTS:
        slots *= 2
    memo.slot_mask = slots - 1
    memo.generation += 1


@inlined
def recall(memo: Memo, key: int, bar: int) -> int:
    """A set's wins, or `bar` if that is more; NOT_KNOWN if the memo can't tell."""
    slot = key & memo.slot_mask
    if memo.key[slot] != key or memo.written_in[slot] != memo.generation:
        return NOT_KNOWN
    wins = memo.wins[slot]
    if memo.is_exact[slot] or wins <= bar:
        return max(wins, bar)
    return NOT_KNOWN


@inlined
def remember(memo: Memo, key: int, wins: int, is_exact: bool) -> None:
    slot = key & memo.slot_mask
    memo.key[slot] = key
    memo.written_in[slot] = memo.generation
    memo.wins[slot] = wins
    memo.is_exact[slot] = is_exact
