"""The sizes and the counts that some words state. A JSON key and its value are read as words too."""

import re
from typing import Literal, NamedTuple, TypeAlias

LINK = re.compile(r"https?://\S*|www\.\S*|\b\w{1,63}\.[a-z]{2,24}/\S+", re.IGNORECASE)
_SPELT = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_SPELT_NUMBER = re.compile(rf"(?<![\w:-])({'|'.join(_SPELT)})\b")
_GAP_IN_A_KEY = re.compile(r"(?<=[a-z])(?=[A-Z][a-z]|[XY]\b)|(?<=[^\W\d_])_(?=[^\W\d_])")  # In numMines and num_mines.
_OF_SOMETHING_ELSE = re.compile(
    r"\b(cell|tile|square|font|window|screen|image|canvas|file|batch|sample)s? (size|width|height)|mines per"
)
_NOUNS = {
    "width": r"width|wide|w(?= ?[:=])|n?col(?:umn)?s|(?:n|num) ?col|col(?:umn)? count|x ?size|size x",
    "height": r"height|high(?! ?score)|tall|h(?= ?[:=])|n?rows|(?:n|num) ?row|row count|y ?size|size y",
    "mines": r"(?:n|num|total)?(?:mine|bomb)s?(?:count|total)?|total(?=\W{1,3}\d)",
    "flags": r"n?flags|flag count|flagged",
}
_NOUN = rf"(?:{'|'.join(_NOUNS.values())})(?![a-z])"
_NUMBER = r"(?<![\d.])(\d{1,9})(?:\.0+)?(?![\d%]|\.\d)"
_PRODUCT = re.compile(rf"\b{_NUMBER} ?(?:[x×*]|by) ?{_NUMBER}(?: ?[x×/] ?(?:{_NUMBER}|(\?)))?(?![a-z])")  # "9x9/10"
_SIZE = re.compile(r"\b(?:size|shape|dimensions?)\W{1,4}(\d{1,9})(?:\.0)?(?:\W{1,3}(\d{1,9}))?")  # "shape: (9, 9)"
_QUANTITY = re.compile(
    rf"\b(?<!\d,){_NUMBER}[ -]?(?:hidden |more |remaining |total )?({_NOUN})(?! ?[:=] ?\d)"  # "10 mines"
    rf"|(?<![a-z])({_NOUN})(?:(?:(?!\b{_NOUN})[a-z ()*]){{0,30}}[:=]"  # "mines in all: 10"
    rf"|(?: (?:is|are|count|left|remaining|total|-))*|[,;](?! ?\d+ ?{_NOUN}))"  # "mines 10"
    rf"[ *]{{0,5}}{_NUMBER}(?![a-z]|,\d)"
)
_CLAUSE_END = re.compile(r"[,;.!?|]|\((?=\d)")
# Beside only these, a number of mines is the whole board's. In "1 mine is next to the 3", it is not.
_PLAIN_WORD = re.compile(
    rf"\b(?![wh]\b)(?:{_NOUN}|n|num|number|no|of|count|total|in|all|size|with|and|has|is|are|there|it|the|this|a|my|on"
    r"|board|grid|field|game|minesweeper|config|settings|level|beginner|intermediate|expert|custom|easy|medium|hard)\b"
)


class Size(NamedTuple):
    line: int
    width: int | None = None
    height: int | None = None
    either_way: bool = False  # Might it be meant as rows by columns?

    def fits(self, rows: int, columns: int) -> bool:
        if self.width in (None, columns) and self.height in (None, rows):
            return True
        return self.either_way and (self.width, self.height) == (rows, columns)


class Count(NamedTuple):
    line: int
    number: int
    of: Literal["mines", "mines left", "flags"] = "mines"
    is_the_total: bool = True  # If not, it is held to, but never relied on.


Statement: TypeAlias = Size | Count


def settle(sizes: list[Size], rows: int, columns: int) -> bool:
    """Do they state both sides, and just these?"""
    has_both = any(size.width for size in sizes) and any(size.height for size in sizes)
    return has_both and all(size.fits(rows, columns) for size in sizes)


def _mines(line: int, number: str, found: re.Match[str]) -> Count:
    before = _CLAUSE_END.split(found.string[: found.start()])[-1]
    after = _CLAUSE_END.split(found.string[found.end() :])[0]
    own_words = re.sub(r"[\d×]|x(?= ?\d)", " ", found[0])
    clause = f"{_QUANTITY.sub(' ', before)} {own_words} {_QUANTITY.sub(' ', after)}"
    if other := re.search("(left|remain|unflagged|more)|flag|found|marked", clause):
        return Count(line, int(number), "mines left" if other[1] else "flags", is_the_total=False)
    return Count(line, int(number), is_the_total=not re.search(r"\w", _PLAIN_WORD.sub("", clause)))


def _quantity(line: int, found: re.Match[str]) -> Statement:
    number = found[1] or found[4]
    what = next(what for what, nouns in _NOUNS.items() if re.match(nouns, f"{found[2] or found[3]}: 0"))
    if what == "mines":
        return _mines(line, number, found)
    if what == "flags":
        return Count(line, int(number), "flags", is_the_total=False)
    return Size(line, width=int(number)) if what == "width" else Size(line, height=int(number))


def statements_in(line: int, text: str) -> tuple[list[Statement], str]:
    """What a line's text states, and what is left of it but for plain words."""
    text = " ".join(_GAP_IN_A_KEY.sub(" ", LINK.sub("~", text)).replace('"', "").lower().split())
    text = _SPELT_NUMBER.sub(lambda word: str(_SPELT.index(word[0]) + 1), _OF_SOMETHING_ELSE.sub("other", text))
    stated: list[Statement] = []
    for found in _PRODUCT.finditer(text):
        heads_a_mine_file = bool(found[3] or found[4]) and found[0] == text.strip(",; ")
        stated.append(Size(line, int(found[1]), int(found[2]), either_way=not heads_a_mine_file))
        if found[3]:
            stated.append(_mines(line, found[3], found))
    text = _PRODUCT.sub(" ", text)
    stated += [_quantity(line, found) for found in _QUANTITY.finditer(text)]
    text = _QUANTITY.sub(" ", text)
    for width, height in _SIZE.findall(text):
        stated.append(Size(line, int(width), int(height or width), either_way=True))
    return stated, _PLAIN_WORD.sub(":", _SIZE.sub(" ", text))
