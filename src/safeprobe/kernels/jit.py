"""How kernels are compiled and cached."""

import contextlib
import functools
import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba import types

Function = TypeVar("Function", bound=Callable[..., Any])


@functools.cache
def source_stamp(path: Path) -> str:
    """A hash of a kernel file and of every kernel file that it imports."""
    source = path.read_text(encoding="utf-8")
    imported = re.findall(r"^from \.(\w+) import", source, flags=re.MULTILINE)
    stamps = [source_stamp(path.with_name(f"{name}.py")) for name in imported]
    return hashlib.sha256("".join([source, *stamps]).encode()).hexdigest()


def _widened(argument: Any) -> Any:
    argument = types.unliteral(argument)
    return types.int64 if isinstance(argument, types.Integer) and argument != types.uint64 else argument


def _compile(function: Callable[..., Any], **options: bool) -> Any:
    # Kernels allocate nothing, so they can do without numba's reference counts.
    dispatcher = numba.jit(nopython=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True, **options)(function)
    # Left alone, numba compiles a function anew for each constant and each integer width that it is called with.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kwargs: template(tuple(map(_widened, args)), kwargs)
    return dispatcher


def compiled(function: Function) -> Function:
    """Compile a function that only other kernels call."""
    return cast(Function, _compile(function, no_cpython_wrapper=True))


def inlined(function: Function) -> Function:
    """Compile a small function into each kernel that calls it."""
    return cast(Function, _compile(function, no_cpython_wrapper=True, forceinline=True))


def entry(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    dispatcher = _compile(function, nogil=True)
    with contextlib.suppress(RuntimeError):  # Raised where no folder is writable: compile in each process.
        dispatcher.enable_caching()
        # numba's own stamp covers one file, and would miss an edit to a callee in another.
        dispatcher._cache._cache_file._source_stamp = source_stamp(Path(function.__code__.co_filename))
    return cast(Function, dispatcher)
