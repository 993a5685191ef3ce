"""Turn what is typed after make, in a parameters cell or in a panel into plain values, or say what is wrong with it."""

import difflib
import re
import reprlib
from collections.abc import Collection, Iterable
from decimal import Decimal, InvalidOperation

_LARGEST = 2**63 - 1
_WITH_COMMAS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
_TRUTH = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


def whole_number(name: str, value: object, *, least: int) -> int:
    """Accepts 1000000, 1e6, "1e6", "1_000_000" and "1,000,000" alike."""
    text = str(value).strip()
    if _WITH_COMMAS.fullmatch(text):
        text = text.replace(",", "")
    try:
        number = Decimal(text)
    except InvalidOperation:
        number = Decimal("NaN")
    if number.is_finite() and number > _LARGEST:
        raise ValueError(f"{name} must be a whole number from {least} to {_LARGEST:,}, not {reprlib.repr(value)}.")
    if not number.is_finite() or number < least or number != int(number):
        raise ValueError(f"{name} must be a whole number of at least {least}, not {reprlib.repr(value)}.")
    return int(number)


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    spelt = str(value).strip().lower()
    if spelt not in choices:
        raise ValueError(f"There is no {name} called {reprlib.repr(value)}; choose from {', '.join(choices)}.")
    return spelt


def yes_or_no(name: str, value: object) -> bool:
    word = one_of(f"value of {name}", str(value), _TRUTH)
    return _TRUTH[word]


def refuse_unknown(names: Iterable[str], known: list[str]) -> None:
    """The known names are all in capitals, or all in small letters."""
    for name in names:
        if name in known:
            continue
        in_their_case = name.upper() if known[0].isupper() else name.lower()
        close = difflib.get_close_matches(in_their_case, known, n=1)
        advice = f"did you mean {close[0]}?" if close else f"choose from {', '.join(known)}."
        raise ValueError(f"There is no parameter called {name}; {advice}")
