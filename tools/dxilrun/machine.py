"""LLVM's own instructions."""

import math
import operator
import struct
from collections.abc import Callable
from typing import Any, Protocol

from . import loops
from .assembly import Instruction, Module, Operand, items, lanes, typed
from .numbers import Inconclusive, Typed, apply, fit, is_float, pack, signed, unpack

MOST_STEPS = 60_000


def _quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


BINARY: dict[str, Callable[[str, Any, Any], Any]] = {
    **dict.fromkeys(("add", "fadd"), lambda _, a, b: a + b),
    **dict.fromkeys(("sub", "fsub"), lambda _, a, b: a - b),
    **dict.fromkeys(("mul", "fmul"), lambda _, a, b: a * b),
    "fdiv": lambda _, a, b: a / b,
    "frem": lambda _, a, b: math.fmod(a, b),
    "udiv": lambda _, a, b: a // b,
    "urem": lambda _, a, b: a % b,
    "sdiv": lambda ty, a, b: _quotient(signed(ty, a), signed(ty, b)),
    "srem": lambda ty, a, b: a - b * _quotient(signed(ty, a), signed(ty, b)),
    "shl": lambda ty, a, b: a << b % int(ty[1:]),
    "lshr": lambda ty, a, b: a >> b % int(ty[1:]),
    "ashr": lambda ty, a, b: signed(ty, a) >> b % int(ty[1:]),
    "and": lambda _, a, b: a & b,
    "or": lambda _, a, b: a | b,
    "xor": lambda _, a, b: a ^ b,
}


def _compare(predicate: str, ty: str, a: Any, b: Any) -> int | None:
    if is_float(ty) and (math.isnan(a) or math.isnan(b)):
        return None
    if is_float(ty) and a != b and math.isclose(a, b, rel_tol=1e-5):
        raise Inconclusive
    if predicate[0] == "s":
        a, b = signed(ty, a), signed(ty, b)
    return int(predicate == "ord" if predicate in ("ord", "uno") else getattr(operator, predicate[-2:])(a, b))


def _cast(op: str, source: str, target: str, value: Any) -> Any:
    if target[-1] == "*":
        return value
    if op == "bitcast":
        return unpack(target, pack(source, value))
    if op in ("fptoui", "fptosi"):
        end = 2 ** (int(target[1:]) - (op == "fptosi"))
        return fit(target, value) if (-end if op == "fptosi" else -1) < value < end else None
    value = signed(source, value) if op in ("sext", "sitofp") else value
    return fit(target, float(value) if is_float(target) else value)


def _compute(op: str, ty: str, detail: str, *args: Any) -> Any:
    if op in BINARY:
        return fit(ty, apply(BINARY[op], ty, *args))
    if op in ("icmp", "fcmp"):
        return apply(_compare, detail, ty, *args)
    if op == "select":
        return None if args[0] is None else args[2 - args[0]]
    return apply(_cast, op, ty, detail, args[0])


class Device(Protocol):
    """What a thread sees outside itself."""

    def call(self, site: Instruction, operands: list[Typed], is_unknown: bool) -> Any:
        """`is_unknown` says that an operand which is not a literal `undef` is undefined."""

    def record(self, kind: Any, operands: list[Typed]) -> None:
        """Takes an atomic operation on group-shared memory."""


class Machine:
    """A pointer is a variable's name and the count of scalars before the one that it points to. A vector is a list."""

    def __init__(self, module: Module, device: Device) -> None:
        self.module, self.device = module, device
        self.values: dict[str, Any] = {}
        self.memory: dict[Any, Any] = {}
        self.steps = 0
        # By the header of each loop around the current block, the trips that it has begun.
        self.trips: dict[str, int] = {}

    def run(self) -> None:
        for blocks in self.module.functions:
            previous, label, headers = "", next(iter(blocks)), loops.enclosing(blocks)
            while label:
                self.trips = {it: self.trips.get(it, 0) + (it == label) for it in headers[label]}
                previous, label = label, self._block(blocks[label], previous)

    def _block(self, block: list[Instruction], previous: str) -> str:
        self.steps += len(block)
        if self.steps > MOST_STEPS:
            raise Inconclusive
        *body, last = block
        self.values |= {it.result: self._value(it.detail[previous]) for it in body if it.op == "phi"}
        for it in body:
            if it.op != "phi":
                self.values[it.result] = self._execute(it)
        if last.op not in ("br", "switch"):
            return ""
        selector = self._value(last.operands[0]) if len(last.operands) > 1 else 2
        if selector is None:
            raise Inconclusive
        if last.op == "br":
            return last.operands[2 - int(selector)][1][1:]
        return str(last.detail.get(signed(last.operands[0][0], selector), last.operands[1][1][1:]))

    def _value(self, operand: Operand) -> Any:
        ty, text = operand
        if text[:1] == "%":
            return self.values[text]
        if lanes(ty)[0]:
            return self._scalars(ty, text)
        if text[:1] == "@":
            if text not in self.memory:
                self.memory[text] = True
                self.memory |= {(text, at): it for at, it in enumerate(self._scalars(*self.module.globals[text]))}
            return text, 0
        if text in (named := {"": None, "undef": None, "true": 1, "false": 0, "zeroinitializer": 0}):
            return named[text]
        if text.startswith("getelementptr"):
            return self._element([typed(it) for it in items(text[text.index("(") + 1 : -1])])
        if text[0] == "{":
            return tuple(self._value(typed(it)) for it in items(text[1:-1]))
        if text[0] not in "-0123456789":
            raise Inconclusive
        if text.startswith("0xH"):
            return unpack("half", bytes.fromhex(text[3:])[::-1])
        if text.startswith("0x"):
            return struct.unpack(">d", bytes.fromhex(text[2:].zfill(16)))[0]
        return float(text) if is_float(ty) else fit(ty, int(text))

    def _scalars(self, ty: str, text: str) -> list[Any]:
        if text[:1] in ("[", "{", "<"):
            return [scalar for it in items(text[1:-1]) for scalar in self._scalars(*typed(it))]
        return [self._value((lanes(ty)[1], text))] * self.module.scalars(ty)

    def _element(self, operands: list[Operand]) -> Any:
        ty, (base, first, *indices) = operands[0][0], map(self._value, operands[1:])
        if None in (base, first, *indices):
            return None
        offset = base[1] + first * self.module.scalars(ty)
        for index in indices:
            members = self.module.members(ty)
            if index >= len(members):
                raise Inconclusive
            offset, ty = offset + sum(map(self.module.scalars, members[:index])), members[index]
        return base[0], offset

    def _execute(self, it: Instruction) -> Any:
        op, operands = it.op, it.operands
        if op == "getelementptr":
            return self._element(operands)
        if op == "alloca":
            return id(it), 0
        if op == "load":
            count, pointer = lanes(operands[0][0])[0], self._value(operands[1])
            found = [self.memory.get(pointer and (pointer[0], pointer[1] + at)) for at in range(count or 1)]
            return found if count else found[0]
        if op == "extractvalue":
            return self._value(operands[0])(int(operands[1][1]))
        ty = operands[0][0]
        args = [self._value((own or ty, text)) for own, text in operands]
        if op == "call":
            is_unknown = any(arg is None and text != "undef" for arg, (_, text) in zip(args, operands, strict=True))
            return self.device.call(it, [(own, arg) for (own, _), arg in zip(operands, args, strict=True)], is_unknown)
        if op == "extractelement":
            return args[0][args[1]]
        if op == "insertelement":
            return [args[1] if at == args[2] else old for at, old in enumerate(args[0])]
        if op == "shufflevector":
            return [(args[0] + args[1])[at] for at in args[2]]
        if op == "store":
            if args[1] is None:
                raise Inconclusive
            name, start = args[1]
            self.memory |= {(name, at): it for at, it in enumerate(args[0] if lanes(ty)[0] else args[:1], start)}
            return None
        if op in ("atomicrmw", "cmpxchg"):
            self.device.record((op, it.detail), [(operands[1][0], args[1])])
            self.memory[args[0]] = None
            return None if op == "atomicrmw" else lambda _: None
        if lanes(ty)[0]:
            return [_compute(op, lanes(ty)[1], lanes(it.detail or "")[1], *lane) for lane in zip(*args, strict=True)]
        return _compute(op, ty, it.detail, *args)
