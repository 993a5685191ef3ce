"""Read positions in the dialects in use, and write them as JSMinesweeper's `.mine`."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..game.checks import whole_number
from ..game.files import FilePath, write_atomically
from ..game.layout import mines_nearby
from ..game.position import COVERED, FLAGGED, Position, checked_position, is_unknown, total_for
from ..game.wording import counted
from ..odds.contradictions import total_if_remaining, why_nothing_fits
from ..odds.solver import QUICK_LIMIT, ruled_out
from .grids import Sheet, grid_in, sheet_of
from .inputs import file_content, is_binary, refuse_documents
from .layout_codes import holds_a_code
from .lines import lines_of
from .replays import replay_kind
from .statements import Count, settle
from .symbols import (
    BLANK,
    IN_POSITIONS,
    POSITION_WORDS,
    Meanings,
    Rows,
    UnclearError,
    checked_legend,
    symbols_in,
    translated,
)

_DOUBTS = {
    "x": (COVERED, FLAGGED),
    "?": (COVERED, FLAGGED),
    "*": (FLAGGED, COVERED),
    "-2": (FLAGGED, COVERED),
    "11": (FLAGGED, COVERED),
    "_": (COVERED, 0),
    "-": (0, COVERED),
    ".": (0, COVERED),
    BLANK: (0, COVERED),
}
_MARKS = {"?", "12"}  # Put on a covered cell, so they may stand beside another symbol for one.
_FRAMES = "#*x-"  # People draw walls and rules with these.
_WORDS = {meaning: word for word, meaning in POSITION_WORDS.items()}
_NAMES = {COVERED: "a covered cell", FLAGGED: "a flag", 0: "a zero"}


def _zeros_beside_covered(cells: np.ndarray) -> np.ndarray:
    """No game shows one, since a zero opens its neighbours. A puzzle may."""
    return (cells == 0) & (mines_nearby(cells == COVERED) > 0)


@dataclass(frozen=True)
class _PositionNotation:
    """People use some symbols for two things. Try both, and ask if the less usual one is possible."""

    legend: Meanings
    total: int | None
    words = POSITION_WORDS

    @property
    def known(self) -> Meanings:
        return IN_POSITIONS | self.legend

    def _doubtful(self, meanings: Meanings) -> list[str]:
        return [symbol for symbol in _DOUBTS if symbol in meanings and symbol not in self.legend]

    def _usual(self, used: set[str]) -> Meanings:
        every_meaning = {BLANK: 0} | self.known
        usual = {symbol: every_meaning[symbol] for symbol in sorted(used)}
        if "." in self._doubtful(usual) and COVERED not in usual.values():
            usual["."] = COVERED
        return usual

    def _rivals(self, usual: Meanings) -> Iterator[Meanings]:
        """The other readings, in each of which a symbol takes only a meaning that no other symbol has."""
        doubtful = self._doubtful(usual)
        for choice in itertools.product(*(_DOUBTS[symbol] for symbol in doubtful)):
            rival = usual | dict(zip(doubtful, choice, strict=True))
            taken = list(rival.values())
            changed = [symbol for symbol in doubtful if rival[symbol] != usual[symbol]]
            if changed and all(taken.count(rival[symbol]) == 1 for symbol in changed):
                yield rival

    def _twins(self, meanings: Meanings) -> tuple[str, str] | None:
        """A symbol that may be misread, and another with its meaning. No program has two zeros or two covers."""
        for symbol in [*self._doubtful(meanings), *meanings]:
            others = [other for other in meanings if other != symbol and meanings[other] == meanings[symbol]]
            if meanings[symbol] == COVERED:
                others = [other for other in others if other not in _MARKS and other not in self.legend]
                is_suspect = symbol not in _MARKS
            else:
                is_suspect = meanings[symbol] == 0 and symbol in _DOUBTS
            if others and is_suspect and symbol not in self.legend:
                return symbol, others[0]
        return None

    def _could_be_met(self, cells: np.ndarray) -> bool:
        """Could each number be met by its own neighbours, with no more flags than the total?"""
        flagged = cells == FLAGGED
        if self.total is not None and flagged.sum() > self.total:
            return False
        is_in_reach = (mines_nearby(flagged) <= cells) & (cells <= mines_nearby(cells < 0))
        return bool(is_in_reach[cells >= 0].all())

    def is_possible(self, rows: Rows, as_in_a_game: bool = True) -> bool:
        used = symbols_in(rows)
        if not used <= {BLANK, *self.known}:
            return False
        usual = self._usual(used)
        for meanings in [usual, *self._rivals(usual)]:
            if self._twins(meanings):
                continue
            cells = translated(rows, meanings)
            if as_in_a_game and _zeros_beside_covered(cells).any():
                continue
            if self._could_be_met(cells):
                return True
        return False

    def _could_replace(self, cells: np.ndarray, usual_cells: np.ndarray) -> bool:
        new_zeros = _zeros_beside_covered(cells) & (usual_cells != 0)
        if new_zeros.any() or not self._could_be_met(cells):
            return False
        return not ruled_out(cells, self.total, QUICK_LIMIT)

    def _ask_about_rivals(self, rows: Rows, usual: Meanings, usual_cells: np.ndarray) -> None:
        for rival in self._rivals(usual):
            if self._could_replace(translated(rows, rival), usual_cells):
                symbol = next(symbol for symbol in self._doubtful(usual) if rival[symbol] != usual[symbol])
                first = usual[symbol]
                second = rival[symbol]
                cause = f"{symbol!r} is ambiguous here: it may be {_NAMES[first]} or {_NAMES[second]}"
                raise UnclearError(cause, symbol, meanings=(_WORDS[first], _WORDS[second]))

    def refuse_a_frame(self, rows: Rows) -> None:
        """A symbol that fills some rows or columns, and stands nowhere else, may be a frame or a rule."""
        cells = np.array(rows)
        for symbol in sorted(symbols_in(rows).intersection(_FRAMES) - set(self.legend)):
            is_wall = cells == symbol
            inside = cells[~is_wall.all(axis=1)][:, ~is_wall.all(axis=0)]
            if not inside.size or symbol in inside:
                continue
            is_thin = len(inside) >= len(cells) - 2 and len(inside[0]) >= len(cells[0]) - 2
            is_on_two_sides = symbol != "-" and (is_wall[[0, -1]].all() or is_wall[:, [0, -1]].all())
            holds_a_board = is_thin and is_on_two_sides and self.is_possible(inside.tolist(), as_in_a_game=False)
            parts_the_rows = symbol in "*-" and is_wall.all(axis=1)[1:-1].any() and not is_wall[[0, -1]].any()
            if holds_a_board or parts_the_rows or (self.known[symbol] == COVERED and "?" in inside):
                cause = (
                    f"{symbol!r} is ambiguous here: it may be a cell, a rule between two boards, or a frame to take off"
                )
                raise UnclearError(cause, symbol, meanings=[_WORDS[self.known[symbol]]])

    def position_in(self, rows: Rows) -> Position:
        usual = self._usual(symbols_in(rows))
        position = Position(cells=translated(rows, usual), mines=self.total)
        is_won = position.won and self._could_be_met(position.cells) and not _zeros_beside_covered(position.cells).any()
        if not is_won:
            self._ask_about_rivals(rows, usual, position.cells)
        if twins := self._twins(usual):
            symbol, other = twins
            cause = f"{symbol!r} is ambiguous here, since {other!r} stands for {_NAMES[usual[other]]} too"
            raise UnclearError(cause, symbol, meanings=tuple(POSITION_WORDS))
        assumed = tuple((symbol, _WORDS[usual[symbol]]) for symbol in self._doubtful(usual))
        return replace(position, assumed=assumed)


class NoTotalError(ValueError):
    """The input doesn't say how many mines there are; `mines=` would."""


class NotAPositionError(ValueError):
    """The input is a replay, a game ID, a link or a binary file; `parse_layout` is the reader for those."""


def _refuse_other_things(given: Any) -> None:
    """If the input is plainly something else than a position, say so."""
    if not isinstance(given, str | bytes):
        return
    if isinstance(given, bytes):
        refuse_documents(given)
    if replay_kind(given):
        kind = "a replay"
    elif is_binary(given):
        kind = "not text"
    elif holds_a_code(given):
        kind = "a game ID or a link"
    else:
        return
    raise NotAPositionError(f"This is {kind}, so it holds no position; for a layout, use read_layout or parse_layout.")


def _sheet_and_grid(given: Any, legend: Meanings, total: int | None) -> tuple[Sheet, Rows]:
    if isinstance(given, str | bytes) and replay_kind(given):  # A text replay has a grid, but not of a position.
        _refuse_other_things(given)
    notation = _PositionNotation(legend, total)
    try:
        sheet = sheet_of(lines_of(given, notation, kind="position"), notation, total)
        return sheet, grid_in(sheet, notation)
    except ValueError:
        _refuse_other_things(given)
        raise


def _check_counts(counts: list[Count], position: Position, source_of_total: str) -> None:
    total = position.mines
    if total is None:
        return
    flags = int(np.count_nonzero(position.cells == FLAGGED))
    # A game's counter shows the mines that are not yet flagged, under any of these names.
    allowed = {"mines": (total, total - flags), "mines left": (total - flags,), "flags": (flags, total - flags, total)}
    for count in counts:
        if count.number not in allowed[count.of]:
            flagged = "" if count.of == "mines" else f", and the grid has {counted(flags, 'flag')}"
            raise ValueError(
                f"Line {count.line} says {count.number} {count.of}, but {source_of_total}{flagged}; "
                "correct one, or leave it out."
            )


def parse_position(text: Any, *, mines: int | str | None = None, legend: Mapping[Any, Any] | None = None) -> Position:
    """Read a position from text, nested lists, an array or a DataFrame.

    `mines` is the total, flagged ones included, or "unknown". `legend` maps symbols to "covered", "flag", "zero" or a
    number. The result's `skipped` has the number and text of each line that was taken for a remark, and its
    `assumed` says what each symbol that people use for two things was taken for.
    """
    given_meanings = checked_legend(legend, POSITION_WORDS)
    total = None
    if mines is not None and not is_unknown(mines):
        total = whole_number("mines", mines, least=0)

    sheet, rows = _sheet_and_grid(text, given_meanings, total)
    source_of_total = f"mines={total}"
    if mines is None:
        totals = [count for count in sheet.counts if count.is_the_total]
        if not totals:
            _refuse_other_things(text)
            raise NoTotalError(
                "The position doesn't state its number of mines; give the total, flags included, with mines=. "
                "Don't guess it: if it isn't known, use mines='unknown'."
            )
        total = totals[0].number
        source_of_total = f"line {totals[0].line} says {total}"

    meanings = sheet.meanings(POSITION_WORDS, rows) | given_meanings
    has_a_mine_heading = any(size.width and size.height and not size.either_way for size in sheet.sizes)
    if has_a_mine_heading and symbols_in(rows) <= set("012345678hf?"):
        meanings.setdefault("?", COVERED)  # JSMinesweeper saves a lost game so.
    notation = _PositionNotation(meanings, total)
    if not settle(sheet.sizes, rows=len(rows), columns=len(rows[0])):
        notation.refuse_a_frame(rows)
    position = replace(notation.position_in(rows), skipped=sheet.skipped)
    _check_counts(sheet.counts, position, source_of_total)
    if total_if_remaining(position):
        raise ValueError(why_nothing_fits(position))
    return position


def read_position(
    path: FilePath, *, mines: int | str | None = None, legend: Mapping[Any, Any] | None = None
) -> Position:
    """As `parse_position`, from a file."""
    return parse_position(file_content(path), mines=mines, legend=legend)


def write_position(position: Position, *, path: FilePath) -> None:
    total_for("A .mine file", checked_position(position).mines)  # Refuses an unknown total.
    write_atomically(path, f"{position}\n".encode())
