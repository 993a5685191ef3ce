"""Work out what a player has pasted or loaded: a position, or a finished game."""

import re
import reprlib
from typing import NamedTuple

import safeprobe as sp
from safeprobe.game.checks import whole_number
from safeprobe.game.wording import counted

EITHER = "whichever fits"
POSITION = "a position"
GAME = "a finished game"
KINDS = (EITHER, POSITION, GAME)

_BETWEEN_ENTRIES = re.compile(r"[,;](?!\s*=)")  # Before an equals sign, a comma or a semicolon is itself a symbol.


class Reading(NamedTuple):
    thing: sp.Position | sp.Game
    account: str  # How it was read.


class _OtherTotalError(ValueError):
    """The input is a finished game, but for the total that is typed."""


class _Input(NamedTuple):
    content: str | bytes
    suffix: str
    total: int | str | None  # A number or "unknown"; None where the content must state it.
    legend: dict[str, str]


def _total(text: str) -> int | str | None:
    if not text.strip():
        return None
    if text.strip().lower() == "unknown":
        return "unknown"
    return whole_number("Total mines", text, least=0)


def _legend(text: str) -> dict[str, str]:
    legend = {}
    for part in _BETWEEN_ENTRIES.split(text):
        entry = part.strip()
        if not entry:
            continue
        symbol, equals, meaning = entry.rpartition("=")
        if not equals:
            raise ValueError(f"Legend takes entries such as “_ = zero, m = flag”, not {reprlib.repr(entry)}.")
        symbol = symbol.strip()
        if symbol.lower() == "blank":
            symbol = ""
        legend[symbol] = meaning.strip()
    return legend


def _with_remarks(thing: sp.Position | sp.Game, account: str) -> Reading:
    for number, text in thing.skipped:
        account += f"\nSkipped line {number} as a remark: {text[:80]}"
    return Reading(thing, account)


def _as_game(given: _Input) -> Reading:
    game = sp.parse_layout(given.content, legend=given.legend, suffix=given.suffix)
    height, width = game.layout.shape
    count = int(game.layout.sum())
    mines = counted(count, "mine")
    if isinstance(given.total, int) and given.total != count:
        raise _OtherTotalError(f"This finished game has {mines}, but Total mines says {given.total}; clear it.")
    return _with_remarks(game, f"Read as a finished game, from {game.read_from}: {width}×{height}, with {mines}.")


def _position_in(given: _Input) -> sp.Position:
    return sp.parse_position(given.content, mines=given.total, legend=given.legend)


def _as_position(position: sp.Position) -> Reading:
    height, width = position.cells.shape
    mines = "an unknown total" if position.mines is None else counted(position.mines, "mine")
    account = f"Read as a position: {width}×{height}, with {mines}."
    if position.assumed:
        meanings = ", ".join(f"{symbol} = {meaning}" for symbol, meaning in position.assumed)
        account += f" Taken as usual: “{meanings}”."
    return _with_remarks(position, account)


def _was_meant_as_a_game(given: _Input, fault_as_a_position: ValueError) -> bool:
    """Of input that reads neither way, so that the refusal can be the one that helps."""
    if isinstance(fault_as_a_position, sp.NoTotalError):
        position = _position_in(given._replace(total="unknown"))
        return not position.covered
    return any(meaning in ("mine", "safe") for meaning in given.legend.values())


def _as_either(given: _Input) -> Reading:
    try:
        return _as_game(given)
    except ValueError as error:
        fault_as_a_game = error
    try:
        position = _position_in(given)
    except sp.NotAPositionError:
        return _as_game(given._replace(legend={}))  # Any legend is left over from another board.
    except ValueError as error:
        if isinstance(fault_as_a_game, _OtherTotalError) or _was_meant_as_a_game(given, error):
            raise fault_as_a_game from None
        raise
    if not position.won:
        return _as_position(position)
    sp.analyse(position)  # Refuses numbers that don't fit.
    game = sp.Game(layout=position.cells < 0, skipped=position.skipped)
    return _with_remarks(game, "Read as a finished game, since every cell that isn't open must be a mine.")


def read(content: str | bytes, *, suffix: str = "", kind: str = EITHER, total: str = "", legend: str = "") -> Reading:
    """`total` and `legend` are as they were typed."""
    meanings = _legend(legend)
    if isinstance(content, str):  # An entry for a symbol that isn't there is left over from another board.
        meanings = {symbol: meaning for symbol, meaning in meanings.items() if symbol.lower() in content.lower()}
    given = _Input(content, suffix, _total(total), meanings)
    if kind == POSITION:
        return _as_position(_position_in(given))
    if kind == GAME:
        return _as_game(given)
    return _as_either(given)
