"""Which of some lines' fields are the grid's cells? Where labels or blanks could be read two ways, try both."""

from collections.abc import Iterable

from .aligned import with_blanks
from .fields import Line
from .headings import Heading
from .labels import Cut, cuts_of
from .padding import as_rectangle, blanks_could_be_cells, cropped, without_dashes
from .symbols import BLANK, Notation, Rows, UnclearError


def is_a_possible_grid(lines: Iterable[Line], notation: Notation, as_in_a_game: bool = True) -> bool:
    rows = [line.fields for line in lines]
    is_a_rectangle = len({len(row) for row in rows}) == 1 and bool(rows[0])
    return is_a_rectangle and notation.is_possible(rows, as_in_a_game)


class _Shape:
    """The rows that one cut leaves. Their blanks are cells if the legend says so, and padding if not."""

    def __init__(self, cut: Cut, notation: Notation) -> None:
        self.cut = cut
        self.notation = notation
        self._take(cut.lines)
        kept = without_dashes(self.lines, notation)
        if len(kept) < len(self.lines):
            borders = {line.number for line in self.lines} - {line.number for line in kept}
            self._take([line for line in cut.lines if line.number not in borders])

    def _take(self, lines: list[Line]) -> None:
        rows = with_blanks(lines, self.notation, self.cut.header, labelled=bool(self.cut.row_labels))
        self.has_clear_spacing = rows is not None
        rows = rows or [line.fields for line in lines]
        blanks_are_cells = BLANK in self.notation.known
        if blanks_are_cells:
            blank_row = [BLANK] * max(len(row) for row in rows)
            pairs = zip(lines, rows, strict=True)
            self.lines = [line.with_fields(row or blank_row) for line, row in pairs if row or line.text.strip()]
        else:
            self.lines = cropped(lines)
        self.width = max(len(line.fields) for line in self.lines)
        self.has_doubtful_blanks = not blanks_are_cells and self._could_have_blank_cells(lines, rows)
        could_label_blanks = self.has_doubtful_blanks or any(line.delimited for line in lines)
        self.room_for_labels = max(len(row) for row in rows) if could_label_blanks else self.width

    def _could_have_blank_cells(self, lines: list[Line], rows: Rows) -> bool:
        """A box or labels fix the size, so the blanks that they take in may be even a puzzle's zeros."""
        if blanks_could_be_cells(rows, self.notation):
            return True
        are_labelled = self.cut.fewest_columns() > self.width or len(self.cut.row_labels) > len(self.lines)
        are_boxed = all(line.is_boxed and not line.delimited for line in lines)
        has_blanks = any(BLANK in row for row in rows)
        if not (has_blanks and (are_labelled or are_boxed)):
            return False
        return self.notation.is_possible(as_rectangle(rows), as_in_a_game=False)

    def has_labels_left(self) -> bool:
        return any(line.labelled for line in self.lines)

    def is_possible(self) -> bool:
        if not self.has_clear_spacing or not self.fits_its_labels():
            return False
        if self.has_doubtful_blanks:
            return True
        return not self.has_labels_left() and is_a_possible_grid(self.lines, self.notation)

    def fits_its_labels(self) -> bool:
        if self.cut.header is None:
            return True
        unlabelled = self.width - len(self.cut.column_labels)
        if unlabelled > 0 and BLANK in self.notation.known:
            return False
        lacks_row_labels = unlabelled == 1 and not self.cut.row_labels
        return self.cut.fewest_columns() <= self.room_for_labels and not lacks_row_labels

    def is_as_stated(self, sizes: list[Heading]) -> bool:
        return bool(sizes) and all(size.fits(rows=len(self.lines), columns=self.width) for size in sizes)


def _labels_or_cells(first: _Shape, second: _Shape) -> ValueError:
    header = second.cut.header or first.cut.header
    if header is not None and first.cut.header != second.cut.header:
        edge = f"Line {header.number}"
    else:
        edge = "The first column"
    sizes = [f"{shape.width}×{len(shape.lines)}" for shape in (first, second)]
    return ValueError(
        f"{edge} is ambiguous: it may hold cells or labels. Put the size above the grid, on a line of its own: "
        f"{sizes[0]} or {sizes[1]}."
    )


def _chosen(shapes: list[_Shape], sizes: list[Heading]) -> _Shape:
    stated = [shape for shape in shapes if shape.is_as_stated(sizes)]
    if len(stated) == 1:
        return stated[0]
    possible = [shape for shape in shapes if shape.is_possible()]
    if len(possible) > 1:
        raise _labels_or_cells(possible[0], possible[-1])
    usual = [shape for shape in shapes if shape.cut.is_sure][-1]
    if not possible:
        return usual
    if not possible[0].cut.is_sure:
        raise _labels_or_cells(usual, possible[0])
    return possible[0]


def cells_among(lines: list[Line], notation: Notation, sizes: list[Heading]) -> list[Line]:
    """The lines without labels, borders or padding. `sizes` are the headings that state a size."""
    is_shaped = all(line.shaped for line in lines)
    has_stray_blanks = BLANK not in notation.known and any(BLANK in line.fields for line in lines)
    is_in_cells = all(line.delimited for line in lines)
    if is_shaped and is_in_cells and not has_stray_blanks and is_a_possible_grid(lines, notation, as_in_a_game=False):
        return lines

    cuts = [cut for cut in cuts_of(lines, notation.known) if cut.is_sure or not is_shaped]
    shape = _chosen([_Shape(cut, notation) for cut in cuts], sizes)
    if not shape.has_clear_spacing:
        raise ValueError("The spaces don't show how wide a cell is; label the columns, or put commas between cells.")
    if shape.has_doubtful_blanks and not shape.is_as_stated(sizes):
        cause = "A blank is ambiguous here: it may be a cell, or padding that you should take off"
        raise UnclearError(cause, BLANK, meanings=[word for word in notation.words if word != "flag"])
    if shape.cut.header is not None and not shape.fits_its_labels():
        raise ValueError(
            f"Line {shape.cut.header.number} labels {len(shape.cut.column_labels)} columns, but the rows have "
            f"{shape.width}; put each cell under its label, and let any labels of the rows count up."
        )
    if shape.has_labels_left():
        raise ValueError(f"The rows from line {lines[0].number} on have labels that don't count up; is a row missing?")
    return shape.lines
