"""Working memory for kernels: C-like structs, passed as one pointer.

A tuple of arrays would be copied at each call and pay for negative indices at each access. In a struct, a field
annotated `int` or `float` is a scalar, one annotated with another struct is nested, and `array(...)` is an array. Small
arrays have a fixed length and lie in the struct; the length of a large one follows from a `Size`. Compiled code checks
no bounds.
"""

import inspect
import mmap
import operator
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    unbox,
)

from .limits import out_of_memory
from .numba_parts import AttributeTemplate

Result = TypeVar("Result")

_ALIGNMENT = 64
_GROWTH = 8
_LARGEST_KEPT = 200_000_000  # Bytes. Anything larger goes back to the system after use.


class Size(NamedTuple):
    """What working memory must have room for."""

    cells: int
    nodes: int = 1 << 14  # Of the frontier solver. This suits nearly every position, and grows where it doesn't.
    layouts: int = 0  # Of an endgame search,
    steps: int = 0  # and how long that may take.


class _Field(NamedTuple):
    offset: int
    item: Any
    length: int | Callable[[Size], int] | None = None


class _StructType(types.Type):
    pass


_FIELDS: dict[str, dict[str, _Field]] = {}


def array(item: Any, length: int | Callable[[Size], int]) -> Any:
    return _Field(0, item, length)


def _aligned(offset: int) -> int:
    return offset + -offset % _ALIGNMENT


class Struct:
    """From Python, an instance owns zeroed memory, which the system supplies only as it is touched.

    Two fields have a meaning here. `room` is set to the size's nodes; a kernel that runs out of them sets `cramped`.
    """

    _numba_type_: ClassVar[_StructType]
    _bytes: ClassVar[int]
    _idle: ClassVar[list[Any]]

    def __init_subclass__(cls) -> None:
        fields, end = {}, 0
        for name, kind in inspect.get_annotations(cls).items():
            if issubclass(kind, Struct):
                fields[name], end = _Field(_aligned(end), kind), _aligned(end) + kind._bytes
            else:
                fields[name], end = _Field(end, {int: types.int64, float: types.float64}[kind]), end + 8
        for name, field in list(vars(cls).items()):
            if isinstance(field, _Field):
                if isinstance(field.length, int):
                    fields[name] = field._replace(offset=_aligned(end))
                    end = _aligned(end) + _aligned(field.length * field.item.bitwidth // 8)
                else:  # Only its address lies in the struct.
                    fields[name], end = field._replace(offset=end), end + 8
                delattr(cls, name)
        _FIELDS[cls.__name__] = fields
        cls._numba_type_, cls._bytes, cls._idle = _StructType(cls.__name__), end, []

    @classmethod
    def _leaves(cls, start: int = 0) -> Iterator[tuple[str, _Field]]:
        """The fields, with those of nested structs in place of the structs."""
        for name, field in _FIELDS[cls.__name__].items():
            if isinstance(field.item, type):
                yield from field.item._leaves(start + field.offset)  # type: ignore[attr-defined]
            else:
                yield name, field._replace(offset=start + field.offset)

    def __init__(self, size: Size) -> None:
        leaves, starts, end = list(self._leaves()), {}, _aligned(self._bytes)
        for _, (offset, item, length) in leaves:
            if callable(length):
                starts[offset], end = end, _aligned(end + length(size) * item.bitwidth // 8)
        try:
            self._memory = np.frombuffer(mmap.mmap(-1, end, access=mmap.ACCESS_COPY), np.int64)
        except OSError:
            raise out_of_memory(f"{end / 1e6:,.0f} MB of working space") from None
        self._size, self._start, self._address = size, 0, self._memory.ctypes.data
        for offset, start in starts.items():
            self._memory[offset // 8] = self._address + start
        self._cramped_at = [field.offset // 8 for name, field in leaves if name == "cramped"]
        self._memory[[field.offset // 8 for name, field in leaves if name == "room"]] = size.nodes

    def __getattr__(self, name: str) -> Any:
        """Read a field from Python: a scalar's value, or a view of an array or a nested struct."""
        if name not in _FIELDS[type(self).__name__]:
            raise AttributeError(name)
        offset, item, length = _FIELDS[type(self).__name__][name]
        offset += self._start
        if isinstance(item, type):
            nested: Any = object.__new__(item)
            vars(nested).update(vars(self), _start=offset, _address=self._memory.ctypes.data + offset)
            return nested
        if callable(length):
            offset, length = int(self._memory[offset // 8]) - self._memory.ctypes.data, length(self._size)
        values = np.frombuffer(self._memory, item.name, length or 1, offset)
        return values if length else values.item()

    @classmethod
    def _borrow(cls, size: Size) -> Self:
        """An instance that no other thread is using. It holds whatever its last user left."""
        try:
            idle = cls._idle.pop()
        except IndexError:
            return cls(size)
        return idle if all(map(operator.le, size, idle._size)) else cls(Size(*map(max, size, idle._size)))

    @classmethod
    def run(cls, size: Size, kernel: Callable[..., Result], *arguments: Any) -> Result:
        """Call `kernel(memory, *arguments)`, and again with more room for as long as it is cramped."""
        memory = cls._borrow(size)
        result = kernel(memory, *arguments)
        while any(memory._memory[index] for index in memory._cramped_at):
            memory = cls(memory._size._replace(nodes=_GROWTH * memory._size.nodes))
            result = kernel(memory, *arguments)
        if memory._memory.nbytes <= _LARGEST_KEPT:
            cls._idle.append(memory)
        return result


@register_model(_StructType)
class _StructModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, ir.IntType(8).as_pointer())


@unbox(_StructType)
def _unbox(struct: Any, instance: Any, call: Any) -> Any:
    address = call.pyapi.object_getattr_string(instance, "_address")
    pointer = call.pyapi.long_as_voidptr(address)
    call.pyapi.decref(address)
    return NativeValue(pointer)


@infer_getattr
class _FieldTypes(AttributeTemplate):
    key = _StructType

    def generic_resolve(self, struct: Any, name: str) -> Any:
        _, item, length = _FIELDS[struct.name][name]
        return types.CPointer(item) if length else getattr(item, "_numba_type_", item)


def _locate(context: Any, builder: Any, base: Any, field: _Field) -> Any:
    start = builder.gep(base, [ir.IntType(64)(field.offset)], inbounds=True)
    if isinstance(field.item, type):
        return start
    pointer_type = context.get_data_type(field.item).as_pointer()
    if not callable(field.length):
        return builder.bitcast(start, pointer_type)
    address = builder.load(builder.bitcast(start, pointer_type.as_pointer()))
    address.set_metadata("invariant.load", builder.module.add_metadata([]))  # No store can change it.
    return address


@lower_getattr_generic(_StructType)
def _read(context: Any, builder: Any, struct: Any, base: Any, name: str) -> Any:
    field = _FIELDS[struct.name][name]
    pointer = _locate(context, builder, base, field)
    return pointer if field.length or isinstance(field.item, type) else builder.load(pointer)


@lower_setattr_generic(_StructType)
def _write(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    field = _FIELDS[signature.args[0].name][name]
    value = context.cast(builder, arguments[1], signature.args[1], field.item)
    builder.store(value, _locate(context, builder, arguments[0], field))
