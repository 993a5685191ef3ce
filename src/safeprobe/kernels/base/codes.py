"""The numbers by which Python and the kernels name things to each other."""

from typing import NamedTuple

# What positions hold beside the numbers 0 to 8. A blank cell is safe, and its number is left out of account.
COVERED_CELL, FLAGGED_CELL, BLANK_CELL = -1, -2, -3

LOST, WON, GAVE_UP = range(3)

# Ways to read the numbers. Each contains those before it; ZEROS only opens the neighbours of a zero.
ZEROS, SINGLE, SUBSET, COMPLETE = range(4)


class Logic(NamedTuple):
    reading: int
    counts: bool  # Is the mine total used?


NO_LOGIC, BASIC_LOGIC, FULL_LOGIC = Logic(ZEROS, False), Logic(SINGLE, False), Logic(COMPLETE, True)
