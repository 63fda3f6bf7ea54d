"""Shader model 6.10's linear algebra, for a wave of one lane that holds all of each matrix, row by row."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from .assembly import lanes
from .numbers import Inconclusive, Typed, fit, width

FIRST, LAST = 0x8000000B, 0x8000001F
COMPONENTS = {4: "i32", 5: "i32", 8: "half", 9: "float"}
Cells = list[Any]


class Shape(NamedTuple):
    scalar: str
    rows: int
    columns: int


class Memory(Protocol):
    """A raw buffer and a place in bytes, or a group-shared array and a place in scalars."""

    def read(self, where: Any, at: int, ty: str) -> Any: ...

    def write(self, where: Any, at: int, ty: str, value: Any) -> None: ...


def shape_of(ty: str) -> Shape:
    found = re.search(r"LinAlgMatrixC(\d+)M(\d+)N(\d+)", ty)
    if not found or int(found[1]) not in COMPONENTS:
        raise Inconclusive(f"the matrix {ty} is not implemented")
    return Shape(COMPONENTS[int(found[1])], int(found[2]), int(found[3]))


def _places(shape: Shape, step: int, start: int, stride: int, layout: int) -> list[int]:
    if layout > 1:
        raise Inconclusive("only a driver knows that layout")
    down, across = (step, stride) if layout else (stride, step)
    return [start + row * down + column * across for row in range(shape.rows) for column in range(shape.columns)]


def _product(left: Cells, right: Cells, rows: int) -> Cells:
    inner = len(left) // rows
    columns = len(right) // inner
    return [
        sum(left[row * inner + at] * right[at * columns + column] for at in range(inner))
        for row in range(rows)
        for column in range(columns)
    ]


def _sum(a: Cells, b: Cells) -> Cells:
    return [x + y for x, y in zip(a, b, strict=True)]


def _put(memory: Memory, where: Any, places: list[int], ty: str, cells: Cells, adds: bool) -> None:
    for at, cell in zip(places, cells, strict=True):
        memory.write(where, at, ty, fit(ty, cell + memory.read(where, at, ty) if adds else cell))


def _cells(code: int, result: Shape, operands: Sequence[Typed], memory: Memory) -> Cells:
    args = [it[1] for it in operands]
    makers: dict[int, Callable[[], Cells]] = {
        11: lambda: _sum(_product(args[0], args[1], result.rows), args[2]),
        12: lambda: [args[0]] * (result.rows * result.columns),
        13: lambda: [args[0][at] for at in _places(result, 1, 0, shape_of(operands[0][0]).columns, args[1])],
        14: lambda: [
            memory.read(args[0], at, result.scalar) for at in _places(result, width(result.scalar), *args[1:4])
        ],
        15: lambda: [memory.read(args[0], at, result.scalar) for at in _places(result, 1, *args[1:4])],
        19: lambda: [args[2] if at == args[1] else old for at, old in enumerate(args[0])],
        23: lambda: _product(args[0], args[1], result.rows),
        24: lambda: _sum(args[0], args[1]),
        29: lambda: _product(args[0], args[1], result.rows),
    }
    return [fit(result.scalar, cell) for cell in makers[code]()]


def run(code: int, result: str, operands: Sequence[Typed], memory: Memory) -> Any:
    code, args, (count, scalar) = code & 0xFF, [it[1] for it in operands], lanes(result)
    match code:
        case _ if "LinAlgMatrix" in result:
            return _cells(code, shape_of(result), operands, memory)
        case 16:
            return len(args[0])
        case 17:
            return list(divmod(args[1], shape_of(operands[0][0]).columns))
        case 18:
            return args[0][args[1]]
        case 20 | 21 | 27 | 28:
            shape = shape_of(operands[0][0])
            places = _places(shape, width(shape.scalar) if code in (20, 27) else 1, *args[2:5])
            return _put(memory, args[1], places, shape.scalar, args[0], adds=code > 21)
        case 22:
            return 0
        case 25 | 26:
            product = _product(args[0], args[2], count)
            return [fit(scalar, it) for it in (_sum(product, args[4]) if code == 26 else product)]
        case 30 if {*args[1:]} <= COMPONENTS.keys():
            return [fit(scalar, it) for it in args[0]]
        case 31:
            scalar = lanes(operands[0][0])[1]
            places = [args[2] + at * width(scalar) for at in range(len(args[0]))]
            return _put(memory, args[1], places, scalar, args[0], adds=True)
    raise Inconclusive(f"operation {code} of linear algebra is not implemented")
