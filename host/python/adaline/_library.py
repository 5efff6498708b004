"""The C library, and how Python's values and errors cross to it."""

from pathlib import Path
from typing import Any

import numpy as np

from adaline._declarations import NONE, ffi

__all__ = ["DeviceError", "amount", "call", "doubles", "ffi", "lib", "pointer", "structure", "text"]

lib = ffi.dlopen(str(Path(__file__).with_name("libadaline.so")))

_C_TYPES = {"float64": "double[]", "int16": "int16_t[]", "int32": "int32_t[]", "uint8": "uint8_t[]"}


class DeviceError(OSError):
    """A board or the simulator could not be opened, or has failed."""


def call(function: Any, *arguments: Any) -> None:
    """Calls a function whose last argument is an adaline_error, and raises its failure."""
    error = ffi.new("adaline_error *")
    status = function(*arguments, error)
    if status == lib.ADALINE_OK:
        return
    kinds = {
        lib.ADALINE_ENOMEM: MemoryError,
        lib.ADALINE_EDEVICE: DeviceError,
        lib.ADALINE_EMISMATCH: DeviceError,
    }
    raise kinds.get(status, ValueError)(text(error.message))


def text(string: Any) -> str:
    """NULL is empty."""
    return "" if string == ffi.NULL else str(ffi.string(string).decode(errors="replace"))


def doubles(values: Any) -> Any:
    """Copies only what is not already as the library takes it."""
    if np.iscomplexobj(values):
        raise ValueError("complex numbers were given where real ones are needed")
    return np.ascontiguousarray(values, np.float64)


def pointer(array: Any) -> Any:
    """It keeps the array alive. None is NULL."""
    return ffi.NULL if array is None else ffi.from_buffer(_C_TYPES[array.dtype.name], array)


def amount(value: float | None) -> float | None:
    """For a field in which 0 would ask for the default."""
    if value is not None and value < 0:
        raise ValueError(f"a decay, threshold, radius or vigilance cannot be {value}")
    return float(NONE) if value == 0 else value


def structure(name: str, **fields: Any) -> Any:
    """A C structure that keeps its strings and arrays alive. None leaves a field at zero."""
    made, kept = ffi.new(f"{name} *"), []
    for field, value in fields.items():
        if isinstance(value, str):
            value = ffi.new("char[]", value.encode())
        elif isinstance(value, np.ndarray):
            value = pointer(value)
        elif isinstance(value, np.generic):
            value = value.item()
        kept.append(value)
        try:
            if value is not None:
                setattr(made, field, value)
        except (TypeError, OverflowError, IndexError) as cause:
            raise ValueError(f"`{field}` cannot be {fields[field]!r}: {cause}") from None
    return ffi.gc(made, lambda _: kept.clear())
