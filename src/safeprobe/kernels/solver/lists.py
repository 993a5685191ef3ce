"""Lists as kernels hold them: an array, and a count of the items in use."""

from ..base.jit import inlined
from ..base.lanes import Pointer


@inlined
def append_if(items: Pointer, count: int, item: int, wanted: bool) -> int:
    """Add an item to a list if it is wanted, and return the new count. The array needs one place to spare."""
    items[count] = item  # An `if` here makes Expert games by `safest` 6% slower.
    return count + wanted
