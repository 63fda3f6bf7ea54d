"""The buffers of an offload-test-suite pipeline file: reading them, checking results, and printing."""

import ctypes
import math
import struct
from typing import Any

from .errors import Failed

Node = dict[str, Any]

# The `struct` module's code for each format. Halves are written as their bits.
FORMATS = {
    "Bool": "I", "Hex8": "B", "Hex16": "H", "Hex32": "I", "Hex64": "Q", "UInt16": "H", "UInt32": "I", "UInt64": "Q",
    "Int16": "h", "Int32": "i", "Int64": "q", "Float16": "e", "Float32": "f", "Float64": "d",
}  # fmt: skip
WRAP_COLUMN = 70
# What lies after each buffer, where Metal promises nothing.
BEYOND = b"\xcd" * 4096


def integer(text: str) -> int:
    is_octal = text.lstrip("-").startswith("0") and text.lstrip("-").isdigit()
    return int(text, 8 if is_octal else 0)


def encode(form: str, text: str) -> bytes:
    code = FORMATS[form]
    if code in "fd":
        number = float.fromhex(text) if "0x" in text.lower() else float(text)
        return bytes(ctypes.c_float(number) if code == "f" else ctypes.c_double(number))
    size = struct.calcsize(code)
    whole = {"true": 1, "false": 0}[text] if text in ("true", "false") else integer(text)
    return (whole % (1 << 8 * size)).to_bytes(size, "little")


class Buffer:
    def __init__(self, node: Node):
        self.node, self.name, self.format = node, node["Name"], node["Format"]
        self.code = FORMATS[self.format]
        self.size = struct.calcsize(self.code)
        count = int(node.get("ArraySize", 1))
        if "Data" in node:
            lists = node["Data"] if count > 1 else [node["Data"]]
            contents = [b"".join(encode(self.format, text) for text in texts) for texts in lists]
        else:
            length = integer(node["FillSize"])
            contents = [(encode(self.format, node.get("FillValue", "0")) * length)[:length]] * count
        self.lengths = [len(content) for content in contents]
        self.blocks = [ctypes.create_string_buffer(content + BEYOND) for content in contents]
        self.counters: list[ctypes.c_uint32] = []

    def counter(self, element: int) -> ctypes.c_uint32:
        """Once one is asked for, the counters are printed."""
        starts = self.node.get("Counters", [0] * len(self.blocks))
        self.counters = self.counters or [ctypes.c_uint32(int(it)) for it in starts]
        return self.counters[element]

    def check_end(self) -> None:
        if any(block.raw[length:-1] != BEYOND for block, length in zip(self.blocks, self.lengths, strict=True)):
            raise Failed(f"the shader wrote past the end of {self.name}")

    def contents(self) -> list[bytes]:
        return [block.raw[:length] for block, length in zip(self.blocks, self.lengths, strict=True)]

    def scalars(self, content: bytes) -> list[bytes]:
        return [content[at : at + self.size] for at in range(0, len(content) - self.size + 1, self.size)]

    def number(self, scalar: bytes) -> Any:
        return struct.unpack(self.code, scalar)[0]

    def spell(self, scalar: bytes) -> str:
        if self.format.startswith("Hex") or self.format == "Float16":
            return f"0x{int.from_bytes(scalar, 'little'):X}"
        return f"{self.number(scalar):g}" if self.code in "fd" else str(self.number(scalar))

    def __str__(self) -> str:
        fields = [(key, self.node.get(key, usual), usual) for key, usual in (("Channels", "1"), ("Stride", "0"))]
        fields += [("ArraySize", str(len(self.blocks)), "1")]
        text = f"  - {'Name:':<17}{self.name}\n    {'Format:':<17}{self.format}\n"
        text += "".join(f"    {key + ':':<17}{value}\n" for key, value, usual in fields if value != usual)
        counts = [str(counter.value) for counter in self.counters]
        if counts:
            text += (
                f"    {'Counter:':<17}{counts[0]}\n" if len(counts) == 1 else _list(f"    {'Counters:':<17}", counts)
            )
        text += "    Data:\n" if len(self.blocks) > 1 else ""
        prefix = "      - " if len(self.blocks) > 1 else f"    {'Data:':<17}"
        text += "".join(_list(prefix, list(map(self.spell, self.scalars(content)))) for content in self.contents())
        extent = self.node.get("OutputProps", {})
        sides = "".join(f"      {key + ':':<17}{extent.get(key, 0)}\n" for key in ("Height", "Width", "Depth"))
        return f"{text}    OutputProps:\n{sides}"


def _list(prefix: str, words: list[str]) -> str:
    lines = [prefix + "[ "]
    for at, word in enumerate(words):
        lines[-1] += ", " if at else ""
        if len(lines[-1]) > WRAP_COLUMN:
            lines.append(" " * (len(prefix) + 2))
        lines[-1] += word
    return "\n".join(lines) + " ]\n"


def check(result: Node, buffers: dict[str, Buffer]) -> None:
    actual, expected = buffers[result["Actual"]], buffers[result["Expected"]]
    if actual.lengths != expected.lengths:
        raise Failed(f"{actual.name} and {expected.name} differ in size")
    pairs = zip(*(expected.scalars(b"".join(side.contents())) for side in (actual, expected)), strict=True)
    for at, (got, wanted) in enumerate(pairs):
        if got != wanted and not _is_close(result, expected, got, wanted):
            raise Failed(f"{actual.name}[{at}]: expected {expected.spell(wanted)}, got {expected.spell(got)}")


def _is_close(result: Node, buffer: Buffer, got: bytes, wanted: bytes) -> bool:
    if result["Rule"] == "BufferExact" or buffer.code not in "efd":
        return False
    a, b = buffer.number(got), buffer.number(wanted)
    if math.isnan(a) or math.isnan(b) or a == b:
        return bool(a == b or math.isnan(a) and math.isnan(b))
    if a == 0 and buffer.code == "f" and abs(b) < 2**-126 and result.get("DenormMode", "Any") == "Any":
        return True
    if result["Rule"] == "BufferFloatEpsilon":
        return bool(abs(a - b) < float(result["Epsilon"]))
    # A sign and a magnitude, as one scale through zero.
    sign = 1 << 8 * buffer.size - 1
    ranks = [
        sign - bits if bits & sign else bits for bits in (int.from_bytes(side, "little") for side in (got, wanted))
    ]
    return abs(ranks[0] - ranks[1]) <= int(result["ULPT"])
