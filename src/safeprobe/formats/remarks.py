"""Is a line that isn't a row safe to set aside? Only words are, and only if nothing among them could be cells."""

import re

from .fields import BARS, Line
from .labels import are_labels
from .statements import DATE, LINK, statements_in
from .symbols import Meanings

_HARMLESS = re.compile(rf"{DATE.pattern}|\(\d+, ?\d+\)|^[{{}});]+$")  # A date, a cell's name, or the end of some code.
_HEADS_A_LIST_OF_CELLS = re.compile(
    r"(flags|flagged|flag positions|known mines)( at| on| cells)?(:\s*$|\W+(\d+, ?\d+(?! ?[a-z])|[a-z]\d+\b))"
    r"|^\W*row\W+col(umn)?\W*$"
)
_LABEL = re.compile(r"^\W*(row )?\w+")
_LETTERS = re.compile(r"[^\W\d_]+(?P<setting> ?[:=](?= ?\d))?|\ufffd+")
_COMMON_SYMBOLS = set("012345678hf")  # A row might hold these, though no other row does.
_ANY_MARK = r"[^\W_]|[^\x00-\x7f\u2010-\u203f\u2500-\u257f]"  # All but punctuation and strokes may be a cell.
_GAP = r"""[ \t,;|"'()[\]]*"""  # Between the cells of a row.
_SHORT_ROW = 4  # A longer one is still seen with a cell missing.


def _is_a_word(letters: re.Match[str], symbols: set[str]) -> bool:
    """As `hello` and `t=` are, and `oMoo` and `HHHEH` are not."""
    word = letters[0]
    if letters["setting"] or "\ufffd\ufffd" in word:
        return True
    is_varied = len(set(word)) >= (2 if len(word) < 4 else 3)
    is_foreign = sum(letter not in symbols for letter in word) >= len(word) / 2
    return is_varied and is_foreign and bool(re.search(r"[aeiouy]|[^a-z]", word))


def _longest_run(text: str, symbols: set[str], width: int) -> int:
    """The most cells that could lie side by side, outside the words."""
    text = _LETTERS.sub(lambda letters: "\n" if _is_a_word(letters, symbols) else letters[0], text)
    text = re.sub(rf"\d{{{width + 3},}}", "\n", text)  # A seed, or the like.
    cell = "|".join([*map(re.escape, sorted(symbols, key=len, reverse=True)), _ANY_MARK])
    return max((len(re.findall(cell, run)) for run in re.findall(rf"(?:(?:{cell}){_GAP})+", text)), default=0)


def _has_words_for_fields(line: Line, symbols: set[str]) -> bool:
    """For a line that is about as long as a row, and so may be one in other symbols."""
    fields = line.filled
    strange = {field for field in fields if field not in symbols and (line.packed or len(field) > 1)}
    if not line.packed:
        return len(strange) > len(fields) / 2 if line.delimiter else len(strange) >= len(fields) / 2
    lies_between_cells = all(end in symbols and not end.isalpha() for end in (fields[0], fields[-1]))
    fewest = 3 if line.text.isascii() else 2
    return len(strange) >= fewest and len(strange) > len(fields) / 2 and not lies_between_cells


def is_remark(line: Line, width: int, used: set[str], known: Meanings) -> bool:
    """Beside rows of this width, in which these symbols are `used`."""
    symbols = used | _COMMON_SYMBOLS
    text = line.text.translate(BARS).lower()
    if not line.filled or are_labels(line.filled, known) or _HEADS_A_LIST_OF_CELLS.search(text):
        return False
    stated, rest = statements_in(line.number, line.text.translate(BARS))
    if used.intersection(re.findall(r"\d ?([-x*]) ?\d", text)):
        rest = text  # What looks like a size or a range may be cells.
    run = _longest_run(_HARMLESS.sub("~", rest), symbols, width)
    if run >= (width - 1 if width > _SHORT_ROW else width):
        return False
    if run == 0 and (stated or _HARMLESS.search(text) or LINK.search(text)):
        return True
    text = _LABEL.sub("", text) if line.labelled else text
    words = [letters[0] for letters in _LETTERS.finditer(text) if _is_a_word(letters, symbols)]
    if not words or len(set(words)) < len(words) / 2:
        return False
    return bool(stated) or abs(len(line.filled) - width) > 1 or _has_words_for_fields(line, symbols)
