"""What the programs behind make's targets share."""

import os
import signal
import sys
from collections.abc import Callable

from .checks import refuse_unknown
from .settings import PARAMETERS, Settings

MAKE_VARIABLES = [name.upper() for name in PARAMETERS] + ["ONLY", "REDO", "TABLE_BYTES", "PYTHON", "CC"]


def make_variable(name: str) -> str:
    """Empty if it wasn't given. Values come through the environment, so that no shell ever reads them."""
    return os.environ.get(f"STUDY_{name.upper()}", "")


def from_make() -> Settings:
    refuse_unknown(make_variable("GIVEN").split(), MAKE_VARIABLES)
    given = {name: make_variable(name) for name in PARAMETERS if make_variable(name)}
    return Settings.read(given)


def run_command(main: Callable[[], object]) -> None:
    """End with one sentence, not a traceback, on bad input or a request to stop."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        main()
    except ValueError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. What was there before is kept.")
