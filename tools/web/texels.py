"""Turns a pipeline's texels into those of the 32-bit format that a shader declares, and back."""

import struct
from typing import NamedTuple

from pipeline.errors import Unsupported

from .slots import Memory

WIDENED = {"e": "f", "f": "f", "h": "i", "i": "i", "B": "I", "H": "I", "I": "I"}
ONE = {"f": struct.pack("f", 1), "i": struct.pack("i", 1), "u": struct.pack("I", 1)}


class Format(NamedTuple):
    # f, i or u.
    scalar: str
    channels: int


def own_format(memory: Memory) -> Format:
    """The nearest to the pipeline's."""
    return Format(_widened(memory).replace("I", "u"), int(memory.buffer.node.get("Channels", 1)))


def sizes(memory: Memory, is_volume: bool) -> list[tuple[int, int, int]]:
    """The width, the height, and the depth or layers of each level."""
    extent = memory.buffer.node.get("OutputProps", {})
    width, height, depth, levels = (max(int(extent.get(it, 1)), 1) for it in ("Width", "Height", "Depth", "MipLevels"))
    return [
        (max(width >> level, 1), max(height >> level, 1), max(depth >> level, 1) if is_volume else depth)
        for level in range(levels)
    ]


def levels(memory: Memory, form: Format, is_volume: bool) -> list[bytes]:
    data, found = read(memory, form), []
    for width, height, depth in sizes(memory, is_volume):
        length = 4 * form.channels * width * height * depth
        found.append(data[:length].ljust(length, b"\0"))
        data = data[length:]
    return found


def read(memory: Memory, form: Format) -> bytes:
    """A missing channel reads as 0, and alpha as 1."""
    data = _convert(memory.read(), memory.buffer.code, _widened(memory))
    return _rechannel(data, own_format(memory).channels, form.channels, ONE[form.scalar])


def write(memory: Memory, form: Format, data: bytes) -> None:
    """Channels that the shader's format lacks keep their values."""
    size, channels = 4 * form.channels, own_format(memory).channels
    if form.channels < channels:
        old = read(memory, Format(form.scalar, channels))
        texels = range(len(data) // size)
        data = b"".join(data[size * at :][:size] + old[4 * channels * at :][size : 4 * channels] for at in texels)
    else:
        data = _rechannel(data, form.channels, channels, b"")
    memory.write(_convert(data, _widened(memory), memory.buffer.code))


def _widened(memory: Memory) -> str:
    if memory.buffer.code not in WIDENED:
        raise Unsupported(f"texels of {memory.buffer.format}")
    return WIDENED[memory.buffer.code]


def _convert(data: bytes, old: str, new: str) -> bytes:
    if old == new:
        return data
    numbers = [number for (number,) in struct.iter_unpack(old, data)]
    if new in "ef":
        return struct.pack(f"{len(numbers)}{new}", *numbers)
    return b"".join((number % (1 << 32)).to_bytes(4, "little")[: struct.calcsize(new)] for number in numbers)


def _rechannel(data: bytes, old: int, new: int, one: bytes) -> bytes:
    if old == new:
        return data
    rest = (bytes(12) + one)[4 * old :]
    return b"".join((data[at : at + 4 * old] + rest)[: 4 * new] for at in range(0, len(data), 4 * old))
