"""Which lines look like rows of cells, and how long they are."""

from collections import Counter
from collections.abc import Iterable

from .fields import Line
from .labels import is_label
from .symbols import Meanings


def is_row(line: Line, known: Meanings) -> bool:
    """Does the line hold known symbols and nothing else, but for a label at its start or at both ends?"""
    fields = line.filled
    has_room_for_a_label = len(fields) > 1 and (line.labelled or not line.packed)
    if has_room_for_a_label and is_label(fields[0]):
        label, *fields = fields
        if len(fields) > 1 and fields[-1] == label:
            fields.pop()
    return bool(fields) and all(field in known for field in fields)


def cell_count(line: Line, with_blanks: bool) -> int:
    """How many fields the line has, apart from one that can only be a label."""
    fields = line.fields if with_blanks else line.filled
    return len(fields) - 1 if line.labelled else len(fields)


def usual_width(widths: Iterable[int]) -> int:
    width, _ = Counter(widths).most_common(1)[0]
    return width
