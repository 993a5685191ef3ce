"""Work out what a player has pasted or loaded: a position, or a finished game."""

import re
from typing import NamedTuple

import safeprobe as sp
from safeprobe.formats.layouts import layout_and_form
from safeprobe.formats.positions import NotAPositionError, NoTotalError
from safeprobe.game.checks import shown, whole_number
from safeprobe.game.position import is_unknown, is_won
from safeprobe.game.wording import counted

KINDS = ("whichever fits", "a position", "a finished game")


class Reading(NamedTuple):
    thing: sp.Position | sp.Game
    account: str  # How it was read.


def _legend(text: str) -> dict[str, str]:
    entries = {}
    for entry in filter(str.strip, re.split(r"[,;](?!\s*=)", text)):
        symbol, equals, meaning = entry.rpartition("=")
        if not equals:
            raise ValueError(f"Legend takes entries such as “_ = zero, m = flag”, not {shown(entry.strip())}.")
        entries["" if symbol.strip().lower() == "blank" else symbol.strip()] = meaning.strip()
    return entries


def _with_remarks(thing: sp.Position | sp.Game, account: str) -> Reading:
    skipped = "".join(f"\nSkipped line {number} as a remark: {text[:80]}" for number, text in thing.skipped)
    return Reading(thing, account + skipped)


def _as_game(given: str | bytes, suffix: str, total: int | str | None, legend: dict[str, str]) -> Reading:
    game, form = layout_and_form(given, legend, suffix)
    (height, width), mines = game.layout.shape, int(game.layout.sum())
    if isinstance(total, int) and total != mines:
        raise ValueError(f"This finished game has {counted(mines, 'mine')}, but Total mines says {total}; clear it.")
    return _with_remarks(
        game, f"Read as a finished game, from {form}: {width}×{height}, with {counted(mines, 'mine')}."
    )


def _as_position(given: str | bytes, total: int | str | None, legend: dict[str, str]) -> Reading:
    position = sp.parse_position(given, mines=total, legend=legend)
    height, width = position.cells.shape
    mines = "an unknown total" if position.mines is None else counted(position.mines, "mine")
    return _with_remarks(position, f"Read as a position: {width}×{height}, with {mines}.")


def read(given: str | bytes, suffix: str = "", kind: str = KINDS[0], total: str = "", legend: str = "") -> Reading:
    mines = None if not total.strip() else total if is_unknown(total) else whole_number("Total mines", total, least=0)
    entries = _legend(legend)
    if kind != KINDS[0]:
        return _as_position(given, mines, entries) if kind == KINDS[1] else _as_game(given, suffix, mines, entries)
    try:
        return _as_game(given, suffix, mines, entries)
    except ValueError as error:
        fault_as_a_game = error
    try:
        reading = _as_position(given, mines, entries)
    except NoTotalError:
        is_finished = not sp.parse_position(given, mines="unknown", legend=entries).covered
        if is_finished:
            raise fault_as_a_game from None
        raise
    except ValueError as error:
        if isinstance(error, NotAPositionError) or {"mine", "safe"} & set(entries.values()):
            raise fault_as_a_game from None
        raise
    position = reading.thing
    assert isinstance(position, sp.Position)
    if is_won(position) and sp.analyse(position):  # A won position shows its layout, if its numbers fit.
        game = sp.Game(layout=position.cells < 0, skipped=position.skipped)
        return _with_remarks(game, "Read as a finished game, since every cell that isn't open must be a mine.")
    return reading
