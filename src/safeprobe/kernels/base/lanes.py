"""A 256-bit word with one game to a bit."""

from typing import Any, TypeAlias

from llvmlite import ir
from numba import types

from .instructions import bit_count, define_bits, instruction
from .jit import inlined

Lanes: TypeAlias = Any
Pointer: TypeAlias = Any

WORDS = 4
LANES = 64 * WORDS
_VECTOR = ir.VectorType(ir.IntType(64), WORDS)  # LLVM lowers this to whatever the processor has.


class _LanesType(types.Type):
    bitwidth = LANES


lanes_type = _LanesType("Lanes")


define_bits(lanes_type, _VECTOR)

_WIDE = ir.IntType(LANES)
no_lanes = instruction(lanes_type(), lambda _: _VECTOR([0] * WORDS))
all_lanes = instruction(lanes_type(), lambda _: _VECTOR([-1] * WORDS))
any_lane = instruction(types.boolean(lanes_type), lambda b, x: b.icmp_unsigned("!=", b.bitcast(x, _WIDE), _WIDE(0)))
word_of = instruction(types.int64(lanes_type, types.int64), ir.IRBuilder.extract_element)
words = instruction(
    types.CPointer(types.int64)(types.CPointer(lanes_type)), lambda b, x: b.bitcast(x, ir.IntType(64).as_pointer())
)


@inlined
def lane_count(lanes: Lanes) -> int:
    count = 0
    for word in range(WORDS):
        count += bit_count(word_of(lanes, word))
    return count


@inlined
def bit_at(slices: Pointer, cell: int, lane: int) -> int:
    return words(slices)[WORDS * cell + (lane >> 6)] >> (lane & 63) & 1


@inlined
def set_bit(slices: Pointer, cell: int, lane: int) -> None:
    words(slices)[WORDS * cell + (lane >> 6)] |= 1 << (lane & 63)


@inlined
def clear_bit(slices: Pointer, cell: int, lane: int) -> None:
    words(slices)[WORDS * cell + (lane >> 6)] &= ~(1 << (lane & 63))
