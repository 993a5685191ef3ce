"""Work that several notebooks need is done once."""

import functools
import hashlib
import os
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar

from filelock import FileLock

from .settings import STAGE_VARIABLE

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def shared(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Remember results in this kernel and, during `make report`, for the other notebooks of that run."""
    known: dict[str, Result] = {}

    def through_the_stage(key: str, work: Callable[[], Result]) -> Result:
        path = Path(os.environ[STAGE_VARIABLE], "shared", hashlib.sha256(key.encode()).hexdigest())
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                path.write_bytes(pickle.dumps(work()))
            return pickle.loads(path.read_bytes())

    @functools.wraps(function)
    def remembering(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        key, work = (
            repr((function.__qualname__, args, sorted(kwargs.items()))),
            functools.partial(function, *args, **kwargs),
        )
        if key not in known:
            known[key] = through_the_stage(key, work) if STAGE_VARIABLE in os.environ else work()
        return known[key]

    return remembering
