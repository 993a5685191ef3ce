"""How kernels are compiled and cached."""

import contextlib
import functools
import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba import types
from numba.core.compiler import Compiler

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


class _CalleeCompiler(Compiler):
    """Stops at LLVM's intermediate code, to be optimised once, as part of an entry.

    Left alone, numba optimises and assembles each function together with all that it calls, so the solver would be
    compiled once for every caller above it.
    """

    attributes: tuple[str, ...] = ()

    def define_pipelines(self) -> Any:
        library = self.state.library = self.state.targetctx.codegen().create_library("callee")

        def hand_over() -> None:
            defined = [function for function in library._final_module.functions if not function.is_declaration]
            for function in defined:
                if function.linkage == function.linkage.external:
                    function.linkage = "linkonce_odr"
                    for attribute in self.attributes:
                        function.add_function_attribute(attribute)
            library._shared_module = library._final_module.clone()
            for function in defined:
                function.linkage = "available_externally"  # No machine code is made for these.

        library._optimize_final_module = hand_over
        return super().define_pipelines()


class _VectorisingCompiler(_CalleeCompiler):
    attributes = ("noinline",)


class _CompactCompiler(_CalleeCompiler):
    attributes = ("noinline", "optsize")


def _compile(function: Callable[..., Any], **options: Any) -> Any:
    # Kernels allocate nothing, so they can do without numba's reference counts.
    dispatcher = numba.jit(nopython=True, error_model="numpy", _nrt=False, no_cfunc_wrapper=True, **options)(function)
    # Left alone, numba compiles a function anew for each constant and each integer width that it is called with.
    template = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kwargs: template(tuple(map(_widened, args)), kwargs)
    return dispatcher


def _callee(function: Function, compiler: type[_CalleeCompiler]) -> Function:
    inline = not compiler.attributes  # Stated either way, or a function would inherit it from its first caller.
    return cast(Function, _compile(function, no_cpython_wrapper=True, pipeline_class=compiler, forceinline=inline))


def compiled(function: Function) -> Function:
    """Compile a function that only other kernels call. Its loops are short, and unrolling them would gain nothing."""
    return _callee(function, _CompactCompiler)


def vectorised(function: Function) -> Function:
    """As `compiled`, for loops that repay unrolling and vectorising."""
    return _callee(function, _VectorisingCompiler)


def inlined(function: Function) -> Function:
    """Compile a small function into each kernel that calls it."""
    return _callee(function, _CalleeCompiler)


def entry(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    dispatcher = _compile(function, nogil=True)
    with contextlib.suppress(RuntimeError):  # Raised where no folder is writable: compile in each process.
        dispatcher.enable_caching()
        # numba's own stamp covers one file, and would miss an edit to a callee in another.
        dispatcher._cache._cache_file._source_stamp = source_stamp(Path(function.__code__.co_filename))
    return cast(Function, dispatcher)


# Loads from narrow arrays keep their width, and numba's `int` leaves it as it is.
wide = cast(Callable[[Any], int], np.int64)
