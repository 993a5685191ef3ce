"""Working memory for kernels: C-like structs, passed as one pointer.

A tuple of arrays would be copied at each call and pay for negative indices at each access. In a struct, a field
annotated `int` or `float` is a scalar, one annotated with another struct is nested, and `array(...)` is an array. Small
arrays have a fixed length and lie in the struct; the length of a large one follows from a `Size`. Compiled code checks
no bounds.
"""

import functools
import inspect
import mmap
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias, TypeVar

import numpy as np
from numba import types

from .limits import out_of_memory
from .struct_type import Field, Storage, StructType

Result = TypeVar("Result")

_WORD_BYTES = 8
_ALIGNMENT = 64
_GROWTH = 8
_LARGEST_KEPT = 200_000_000  # Bytes. Anything larger goes back to the system after use.
_SCALARS = {int: types.int64, float: types.float64}


class Size(NamedTuple):
    """What working memory must have room for."""

    cells: int
    nodes: int = 1 << 14  # Of the frontier solver. This suits nearly every position, and grows where it doesn't.
    layouts: int = 0  # Of an endgame search,
    steps: int = 0  # and how long that may take.


Length: TypeAlias = int | Callable[[Size], int]


class _Array(NamedTuple):
    item: Any
    length: Length

    def items(self, size: Size) -> int:
        return self.length(size) if callable(self.length) else self.length


def array(item: Any, length: Length) -> Any:
    return _Array(item, length)


def _aligned(offset: int) -> int:
    return offset + -offset % _ALIGNMENT


def _bytes_for(item: Any, length: int) -> int:
    return _aligned(length * item.bitwidth // 8)


def _lay_out(annotations: dict[str, Any], arrays: dict[str, _Array]) -> tuple[dict[str, Field], int]:
    """Each field's place, and the bytes that they take together."""
    fields = {}
    end = 0
    for name, kind in annotations.items():
        if issubclass(kind, Struct):
            fields[name] = Field(_aligned(end), kind._numba_type_, Storage.NESTED)
            end = _aligned(end) + kind._bytes
        else:
            fields[name] = Field(end, _SCALARS[kind], Storage.SCALAR)
            end += _WORD_BYTES
    for name, (item, length) in arrays.items():
        if callable(length):
            fields[name] = Field(end, item, Storage.ELSEWHERE)
            end += _WORD_BYTES
        else:
            fields[name] = Field(_aligned(end), item, Storage.INLINE)
            end = _aligned(end) + _bytes_for(item, length)
    return fields, end


def _call_directly(memory: "Struct", call: Callable[[], Result]) -> Result:
    return call()


# How `Struct.run` makes each call. A caller that doesn't wait for the end must abandon the memory.
KERNEL_CALLER: ContextVar[Callable[..., Any]] = ContextVar("KERNEL_CALLER", default=_call_directly)


class Struct:
    """From Python, an instance owns zeroed memory, which the system supplies only as it is touched.

    Two fields have a meaning here. `room` is set to the size's nodes; a kernel that runs out of them sets `cramped`.
    """

    _numba_type_: ClassVar[StructType]
    _bytes: ClassVar[int]
    _arrays: ClassVar[dict[str, _Array]]
    _nested: ClassVar[dict[str, type["Struct"]]]
    _idle: ClassVar[list[Any]]

    def __init_subclass__(cls) -> None:
        annotations = inspect.get_annotations(cls)
        cls._nested = {name: kind for name, kind in annotations.items() if issubclass(kind, Struct)}
        cls._arrays = {name: value for name, value in vars(cls).items() if isinstance(value, _Array)}
        for name in cls._arrays:
            delattr(cls, name)  # So that `__getattr__` is asked.
        fields, cls._bytes = _lay_out(annotations, cls._arrays)
        cls._numba_type_ = StructType(cls.__name__, fields)
        cls._idle = []

    @classmethod
    def _leaves(cls, start: int = 0) -> Iterator[tuple[type["Struct"], str, int]]:
        """Each scalar and array, however deeply nested: its struct, its name, and the word at which it lies."""
        for name, field in cls._numba_type_.fields.items():
            if field.storage is Storage.NESTED:
                yield from cls._nested[name]._leaves(start + field.offset)
            else:
                yield cls, name, (start + field.offset) // _WORD_BYTES

    def __init__(self, size: Size) -> None:
        leaves = list(self._leaves())
        large_arrays = {}  # From the word that holds an array's address, to the byte at which the array starts.
        end = _aligned(self._bytes)
        for owner, name, word in leaves:
            field = owner._numba_type_.fields[name]
            if field.storage is Storage.ELSEWHERE:
                large_arrays[word] = end
                end += _bytes_for(field.item, owner._arrays[name].items(size))
        try:
            self._words = np.frombuffer(mmap.mmap(-1, end, access=mmap.ACCESS_COPY), np.int64)
        except OSError:
            raise out_of_memory(f"{end / 1e6:,.0f} MB of working space") from None
        self._size = size
        self._address = self._words.ctypes.data
        for word, start in large_arrays.items():
            self._words[word] = self._address + start
        for _, name, word in leaves:
            if name == "room":
                self._words[word] = size.nodes
        self._cramped_at = [word for _, name, word in leaves if name == "cramped"]

    def __getattr__(self, name: str) -> Any:
        """Read a field from Python: a scalar's value, or a view of an array or a nested struct."""
        field = self._numba_type_.fields.get(name)
        if field is None:
            raise AttributeError(name)
        if field.storage is Storage.NESTED:
            nested = object.__new__(self._nested[name])
            vars(nested).update(vars(self), _address=self._address + field.offset)
            return nested
        base = self._words.ctypes.data
        offset = self._address - base + field.offset
        if field.storage is Storage.SCALAR:
            return np.frombuffer(self._words, field.item.name, count=1, offset=offset).item()
        if field.storage is Storage.ELSEWHERE:
            offset = int(self._words[offset // _WORD_BYTES]) - base
        return np.frombuffer(self._words, field.item.name, count=self._arrays[name].items(self._size), offset=offset)

    def is_for_short_work(self) -> bool:
        """With no search, and no more nodes than at first, one solve takes milliseconds."""
        return self._size == Size(self._size.cells)

    def abandon(self) -> None:
        """Take away all the room, so that a kernel which is running here finds itself cramped, and soon ends."""
        for _, name, word in self._leaves():
            if name == "room":
                self._words[word] = 0

    def call(self, kernel: Callable[..., Result], /, *arguments: Any, **named: Any) -> Result:
        """Call `kernel(memory, *arguments, **named)` once, in this memory."""
        caller = KERNEL_CALLER.get()
        return caller(self, functools.partial(kernel, self, *arguments, **named))

    @classmethod
    def _borrow(cls, size: Size) -> Self:
        """An instance that no other thread is using. It holds whatever its last user left."""
        try:
            idle = cls._idle.pop()
        except IndexError:
            return cls(size)
        if size == idle._size:
            return idle
        enough_for_both = Size(*map(max, size, idle._size))
        return idle if enough_for_both == idle._size else cls(enough_for_both)

    @classmethod
    def run(cls, size: Size, kernel: Callable[..., Result], /, *arguments: Any, **named: Any) -> Result:
        """Call `kernel(memory, *arguments, **named)`, and again with more room for as long as it is cramped."""
        memory = cls._borrow(size)
        result = memory.call(kernel, *arguments, **named)
        while any(memory._words[word] for word in memory._cramped_at):
            memory = cls(memory._size._replace(nodes=_GROWTH * memory._size.nodes))
            result = memory.call(kernel, *arguments, **named)
        if memory._words.nbytes <= _LARGEST_KEPT:
            cls._idle.append(memory)
        return result
