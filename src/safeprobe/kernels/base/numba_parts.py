"""Every use of numba's private parts. Each fails with a sentence if numba has changed it."""

import contextlib
import gzip
import pickle
import signal
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numba
from numba import types

__all__ = ["AttributeTemplate", "CalleeCompiler", "EntryCompiler", "cache_on_disk", "widen_integers"]


def _changed(part: str) -> ImportError:
    return ImportError(
        f"safeprobe relies on numba's {part}, which numba {numba.__version__} has changed; "
        "install the numba that safeprobe's requirements.lock names."
    )


def _require(owner: object, *parts: str) -> None:
    for part in parts:
        if not hasattr(owner, part):
            raise _changed(part)


if numba.config.DISABLE_JIT:
    raise ImportError("safeprobe's kernels can only run compiled; unset NUMBA_DISABLE_JIT, or set it to 0.")

try:
    from numba.core.caching import FunctionCache
    from numba.core.codegen import CPUCodeLibrary
    from numba.core.compiler import Compiler
    from numba.core.serialize import dumps
    from numba.core.typing.templates import AttributeTemplate
except ImportError as error:
    raise _changed(f"module {error.name}") from None

_require(CPUCodeLibrary, "_optimize_final_module", "enable_object_caching", "finalize")
_require(Compiler, "define_pipelines", "compile_extra")
_require(FunctionCache, "load_overload", "save_overload", "cache_path")


class CalleeCompiler(Compiler):
    """Stops at LLVM's intermediate code, to be optimised once, as part of an entry.

    Left alone, numba optimises and assembles each function together with all that it calls, so the solver would be
    compiled once for every caller above it. That takes 2.5 times as long.
    """

    def define_pipelines(self) -> Any:
        _require(self, "state")
        _require(self.state, "library", "targetctx")
        library = self.state.targetctx.codegen().create_library("callee")
        self.state.library = library
        _require(library, "_final_module", "_shared_module")

        def hand_over() -> None:
            defined = [function for function in library._final_module.functions if not function.is_declaration]
            for function in defined:
                if function.linkage == function.linkage.external:
                    function.linkage = "linkonce_odr"
            library._shared_module = library._final_module.clone()
            for function in defined:
                function.linkage = "available_externally"  # No machine code is made for these.

        library._optimize_final_module = hand_over
        return super().define_pipelines()


@contextlib.contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """While LLVM makes or loads machine code, it calls back into Python, and an exception raised there is lost."""
    if threading.current_thread() is not threading.main_thread() or not callable(signal.getsignal(signal.SIGINT)):
        yield
        return
    received = []
    handler = signal.signal(signal.SIGINT, lambda number, _: received.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if received:
            signal.raise_signal(signal.SIGINT)


def _is_plain(result: Any) -> bool:
    if isinstance(result, types.BaseAnonymousTuple):
        return all(_is_plain(item) for item in result)
    return isinstance(result, types.Number | types.Boolean | types.NoneType)


class EntryCompiler(Compiler):
    """Refuses a result that numba would build by running Python, as it does for a named tuple or an array.

    A Ctrl-C that came during the kernel is raised inside that Python. numba doesn't expect it there, and crashes.
    """

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        library = self.state.targetctx.codegen().create_library(function.__qualname__)
        library.enable_object_caching()
        library.finalize = _ctrl_c_put_off()(library.finalize)
        self.state.library = library
        compiled = super().compile_extra(function)
        result = compiled.signature.return_type
        if not _is_plain(result):
            raise TypeError(
                f"The entry {function.__name__} returns {result}, so Ctrl-C could crash it; "
                "return only numbers and plain tuples. [:] makes a named tuple plain."
            )
        return compiled


def _widened(argument: Any) -> Any:
    argument = types.unliteral(argument)
    if isinstance(argument, types.Integer) and argument != types.uint64:
        return types.int64
    return argument


def widen_integers(dispatcher: Any) -> None:
    """Compile a function once, and not anew for each constant and each integer width that it is called with.

    `CalleeCompiler` needs this: a recursive function that was compiled twice would call code that was never made.
    """
    _require(dispatcher, "get_call_template")
    template = dispatcher.get_call_template

    def widened_template(arguments: Any, named: Any) -> Any:
        widened_named = {name: _widened(argument) for name, argument in dict(named).items()}
        return template(tuple(map(_widened, arguments)), widened_named)

    dispatcher.get_call_template = widened_template


class _CheckedFiles:
    """numba's cache files, with gzip's checksum. Machine code with a hole in it would unpickle, and then crash."""

    def __init__(self, files: Any) -> None:
        _require(files, "save", "load", "flush")
        self.files = files
        self.flush = files.flush

    def save(self, key: Any, code: Any) -> None:
        self.files.save(key, gzip.compress(dumps((key, code)), compresslevel=1))

    def load(self, key: Any) -> Any:
        stored = self.files.load(key)
        if stored is None:
            return None
        stored_key, code = pickle.loads(gzip.decompress(stored))
        return code if stored_key == key else None  # The index has no checksum, and may name the wrong file.


class _ForgivingCache(FunctionCache):
    """A cache whose faults cost only the caching."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        _require(self, "_cache_file")
        self._cache_file: Any = _CheckedFiles(self._cache_file)
        self.any_stamp = f"{Path(function.__code__.co_filename).stem}.{function.__name__}_*.nb[ic]"
        self.this_name = function.__qualname__

    def _remove(self, stale_only: bool) -> None:
        for path in Path(self.cache_path).glob(self.any_stamp):
            if not (stale_only and self.this_name in path.name):
                with contextlib.suppress(OSError):
                    path.unlink()

    @_ctrl_c_put_off()
    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # A damaged pickle can raise anything.
            self._remove(stale_only=False)
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        self._remove(stale_only=True)
        try:
            super().save_overload(signature, result)
        except Exception:  # The index is written first, and may now name data that isn't there.
            self._remove(stale_only=False)


def cache_on_disk(dispatcher: Any) -> None:
    _require(dispatcher, "_cache")
    with contextlib.suppress(RuntimeError):  # Raised where no folder is writable: compile in each process.
        dispatcher._cache = _ForgivingCache(dispatcher.py_func)
