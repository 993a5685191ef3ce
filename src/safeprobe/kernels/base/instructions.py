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
    typed = signature, lambda _context, builder, _signature, arguments: emit(builder, *arguments)
    return intrinsic([lambda _: typed, lambda _, a: typed, lambda _, a, b: typed][len(signature.args)])


def _define_operator(kind: Any, plain: Any, in_place: Any, emit: Callable[..., Any]) -> None:
    apply = instruction(kind(kind, kind), emit)
    for symbol in plain, in_place:
        overload(symbol, inline="never")(lambda a, b: (lambda a, b: apply(a, b)) if a == b == kind else None)


def define_bits(kind: Any, stored_as: Any) -> None:
    """Make a numba type a row of bits, with the operators &, |, ^ and ~."""

    @register_model(type(kind))
    class Model(models.PrimitiveModel):
        def __init__(self, manager: Any, numba_type: Any) -> None:
            super().__init__(manager, numba_type, stored_as)

    _define_operator(kind, operator.and_, operator.iand, ir.IRBuilder.and_)
    _define_operator(kind, operator.or_, operator.ior, ir.IRBuilder.or_)
    _define_operator(kind, operator.xor, operator.ixor, ir.IRBuilder.xor)
    invert = instruction(kind(kind), ir.IRBuilder.not_)
    overload(operator.invert)(lambda a: (lambda a: invert(a)) if a == kind else None)


def _store(builder: Any, address: Any, word: Any) -> Any:
    builder.store_atomic(word, builder.inttoptr(address, WORD.as_pointer()), "monotonic", 8)
    return word


def _prefetch(builder: Any, address: Any) -> Any:
    byte, small = ir.IntType(8).as_pointer(), ir.IntType(32)
    function = builder.module.declare_intrinsic(
        "llvm.prefetch", [byte], ir.FunctionType(ir.VoidType(), [byte, *[small] * 3])
    )
    builder.call(function, [builder.inttoptr(address, byte), small(0), small(3), small(1)])  # Read, keep, data.
    return address


bit_count = instruction(types.int64(types.int64), lambda b, x: b.ctpop(x))
lowest_bit = instruction(types.int64(types.int64), lambda b, x: b.cttz(x, ir.IntType(1)(0)))
# For memory that threads share: each word is read or written whole, and once.
load_shared = instruction(
    types.uint64(types.int64), lambda b, x: b.load_atomic(b.inttoptr(x, WORD.as_pointer()), "monotonic", 8)
)
store_shared = instruction(types.uint64(types.int64, types.uint64), _store)
prefetch = instruction(types.int64(types.int64), _prefetch)
