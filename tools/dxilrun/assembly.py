"""Reads the listing that DXC's disassembler writes."""

import math
import re
from dataclasses import dataclass
from typing import Any

from .numbers import Inconclusive

NOISE = re.compile(r"(, ![\w.]+ !\d+)+|, align \d+| #\d+|  ; .*| ; line.*|\b(fast|nsw|nuw|exact|inbounds|seq_cst)\b ?")
NAME = r'(?:"[^"]*"|[\w.$-]+)'

# A type, which may be implied, and a value.
Operand = tuple[str, str]


@dataclass
class Instruction:
    result: str
    op: str
    operands: list[Operand]
    # A predicate, a result's type, or a table of a switch's or phi's blocks.
    detail: Any = None


@dataclass
class Resource:
    space: int
    # Of a structured buffer; 0 for anything else.
    stride: int


def items(text: str) -> list[str]:
    """Splits at the commas outside brackets and quotes."""
    found, depth = [""], 0
    for piece in re.findall(r'"[^"]*"|.', text):
        depth += (piece in "([{<") - (piece in ")]}>")
        if piece == "," and depth == 0:
            found.append("")
        else:
            found[-1] += piece
    return [item.strip() for item in found if item.strip()]


def typed(text: str) -> Operand:
    if text[0] in "[<{":
        depths = (sum((it in "[<{") - (it in "]>}") for it in text[:end]) for end in range(1, len(text) + 1))
        start = next(end for end, depth in enumerate(depths, 1) if depth == 0)
    else:
        start = len(re.findall(rf"^%?{NAME}", text)[0])
    end = start + len(re.findall(r"^(?: addrspace\(\d\))?\**", text[start:])[0])
    return text[:end], text[end:].strip()


def lanes(ty: str) -> tuple[int, str]:
    """The length and the element of a vector. Any other type has no length."""
    found = re.fullmatch(r"<(\d+) x (\w+)>", ty)
    return (int(found[1]), found[2]) if found else (0, ty)


def _instruction(line: str) -> Instruction:
    result, op, rest = re.findall(rf"^(?:(%{NAME}) = )?(\w+) ?(.*)", NOISE.sub("", line.strip()))[0]
    detail: Any = None
    if op in ("icmp", "fcmp", "atomicrmw"):
        detail, rest = rest.split(" ", 1)
    elif op == "call":
        if "@dx.op." not in rest:
            raise Inconclusive
        detail, rest = re.findall(r"(.*?) @\S+?\((.*)\)", rest)[0]
    elif op == "phi":
        ty, rest = typed(rest)
        pairs = (items(pair[1:-1]) for pair in items(rest))
        return Instruction(result, op, [], {block[1:]: (ty, value) for value, block in pairs})
    elif op == "switch":
        rest, cases = rest.split("[")
        detail = {int(value): block for value, block in re.findall(rf"i\d+ (-?\d+), label %({NAME})", cases)}
    elif " to " in rest and op not in ("load", "store", "getelementptr"):
        rest, detail = rest.rsplit(" to ", 1)
    has_types = op in ("load", "getelementptr", "alloca")
    is_bare = [not has_types and (" " not in it or bool(re.match(r"<[a-z]", it))) for it in items(rest)]
    operands = [("", it) if bare else typed(it) for it, bare in zip(items(rest), is_bare, strict=True)]
    return Instruction(result, op, operands, detail)


def _blocks(body: str) -> dict[str, list[Instruction]]:
    blocks: dict[str, list[Instruction]] = {}
    label = "0"
    for line in re.sub(r"\[\n.*?\n  \]", lambda it: it[0].replace("\n", " "), body, flags=re.DOTALL).splitlines():
        if found := re.match(rf"; <label>:(\d+)|({NAME}):", line):
            label = found[1] or found[2]
        elif line.startswith("  ") and "@llvm." not in line:
            blocks.setdefault(label, []).append(_instruction(line))
    return blocks


def _number(item: str) -> int:
    return int(item.split()[1])


def _resource(record: list[str], tags: list[str]) -> Resource:
    properties = dict(zip(tags[::2], tags[1::2], strict=True))
    return Resource(_number(record[3]), _number(properties.get("i32 1", "i32 0")))


class Module:
    def __init__(self, text: str) -> None:
        self.types = dict(re.findall(rf"^(%{NAME}) = type (.*)", text, re.MULTILINE))
        declared = re.findall(rf"^(@{NAME}) = .*?(?:global|constant) (.*)", text, re.MULTILINE)
        self.globals = {name: typed(items(rest)[0]) for name, rest in declared}
        bodies = re.findall(r"^define void \S*?\(\)[^\n]*\n(.*?)^}", text, re.MULTILINE | re.DOTALL)
        self.functions = [_blocks(body) for body in bodies]

        nodes = {name: items(rest) for name, rest in re.findall(r"^(!\S+) = !\{(.*)\}", text, re.MULTILINE)}
        classes = [it for node in nodes.get("!dx.resources", []) for it in nodes[node]]
        # By the class and number of a resource.
        self.resources = {
            (kind, _number(nodes[resource][0])): _resource(nodes[resource], nodes.get(nodes[resource][-1], []))
            for kind, node in enumerate(classes)
            for resource in nodes.get(node, [])
        }
        sizes = re.findall(r"NumThreads=\((\d+),(\d+),(\d+)\)", text)
        self.threads = math.prod(map(int, sizes[0])) if sizes else 1

    def members(self, ty: str) -> list[str]:
        ty = self.types.get(ty, ty)
        if ty[-1] in "]>":
            count, element = ty[1:-1].split(" x ", 1)
            return [element] * int(count)
        return items(ty[1:-1]) if ty[-1] == "}" else []

    def scalars(self, ty: str) -> int:
        members = self.members(ty)
        return sum(self.scalars(member) * members.count(member) for member in set(members)) if members else 1
