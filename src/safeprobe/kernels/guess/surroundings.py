"""What lies around an unsettled cell."""

from ..base.instructions import bit_count
from ..base.jit import compiled, inlined, wide
from ..solver.view import UNSETTLED, SolverView
from .mind import Mind

DIRECTIONS = 8


@inlined
def unsettled_neighbours(view: SolverView, cell: int) -> int:
    """How many it has. A cell with few is sheltered: its number is the likelier to settle them."""
    return bit_count(wide(view.around[cell]))


@compiled
def far_from_numbers(mind: Mind, view: SolverView, cell: int) -> bool:
    """Are it and its unsettled neighbours all interior? Such cells differ only in how many of those they have."""
    if not mind.is_interior[cell]:
        return False
    for direction in range(DIRECTIONS):
        near = cell + view.offsets[direction]
        if view.state[near] == UNSETTLED and not mind.is_interior[near]:
            return False
    return True
