"""A set of cells of a small board, as one 128-bit word.

Rows lie end to end with a spare bit between them, so that a shift by one never carries a cell into another row.
"""

from math import comb
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types

from .instructions import WORD, clear_lowest_bit, define_bits, instruction
from .jit import compiled, inlined
from .memory import Struct, array

Mask: TypeAlias = Any

MASK_BITS = 128
_BITS = ir.IntType(MASK_BITS)

MOST_CHOICES = comb(8, 4)  # Of mines among a cell's neighbours.


def _bytes_with(bits: int) -> np.ndarray:
    """In increasing order, so that the first comb(n, bits) of them use only the low n bits. Padded to one length."""
    return np.resize([byte for byte in range(256) if byte.bit_count() == bits], MOST_CHOICES)


_CHOOSE = np.array([[comb(cells, mines) for mines in range(9)] for cells in range(9)])
_BYTES_WITH = np.array([_bytes_with(bits) for bits in range(9)])


class _MaskType(types.Type):
    bitwidth = MASK_BITS


mask_type = _MaskType("Mask")
define_bits(mask_type, _BITS)


def _placed(builder: Any, word: Any, shift: Any) -> Any:
    return builder.shl(builder.zext(word, _BITS), builder.zext(shift, _BITS))


def _first_of(builder: Any, cells: Any) -> Any:
    undefined_for_zero = ir.IntType(1)(1)
    return builder.trunc(builder.cttz(cells, undefined_for_zero), WORD)


def _first_alone(builder: Any, cells: Any) -> Any:
    return builder.and_(cells, builder.neg(cells))


def _lesser(builder: Any, cells: Any, others: Any) -> Any:
    return builder.select(builder.icmp_unsigned("<", cells, others), cells, others)


def _high_half(builder: Any, cells: Any) -> Any:
    return builder.trunc(builder.lshr(cells, _BITS(64)), WORD)


def _spread(builder: Any, cells: Any, step: Any) -> Any:
    shift = builder.zext(step, _BITS)
    either_way = builder.or_(builder.shl(cells, shift), builder.lshr(cells, shift))
    return builder.or_(cells, either_way)


no_cells = instruction(mask_type(), lambda _: _BITS(0))
only = instruction(mask_type(types.int64), lambda builder, cell: _placed(builder, WORD(1), cell))
any_cell = instruction(types.boolean(mask_type), lambda builder, cells: builder.icmp_unsigned("!=", cells, _BITS(0)))
size_of = instruction(types.int64(mask_type), lambda builder, cells: builder.trunc(builder.ctpop(cells), WORD))
first_of = instruction(types.int64(mask_type), _first_of)  # There must be one.
first_alone = instruction(mask_type(mask_type), _first_alone)
all_but_first = instruction(mask_type(mask_type), clear_lowest_bit)
lesser = instruction(mask_type(mask_type, mask_type), _lesser)  # As numbers.
low_half = instruction(types.uint64(mask_type), lambda builder, cells: builder.trunc(cells, WORD))
high_half = instruction(types.uint64(mask_type), _high_half)
placed = instruction(mask_type(types.int64, types.int64), _placed)  # A word's bits, from some cell on.
_spread_by = instruction(mask_type(mask_type, types.int64), _spread)  # The cells, and those a step either way.


@inlined
def bit_of(width: int, row: int, column: int) -> int:
    return row * (width + 1) + column


@inlined
def touching(cells: Mask, stride: int) -> Mask:
    """The cells and their neighbours, and perhaps some spare bits. The stride is at most 64, as two rows must fit."""
    along_rows = _spread_by(cells, 1)
    if stride == 64:
        return _spread_by(along_rows, 64)
    # A shift that is known to be under a word is quicker: by 5% to 10% of the walk for all six logics.
    return _spread_by(along_rows, stride & 63)


class MaskShape(Struct):
    stride: int  # From a cell to the one below it.
    around = array(mask_type, MASK_BITS)  # Each cell's neighbours.
    subsets = array(mask_type, 256)  # See `list_subsets`.


@compiled
def shape_masks(shape: MaskShape, width: int, height: int) -> Mask:
    """Returns all the board's cells."""
    shape.stride = width + 1 if height > 1 else 0  # One row may be too long to shift by.
    board = no_cells()
    for row in range(height):
        for column in range(width):
            board |= only(bit_of(width, row, column))
    for cell in range(MASK_BITS):
        shape.around[cell] = touching(only(cell), shape.stride) & board & ~only(cell)
    return board


@inlined
def list_subsets(shape: MaskShape, cells: Mask) -> None:
    """Of up to eight cells, for `subset_of_size`. Bit i of a subset's index says whether it has the i-th cell."""
    shape.subsets[0] = no_cells()
    count = 1
    while any_cell(cells):
        others = all_but_first(cells)
        first = cells ^ others
        for index in range(count):
            shape.subsets[count + index] = shape.subsets[index] | first
        count *= 2
        cells = others


@inlined
def choose(cells: int, size: int) -> int:
    return _CHOOSE[cells, size]


@inlined
def subset_of_size(shape: MaskShape, size: int, choice: int) -> Mask:
    """One of the `choose(cells, size)` subsets of that size, among those last listed."""
    return shape.subsets[_BYTES_WITH[size, choice]]
