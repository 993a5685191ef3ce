"""How kernels are compiled and cached."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np

from .numba_parts import CalleeCompiler, EntryCompiler, cache_on_disk, widen_integers

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCES = [path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py"))]
_STAMP = hashlib.sha256(b"".join([numba.__version__.encode(), *_SOURCES])).hexdigest()[:20]


def _compile(function: Callable[..., Any], **options: Any) -> Any:
    dispatcher = numba.jit(nopython=True, error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    widen_integers(dispatcher)
    return dispatcher


def _compile_callee(function: Callable[..., Any], forceinline: bool) -> Any:
    # `forceinline` is always stated, or a function would inherit it from its first caller.
    return _compile(function, no_cpython_wrapper=True, pipeline_class=CalleeCompiler, forceinline=forceinline)


def compiled(function: Function) -> Function:
    """Compile a function that only other kernels call."""
    return cast(Function, _compile_callee(function, forceinline=False))


def inlined(function: Function) -> Function:
    """Compile a small function into each kernel that calls it."""
    return cast(Function, _compile_callee(function, forceinline=True))


def entry(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, is cached on disk, and returns only plain values."""
    # numba's own stamp misses an edit to a callee in another file, and a failed write leaves it on the old code.
    # Cache files are named after the function, so with our stamp in the name no file of other source is ever opened.
    function.__qualname__ = f"{function.__name__}_{_STAMP}"
    dispatcher = _compile(function, nogil=True, pipeline_class=EntryCompiler)
    cache_on_disk(dispatcher)
    return cast(Function, dispatcher)


# Loads from narrow arrays keep their width, and numba's `int` leaves it as it is.
wide = cast(Callable[[Any], int], np.int64)
