"""A 256-bit word with one game to a bit, and other bit tricks that numba lacks."""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

from .jit import inlined

Lanes: TypeAlias = Any
Pointer: TypeAlias = Any

WORDS = 4
LANES = 64 * WORDS
_VECTOR = ir.VectorType(ir.IntType(64), WORDS)  # LLVM lowers this to whatever the processor has.


class _LanesType(types.Type):
    bitwidth = LANES


lanes_type = _LanesType("Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _instruction(signature: Any, emit: Callable[..., Any]) -> Any:
    """A function of up to two arguments that stands for the LLVM code `emit(builder, *arguments)`."""
    typed = signature, lambda _context, builder, _signature, arguments: emit(builder, *arguments)
    return intrinsic([lambda _: typed, lambda _, a: typed, lambda _, a, b: typed][len(signature.args)])


def _define_operator(plain: Any, in_place: Any, emit: Callable[..., Any]) -> None:
    apply = _instruction(lanes_type(lanes_type, lanes_type), emit)
    for symbol in plain, in_place:
        overload(symbol, inline="never")(lambda a, b: (lambda a, b: apply(a, b)) if a == b == lanes_type else None)


_define_operator(operator.and_, operator.iand, ir.IRBuilder.and_)
_define_operator(operator.or_, operator.ior, ir.IRBuilder.or_)
_define_operator(operator.xor, operator.ixor, ir.IRBuilder.xor)
_invert = _instruction(lanes_type(lanes_type), ir.IRBuilder.not_)
overload(operator.invert)(lambda a: (lambda a: _invert(a)) if a == lanes_type else None)

_WIDE = ir.IntType(LANES)
no_lanes = _instruction(lanes_type(), lambda _: _VECTOR([0] * WORDS))
all_lanes = _instruction(lanes_type(), lambda _: _VECTOR([-1] * WORDS))
any_lane = _instruction(types.boolean(lanes_type), lambda b, x: b.icmp_unsigned("!=", b.bitcast(x, _WIDE), _WIDE(0)))
word_of = _instruction(types.int64(lanes_type, types.int64), ir.IRBuilder.extract_element)
words = _instruction(
    types.CPointer(types.int64)(types.CPointer(lanes_type)), lambda b, x: b.bitcast(x, ir.IntType(64).as_pointer())
)
bit_count = _instruction(types.int64(types.int64), lambda b, x: b.ctpop(x))
lowest_bit = _instruction(types.int64(types.int64), lambda b, x: b.cttz(x, ir.IntType(1)(0)))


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
