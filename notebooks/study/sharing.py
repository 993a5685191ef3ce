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


def _through_the_stage(key: str, work: Callable[[], Result]) -> Result:
    """The first notebook to ask does the work, while any other waits for it."""
    name = hashlib.sha256(key.encode()).hexdigest()
    path = Path(os.environ[STAGE_VARIABLE], "shared", name)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            path.write_bytes(pickle.dumps(work()))
        return pickle.loads(path.read_bytes())


def shared(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Remember results in this kernel and, during `make report`, for the other notebooks of that run."""
    memo: dict[str, Result] = {}

    @functools.wraps(function)
    def remembering(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        key = repr((function.__qualname__, args, sorted(kwargs.items())))
        if key not in memo:
            work = functools.partial(function, *args, **kwargs)
            memo[key] = _through_the_stage(key, work) if STAGE_VARIABLE in os.environ else work()
        return memo[key]

    return remembering
