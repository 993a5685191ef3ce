"""Sort the frontier's cells into groups, by the numbers that they touch.

Groups form a tree. All cells start at the root, and each number in turn splits a child off every group that it meets,
for the cells that it touches. So two cells end in the same group just when they touch the same numbers, and those
numbers lie on the way from that group to the root. A cell's last group becomes its box.
"""

from ..base.instructions import bit_count, without_lowest_bit
from ..base.jit import compiled, inlined, wide
from .frontier import NO_BOX, ROOT_GROUP, Frontier
from .pending import NO_NUMBER
from .view import append_if, neighbour


@inlined
def _write_group(frontier: Frontier, group: int, parent: int, number: int) -> None:
    frontier.group_parent[group] = parent
    frontier.group_number[group] = number
    frontier.group_child[group] = ROOT_GROUP
    frontier.group_size[group] = 0
    frontier.group_box[group] = NO_BOX


@inlined
def _move_to_child(frontier: Frontier, cell: int, number: int, first_new: int, group_count: int) -> int:
    """Move a cell to the child that a number splits from its group, and return the new count of groups.

    The children that this number has split off so far are the groups from `first_new` on.
    """
    parent = frontier.group_of[cell]
    child = frontier.group_child[parent]
    # Written whether it is needed or not: inside the `if`, it makes Expert games by `safest` 2 to 5% slower.
    _write_group(frontier, group_count, parent, number)
    if child < first_new:
        child = group_count
        group_count += 1
    frontier.group_child[parent] = child
    frontier.group_of[cell] = child
    return group_count


@compiled
def group_cells(frontier: Frontier) -> bool:
    """Find the frontier's cells and their groups. False if some number, taken alone, can't be met."""
    view = frontier.position
    for index in range(frontier.cell_count):
        frontier.group_of[frontier.cells[index]] = ROOT_GROUP
    _write_group(frontier, ROOT_GROUP, parent=ROOT_GROUP, number=NO_NUMBER)
    group_count = 1
    cell_count = 0
    possible = True
    for index in range(view.number_count):
        number = view.numbers[index]
        directions = wide(view.around[number])
        if not 0 <= view.missing[number] <= bit_count(directions):
            possible = False
        first_new = group_count
        while directions:
            cell = neighbour(view, number, directions)
            first_met = frontier.group_of[cell] == ROOT_GROUP
            cell_count = append_if(frontier.cells, cell_count, cell, wanted=first_met)
            group_count = _move_to_child(frontier, cell, number, first_new, group_count)
            directions = without_lowest_bit(directions)
    frontier.cell_count = cell_count
    for index in range(cell_count):
        group = frontier.group_of[frontier.cells[index]]
        frontier.group_size[group] += 1
    return possible
