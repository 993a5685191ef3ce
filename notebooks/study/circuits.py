"""An AND gate made of three numbers."""

from itertools import product

import safeprobe as sp
from safeprobe.odds.solver import could_be

# The 4s make (0, 2) and (2, 2) both the opposite of the output. The 6 needs three mines among those two, the inputs and
# the slack cell (1, 0). The cell (1, 5) takes up whatever the total has left.
AND_GATE = sp.parse_position(["HFH4FF", "H6FFHH", "HFH4FF"], mines=12)
INPUTS, OUTPUT = ((0, 0), (2, 0)), (1, 4)


def fitting_values() -> list[tuple[bool, ...]]:
    """The values of the inputs and the output with which some layout fits."""
    cases = product((False, True), repeat=3)
    return [values for values in cases if could_be(AND_GATE, dict(zip((*INPUTS, OUTPUT), values, strict=True)))]
