"""The kinds of thing that a DXIL container holds, with names and numbers left out."""

import re
import struct
from collections.abc import Iterator

from .library import program_part

TYPES = [
    (r'[%@](?!dx\.|llvm\.)("[^"]*"|[\w.$-]+)', "%"),
    (r"\[\d+ x ", "[N x "),
    (r"<\d+ x ", "<N x "),
    (r"\b(i16|i32|i64|half|float|double)\b", "T"),
]
OPERANDS = r"(?<=[ (])(-?\d[\w.+-]*|undef|true|false|null|zeroinitializer)(?=[,) \]>}]|$)"
NOISE = r" +;.*|, align \d+|, ![\w.]+ !\d+| #\d+"
# As an abbreviation numbers them. LLVM 3.7 writes no blobs.
LITERAL, FIXED, VARIABLE, ARRAY = range(4)
Abbreviation = list[tuple[int, int]]


def of_listing(listing: str) -> set[str]:
    code = re.sub(r"(?m)^;.*", "", listing)
    found = {f"attribute {word}" for line in re.findall(r"(?m)^attributes .*\{(.*)\}", code) for word in line.split()}
    found |= {f"metadata {name}" for name in re.findall(r"(?m)^!([a-z][\w.]*) =", code)}
    found |= {f"attachment {name}" for name in re.findall(r", !([a-z][\w.]*) !\d", code)}
    found |= {f"node {name}" for name in re.findall(r"!(DI\w+)\(", code)}
    groups = dict(re.findall(r"(?m)^attributes (#\d+) = \{ (.*) \}", code))
    for name, group in re.findall(r"(?m)^declare .*@((?:dx|llvm)\.[\w.]+)\(.*?(#\d+)?$", code):
        found.add(f"declare {re.sub(r'ForLib.*|[.](struct|class)[.].*', '', name)} {groups.get(group, '')}")
    found |= {f"type {line}" for line in re.findall(r"(?m)^%dx\.types\..*", code)}
    for line in re.findall(r"(?m)^@\S+ = (.*?(?:global|constant) (?:\[\d+ x )*[<%]?)", code):
        found.add(f"global {_plain(line)}")
    instructions = re.findall(r"(?m)^  (?:%\S+ = )?([a-z].*)", code)
    return found | {_instruction(line) for line in instructions}


def _instruction(line: str) -> str:
    if call := re.match(r"(tail )?call (fast )?", line):
        return call[0]
    if line.startswith(("phi", "switch", "extractvalue")):
        return _plain(re.split(r" \[|,", line)[0])
    return _plain(line)


def _plain(text: str) -> str:
    text = re.sub(NOISE, "", text)
    for pattern, replacement in TYPES:
        text = re.sub(pattern, replacement, text)
    # How many indices a pointer takes follows from the source's types.
    return re.sub(r"(, T %)+", ", T %", re.sub(OPERANDS, "%", text))


def of_bitcode(container: bytes) -> set[str]:
    part = program_part(container, b"DXIL")
    start, size = struct.unpack_from("<II", part, 16)
    reader = Reader(part[8 + start + 4 : 8 + start + size])
    return {f"record {code} in block {block}" for block, code in reader.block(-1, 2)}


class Reader:
    """LLVM's bitstream, as far as the code of each record."""

    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0
        self.shared: dict[int, list[Abbreviation]] = {}

    def fixed(self, width: int) -> int:
        first, shift = divmod(self.at, 8)
        self.at += width
        return int.from_bytes(self.data[first : first + 9], "little") >> shift & (1 << width) - 1

    def variable(self, width: int) -> int:
        value, shift, more = 0, 0, 1 << width - 1
        while (chunk := self.fixed(width)) & more:
            value, shift = value | (chunk ^ more) << shift, shift + width - 1
        return value | chunk << shift

    def align(self) -> None:
        self.at += -self.at % 32

    def block(self, block: int, width: int) -> Iterator[tuple[int, int]]:
        abbreviations = list(self.shared.get(block, []))
        receiver = abbreviations
        while self.at + width <= 8 * len(self.data) and (kind := self.fixed(width)):
            if kind == 1:
                inner, inner_width = self.variable(8), self.variable(4)
                self.align()
                self.at += 32
                yield from self.block(inner, inner_width)
            elif kind == 2:
                receiver.append([self.definition() for _ in range(self.variable(5))])
            else:
                record = self.plain() if kind == 3 else self.abbreviated(abbreviations[kind - 4])
                if block == 0:
                    receiver = self.shared.setdefault(record[1], [])
                yield block, record[0]
        self.align()

    def definition(self) -> tuple[int, int]:
        if self.fixed(1):
            return LITERAL, self.variable(8)
        kind = self.fixed(3)
        return kind, self.variable(5) if kind in (FIXED, VARIABLE) else 6

    def plain(self) -> list[int]:
        return [self.variable(6), *(self.variable(6) for _ in range(self.variable(6)))]

    def scalar(self, kind: int, width: int) -> int:
        return width if kind == LITERAL else self.variable(width) if kind == VARIABLE else self.fixed(width)

    def abbreviated(self, abbreviation: Abbreviation) -> list[int]:
        record: list[int] = []
        for kind, width in abbreviation:
            if kind == ARRAY:
                return record + [self.scalar(*abbreviation[-1]) for _ in range(self.variable(6))]
            record.append(self.scalar(kind, width))
        return record
