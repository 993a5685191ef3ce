"""How numba sees a `Struct`: as a pointer, with fields at fixed offsets."""

import enum
import hashlib
from typing import Any, NamedTuple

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

from .numba_parts import AttributeTemplate


class Storage(enum.Enum):
    SCALAR = enum.auto()
    NESTED = enum.auto()
    INLINE = enum.auto()  # An array that lies in the struct.
    ELSEWHERE = enum.auto()  # An array of which only the address does.


class Field(NamedTuple):
    offset: int  # In bytes.
    item: Any  # The numba type of the field, or of an array's items.
    storage: Storage


class StructType(types.Type):
    """numba tells types apart by name, so the name ends in a digest of the fields: two classes may share a name."""

    def __init__(self, class_name: str, fields: dict[str, Field]) -> None:
        self.fields = fields
        digest = hashlib.sha256(repr(fields).encode()).hexdigest()[:12]
        super().__init__(f"{class_name}_{digest}")


@register_model(StructType)
class _StructModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, ir.IntType(8).as_pointer())


@unbox(StructType)
def _unbox(struct: StructType, instance: Any, call: Any) -> Any:
    address = call.pyapi.object_getattr_string(instance, "_address")
    pointer = call.pyapi.long_as_voidptr(address)
    call.pyapi.decref(address)
    return NativeValue(pointer)


@infer_getattr
class _FieldTypes(AttributeTemplate):
    key = StructType

    def generic_resolve(self, struct: StructType, name: str) -> Any:
        field = struct.fields[name]
        if field.storage in (Storage.INLINE, Storage.ELSEWHERE):
            return types.CPointer(field.item)
        return field.item


def _pointer_to(field: Field, context: Any, builder: Any, base: Any) -> Any:
    start = builder.gep(base, [ir.IntType(64)(field.offset)], inbounds=True)
    if field.storage is Storage.NESTED:
        return start
    pointer_type = context.get_data_type(field.item).as_pointer()
    if field.storage is not Storage.ELSEWHERE:
        return builder.bitcast(start, pointer_type)
    address = builder.load(builder.bitcast(start, pointer_type.as_pointer()))
    address.set_metadata("invariant.load", builder.module.add_metadata([]))  # No store can change it.
    return address


@lower_getattr_generic(StructType)
def _read(context: Any, builder: Any, struct: StructType, base: Any, name: str) -> Any:
    field = struct.fields[name]
    pointer = _pointer_to(field, context, builder, base)
    return builder.load(pointer) if field.storage is Storage.SCALAR else pointer


@lower_setattr_generic(StructType)
def _write(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    struct, value_type = signature.args
    base, value = arguments
    field = struct.fields[name]
    builder.store(context.cast(builder, value, value_type, field.item), _pointer_to(field, context, builder, base))
