"""What the symbols of a layout mean. Its numbers are checked against its mines."""

from dataclasses import dataclass

import numpy as np

from ..game.cells import cells_where
from ..game.layout import checked_layout, mines_nearby
from .symbols import BLANK, IN_LAYOUTS, LAYOUT_WORDS, MINE, SAFE, Meanings, Rows, UnclearError, symbols_in, translated

_FILLERS = {BLANK, "-"}  # Either cells or no part of the grid.


def _wrong_numbers(cells: np.ndarray) -> np.ndarray:
    stated = cells > 0  # A zero is also a way to write "safe".
    return stated & (cells != mines_nearby(cells == MINE))


@dataclass(frozen=True)
class LayoutNotation:
    legend: Meanings
    words = LAYOUT_WORDS

    @property
    def known(self) -> Meanings:
        return IN_LAYOUTS | self.legend

    def _meanings(self, used: set[str]) -> Meanings:
        meanings = {BLANK: SAFE} | IN_LAYOUTS
        if used <= {"0", "1", BLANK} and MINE not in self.legend.values():
            meanings["1"] = MINE
        return meanings | self.legend

    def is_possible(self, rows: Rows, as_in_a_game: bool = True) -> bool:
        used = symbols_in(rows)
        if not used <= {BLANK, *self.known}:
            return False
        meanings = self._meanings(used)
        cells = translated(rows, meanings)
        if _wrong_numbers(cells).any():
            return False
        safe_symbols = {symbol for symbol in used if meanings[symbol] in (0, SAFE)}
        fillers = safe_symbols & _FILLERS
        if not fillers or not as_in_a_game:
            return True
        if len(safe_symbols) > 1:
            return fillers <= set(self.legend)
        # Where the other safe cells show their numbers, these are the zeros.
        beside_a_mine = np.isin(cells, (0, SAFE)) & (mines_nearby(cells == MINE) > 0)
        return not ((cells > 0).any() and beside_a_mine.any())

    def layout_in(self, rows: Rows) -> np.ndarray:
        used = symbols_in(rows)
        meanings = self._meanings(used)
        unstated = used - set(self.legend) - {":bomb:"}  # That one can mean nothing else.
        mine_marks = sorted(symbol for symbol in unstated if meanings[symbol] == MINE)
        if len(mine_marks) > 1:
            other, symbol = mine_marks[:2]
            cause = f"{symbol!r} is ambiguous here, since {other!r} marks mines too"
            raise UnclearError(cause, symbol, meanings=["mine", "safe"])

        cells = translated(rows, meanings)
        layout = checked_layout(cells == MINE)
        wrong = cells_where(_wrong_numbers(cells))
        if wrong:
            cell = wrong[0]
            raise ValueError(
                f"The {cells[cell]} at {cell} touches {mines_nearby(layout)[cell]} mines; "
                "in a layout, mark every mine, and nothing else, as one."
            )
        return layout
