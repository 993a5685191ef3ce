"""A 256-bit word with one game to a bit."""

from typing import Any, TypeAlias

from llvmlite import ir
from numba import types

from .instructions import WORD, bit_count, define_bits, instruction
from .jit import inlined

Lanes: TypeAlias = Any
Pointer: TypeAlias = Any  # To the first item of an array in a struct.

WORDS = 4
LANES = 64 * WORDS
_VECTOR = ir.VectorType(WORD, WORDS)  # LLVM lowers this to whatever the processor has.


class _LanesType(types.Type):
    bitwidth = LANES


lanes_type = _LanesType("Lanes")


define_bits(lanes_type, _VECTOR)


def _any_lane(builder: Any, lanes: Any) -> Any:
    one_integer = ir.IntType(LANES)
    return builder.icmp_unsigned("!=", builder.bitcast(lanes, one_integer), one_integer(0))


def _words(builder: Any, slices: Any) -> Any:
    return builder.bitcast(slices, WORD.as_pointer())


no_lanes = instruction(lanes_type(), lambda _: _VECTOR([0] * WORDS))
all_lanes = instruction(lanes_type(), lambda _: _VECTOR([-1] * WORDS))
any_lane = instruction(types.boolean(lanes_type), _any_lane)
word_of = instruction(types.int64(lanes_type, types.int64), ir.IRBuilder.extract_element)
# An array of lanes, seen as an array of 64-bit words.
words = instruction(types.CPointer(types.int64)(types.CPointer(lanes_type)), _words)


@inlined
def lane_count(lanes: Lanes) -> int:
    count = 0
    for word in range(WORDS):
        count += bit_count(word_of(lanes, word))
    return count


@inlined
def _word_index(cell: int, lane: int) -> int:
    return WORDS * cell + (lane >> 6)


@inlined
def bit_at(slices: Pointer, cell: int, lane: int) -> int:
    return (words(slices)[_word_index(cell, lane)] >> (lane & 63)) & 1


@inlined
def set_bit_if(slices: Pointer, cell: int, lane: int, bit: int) -> None:
    """`bit` is 0 or 1."""
    words(slices)[_word_index(cell, lane)] |= bit << (lane & 63)


@inlined
def set_bit(slices: Pointer, cell: int, lane: int) -> None:
    set_bit_if(slices, cell, lane, bit=1)


@inlined
def clear_bit(slices: Pointer, cell: int, lane: int) -> None:
    words(slices)[_word_index(cell, lane)] &= ~(1 << (lane & 63))
