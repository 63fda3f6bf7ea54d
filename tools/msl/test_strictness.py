"""A checker that passes everything looks the same from outside, so these must be refused."""

import contextlib
import io
import tempfile
import unittest
from pathlib import Path

from pipeline.errors import Failed

from . import execute, toolchain

KERNEL = """#include <metal_stdlib>
using namespace metal;
{declarations}
static void take(thread float& value) {{}}
kernel void main0(
    device float* data [[buffer(0)]],
    {parameter})
{{
    float3 vector = float3(data[0]);
    {statement}
}}
"""
VALID = {"declarations": "", "parameter": "uint index [[thread_index_in_threadgroup]]", "statement": ""}
MISTAKES = {
    "an address space that does not match": {"statement": "take(data[0]);"},
    "an implicit conversion of a vector": {"statement": "int3 whole = vector;"},
    "a reference to a vector's element": {"statement": "take(vector.x);"},
    "a reference to a subscripted element": {"statement": "take(vector[index]);"},
    "a mutable variable at program scope": {"declarations": "float total;"},
    "a double": {"statement": "double wide = 1;"},
    "a slot used twice": {"parameter": "device int* other [[buffer(0)]]"},
    "an attribute of another stage": {"parameter": "uint index [[vertex_id]]"},
    "a table of matrices": {"declarations": "constant array<float2x2, 1> turns = {float2x2(1.0)};"},
    "a name of Apple's": {"declarations": "struct quad { float a; };"},
    "brackets that nest too deeply": {"statement": "{" * 300 + "}" * 300},
    "nine textures that are read and written": {
        "parameter": "array<texture2d<float, access::read_write>, 9> images [[texture(0)]]"
    },
    "a matrix in threadgroup memory before Metal 3": {
        "declarations": "// language: Metal 2.4",
        "statement": "threadgroup float2x2 turn;",
    },
    "a write to a texture for sampling": {
        "parameter": "texture2d<float> image [[texture(0)]]",
        "statement": "image.write(float4(0.0), uint2(0u));",
    },
}


def check(changes: dict[str, str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "shader.metal"
        path.write_text(KERNEL.format_map(VALID | changes))
        toolchain.check(path)


class Strictness(unittest.TestCase):
    def test_each_mistake_is_refused_and_the_kernel_without_it_is_not(self) -> None:
        check({})
        for name, changes in MISTAKES.items():
            with self.subTest(name), self.assertRaises(Failed):
                check(changes)


PIPELINE = """Shaders: [{{Stage: Compute, Entry: main}}]
Buffers:
  - {{Name: data, Format: Float32, Data: {given}}}
  - {{Name: image, Format: Float32, Channels: 1, Data: [1], OutputProps: {{Width: 1, Height: 1}}}}
  - {{Name: wanted, Format: Float32, Data: {wanted}}}
DescriptorSets: [{{Resources: [{{Name: data, Kind: RWByteAddressBuffer}}, {{Name: image, Kind: RWTexture2D}}]}}]
Results: [{{Rule: BufferExact, Actual: data, Expected: wanted}}]
"""
RUNNING = """// language: Metal 2.1
// threads: {threads} x 1 x 1
// buffer(0): data
// texture(0): image
#include <metal_stdlib>
using namespace metal;
kernel void main0(
    device float* data [[buffer(0)]],
    texture2d<float, access::read_write> image [[texture(0)]])
{{
    threadgroup float total;
    {statements}
}}
"""
WRITE, READ = "image.write(float4(2.0), uint2(0u));", "data[0] = image.read(uint2(0u)).x;"
COUNT = "total = 0.0;\n    {wait}float old = total;\n    total = old + 1.0;\n    {wait}data[0] = total;"
WAIT = "threadgroup_barrier(mem_flags::mem_threadgroup);\n    "
# The threads, the data before and after, what gets there by luck elsewhere, and what gets there by right.
LUCK = {
    "reordering": (1, [2**24, 1], [0, 1], "data[0] = (data[0] + data[1]) - data[0];", "data[0] = 0.0;"),
    "a NaN": (1, ["nan"], [0], "data[0] = saturate(data[0]);", "data[0] = precise::saturate(data[0]);"),
    "a missing fence": (1, [0], [2], WRITE + READ, WRITE + "image.fence();" + READ),
    "a write past the end": (1, [0], [0], "data[1] = 1.0;", ""),
    "a race": (2, [0], [2], COUNT.format(wait=WAIT), "data[0] = 2.0;"),
    "aliasing": (
        1,
        [1, 0],
        [2, 3],
        "float old = data[0]; ((device uint*)data)[uint(data[1])] = 0x40000000u; data[1] = old + data[0];",
        "float old = data[0]; data[uint(data[1])] = 2.0; data[1] = old + data[0];",
    ),
}


def run(threads: int, given: object, wanted: object, statements: str) -> None:
    with tempfile.TemporaryDirectory() as scratch, contextlib.redirect_stdout(io.StringIO()):
        pipeline, shader = Path(scratch) / "pipeline.yaml", Path(scratch) / "shader.metal"
        pipeline.write_text(PIPELINE.format(given=given, wanted=wanted))
        shader.write_text(RUNNING.format(threads=threads, statements=statements))
        execute.run(pipeline, [shader])


class Hostility(unittest.TestCase):
    def test_what_is_right_only_by_luck_gives_a_wrong_result(self) -> None:
        for name, (threads, given, wanted, lucky, right) in LUCK.items():
            with self.subTest(name):
                run(threads, given, wanted, right)
                with self.assertRaisesRegex(Failed, "expected|past the end"):
                    run(threads, given, wanted, lucky)
