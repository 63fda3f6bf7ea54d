"""Runs one wave of a compute shader on real buffers.

Threads run one after another. A wave operation answers from what the lanes offered it in the pass before, and the
passes repeat until those offers settle.
"""

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from . import matrices
from .assembly import Instruction, Module, lanes
from .machine import Machine
from .numbers import Inconclusive, Typed, apply, fit, is_float, pack, signed, unpack, width
from .operations import PURE

# By register, such as `u0`.
Buffers = dict[str, bytearray]
# An instruction, and a component of its result.
Site = tuple[int, int]
# For each wave operation and trip of the loops around it, the value of each lane that reaches it.
Offers = dict[tuple[Site, tuple[int, ...]], dict[int, Any]]

MOST_PASSES = 256
STRUCTURED_BUFFER = 12
ARITHMETIC: list[Callable[[Any, Any], Any]] = [operator.add, operator.mul, min, max]
BITWISE: list[Callable[[Any, Any], Any]] = [operator.and_, operator.or_, operator.xor]
BALLOT, READ_FIRST, ACTIVE, ACTIVE_BIT, PREFIX, ALL_BITS, PREFIX_BITS = WAVES = (116, 118, 119, 120, 121, 135, 136)


def run(module: Module, buffers: Buffers) -> Buffers:
    known: Offers = {}
    for _ in range(MOST_PASSES):
        written, stop = {name: bytearray(data) for name, data in buffers.items()}, None
        offers: Offers = {}
        for lane in range(module.threads):
            try:
                Thread(module, written, lane, known, offers).machine.run()
            except Inconclusive as why:
                stop = why
        if offers == known and stop:
            raise stop
        if offers == known:
            return written
        known = offers
    raise Inconclusive("the wave operations do not settle")


class Thread:
    def __init__(self, module: Module, buffers: Buffers, lane: int, known: Offers, offers: Offers) -> None:
        self.module, self.buffers, self.lane, self.known, self.offers = module, buffers, lane, known, offers
        self.machine = Machine(module, self)

    def read(self, where: Any, at: int, ty: str) -> Any:
        return (
            self.machine.memory[where[0], where[1] + at]
            if isinstance(where[0], str)
            else self._load(where[0], at, ty)(0)
        )

    def write(self, where: Any, at: int, ty: str, value: Any) -> None:
        if isinstance(where[0], str):
            self.machine.memory[where[0], where[1] + at] = value
        else:
            self._store(where[0], at, 0, ty, value)

    def call(self, site: Instruction, operands: list[Typed], is_unknown: bool) -> Any:
        (_, code), *operands = operands
        count, result = lanes(site.detail)
        if matrices.FIRST <= code <= matrices.LAST:
            return matrices.run(code, site.detail, operands, self)
        if not count:
            return self._call((id(site), 0), code, result, operands)
        types = [lanes(ty) for ty, _ in operands]
        columns = [
            [(ty, it) for it in (value if is_vector else [value] * count)]
            for (is_vector, ty), (_, value) in zip(types, operands, strict=True)
        ]
        return [self._call((id(site), at), code, result, lane) for at, lane in enumerate(zip(*columns, strict=True))]

    def _call(self, site: Site, code: int, result: str, operands: Sequence[Typed]) -> Any:
        args, fields = [it[1] for it in operands], self.module.members(result)
        if code in WAVES:
            return self._wave(site, code, operands[0][0], args)
        match code:
            case 217:
                return self.buffers[f"{'tubs'[(args[0] or [0] * 4)[3]]}{args[1]}"], 0
            case 216:
                return args[0][0], args[1][1] if args[1][0] & 0xFF == STRUCTURED_BUFFER else 0
            case 303:
                (count, ty), start = lanes(fields[0]), _address(*args[:3])
                vector = [
                    self._load(args[0][0], apply(operator.add, start, at * width(ty)), ty)(0) for at in range(count)
                ]
                return lambda at: 1 if at else vector
            case 304:
                for at, value in enumerate(args[3]):
                    self._store(args[0][0], _address(*args[:3]), at, lanes(operands[3][0])[1], value)
                return None
            case 309 | 310:
                return apply(min if code == 309 else max, *args[0])
            case 311:
                return fit(result, apply(PURE[54], result, *args[0], *args[1]))
            case 57:
                resource = self.module.resources[args[0], args[1]]
                return self.buffers[f"{'tubs'[args[0]]}{args[2]}"], resource.stride
            case 59:
                return self._load(args[0][0], apply(operator.mul, args[1], 16), fields[0])
            case 139:
                return self._load(args[0][0], _address(*args[:3]), fields[0])
            case 140:
                for at in (at for at in range(4) if args[7] >> at & 1):
                    self._store(args[0][0], _address(*args[:3]), at, *operands[3 + at])
                return None
            case 78 if args[1] == 0:
                start = _address(args[0], args[2], args[3])
                old = self._load(args[0][0], start, "i32")(0)
                self._store(args[0][0], start, 0, "i32", fit("i32", apply(operator.add, old, args[5])))
                return old
            case 0x80000001 | 0x80000002:
                return code - 0x80000001
            case 96:
                return self.lane
            case _ if code in PURE and code < 70 and not fields:
                return fit(result, apply(PURE[code], operands[0][0], *args))
        raise Inconclusive(f"operation {code} is not implemented")

    def record(self, kind: Any, operands: list[Typed]) -> None:
        raise Inconclusive("group-shared memory is not implemented")

    def _load(self, data: bytearray, start: int | None, ty: str) -> Callable[[int], Any]:
        found = b"" if start is None else bytes(data[start : start + 4 * width(ty)])
        scalars = [unpack(ty, found[at : at + width(ty)]) for at in range(0, len(found), width(ty))]
        return lambda at: scalars[at] if at < len(scalars) else None

    def _store(self, data: bytearray, start: int | None, at: int, ty: str, value: Any) -> None:
        if start is None or value is None or start + (at + 1) * width(ty) > len(data):
            raise Inconclusive("a store is undefined or out of bounds")
        data[start + at * width(ty) : start + (at + 1) * width(ty)] = pack(ty, value)

    def _wave(self, site: Site, code: int, ty: str, args: list[Any]) -> Any:
        meeting = (site, tuple(self.machine.trips.values()))
        offers = self.offers.setdefault(meeting, {})
        is_signed = code == ACTIVE and args[2] == 0 and not is_float(ty)
        offers[self.lane] = apply(signed, ty, args[0]) if is_signed else args[0]
        offered = self.known.get(meeting, {})
        values = [value for lane, value in offered.items() if lane < self.lane or code not in (PREFIX, PREFIX_BITS)]
        is_known = self.lane in offered and None not in values
        if code == BALLOT:
            return lambda at: sum(bit << lane for lane, bit in offered.items()) * (at == 0) if is_known else None
        if not is_known or code == READ_FIRST:
            return values[0] if is_known else None
        if code in (ALL_BITS, PREFIX_BITS):
            return sum(values)
        # What a prefix starts from, 0 or 1, is also the number of its operation.
        return fit(ty, reduce((BITWISE if code == ACTIVE_BIT else ARITHMETIC)[args[1]], values or [args[1]]))


def _address(handle: tuple[bytearray, int], index: int | None, offset: int | None) -> int | None:
    """A raw buffer has no stride."""
    if not handle[1] or index is None:
        return index
    return None if offset is None else index * handle[1] + offset
