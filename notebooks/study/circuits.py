"""An AND gate made of three numbers."""

import safeprobe as sp
from safeprobe import player

# The 4s make (0, 2) and (2, 2) both the opposite of the output. The 6 needs three mines among those two, the inputs and
# the slack cell (1, 0). The cell (1, 5) takes up whatever the total has left.
AND_GATE = sp.parse_position(["HFH4FF", "H6FFHH", "HFH4FF"], mines=12)
INPUTS = (0, 0), (2, 0)
OUTPUT = (1, 4)


def fitting_values() -> list[tuple[bool, ...]]:
    """The values of the inputs and the output with which some layout fits."""
    view = player.View.of(AND_GATE)
    values = set()
    for mines in player.assignments(view.constraints() | {view.total()}):
        values.add(tuple(cell in mines for cell in (*INPUTS, OUTPUT)))
    return sorted(values)
