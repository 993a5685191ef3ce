"""The symbols of a position that people use for two things. Try both, and ask if the less usual one is possible."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..game.layout import mines_nearby
from ..game.position import COVERED, FLAGGED, Position
from ..odds.solver import QUICK_LIMIT, ruled_out
from .symbols import BLANK, IN_POSITIONS, POSITION_WORDS, Meanings, Rows, UnclearError, symbols_in, translated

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
_FRAMES = "#*x"  # People draw walls with these.
_WORDS = {meaning: word for word, meaning in POSITION_WORDS.items()}
_NAMES = {COVERED: "a covered cell", FLAGGED: "a flag", 0: "a zero"}


def _zeros_beside_covered(cells: np.ndarray) -> np.ndarray:
    """No game shows one, since a zero opens its neighbours. A puzzle may."""
    return (cells == 0) & (mines_nearby(cells == COVERED) > 0)


@dataclass(frozen=True)
class PositionNotation:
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
        """A symbol that fills some sides and stands nowhere else may be walls, if the rest is a position too."""
        cells = np.array(rows)
        for symbol in sorted(symbols_in(rows).intersection(_FRAMES) - set(self.legend)):
            is_wall = cells == symbol
            inside = cells[~is_wall.all(axis=1)][:, ~is_wall.all(axis=0)]
            is_thin = all(0 < inner >= outer - 2 for inner, outer in zip(inside.shape, cells.shape, strict=True))
            if not is_thin or symbol in inside or not self.is_possible(inside.tolist(), as_in_a_game=False):
                continue
            is_all_round = is_wall[[0, -1]].all() and is_wall[:, [0, -1]].all()
            if is_all_round or (self.known[symbol] == COVERED and "?" in inside):
                cause = f"{symbol!r} is ambiguous here: it may be a cell, or a frame that you should take off"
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
