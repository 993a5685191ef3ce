"""Perfect play, by search over the set of layouts that fit a position.

A probe splits a set of layouts into parts, by the number that it shows; those with a mine under it are lost. The wins
of a set are how many of its layouts perfect play wins. A lone layout is won. For a larger set, add up the wins of the
parts of each probe, and take the best sum.

Each search has a bar, at or below which its caller has no use for the result. A probe is dropped once it can't pass it.

Here a cell is known by its index in `Endgame.cells`. Sets of layouts and lists of cells lie on one stack, where each
level of the search puts three things:

    its useful cells | the bounds of a probe's parts | its layouts, part by part | the next level ...
"""

from typing import NamedTuple

from numba import types

from ..base.grid import NO_CELL, SLOTS
from ..base.instructions import bit_count
from ..base.jit import compiled, inlined, wide
from ..base.memory import Size, Struct, array
from .endgame_memo import NOT_KNOWN, Memo, recall, remember

MAX_LAYOUTS = 20_000
MAX_UNSETTLED = 1024
MINE = 9  # What a cell shows, in place of a number from 0 to 8.
ANY_CELL = -1  # For `search`: the first probe is free to choose.

_BOUNDS = 12  # Places on the stack for the bounds of a probe's parts: eleven, and one to spare.
_STACK_LIMIT = 1 << 22
_STEPS_A_CELL = 4  # The cost of ranking a cell, beside a step for each layout.


def _most_cells(size: Size) -> int:
    return min(size.cells, MAX_UNSETTLED)


def _stack_length(size: Size) -> int:
    """Each level of the search probes another cell. The last may start at the limit."""
    levels = _most_cells(size) + 1
    level_length = _most_cells(size) + _BOUNDS + size.layouts
    return min(_STACK_LIMIT, levels * level_length) + level_length


class Endgame(Struct):
    memo: Memo
    cell_count: int
    layout_count: int
    stride: int  # Of `shows`: the number of layouts, once all are listed.
    steps_left: int  # Negative once the search has given up.
    best_cell: int  # A slot, or NO_CELL.

    cells = array(types.int32, MAX_UNSETTLED)  # The slots of the unsettled cells: box by box, the interior last.

    # For listing the layouts. The interior counts as the last box.
    box_start = array(types.int32, MAX_UNSETTLED + 2)  # In `cells`.
    box_filled = array(types.int32, MAX_UNSETTLED + 2)
    is_mine = array(types.uint8, SLOTS)

    # At `cell * stride + layout`: the unflagged mines around the cell, or MINE.
    shows = array(types.uint8, lambda size: size.layouts * _most_cells(size))
    keys = array(types.int64, lambda size: size.layouts)  # By layout.

    stack = array(types.int32, _stack_length)
    safe_in = array(types.int16, _stack_length)  # Beside a useful cell on the stack: how many layouts leave it safe.


class Span(NamedTuple):
    """A stretch of the stack."""

    start: int
    stop: int


@inlined
def _length(span: Span) -> int:
    return span.stop - span.start


@inlined
def _key_of(endgame: Endgame, layouts: Span) -> int:
    key = 0
    for place in range(layouts.start, layouts.stop):
        key ^= endgame.keys[endgame.stack[place]]
    return key


@inlined
def _pay_for_level(endgame: Endgame, layouts: Span, cells: Span, top: int) -> bool:
    """False if the steps or the stack have run out."""
    endgame.steps_left -= (_length(layouts) + _STEPS_A_CELL) * _length(cells)
    if top > _STACK_LIMIT:
        endgame.steps_left = -1
    return endgame.steps_left >= 0


@inlined
def _survey(endgame: Endgame, layouts: Span, cell: int) -> tuple[int, int]:
    """How many different numbers a cell can show, and how many of the layouts leave it safe."""
    offset = cell * endgame.stride
    seen = 0  # A bit for each thing that it shows.
    safe = 0
    for place in range(layouts.start, layouts.stop):
        shown = endgame.shows[offset + endgame.stack[place]]
        seen |= 1 << shown
        if shown != MINE:
            safe += 1
    numbers_seen = seen & ~(1 << MINE)
    return bit_count(numbers_seen), safe


@inlined
def _insert_by_safety(endgame: Endgame, ranked: Span, cell: int, safe: int) -> None:
    """Add a cell to those ranked so far: the safest first, and among equals the later cell."""
    stack = endgame.stack
    safe_in = endgame.safe_in
    place = ranked.stop
    while place > ranked.start:
        other = stack[place - 1]
        other_safe = safe_in[place - 1]
        if other_safe > safe or (other_safe == safe and other > cell):
            break
        stack[place] = other
        safe_in[place] = other_safe
        place -= 1
    stack[place] = cell
    safe_in[place] = safe


@inlined
def _rank_useful_cells(endgame: Endgame, layouts: Span, cells: Span, top: int) -> Span:
    """Put at `top` the cells that can show two different numbers, safest first.

    Probing any other cell teaches nothing, so it can wait until it is known to be safe.
    """
    useful = Span(top, top)
    for place in range(cells.start, cells.stop):
        cell = endgame.stack[place]
        numbers, safe = _survey(endgame, layouts, cell)
        if numbers > 1:
            _insert_by_safety(endgame, useful, cell, safe)
            useful = Span(top, useful.stop + 1)
    return useful


@inlined
def _split(endgame: Endgame, layouts: Span, cell: int, bounds: int) -> int:
    """Sort the layouts into parts by what a cell shows, for `_part`, and return the new top of the stack.

    This is a counting sort. Each part has a place from `ends` on, which holds first its size, then its start, and, once
    it is filled, its end. That is also the start of the next.
    """
    stack = endgame.stack
    offset = cell * endgame.stride
    ends = bounds + 1
    for shown in range(MINE + 1):
        stack[ends + shown] = 0
    for place in range(layouts.start, layouts.stop):
        shown = endgame.shows[offset + stack[place]]
        stack[ends + shown] += 1

    top = bounds + _BOUNDS
    stack[bounds] = top
    for shown in range(MINE + 1):
        size = stack[ends + shown]
        stack[ends + shown] = top
        top += size

    for place in range(layouts.start, layouts.stop):
        layout = stack[place]
        shown = endgame.shows[offset + layout]
        end = stack[ends + shown]
        stack[end] = layout
        stack[ends + shown] = end + 1
    return top


@inlined
def _part(endgame: Endgame, bounds: int, shown: int) -> Span:
    """The layouts in which the cell that was split on shows this."""
    return Span(wide(endgame.stack[bounds + shown]), wide(endgame.stack[bounds + shown + 1]))


@compiled
def _wins(endgame: Endgame, layouts: Span, cells: Span, top: int, bar: int) -> int:
    """How many layouts of a set can be won by probing these cells; or `bar`, if that is more."""
    key = _key_of(endgame, layouts)
    known = recall(endgame.memo, key, bar)
    if known != NOT_KNOWN:
        return known
    if not _pay_for_level(endgame, layouts, cells, top):
        return bar

    useful = _rank_useful_cells(endgame, layouts, cells, top)
    bounds = useful.stop
    best = max(bar, 1)  # One layout can always be won, by playing as if it were the true one.
    best_cell = NO_CELL
    for place in range(useful.start, useful.stop):
        cell = endgame.stack[place]
        safe = wide(endgame.safe_in[place])
        if safe <= best:  # The cells to come are no safer.
            break
        next_top = _split(endgame, layouts, cell, bounds)
        hope = safe  # Each part counts as won until it is searched.
        for shown in range(MINE):
            part = _part(endgame, bounds, shown)
            if _length(part) > 1 and hope > best:
                elsewhere = hope - _length(part)
                hope = elsewhere + _wins(endgame, part, useful, next_top, bar=best - elsewhere)
        if hope > best:
            best = hope
            best_cell = endgame.cells[cell]
        if safe == _length(layouts):  # Nothing can beat a probe that is free.
            break

    remember(endgame.memo, key, best, is_exact=best > bar)
    endgame.best_cell = best_cell
    return best


@inlined
def _wins_by_probing(endgame: Endgame, layouts: Span, cells: Span, top: int, bar: int, first: int) -> int:
    """As `_wins`, where the first probe is given. To share its loop, two kernels would have to call each other."""
    if not _pay_for_level(endgame, layouts, cells, top):
        return bar
    useful = _rank_useful_cells(endgame, layouts, cells, top)
    bounds = useful.stop
    best = max(bar, 0)
    next_top = _split(endgame, layouts, first, bounds)
    hope = _length(layouts) - _length(_part(endgame, bounds, MINE))
    for shown in range(MINE):
        part = _part(endgame, bounds, shown)
        if _length(part) > 1 and hope > best:
            elsewhere = hope - _length(part)
            hope = elsewhere + _wins(endgame, part, useful, next_top, bar=best - elsewhere)
    return max(hope, best)


@compiled
def search(endgame: Endgame, bar: int, only: int) -> int:
    """How many of the listed layouts can be won; or `bar`, if that is more. Void if `steps_left` ends below zero.

    `only` is the cell to probe first. With ANY_CELL, a best probe is left in `best_cell`, or NO_CELL if none teaches
    anything.
    """
    layouts = Span(wide(0), endgame.layout_count)
    cells = Span(layouts.stop, layouts.stop + endgame.cell_count)
    if only == ANY_CELL:
        return _wins(endgame, layouts, cells, top=cells.stop, bar=bar)
    return _wins_by_probing(endgame, layouts, cells, top=cells.stop, bar=bar, first=only)
