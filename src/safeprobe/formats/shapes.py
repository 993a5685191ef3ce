"""Which of some lines' fields are the grid's cells? Where labels or blanks could be read two ways, try both."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from .blanks import as_rectangle, blanks_could_be_cells, cropped, with_blanks, without_dashes
from .fields import Line
from .labels import Cut, cuts_of
from .lookalikes import ask_about_unknown_numbers, refuse_side_by_side, refuse_two_boards
from .statements import Size, settle
from .symbols import BLANK, Notation, Rows, UnclearError


def _is_a_possible_grid(lines: list[Line], notation: Notation, as_in_a_game: bool = True) -> bool:
    rows = [line.fields for line in lines]
    is_a_rectangle = len({len(row) for row in rows}) == 1 and bool(rows[0])
    return is_a_rectangle and notation.is_possible(rows, as_in_a_game)


@dataclass(frozen=True)
class _Shape:
    """One way to read the lines. Their blanks are cells if the legend says so, and padding if not."""

    cut: Cut
    rows_with_blanks: Rows
    notation: Notation

    @property
    def blanks_are_cells(self) -> bool:
        return BLANK in self.notation.known

    @cached_property
    def lines(self) -> list[Line]:
        if not self.blanks_are_cells:
            return cropped(self.cut.lines)
        blank_row = [BLANK] * self.width_with_blanks
        pairs = zip(self.cut.lines, self.rows_with_blanks, strict=True)
        rows = [(line, row or blank_row) for line, row in pairs if row or line.text.strip()]
        return [line if row == line.fields else line._replace(fields=row, labelled=False) for line, row in rows]

    @property
    def width(self) -> int:
        return max(len(line.fields) for line in self.lines)

    @property
    def width_with_blanks(self) -> int:
        return max(len(row) for row in self.rows_with_blanks)

    @cached_property
    def has_doubtful_blanks(self) -> bool:
        if self.blanks_are_cells or not any(BLANK in row for row in as_rectangle(self.rows_with_blanks)):
            return False
        if blanks_could_be_cells(self.rows_with_blanks, self.notation):
            return True
        has_blank_labelled_rows = len(self.cut.row_labels) > len(self.lines)
        if has_blank_labelled_rows and not all(line.delimiter for line in self.lines):
            return True  # Only a spreadsheet labels rows that aren't in use.
        # A box or labels fix the size, so the blanks that they take in may be even a puzzle's zeros.
        are_labelled = self.cut.fewest_columns() > self.width or has_blank_labelled_rows
        are_boxed = all(line.is_boxed and not line.delimiter for line in self.cut.lines)
        if not are_labelled and not are_boxed:
            return False
        return self.notation.is_possible(as_rectangle(self.rows_with_blanks), as_in_a_game=False)

    def has_labels_left(self) -> bool:
        return any(line.labelled for line in self.lines)

    def fits_its_labels(self) -> bool:
        if self.cut.header is None:
            return True
        unlabelled = self.width - len(self.cut.column_labels)
        if unlabelled > 0 and self.blanks_are_cells:
            return False
        if unlabelled == 1 and not self.cut.row_labels:
            return False  # That column is likelier to be labels that don't count up.
        could_label_blanks = self.has_doubtful_blanks or any(line.delimiter for line in self.lines)
        return self.cut.fewest_columns() <= (self.width_with_blanks if could_label_blanks else self.width)

    def is_possible(self) -> bool:
        if not self.fits_its_labels():
            return False
        if self.has_doubtful_blanks:
            return True
        return not self.has_labels_left() and _is_a_possible_grid(self.lines, self.notation)


def _spacings(cut: Cut, notation: Notation) -> list[_Shape]:
    readings = with_blanks(cut.lines, notation, cut.header, labelled=bool(cut.row_labels))
    return [_Shape(cut, rows, notation) for rows in readings]


def _shapes(lines: list[Line], notation: Notation) -> Iterator[_Shape]:
    """For each cut: as it is, and then without any dashes or empty lines that can't be cells."""
    for cut in cuts_of(lines, notation.known):
        spacings = _spacings(cut, notation)
        whole = spacings[0]
        kept = without_dashes(whole.lines, notation)
        if whole.blanks_are_cells and not whole.is_possible():
            kept = [line for line in kept if line.text]
        dropped = {line.number for line in whole.lines} - {line.number for line in kept}
        if dropped:
            rest = [line for line in cut.lines if line.number not in dropped]
            spacings += _spacings(cut._replace(lines=rest), notation)
        yield from spacings


def _two_sizes(first: _Shape, second: _Shape) -> ValueError:
    if first.cut.header != second.cut.header:
        header = second.cut.header or first.cut.header
        assert header is not None
        doubt = f"Line {header.number} is ambiguous: it may hold cells or labels"
    elif first.cut.row_labels != second.cut.row_labels:
        doubt = "The first column is ambiguous: it may hold cells or labels"
    else:
        doubt = "The spacing is ambiguous: the spaces may be cells, or only lie between them"
    sizes = " or ".join(f"{shape.width}×{len(shape.lines)}" for shape in (first, second))
    return ValueError(f"{doubt}. Put the size above the grid, on a line of its own: {sizes}.")


def _chosen(shapes: list[_Shape], sizes: list[Size]) -> _Shape:
    stated = [shape for shape in shapes if settle(sizes, len(shape.lines), shape.width)]
    if len(stated) == 1:
        return stated[0]
    usual = [shape for shape in shapes if shape.cut.is_sure][-1]
    possible = [shape for shape in shapes if shape.is_possible()]
    if not possible:
        return usual
    if all(shape.has_doubtful_blanks for shape in possible):
        return possible[-1]  # The blanks are asked about first.
    if len(possible) > 1:
        raise _two_sizes(possible[0], possible[-1])
    if not possible[0].cut.is_sure:
        raise _two_sizes(usual, possible[0])
    return possible[0]


def _keeps_its_shape(lines: list[Line], notation: Notation) -> bool:
    """Is this an array of cells, and possible as it stands?"""
    if not all(line.shaped and line.delimiter for line in lines):
        return False
    if BLANK not in notation.known and any(BLANK in line.fields for line in lines):
        return False
    return _is_a_possible_grid(lines, notation, as_in_a_game=False)


def cells_among(lines: list[Line], notation: Notation, sizes: list[Size], texts: dict[int, str]) -> list[Line]:
    """The lines without labels, borders or padding. `texts` are those of the whole input, by line number."""
    if _keeps_its_shape(lines, notation):
        return lines
    is_an_array = all(line.shaped for line in lines)
    shapes = [shape for shape in _shapes(lines, notation) if shape.cut.is_sure or not is_an_array]
    shape = _chosen(shapes, sizes)
    if not shape.is_possible():
        ask_about_unknown_numbers(shape.cut.lines, notation)
    if shape.has_doubtful_blanks and not settle(sizes, len(shape.lines), shape.width):
        cause = "A blank is ambiguous here: it may be a cell, or padding that you should take off"
        raise UnclearError(cause, BLANK, meanings=[word for word in notation.words if word != "flag"])
    if shape.cut.header is not None and not shape.fits_its_labels():
        raise ValueError(
            f"Line {shape.cut.header.number} labels {len(shape.cut.column_labels)} columns, but the rows have "
            f"{shape.width}; put each cell under its label, and let any labels of the rows count up."
        )
    if shape.has_labels_left():
        raise ValueError(f"The rows from line {lines[0].number} on have labels that don't count up; is a row missing?")
    has_its_height = any(size.height and size.fits(len(shape.lines), shape.width) for size in sizes)
    if not has_its_height and not shape.cut.row_labels:
        refuse_two_boards(shape.lines, texts, notation)
    if not any(size.width for size in sizes) and not shape.cut.column_labels:
        refuse_side_by_side(shape.lines)
    return shape.lines
