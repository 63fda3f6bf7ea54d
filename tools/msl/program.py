"""Builds an entry point of any stage into a library that runs it as a kernel.

Stage variables and system values pass through an array of doubles, with a row for each thread.
"""

import ctypes
import math
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from pipeline.buffers import Node
from pipeline.description import Pipeline
from pipeline.errors import Failed, Unsupported

from . import parse, rules, threads, toolchain, translate
from .bindings import TABLES, Bindings, Memory
from .parse import Declaration, Entry

# Stage variables by their attributes, such as `user(COLOR_0)`.
Values = dict[str, list[float]]

ROWS, MESH, PAYLOAD = (TABLES["runner"] + at for at in range(3))
# A mesh is its number of primitives, its indices, and from here on a row for each vertex and then each primitive.
MESH_ROWS, MOST_VERTICES, MOST_PRIMITIVES = 1 + 3 * 512, 256, 512
GROUP = "__coordinates(1)"
THREADS = "(__coordinates(2).x * __coordinates(2).y * __coordinates(2).z)"
FLAT_GROUP = f"(({GROUP}.z * __coordinates(3).y + {GROUP}.y) * __coordinates(3).x + {GROUP}.x)"
BUILT_INS = {
    "thread_position_in_threadgroup": "__coordinates(0)",
    "threadgroup_position_in_grid": GROUP,
    "thread_position_in_grid": f"{GROUP} * __coordinates(2) + __coordinates(0)",
    "threads_per_grid": "__coordinates(2) * __coordinates(3)",
    "thread_index_in_threadgroup": "__msl_thread_index()",
    "thread_index_in_simdgroup": "__msl_thread_index() % __SIMD_WIDTH",
    "simdgroup_index_in_threadgroup": "__msl_thread_index() / __SIMD_WIDTH",
    "simdgroups_per_threadgroup": f"({THREADS} - 1) / __SIMD_WIDTH + 1",
    "threads_per_simdgroup": "uint(__SIMD_WIDTH)",
}
PAYLOAD_BYTES = 16 << 10
THREADGROUP_BYTES = 32 << 10
# What a function that needs many registers gets, unless it says that it needs more.
USUAL_THREADS = 384


def key(variable: Declaration) -> str:
    return f"{variable.attribute}({variable.argument})" if variable.argument else variable.attribute


def _parts(variable: Declaration) -> list[str]:
    """What to add to its name to get each scalar."""
    if variable.length:
        return [f"[{at}]" for at in range(variable.length)]
    return [f".{letter}" for letter in "xyzw"[: int(variable.type[-1])]] if variable.type[-1].isdigit() else [""]


def _width(variables: list[Declaration]) -> int:
    return sum(len(_parts(variable)) for variable in variables)


def _stores(variables: list[Declaration], record: str, first: int) -> str:
    scalars = (f"{record}.{variable.name}{part}" for variable in variables for part in _parts(variable))
    return "".join(f"row[{at}] = {scalar}; " for at, scalar in enumerate(scalars, first))


def _unpack(variables: list[Declaration], numbers: Sequence[float]) -> Values:
    stream = iter(numbers)
    return {key(variable): [next(stream) for _ in _parts(variable)] for variable in variables}


class Program:
    def __init__(self, path: Path, shader: Node, pipeline: Pipeline):
        self.source = path.read_text()
        self.bindings = Bindings(pipeline)
        constants = {int(node["ConstantID"]): _literal(node) for node in shader.get("SpecializationConstants", [])}
        code, version = translate.without_comments(self.source), toolchain.version_of(self.source)
        rules.check(code, int(version[:3]))
        entry = parse.entry(code)
        self.kind = entry.kind
        self.threads = [int(length) for length in self.note(r"threads: (\d+) x (\d+) x (\d+)") or [1, 1, 1]]
        allowed = re.search(r"max_total_threads_per_threadgroup\((\d+)\)", code)
        if math.prod(self.threads) > (int(allowed[1]) if allowed else USUAL_THREADS):
            raise Failed("the thread group is larger than the pipeline's maxTotalThreadsPerThreadgroup")
        self.inputs: list[Declaration] = []
        self.outputs = parse.fields(code, entry.returns)
        self.primitive: list[Declaration] = []
        if math.prod(self.threads) > 1 or self.kind == "fragment":
            code = threads.interleaved(code)
        code = translate.for_clang(code, path.name, constants) + self._caller(entry)
        with tempfile.TemporaryDirectory() as scratch:
            toolchain.build(code, version, Path(scratch) / "shader.so")
            try:
                self.library = ctypes.CDLL(str(Path(scratch) / "shader.so"))
            except OSError as error:
                raise Unsupported(f"the stand-in only declares {str(error).split()[-1]}") from error

    def note(self, pattern: str) -> tuple[str, ...]:
        """The groups of a line of the comment at the top."""
        found = re.search(rf"(?m)^// .*?{pattern}", self.source)
        return found.groups() if found else ()

    def dispatch(self, groups: Sequence[int], given: dict[str, Memory], rows: Sequence[Values] = ()) -> list[Values]:
        """Gives each thread its row of inputs, and returns each one's outputs, or nothing if it discarded."""
        self.bindings.bind_all(self.source, given)
        before, width = _width(self.inputs), _width(self.inputs) + _width(self.outputs) + 1
        numbers = (ctypes.c_double * (width * len(rows)))()
        for at, row in enumerate(rows):
            if missing := [key(variable) for variable in self.inputs if key(variable) not in row]:
                raise Unsupported(f"nothing provides [[{missing[0]}]]")
            values = [number for it in self.inputs for number in row[key(it)][: len(_parts(it))]]
            numbers[at * width : at * width + before] = [*values]
            # The last number says on the way in whether the thread is a helper, and on the way out if it discarded.
            numbers[(at + 1) * width - 1] = row.get("helper", [0])[0]
        self.bindings.slots[ROWS] = ctypes.addressof(numbers) if rows else None
        grid = (ctypes.c_uint * 6)(*self.threads, *groups)
        if self.library.dispatch(self.library["__msl_kernel"], grid, self.bindings.slots) > THREADGROUP_BYTES:
            raise Failed("a thread group has only 32 KB of threadgroup memory")
        results = (numbers[at * width + before : (at + 1) * width] for at in range(len(rows)))
        return [{} if result[-1] else _unpack(self.outputs, result) for result in results]

    def amplify(self, groups: Sequence[int]) -> list[tuple[list[int], bytes]]:
        """Runs an object function, and returns each group's grid and payload."""
        count = groups[0] * groups[1] * groups[2]
        grids, payloads = (ctypes.c_double * (3 * count))(), ctypes.create_string_buffer(PAYLOAD_BYTES * count)
        self.bindings.slots[MESH], self.bindings.slots[PAYLOAD] = ctypes.addressof(grids), ctypes.addressof(payloads)
        self.dispatch(groups, {})
        return [
            ([int(length) for length in grids[3 * at : 3 * at + 3]], payloads.raw[PAYLOAD_BYTES * at :][:PAYLOAD_BYTES])
            for at in range(count)
        ]

    def meshes(self, groups: Sequence[int], payload: bytes) -> list[list[Values]]:
        """Runs a mesh function, and returns its triangles, with each primitive's values at its corners."""
        width = max(_width(self.outputs), _width(self.primitive))
        size, count = MESH_ROWS + (MOST_VERTICES + MOST_PRIMITIVES) * width, groups[0] * groups[1] * groups[2]
        numbers, given = (ctypes.c_double * (size * count))(), ctypes.create_string_buffer(payload)
        self.bindings.slots[MESH], self.bindings.slots[PAYLOAD] = ctypes.addressof(numbers), ctypes.addressof(given)
        self.dispatch(groups, {})
        triangles = []
        for mesh in (numbers[size * at : size * (at + 1)] for at in range(count)):
            for face in range(int(mesh[0])):
                shared = _unpack(self.primitive, mesh[MESH_ROWS + (MOST_VERTICES + face) * width :])
                rows = (mesh[MESH_ROWS + int(index) * width :] for index in mesh[1 + 3 * face : 4 + 3 * face])
                triangles.append([_unpack(self.outputs, row) | shared for row in rows])
        return [corners for corners in triangles if not corners[0].get("primitive_culled", [0])[0]]

    def _caller(self, entry: Entry) -> str:
        """The function that the runtime calls for each thread, which passes the entry point its arguments."""
        overloads, arguments = "", []
        for parameter in entry.parameters:
            kind = parameter.rpartition(" ")[0]
            if mesh := re.match(r"mesh<(\w+), (\w+)", kind):
                self.outputs, self.primitive = (parse.fields(self.source, name) for name in mesh.groups())
                width = max(_width(self.outputs), _width(self.primitive))
                for name, variables, first in [(mesh[1], self.outputs, 0), (mesh[2], self.primitive, MOST_VERTICES)]:
                    row = f"double* row = all + {MESH_ROWS} + ({first} + at) * {width};"
                    body = f"{{ {row} {_stores(variables, 'one', 0)}}}\n"
                    overloads += f"void __hand_over(double* all, uint at, {name} one) {body}" if variables else ""
                size = MESH_ROWS + (MOST_VERTICES + MOST_PRIMITIVES) * width
                arguments.append(f"{kind}{{(double*)slots[{MESH}] + {FLAT_GROUP} * {size}}}")
            elif kind == "mesh_grid_properties":
                arguments.append(f"{kind}{{(double*)slots[{MESH}] + {FLAT_GROUP} * 3}}")
            else:
                arguments.append(self._argument(parse.declarations([parameter])[0]))
        before, width = _width(self.inputs), _width(self.inputs) + _width(self.outputs) + 1
        call = f"{entry.name}({', '.join(arguments)}); "
        if entry.returns != "void":
            call = f"{entry.returns} one = {call}{_stores(self.outputs, 'one', before)}"
        row = f"double* row = (double*)slots[{ROWS}] + ({FLAT_GROUP} * {THREADS} + __msl_thread_index()) * {width};"
        row += f" if (slots[{ROWS}]) *__msl_helper() = row[{width - 1}];"
        discard = f"if (slots[{ROWS}]) row[{width - 1}] = *__msl_discarded();"
        return f'#pragma float_control(precise, on)\n{overloads}extern "C" void __msl_kernel(const ulong* slots) {{ {row} {call}{discard} }}\n'

    def _argument(self, parameter: Declaration) -> str:
        kind, attribute = parameter.type, parameter.attribute
        if attribute == "stage_in":
            return f"{kind}{{{', '.join(map(self._input, parse.fields(self.source, kind)))}}}"
        if attribute == "payload":
            own = f" + {FLAT_GROUP} * {PAYLOAD_BYTES}" if self.kind == "object" else ""
            return f"*({kind[:-1]}*)(slots[{PAYLOAD}]{own})"
        if attribute not in TABLES:
            return BUILT_INS.get(attribute) or self._input(parameter)
        slot = f"slots[{TABLES[attribute] + int(parameter.argument)}]"
        if attribute != "buffer" or "acceleration_structure" in kind:
            return f"*({kind}*)(ulong)&{slot}"
        return f"*({kind[:-1]}*){slot}" if kind.endswith("&") else f"({kind}){slot}"

    def _input(self, variable: Declaration) -> str:
        if interpolant := re.match(r"interpolant<(\w+)", variable.type):
            raise Unsupported(f"an interpolant of {interpolant[1]}")
        first, scalar = _width(self.inputs), variable.type.rstrip("234")
        self.inputs.append(variable)
        return f"{variable.type}({', '.join(f'{scalar}(row[{at}])' for at in range(first, _width(self.inputs)))})"


def _literal(constant: Node) -> str:
    return f"as_type<half>(ushort({constant['Value']}))" if constant["Type"] == "Float16" else str(constant["Value"])
