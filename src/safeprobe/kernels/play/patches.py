"""Sets of cells near a number, as the bits of one word.

A *patch* is some of the neighbours of a number, its *owner*. It gives each row a byte:

    directions      bits of a patch
     0  1  2           0   1   2
     3  .  4           8   .  10
     5  6  7          16  17  18

Two patches can share a cell only if their owners are within `REACH` rows and columns. To compare them, both are shifted
into a *frame* of 7×7 cells, which also gives each row a byte, with the first owner at its centre.
"""

from ..base.instructions import lowest_bit
from ..base.jit import inlined

REACH = 2
_ROW_BITS = 8
_ABOVE, _LEFT, _RIGHT, _BELOW = 0b0000_0111, 0b0000_1000, 0b0001_0000, 0b1110_0000  # As sets of directions.


@inlined
def patch_of(directions: int) -> int:
    """The patch of the neighbours in some directions, which are a bit each."""
    above = directions & _ABOVE
    left = (directions & _LEFT) << (8 - 3)  # From its direction to its bit, as drawn above.
    right = (directions & _RIGHT) << (10 - 4)
    below = (directions & _BELOW) << (16 - 5)
    return above | left | right | below


@inlined
def first_cell(patch: int, owner: int, width: int) -> int:
    """The slot of a patch's first cell, on a board of some width."""
    bit = lowest_bit(patch)
    rows_down = bit // _ROW_BITS - 1
    columns_right = bit % _ROW_BITS - 1
    return owner + rows_down * (width + 1) + columns_right


@inlined
def frame_shift(rows_down: int, columns_right: int) -> int:
    """The shift that puts a patch in a frame, given where its owner lies from the frame's centre."""
    return (rows_down + REACH) * _ROW_BITS + columns_right + REACH


@inlined
def lies_inside(cells: int, others: int) -> bool:
    return (cells & ~others) == 0
