"""Is a line plainly a remark? One that holds anything like a row of the grid never is."""

import re
from collections import defaultdict

from .fields import BARS, Line
from .labels import are_labels, count_up, heads_columns, is_label
from .rows import cell_count, is_row, usual_width
from .symbols import Meanings

_COMMON_SYMBOLS = set("012345678hf")  # A row might hold these, though no other row does.
_NOT_FOREIGN = set("9,;|\"' \t")
_GAP = r"""[ \t,;|"']*"""  # Between the cells of a row.
_NO_CELL = "~"  # Stands in for text that isn't cells.
_DATE = re.compile(r"\b(20\d\d([-/.]\d\d){2}|(\d\d?[-/.]){2}20\d\d)\b")
_WORD = re.compile(r"[^\W\d]+")
_SETTING = re.compile(r"[^\W\d]\s*[:=]\s*\d")  # As in "seed=3".
_SHORT_ROW = 4  # Below this, ordinary words hold as many of a row's symbols as a row does.
_LONGEST_REMARK = 2000


def _without_words(text: str, symbols: set[str]) -> str:
    """Strike out each word that isn't all symbols."""

    def replacement(word: re.Match[str]) -> str:
        return word.group() if set(word.group()) <= symbols else _NO_CELL

    return _WORD.sub(replacement, text)


def _holds_a_row(text: str, width: int, symbols: set[str]) -> bool:
    text = _DATE.sub(_NO_CELL, text)
    if width < _SHORT_ROW:
        text = _without_words(text, symbols)
    longest_first = sorted(symbols, key=len, reverse=True)
    cell = "|".join(re.escape(symbol) for symbol in longest_first)
    fewest_cells = width - 1 if width > _SHORT_ROW else width
    for run in re.findall(rf"(?:(?:{cell}){_GAP})+", text):
        cells = len(re.findall(cell, run))
        is_a_long_number = run.strip().isdigit() and cells > width + 2
        if cells >= fewest_cells and not is_a_long_number:
            return True
    return False


def _is_a_sentence(line: Line, symbols: set[str], foreign: list[str]) -> bool:
    """Are a line's fields words, with no more than half of them like cells? If it is delimited, fewer than half."""
    fields = line.filled
    has_words = any(len(field) > 1 for field in fields) and len(set(foreign)) > 2
    if not has_words:
        return False
    repeats = len(fields) - len(set(fields))
    known_cells = len([field for field in fields if field in symbols])
    like_cells = max(repeats, known_cells)
    if line.delimited:
        return like_cells < len(fields) / 2
    return like_cells <= len(fields) / 2


def _is_a_word(line: Line, text: str, foreign: list[str]) -> bool:
    """Do a packed line's characters spell a word, with most of them foreign?"""
    has_a_vowel = bool(re.search("[aeiouy]", text))
    is_latin_word = has_a_vowel and len(set(foreign)) >= 3
    other_letters = {letter for letter in foreign if letter.isalpha() and not letter.isascii()}
    is_other_word = len(other_letters) >= 2
    lies_between_cells = all(not end.isalpha() and end not in foreign for end in (line.filled[0], line.filled[-1]))
    return (is_latin_word or is_other_word) and len(foreign) > len(line.filled) / 2 and not lies_between_cells


def _plain_text(line: Line) -> str:
    return line.text.translate(BARS).lower()[:_LONGEST_REMARK]


def _foreign_in(text: str, symbols: set[str]) -> list[str]:
    """The characters that no row in these symbols would hold."""
    return [letter for letter in text if letter not in symbols and letter not in _NOT_FOREIGN]


def _is_made_of_words(line: Line, symbols: set[str]) -> bool:
    text = _plain_text(line)
    foreign = _foreign_in(text, symbols)
    if line.packed:
        return _is_a_word(line, text, foreign)
    return _is_a_sentence(line, symbols, foreign)


def _is_remark(line: Line, width: int, symbols: set[str]) -> bool:
    text = _plain_text(line)
    if _holds_a_row(text, width, symbols):
        return False
    foreign = _foreign_in(text, symbols)
    cells = [letter for letter in text if letter in symbols]
    if width >= _SHORT_ROW and len(cells) >= max(width, 2 * len(foreign)):
        return False  # A row, with a mark such as a cursor in it.
    if abs(len(line.filled) - width) > 1:
        return len(foreign) >= 2
    return _is_made_of_words(line, symbols)  # It is as long as a row, so it may be one in other symbols.


def _is_prose(line: Line, symbols: set[str]) -> bool:
    if _SETTING.search(line.text):
        return True
    return bool(_WORD.search(line.text)) and _is_made_of_words(line, symbols)


def _rows_in_other_symbols(remarks: list[Line], rows: list[Line], symbols: set[str], known: Meanings) -> list[Line]:
    """Rows that are all alike may be only the border of a grid, if more lines of one shape lie beside them."""
    unlabelled = [row for row in rows if not heads_columns(row, known)]
    if len({tuple(row.filled) for row in unlabelled}) > 1:
        return []
    blocks = defaultdict(list)
    for line in remarks:
        if _is_prose(line, symbols):
            continue
        is_above = line.number < rows[0].number
        style = (is_above, line.packed, line.delimiter)
        blocks[style, "cells", cell_count(line, with_blanks=False)].append(line)
        blocks[style, "characters", len(line.text)].append(line)
    largest: list[Line] = max(blocks.values(), key=len, default=[])
    return largest if len(largest) > max(len(unlabelled), 1) else []


def _labels_of_blank_rows(lines: list[Line], rows: list[Line]) -> list[Line]:
    """The lines that hold one letter or number, if that is their place among the rows' labels."""
    alone = [line for line in lines if len(line.filled) == 1 and is_label(line.filled[0])]
    labels = [line.filled[0] for line in lines if line in rows or line in alone]
    below_a_header = labels[1:]
    return alone if count_up(labels) or count_up(below_a_header) else []


def remarks_among(lines: list[Line], known: Meanings) -> list[Line]:
    """Only a line above the first row or below the last can be one."""
    rows = [line for line in lines if is_row(line, known)]
    if not rows:
        return []
    width = usual_width(cell_count(row, with_blanks=False) for row in rows)
    symbols = set(_COMMON_SYMBOLS)
    for row in rows:
        symbols.update(field for field in row.filled if field in known)

    blank_rows = _labels_of_blank_rows(lines, rows)
    remarks = []
    for line in lines:
        among_the_rows = rows[0].number <= line.number <= rows[-1].number
        if among_the_rows or line in blank_rows or not line.filled or are_labels(line.filled, known):
            continue
        if _is_remark(line, width, symbols):
            remarks.append(line)
    other_rows = _rows_in_other_symbols(remarks, rows, symbols, known)
    return [line for line in remarks if line not in other_rows]
