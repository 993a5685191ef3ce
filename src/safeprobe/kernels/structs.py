"""Working memory for kernels: C-like structs, passed as one pointer.

A tuple of arrays would be copied at each call and pay for negative indices at each access. In a struct, a field
annotated `int` or `float` is a scalar, one annotated with another struct is nested, and `array(...)` is an array.
Compiled code checks no bounds.
"""

import inspect
import mmap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    unbox,
)

_ALIGNMENT = 64


class _Field(NamedTuple):
    offset: int
    item: Any
    length: int | None = None


class _StructType(types.Type):
    pass


_FIELDS: dict[str, dict[str, _Field]] = {}


def array(item: Any, length: int) -> Any:
    return _Field(0, item, length)


class Struct:
    """From Python, an instance owns zeroed memory, which the system supplies only as it is touched."""

    _numba_type_: ClassVar[_StructType]
    _size: ClassVar[int]
    _idle: ClassVar[list[Any]]

    def __init_subclass__(cls) -> None:
        fields, size = {}, 0
        for name, kind in inspect.get_annotations(cls).items():
            nested = issubclass(kind, Struct)
            size += -size % _ALIGNMENT if nested else 0
            fields[name] = _Field(size, kind if nested else {int: types.int64, float: types.float64}[kind])
            size += kind._size if nested else 8
        for name, field in list(vars(cls).items()):
            if isinstance(field, _Field):
                size += -size % _ALIGNMENT
                fields[name] = field._replace(offset=size)
                size += field.length * field.item.bitwidth // 8
                delattr(cls, name)
        _FIELDS[cls.__name__] = fields
        cls._numba_type_, cls._size, cls._idle = _StructType(cls.__name__), size, []

    def __init__(self, memory: np.ndarray | None = None) -> None:
        if memory is None:
            memory = np.frombuffer(mmap.mmap(-1, self._size, access=mmap.ACCESS_COPY), np.uint8)
        self._memory, self._address = memory, memory.ctypes.data

    def __getattr__(self, name: str) -> Any:
        """Read a field from Python: a scalar's value, or a view of an array or a nested struct."""
        if name not in _FIELDS[type(self).__name__]:
            raise AttributeError(name)
        offset, item, length = _FIELDS[type(self).__name__][name]
        if isinstance(item, type):
            return item(self._memory[offset:])
        values = np.frombuffer(self._memory, item.name, length or 1, offset)
        return values if length else values.item()

    @classmethod
    @contextmanager
    def borrow(cls) -> Iterator[Self]:
        """An instance that no other thread is using. It holds whatever its last user left."""
        try:
            instance = cls._idle.pop()
        except IndexError:
            instance = cls()
        try:
            yield instance
        finally:
            cls._idle.append(instance)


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
    return builder.bitcast(start, context.get_data_type(field.item).as_pointer())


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
