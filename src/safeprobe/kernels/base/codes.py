"""The numbers by which Python and the kernels name things to each other."""

from typing import NamedTuple

# What positions hold beside the numbers 0 to 8.
COVERED_CELL = -1
FLAGGED_CELL = -2
BLANK_CELL = -3  # Safe, with its number left out of account.

LOST, WON, GAVE_UP = range(3)

# Ways to read the numbers. Each contains those before it; ZEROS only opens the neighbours of a zero.
ZEROS, SINGLE, SUBSET, COMPLETE = range(4)


class Logic(NamedTuple):
    reading: int
    counts: bool  # Is the mine total used?


NO_LOGIC = Logic(ZEROS, counts=False)
BASIC_LOGIC = Logic(SINGLE, counts=False)
FULL_LOGIC = Logic(COMPLETE, counts=True)


class Dimensions(NamedTuple):
    """A board, as a kernel takes it."""

    width: int
    height: int
    mines: int
