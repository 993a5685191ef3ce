"""What the programs behind make's targets share."""

import difflib
import os
import signal
import sys
from collections.abc import Callable, Iterable

from study.settings import PARAMETERS, Settings, yes_or_no

_OPTIONS = ["ONLY", "REDO", "TABLE_BYTES", "PYTHON", "CC"]


def make_variable(name: str) -> str:
    """Empty if it wasn't given. Values come through the environment, so that no shell ever reads them."""
    return os.environ.get(f"STUDY_{name.upper()}", "")


def is_redo() -> bool:
    return yes_or_no("REDO", make_variable("REDO") or "no")


def _refuse_unknown(variables: list[str], known: list[str]) -> None:
    for name in variables:
        if name not in known:
            close = difflib.get_close_matches(name.upper(), known, n=1)
            advice = f"did you mean {close[0]}?" if close else f"choose from {', '.join(known)}."
            raise ValueError(f"There is no parameter called {name}; {advice}")


def given_to_make(parameters: Iterable[str]) -> dict[str, str]:
    """What was typed for those of the parameters that were given. Any other variable is refused."""
    names = [name for name in parameters if name.upper() not in _OPTIONS]
    _refuse_unknown(make_variable("GIVEN").split(), [name.upper() for name in names] + _OPTIONS)
    return {name: make_variable(name) for name in names if make_variable(name)}


def from_make() -> Settings:
    return Settings.read(given_to_make(PARAMETERS))


def run_command(main: Callable[[], object]) -> None:
    """End with one sentence, not a traceback, on bad input or a request to stop."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        main()
    except ValueError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. What was there before is kept.")
