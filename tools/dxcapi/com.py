"""COM objects, called by the slot of each method in `dxcapi.h`."""

import ctypes
import uuid
from ctypes import byref, c_size_t, c_uint32, c_void_p
from typing import Any

GUARD = b"\xa5" * 16


class Failure(Exception):
    """A method's HRESULT."""

    def __init__(self, status: int) -> None:
        super().__init__(f"{status:#010x}")
        self.status = status


def guid(text: str) -> bytes:
    return uuid.UUID(text).bytes_le


class Borrowed:
    """An object that lives as long as the one it came from."""

    def __init__(self, pointer: int) -> None:
        self._as_parameter_ = c_void_p(pointer)

    def call(self, slot: int, *args: object, returns: Any = c_uint32) -> Any:
        table = ctypes.cast(self._as_parameter_, ctypes.POINTER(ctypes.POINTER(c_void_p))).contents
        return ctypes.CFUNCTYPE(returns)(table[slot])(self, *args)

    def check(self, slot: int, *args: object) -> None:
        if (status := self.call(slot, *args)) >> 31:
            raise Failure(status)

    def fill(self, kind: Any, slot: int, *args: object, after: tuple[object, ...] = ()) -> Any:
        """Calls a method that writes a value of a C type, and sees that it writes nothing beyond."""
        memory = bytearray(ctypes.sizeof(kind)) + GUARD
        value = kind.from_buffer(memory)
        self.check(slot, *args, byref(value), *after)
        if not memory.endswith(GUARD):
            raise BufferError(f"the method in slot {slot} wrote more than {ctypes.sizeof(kind)} bytes")
        return value

    def number(self, slot: int, *args: object) -> int:
        out = c_uint32()
        self.check(slot, *args, byref(out))
        return out.value

    def part(self, slot: int, *args: object) -> "Borrowed":
        return Borrowed(self.call(slot, *args, returns=c_void_p))

    def produce(self, slot: int, *args: object) -> "Object":
        """Calls a method whose last parameter receives a new object."""
        out = c_void_p()
        self.check(slot, *args, byref(out))
        return Object(out.value or 0)


class Object(Borrowed):
    """One reference."""

    def __del__(self) -> None:
        if self._as_parameter_:
            self.call(2)

    def query(self, interface: str) -> "Object":
        return self.produce(0, guid(interface))

    def contents(self) -> bytes:
        """Of a blob."""
        return ctypes.string_at(self.call(3, returns=c_void_p), self.call(4, returns=c_size_t))

    def wide_text(self) -> str:
        return ctypes.wstring_at(self.call(3, returns=c_void_p))
