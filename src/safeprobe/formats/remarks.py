"""Is a line plainly a remark? One that holds anything like a row of the grid never is."""

import re

from .lines import Line

_DATE = re.compile(r"\b(20\d\d([-/.]\d\d){2}|(\d\d?[-/.]){2}20\d\d)\b")
_SHORT_ROW = 4  # Below this, ordinary words hold as many of a row's symbols as a row does.


def _holds_a_row(text: str, width: int, symbols: set[str]) -> bool:
    cell = "|".join(map(re.escape, sorted(symbols, key=len, reverse=True)))
    run = rf"""(?:(?:{cell})[ \t,;|"']*)+"""
    text = _DATE.sub("~", text)
    if width < _SHORT_ROW:
        text = re.sub(r"[^\W\d]+", lambda word: word[0] if set(word[0]) <= symbols else "~", text)
    for found in re.findall(run, text):
        length = len(re.findall(cell, found))
        is_a_long_number = found.strip().isdigit() and length > width + 2
        if length >= (width - 1 if width > _SHORT_ROW else width) and not is_a_long_number:
            return True
    return False


def is_remark(line: Line, width: int, used: set[str]) -> bool:
    """`used` are the symbols in the grid."""
    text, fields, symbols = line.text.lower()[:2000], list(filter(None, line.fields)), used | set("012345678hf")
    if _holds_a_row(text, width, symbols):
        return False
    foreign = [letter for letter in text if letter not in symbols and letter not in "9,;|\"' \t"]
    if abs(len(fields) - width) > 1:
        return len(foreign) >= 2
    # It is as long as a row, so it may be one in other symbols: it must be made of words.
    if not line.packed:
        repeats, cells = len(fields) - len(set(fields)), sum(field in symbols for field in fields)
        has_words = any(len(field) > 1 for field in fields) and len(set(foreign)) > 2
        return has_words and 2 * (max(repeats, cells) + line.delimited / 2) <= len(fields)
    is_latin_word = len(set(foreign)) >= 3 and bool(re.search("[aeiouy]", text))
    is_other_word = len({letter for letter in foreign if letter.isalpha() and not letter.isascii()}) >= 2
    return (is_latin_word or is_other_word) and 2 * len(foreign) > len(fields)
