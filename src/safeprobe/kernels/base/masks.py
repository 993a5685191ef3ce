"""A set of cells of a small board, as one 128-bit word.

Rows lie end to end with a spare bit between them, so that a shift by one never carries a cell into another row.
"""

from math import comb
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types

from .instructions import WORD, define_bits, instruction
from .jit import compiled, inlined
from .memory import Struct, array

Mask: TypeAlias = Any

MASK_BITS = 128
_BITS = ir.IntType(MASK_BITS)

_CHOOSE = np.array([[comb(cells, mines) for mines in range(9)] for cells in range(9)])
_MOST_CHOICES = comb(8, 4)
# [k, i]: the i-th byte with k bits set. The first comb(n, k) of them use only the low n bits.
_WITH_BITS = np.array([np.resize([n for n in range(256) if n.bit_count() == k], _MOST_CHOICES) for k in range(9)])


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
placed = instruction(mask_type(types.int64, types.int64), lambda b, x, n: b.shl(b.zext(x, _BITS), b.zext(n, _BITS)))
_smeared = instruction(
    mask_type(mask_type, types.int64),
    lambda b, x, n: b.or_(x, b.or_(b.shl(x, b.zext(n, _BITS)), b.lshr(x, b.zext(n, _BITS)))),
)


@inlined
def touching(cells: Mask, stride: int) -> Mask:
    """The cells and their neighbours, and perhaps some spare bits. The stride must be below 128."""
    return _smeared(_smeared(cells, 1), stride)


class MaskShape(Struct):
    stride: int
    around = array(mask_type, MASK_BITS)
    subsets = array(mask_type, 256)


@compiled
def shape_masks(shape: MaskShape, width: int, height: int) -> Mask:
    """Returns all the board's cells."""
    shape.stride, board = width + 1 if height > 1 else 0, no_cells()
    for index in range(width * height):
        board |= only(index + index // width)
    for cell in range(MASK_BITS):
        shape.around[cell] = touching(only(cell), shape.stride) & board & ~only(cell)
    return board


@inlined
def list_subsets(shape: MaskShape, cells: Mask) -> None:
    """Of up to eight cells, for `subset_of_size`."""
    shape.subsets[0], count = no_cells(), 1
    while any_cell(cells):
        cell, cells = cells ^ all_but_first(cells), all_but_first(cells)
        for index in range(count):
            shape.subsets[count + index] = shape.subsets[index] | cell
        count *= 2


@inlined
def choose(cells: int, size: int) -> int:
    return _CHOOSE[np.uint64(cells), np.uint64(size)]


@inlined
def subset_of_size(shape: MaskShape, size: int, choice: int) -> Mask:
    return shape.subsets[_WITH_BITS[np.uint64(size), np.uint64(choice)]]
