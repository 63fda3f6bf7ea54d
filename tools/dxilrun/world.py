"""What a shader reads and writes: buffers, textures, inputs and outputs."""

import math
import re
import zlib
from collections import Counter
from typing import Any

from .assembly import Instruction, Module
from .machine import Machine
from .numbers import Inconclusive, Typed, apply, fit, is_float, pack, unpack, width
from .operations import PURE

TEXEL_BYTES = 64


class Discarded(Exception):
    pass


class World:
    """Shared by the runs that are compared. A buffer's bytes are made up for the type that first reads them."""

    def __init__(self, seed: int, listing: str) -> None:
        self.seed = seed
        self.bytes: dict[Any, int] = {}
        pattern = r"^; .*?(?:UAV|texture) +byte +\S+ +\w+ +([tu])(\d+)(?:,space(\d+))?"
        found = re.findall(pattern, listing, re.MULTILINE)
        self.byte_buffers = {(int(kind == "u"), int(space or 0), int(first)) for kind, first, space in found}

    def hash(self, *key: Any) -> int:
        return zlib.crc32(repr((self.seed, key)).encode()) * 2654435761 >> 7 & 0xFFFFFF

    def number(self, ty: str, *key: Any) -> Any:
        """Integers are small, since they count trips and index arrays."""
        drawn = self.hash(*key)
        if is_float(ty):
            return (drawn % 47 + 5) / 32 if ty == "half" else (drawn % 1499 / 1024 + 0.11) * (-1) ** (drawn % 7 == 0)
        return fit(ty, drawn % (3 if self.seed == 0 else 5) + (self.seed == 2))

    def smooth(self, ty: str, key: Any, args: list[Any]) -> Any:
        """An answer that rounding in the operands hardly changes."""
        key, numbers = (
            (key, [it for it in args if isinstance(it, tuple)]),
            [it or 0 for it in args if type(it) is not tuple],
        )
        if not is_float(ty):
            return self.number(ty, key, [it for it in numbers if isinstance(it, int)])
        angle = sum(value * (0.04 + 0.02 * at) for at, value in enumerate(numbers)) + self.hash(key) % 97
        return apply(lambda: math.sin(angle) * 0.4 + 0.5)


class Device:
    """One run's view of the world. A struct that an operation returns is a function of the field's index."""

    def __init__(self, world: World, module: Module) -> None:
        self.world, self.module = world, module
        self.effects: dict[Any, Typed] = {}
        self.written: dict[Any, dict[int, int | None]] = {}
        self.counts: Counter[Any] = Counter()

    def run(self) -> dict[Any, Typed]:
        """Returns what the shader did."""
        try:
            Machine(self.module, self).run()
        except Discarded:
            return {"discard": ("i1", 1)}
        return self.effects

    def record(self, kind: Any, operands: list[Typed]) -> None:
        self.counts[kind] += 1
        self.effects |= {(kind, self.counts[kind], at): operand for at, operand in enumerate(operands)}

    def _read(self, buffer: Any, offset: int, ty: str, written: dict[int, int | None]) -> Any:
        made = enumerate(pack(ty, self.world.number(ty, buffer, offset)), offset)
        data = [written.get(at, self.world.bytes.setdefault((buffer, at), byte)) for at, byte in made]
        return apply(lambda *data: unpack(ty, bytes(data)), *data)

    def _address(self, is_raw: bool, handle: Any, index: int, offset: int | None) -> tuple[Any, int]:
        if offset is not None:
            return (handle, index), offset
        return handle, index * (1 if is_raw or handle in self.world.byte_buffers else TEXEL_BYTES)

    def _store(self, code: int, types: list[str], args: list[Any]) -> None:
        buffer, start = self._address(code == 140, *args[:3])
        is_texel = code == 69 and args[2] is None and args[0] not in self.world.byte_buffers
        for at, value in enumerate(args[3 : 4 if is_texel else 7]):
            if args[7] >> at & 1:
                offset = start + at * width(types[3])
                self.effects[buffer, offset] = (types[3], value)
                data = [None] * width(types[3]) if value is None else list(pack(types[3], value))
                self.written.setdefault(buffer, {}).update(enumerate(data, offset))

    def call(self, site: Instruction, operands: list[Typed], is_unknown: bool) -> Any:
        returns: str = site.detail
        (_, code), *operands = operands
        types, args = [it[0] for it in operands], [it[1] for it in operands]
        fields = self.module.members(returns)
        if returns[-1] == "*":
            raise Inconclusive
        if code in PURE:
            value = apply(PURE[code], types[0] if types else "", *args)
            return (lambda at: value and value[at]) if fields else fit(returns, value)
        if is_unknown and returns != "void" and code not in (57, 216, 217, 218):
            return (lambda _: None) if fields else None
        if is_unknown and (code in (82, 57, 217, 218) or code in (67, 69, 140) and args[1] is None):
            raise Inconclusive
        match code:
            case 57:
                return args[0], self.module.resources[args[0], args[1]].space, args[2]
            case 217:
                _, _, space, kind = args[0] or (0, 0, 0, 0)
                return kind, space, args[1]
            case 218:
                return "heap", args[0]
            case 216:
                return args[0]
            case 59:
                step = 16 // len(fields)
                ty = fields[0] if width(fields[0]) == step else "float" if is_float(fields[0]) else "i32"
                return lambda at: self._read(args[0], args[1] * 16 + at * step, ty, {})
            case 68 | 139:
                buffer, start = self._address(code == 139, *args[:3])
                before, ty = dict(self.written.get(buffer, {})), fields[0]
                return lambda at: 1 if at == 4 else self._read(buffer, start + at * width(ty), ty, before)
            case 69 | 140:
                self._store(code, types, args)
            case 67 | 225:
                self.effects[*args[:4]] = operands[4]
            case 5 | 106 | 171 | 172:
                self.effects[code, self.counts[97], *args[:3], *args[4:]] = operands[3]
            case 82 if args[0]:
                raise Discarded
            case 80 | 82:
                pass
            case 72:
                return lambda at: 1 + self.world.hash(args[0], at) % 9
            case 180:
                self.counts[code] += 1
                return int(self.counts[code] % 3 != 0)
            case _ if returns == "void" or code in (70, 78, 79):
                self.record(code, operands[: 3 if code == 173 else None])
                return None if returns == "void" else self.world.number(returns, code, self.counts[code])
            case _ if fields:
                return lambda at: 1 if at == 4 else self.world.smooth(fields[0], (code, at), args)
            case 4 | 93 | 94 | 95 | 103 | 104 | 105:
                return self.world.number(returns, code, args)
            case _:
                return self.world.smooth(returns, code, args)
        return None
