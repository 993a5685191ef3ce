"""How kernels number cells.

Rows lie end to end with one wall cell between them and a row of wall above and below, so that every cell has eight
neighbours at fixed offsets and no loop tests for an edge.
"""

from .jit import inlined

MAX_SIDE = 128
MAX_CELLS = MAX_SIDE * MAX_SIDE
# Room for the walls, and then a little, so that arrays of this length don't compete for the same cache sets.
SLOTS = 17_066
NO_CELL = -1


@inlined
def slot(width: int, row: int, column: int) -> int:
    return (row + 1) * (width + 1) + column + 1


@inlined
def slot_count(width: int, height: int) -> int:
    return (height + 2) * (width + 1) + 1


@inlined
def slot_of(width: int, index: int) -> int:
    """The slot of the cell that comes `index`-th in reading order."""
    return slot(width, index // width, index % width)


@inlined
def index_of(width: int, cell: int) -> int:
    """The inverse of `slot_of`."""
    row = cell // (width + 1) - 1
    column = cell % (width + 1) - 1
    return row * width + column


@inlined
def row_slots(width: int, row: int) -> range:
    return range(slot(width, row, 0), slot(width, row, width))


@inlined
def board_slots(width: int, height: int) -> range:
    """From the first cell to the last, with the walls between the rows."""
    return range(slot(width, 0, 0), slot(width, height - 1, width))
