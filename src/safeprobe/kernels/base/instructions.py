"""Machine instructions that numba lacks."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

WORD = ir.IntType(64)


def instruction(signature: Any, emit: Callable[..., Any]) -> Any:
    """A function of up to two arguments that stands for the LLVM code `emit(builder, *arguments)`."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return emit(builder, *arguments)

    # numba reads the number of arguments from the function that types them.
    typers = [
        lambda _: (signature, generate),
        lambda _, a: (signature, generate),
        lambda _, a, b: (signature, generate),
    ]
    return intrinsic(typers[len(signature.args)])


def _define_operator(kind: Any, plain: Any, in_place: Any, emit: Callable[..., Any]) -> None:
    apply = instruction(kind(kind, kind), emit)

    def implementation(a: Any, b: Any) -> Any:
        return apply(a, b)

    def for_types(a: Any, b: Any) -> Any:
        return implementation if a == kind and b == kind else None

    overload(plain, inline="never")(for_types)
    overload(in_place, inline="never")(for_types)


def _define_invert(kind: Any) -> None:
    invert = instruction(kind(kind), ir.IRBuilder.not_)

    def implementation(a: Any) -> Any:
        return invert(a)

    @overload(operator.invert)
    def for_type(a: Any) -> Any:
        return implementation if a == kind else None


def define_bits(kind: Any, stored_as: Any) -> None:
    """Make a numba type a row of bits, with the operators &, |, ^ and ~."""

    @register_model(type(kind))
    class Model(models.PrimitiveModel):
        def __init__(self, manager: Any, numba_type: Any) -> None:
            super().__init__(manager, numba_type, stored_as)

    _define_operator(kind, operator.and_, operator.iand, ir.IRBuilder.and_)
    _define_operator(kind, operator.or_, operator.ior, ir.IRBuilder.or_)
    _define_operator(kind, operator.xor, operator.ixor, ir.IRBuilder.xor)
    _define_invert(kind)


def _count_ones(builder: Any, word: Any) -> Any:
    return builder.ctpop(word)


def _count_trailing_zeros(builder: Any, word: Any) -> Any:
    undefined_for_zero = ir.IntType(1)(0)
    return builder.cttz(word, undefined_for_zero)


def _highest_bit(builder: Any, word: Any) -> Any:
    undefined_for_zero = ir.IntType(1)(0)
    return builder.sub(WORD(63), builder.ctlz(word, undefined_for_zero))


def clear_lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.and_(bits, builder.sub(bits, bits.type(1)))


def _load(builder: Any, address: Any) -> Any:
    return builder.load_atomic(builder.inttoptr(address, WORD.as_pointer()), "monotonic", align=8)


def _store(builder: Any, address: Any, word: Any) -> Any:
    builder.store_atomic(word, builder.inttoptr(address, WORD.as_pointer()), "monotonic", align=8)
    return word


def _prefetch(builder: Any, address: Any) -> Any:
    pointer = ir.IntType(8).as_pointer()
    option = ir.IntType(32)
    signature = ir.FunctionType(ir.VoidType(), [pointer, option, option, option])
    function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], signature)
    for_reading = option(0)
    in_every_cache = option(3)
    as_data = option(1)
    builder.call(function, [builder.inttoptr(address, pointer), for_reading, in_every_cache, as_data])
    return address


bit_count = instruction(types.int64(types.int64), _count_ones)
lowest_bit = instruction(types.int64(types.int64), _count_trailing_zeros)
highest_bit = instruction(types.int64(types.int64), _highest_bit)
without_lowest_bit = instruction(types.int64(types.int64), clear_lowest_bit)
prefetch = instruction(types.int64(types.int64), _prefetch)
# For memory that threads share: each word is read or written whole, and once.
load_shared = instruction(types.uint64(types.int64), _load)
store_shared = instruction(types.uint64(types.int64, types.uint64), _store)
