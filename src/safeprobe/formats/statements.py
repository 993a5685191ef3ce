"""The sizes, counts and legends that some words state. A JSON key and its value are read as words too."""

import functools
import itertools
import re
from typing import Literal, NamedTuple, TypeAlias

LINK = re.compile(r"https?://\S*|www\.\S*|\b\w{1,63}\.[a-z]{2,24}/\S+", re.IGNORECASE)
_MOST_ON_A_LINE = 20
_SPELT = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_SPELT_NUMBER = re.compile(rf"(?<![\w:-])({'|'.join(_SPELT)})\b")
_GAP_IN_A_KEY = re.compile(r"(?<=[a-z])(?=[A-Z][a-z]|[XY]\b)|(?<=[^\W\d_])[_-](?=[^\W\d_])")  # numMines, num_mines
_LEGEND = re.compile(  # "# = flag". A digit may be a place, as in "row 1: hidden".
    r"(?<![^\s,;:(])['`]?(-?\d\d|-\d|[^\s\d]|(?<![a-z] |\d,)(?<!\d, )\d(?= ?=))['`]? ?"
    r"(?:[=:]|->| is| means| represents) ?(?:an? )?(covered|hidden|unknown|unopened|unrevealed"
    r"|flag|zero|mine|safe)(?:ged)?\b(?! ?[:=])"
)
DATE = re.compile(r"\b20\d\d([-/.]\d\d){2}\b|\b(\d\d?[-/.]){2}20\d\d\b")
_NOT_OF_THE_BOARD = re.compile(  # "cell size: 16", "the 3x3 area", "the top 2 rows", "rows 0-8", "including flags"
    r"\b(cell|tile|square|font|window|screen|image|canvas|file|batch|sample)s? (size|width|height)(\W+\d+x\d+)?"
    r"|\d[x×]\d (area|block|region|neighbo|pattern|in the)|(top|bottom|first|last|these) \d+ (?=rows|col)"
    rf"|{DATE.pattern}|\b\d+(-| to )(\d+\b(?! ?[x×])|indexed|based)|(rows|columns) \d+ and \d|includ\w+ flag\w*"
)
_WIDTH = r"width|wide|w(?= ?[:=])|n?col(?:umn)?s|(?:n|num) ?col|col(?:umn)? (?:count|num)|x ?(?:size|dim)|size x|nx"
_HEIGHT = r"height|high(?! ?score)|tall|h(?= ?[:=])|n?rows|(?:n|num) ?row|row (?:count|num)|y ?(?:size|dim)|size y|ny"
_MINES = r"(?:n|num|numberof|total|land)?(?:mine|bomb)(?:s|s? ?(?:count|cnt|total|num))|(?:n|num) ?mine|💣(?=:)"
_TOTAL_ALONE = r"(?:^|(?<=^the ))total(?=\W{1,3}\d+\W*$)"
_NOUN = rf"(?:{_WIDTH}|{_HEIGHT}|{_MINES}|{_TOTAL_ALONE}|n?flags|flag count|flagged)(?![a-z])"
_NUMBER = r"(?<![\d.])(\d{1,9})(?:\.0+)?(?![\d%]|\.\d)"
_TIMES = r" ?(?:[xх×*]|-?by-?|\\times) ?"
_PRODUCT = re.compile(rf"(?<![a-z]){_NUMBER}{_TIMES}{_NUMBER}(?: ?[x×/] ?(?:{_NUMBER}|(\?)))?(?![a-z])")  # "9x9/10"
_SIZE = re.compile(r"\b(?:size|shape|dim(?:ension)?s?)\W{1,4}(\d{1,9})(?:\.0)?(?:\W{1,3}(\d{1,9}))?\b(?! cells)")
_LABELS = rf"(?:(?!\b{_NOUN})[a-z ()*]){{0,30}}(?:[:=?>]|->| is| are| of)[ *`>\[]{{0,5}}"  # The rest of "mines left: "
_QUANTITY = re.compile(
    rf"\b(?<!\d,){_NUMBER}[ -]?(?:(?:[a-z]+(?:ed|ly|en|ing)|more|total|cells|squares) ){{0,2}}"  # "10 hidden mines"
    rf"({_NOUN}|(?:mine|bomb|(?<=-)row|(?<=-)column)\b)(?!{_LABELS}\d| \d+\b(?! ?{_NOUN}))"  # Not "9 mines: 10".
    rf"|(?<![a-z])({_NOUN})(?:{_LABELS}|(?: left| remaining| -)? | ?[,;|](?! ?\d+ ?{_NOUN}) ?)"  # "mines: 10"
    rf"(?:\d+/)?{_NUMBER}(?![a-z]|, ?\d+$|,\d)"  # Of "3/10", the whole. "3, 4" is a cell.
)
_CLAUSE_END = re.compile(r"[,;.!?|]|\((?=\d)|\w+: ?\d+")
_OF_SOME_MINES = re.compile(  # As in "2 mines touch the 3".
    r"\b(touch|next|adjacent|near|around|beside|neighbo|among|hit|explod|max|percent|without"
    r"|non |(row|column|per|if|or|flag)\b)"
)
# Beside only these, a number of mines is the whole board's.
_PLAIN_WORD = re.compile(
    rf"\b(?![wh]\b)(?:{_NOUN}|n|nb|num|number|no|of|count|total|in|all|size|with|and|has|contains|is|are|there|it|the"
    r"|this|a|my|on|mine|bomb|board|grid|field|game|minesweeper|config|settings|options|params|meta|state|difficulty"
    r"|level|beginner|intermediate|expert|custom|easy|medium|hard)\b"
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


class Meaning(NamedTuple):
    line: int
    symbol: str
    word: str  # As in a legend.


Statement: TypeAlias = Size | Count | Meaning


def settle(sizes: list[Size], rows: int, columns: int) -> bool:
    """Do they state both sides, and just these?"""
    has_both = any(size.width for size in sizes) and any(size.height for size in sizes)
    return has_both and all(size.fits(rows, columns) for size in sizes)


def _mines(line: int, number: str, found: re.Match[str]) -> list[Statement]:
    """The other words of its clause say which mines are counted."""
    before = _CLAUSE_END.split(found.string[: found.start()])[-1]
    after = _CLAUSE_END.split(found.string[found.end() :])[0]
    own_words = re.sub(r"[\d×]|x(?= ?\d)", " ", found[0])
    clause = f"{_QUANTITY.sub(' ', before)} {own_words} {_QUANTITY.sub(' ', after)}"
    if _OF_SOME_MINES.search(clause):
        return []
    if other := re.search("(left|remain|unflagged|more)|flag|found|marked", clause):
        return [Count(line, int(number), "mines left" if other[1] else "flags", is_the_total=False)]
    # `literals` words a JSON key "total" so, and it may be a total of anything.
    is_in_doubt = found.string.startswith("the total =") or _OF_SOME_MINES.search(found.string)
    return [Count(line, int(number), is_the_total=not (is_in_doubt or re.search(r"\w", _PLAIN_WORD.sub("", clause))))]


def _quantity(line: int, found: re.Match[str]) -> list[Statement]:
    number = found[1] or found[4]
    noun = found[2] or found[3]
    if noun == "column" or re.match(_WIDTH, f"{noun}:"):
        return [Size(line, width=int(number))]
    if noun == "row" or re.match(_HEIGHT, f"{noun}:"):
        return [Size(line, height=int(number))]
    return [Count(line, int(number), "flags", is_the_total=False)] if "flag" in noun else _mines(line, number, found)


@functools.lru_cache(1024)
def statements_in(line: int, text: str) -> tuple[tuple[Statement, ...], str]:
    """What a line's text states, and what is left of it but for plain words."""
    text = " ".join(_GAP_IN_A_KEY.sub(" ", LINK.sub("~", text)).replace('"', "").lower().split())
    text = _NOT_OF_THE_BOARD.sub("()", _SPELT_NUMBER.sub(lambda word: str(_SPELT.index(word[0]) + 1), text))
    stated: list[Statement] = []
    for symbol, word in _LEGEND.findall(text):
        stated.append(Meaning(line, symbol, "covered" if word.startswith(("hidden", "un")) else word))
    text = _LEGEND.sub(",", text)
    for found in itertools.islice(_PRODUCT.finditer(text), _MOST_ON_A_LINE):
        heads_a_mine_file = bool(found[3] or found[4]) and found[0] == text.strip(",; ")
        stated.append(Size(line, int(found[1]), int(found[2]), either_way=not heads_a_mine_file))
        if found[3]:
            stated += _mines(line, found[3], found)
    text = _PRODUCT.sub(" ", text)
    for found in itertools.islice(_QUANTITY.finditer(text), _MOST_ON_A_LINE):
        stated += _quantity(line, found)
    text = _QUANTITY.sub(" ", text)
    stated += [Size(line, int(width), int(height or width), either_way=True) for width, height in _SIZE.findall(text)]
    return tuple(stated), _PLAIN_WORD.sub(":", _SIZE.sub(" ", text))
