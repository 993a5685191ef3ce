"""A kernel that writes down each file that its notebook opens, modules included, and each folder that it lists."""

import atexit
import gc
import json
import os
import runpy
import sys
from typing import Any

LOG_VARIABLE = "SAFEPROBE_OPENED"  # Names the log. Each of its lines is [path, whether it was opened to be made].


def _watch(log: int) -> None:
    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not arguments[2] & os.O_APPEND:
            is_written = bool(arguments[2] & (os.O_TRUNC | os.O_CREAT))
        elif event == "sqlite3.connect":
            is_written = False
        elif event in ("os.listdir", "os.scandir"):
            # Python lists a folder to import from it, and a new file there changes no result.
            if sys._getframe(1).f_globals.get("__name__", "").startswith("importlib"):
                return
            is_written = False
        else:
            return
        if not isinstance(arguments[0], int):
            path = os.path.abspath(os.fsdecode(arguments[0] or "."))
            os.write(log, json.dumps([path, is_written]).encode() + b"\n")

    sys.addaudithook(note)


def main() -> None:
    atexit.register(gc.freeze)  # So that it ends without a last search for garbage.
    _watch(os.open(os.environ[LOG_VARIABLE], os.O_WRONLY | os.O_CREAT | os.O_APPEND))
    runpy.run_module("ipykernel_launcher", run_name="__main__")


if __name__ == "__main__":
    main()
