"""A set of cells of a small board, as one 128-bit word.

Rows lie end to end with a spare bit between them, so that a shift by one never carries a cell into another row.
"""

from typing import Any, TypeAlias

from llvmlite import ir
from numba import types

from .instructions import WORD, define_bits, instruction
from .jit import inlined

Mask: TypeAlias = Any

MASK_BITS = 128
_BITS = ir.IntType(MASK_BITS)


class _MaskType(types.Type):
    bitwidth = MASK_BITS


mask_type = _MaskType("Mask")
define_bits(mask_type, _BITS)

no_cells = instruction(mask_type(), lambda _: _BITS(0))
only = instruction(mask_type(types.int64), lambda b, n: b.shl(_BITS(1), b.zext(n, _BITS)))
any_cell = instruction(types.boolean(mask_type), lambda b, x: b.icmp_unsigned("!=", x, _BITS(0)))
size_of = instruction(types.int64(mask_type), lambda b, x: b.trunc(b.ctpop(x), WORD))
first_of = instruction(types.int64(mask_type), lambda b, x: b.trunc(b.cttz(x, ir.IntType(1)(1)), WORD))
all_but_first = instruction(mask_type(mask_type), lambda b, x: b.and_(x, b.sub(x, _BITS(1))))
low_half = instruction(types.uint64(mask_type), lambda b, x: b.trunc(x, WORD))
high_half = instruction(types.uint64(mask_type), lambda b, x: b.trunc(b.lshr(x, _BITS(64)), WORD))
_smeared = instruction(
    mask_type(mask_type, types.int64),
    lambda b, x, n: b.or_(x, b.or_(b.shl(x, b.zext(n, _BITS)), b.lshr(x, b.zext(n, _BITS)))),
)


@inlined
def touching(cells: Mask, stride: int) -> Mask:
    """The cells and their neighbours, and perhaps some spare bits. The stride must be below 128."""
    return _smeared(_smeared(cells, 1), stride)
