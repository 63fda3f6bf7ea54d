"""Every answer of `ID3D12ShaderReflection` and `ID3D12LibraryReflection`, as lines of text.

The name of the compiler and the counts of instructions are left out, since they say nothing of the interface.
"""

import ctypes
from collections.abc import Iterator
from ctypes import byref, c_char_p, c_uint8, c_uint32, c_uint64, c_void_p

from .com import Borrowed, Failure, guid
from .library import Buffer, Library

SHADER = "5a58797d-a72c-478d-8ba2-efc6b0efe88e"
LIBRARY = "8e349d19-54db-4a56-9dc9-119d87bdb804"

# The structs of d3d12shader.h. A field is `name` or `name:type`, `*n` repeats it, and a leading `_` hides it.
TYPES = {"": c_uint32, "s": c_char_p, "b": c_uint8, "q": c_uint64, "p": c_void_p}
SHADER_DESC = """version _creator:s flags buffers bindings inputs outputs _counts*19 topology max_vertices primitive
    patch_constants instances control_points output_primitive partitioning domain _more*3"""
LIBRARY_DESC = "_creator:s flags functions"
FUNCTION_DESC = "version _creator:s flags buffers bindings _counts*22 requires:q name:s _count _has:b*3"
BINDING_DESC = "name:s kind first count flags returns dimension samples space id"
PARAMETER_DESC = "name:s index row system component mask:b usage:b stream precision"
BUFFER_DESC = "name:s kind variables bytes flags"
VARIABLE_DESC = "name:s offset bytes flags _default:p texture textures sampler samplers"
TYPE_DESC = "class base rows columns elements members offset name:s"


class Description:
    def __init__(self, layout: str, owner: Borrowed, slot: int, *args: object) -> None:
        fields = []
        for field in layout.split():
            field, _, count = field.partition("*")
            name, _, kind = field.partition(":")
            fields.append((name, TYPES[kind] * int(count) if count else TYPES[kind]))
        value = owner.fill(type("Fields", (ctypes.Structure,), {"_fields_": fields}), slot, *args)
        self.fields = {name: getattr(value, name) for name, _ in fields if name[0] != "_"}

    def range(self, name: str) -> range:
        return range(self.fields[name])

    def __str__(self) -> str:
        return " ".join(f"{name}={it.decode() if isinstance(it, bytes) else it}" for name, it in self.fields.items())


def describe(library: Library, data: bytes) -> list[str]:
    buffer = byref(Buffer(data, len(data), 0))
    try:
        shader = library.utils.produce(13, buffer, guid(SHADER))
    except Failure:
        return list(_library(library.utils.produce(13, buffer, guid(LIBRARY))))
    return list(_shader(shader))


def _shader(shader: Borrowed) -> Iterator[str]:
    whole, threads = Description(SHADER_DESC, shader, 3), [c_uint32() for _ in "xyz"]
    shader.call(20, *map(byref, threads))
    yield f"shader {whole} threads={[it.value for it in threads]} requires={shader.call(21, returns=c_uint64):#x}"
    for slot, side in enumerate(["inputs", "outputs", "patch_constants"], 7):
        yield from (f"{side} {Description(PARAMETER_DESC, shader, slot, at)}" for at in whole.range(side))
    yield from _resources(whole, shader, binding_slot=6, buffer_slot=4)


def _library(library: Borrowed) -> Iterator[str]:
    for index in Description(LIBRARY_DESC, library, 3).range("functions"):
        function = library.part(4, index)
        whole = Description(FUNCTION_DESC, function, 0)
        yield f"function {whole}"
        yield from _resources(whole, function, binding_slot=3, buffer_slot=1)


def _resources(whole: Description, owner: Borrowed, binding_slot: int, buffer_slot: int) -> Iterator[str]:
    yield from (f"binding {Description(BINDING_DESC, owner, binding_slot, at)}" for at in whole.range("bindings"))
    for buffer in (owner.part(buffer_slot, at) for at in whole.range("buffers")):
        description = Description(BUFFER_DESC, buffer, 0)
        yield f"buffer {description}"
        for variable in (buffer.part(1, at) for at in description.range("variables")):
            yield f"variable {Description(VARIABLE_DESC, variable, 0)}"
            yield from _type("type", variable.part(1))


def _type(title: str, ty: Borrowed) -> Iterator[str]:
    description = Description(TYPE_DESC, ty, 0)
    yield f"{title} {description}"
    for at in description.range("members"):
        yield from _type(f"member {ty.call(3, at, returns=c_char_p).decode()}", ty.part(1, at))
