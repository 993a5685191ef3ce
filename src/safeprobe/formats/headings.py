"""What stands around a grid and is understood: its size, its total, and the labels of its rows and columns."""

import itertools
import re
from string import ascii_lowercase
from typing import NamedTuple

from .lines import Line
from .symbols import Meanings

_N = r"(\d{1,9})"
_TOTAL = rf"(?:{_N} ?(?:mines?|bombs?)(?: in all| in total| total)?|(?:total(?: mines)?|mines?|bombs?) ?[:=,; ] ?{_N})"
_SIZED = re.compile(rf"{_N} ?[x×] ?{_N}(?: ?[x×/] ?(\d{{1,9}}|\?)|,? (?:with )?{_TOTAL})?")
_LETTERS = [*ascii_lowercase, *map("".join, itertools.product("abcd", ascii_lowercase))]


class Heading(NamedTuple):
    line: int
    size: tuple[int, int] | None  # Width and height.
    mines: int | None
    either_way: bool = False

    def fits(self, rows: int, columns: int) -> bool:
        return self.size == (columns, rows) or (self.either_way and self.size == (rows, columns))


def heading_in(line: Line, first: bool) -> Heading | None:
    """Bare numbers are a heading only if they come `first`, above the rows."""
    text = " ".join(line.text[:200].lower().replace('"', "").split()).strip(",; ")
    if sized := _SIZED.fullmatch(text):
        width, height, *totals = sized.groups()
        mines = next((int(total) for total in totals if total and total != "?"), None)
        return Heading(line.number, (int(width), int(height)), mines, either_way=not totals[0])
    if total := re.fullmatch(rf"{_TOTAL}\.?", text) or (first and re.fullmatch(r"(0|[1-9]\d{0,4})()", text)):
        return Heading(line.number, None, int(total[1] or total[2]))
    if first and (bare := re.fullmatch(r"([1-9]\d{0,2})[ ,;]([1-9]\d{0,2})(?:[ ,;](\d{1,5}))?", text)):
        return Heading(line.number, (int(bare[1]), int(bare[2])), bare[3] and int(bare[3]), either_way=True)  # type: ignore[arg-type]
    return None


def is_label(field: str) -> bool:
    return bool(re.fullmatch(r"[a-z]{0,6}[ _.]?\d{1,3}|[a-z]{1,2}", field))


def are_labels(fields: list[str], known: Meanings, sure: bool = False) -> bool:
    """0, 1, 2… or 1, 2, 3… or A, B, C… or V1, V2…, up or down.

    Three such numbers can't be the edge of a real position. Fewer can, so something else must make it `sure`.
    """
    if not fields or not (sure or len(fields) > 2 or (len(fields) == 2 and not set(fields) & set(known))):
        return False
    prefix = fields[0].rstrip("0123456789")
    numbers = [field.removeprefix(prefix).lstrip("0") or "0" for field in fields if field[-1:].isdigit()]
    counts = [range(start, start + len(fields)) for start in (0, 1)]
    runs = [[str(n % base) for n in count] for count in counts for base in (10, 1000)]
    return any(run in (numbers, numbers[::-1]) for run in runs) or _LETTERS[: len(fields)] in (fields, fields[::-1])
