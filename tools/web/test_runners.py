"""The runners must pass what is right and fail what is wrong, on shaders that no compiler wrote."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

TOOLS = Path(__file__).resolve().parent.parent

COMPUTE = """
Shaders: [{Stage: Compute, Entry: main, SpecializationConstants: [{ConstantID: 3, Type: Int32, Value: 100}]}]
PushConstants: [{Values: [{Format: Float32, Data: [1000]}]}]
Buffers:
  - {Name: Out, Format: Float32, FillSize: 12}
  - {Name: Pictures, Format: Float32, ArraySize: 2, Data: [[1, 2], [3, 5]], OutputProps: {Width: 2}}
  - {Name: Depths, Format: Float32, Data: [0.25, 0.75], OutputProps: {Width: 2}}
  - {Name: Image, Format: Int32, Data: [1, 2, 3, 4], OutputProps: {Width: 2, Depth: 2}}
  - {Name: WantedOut, Format: Float32, Data: [4, 1, 1100]}
  - {Name: WantedImage, Format: Int32, Data: [1, 2, 3, -2]}
Samplers: [{Name: Smooth}, {Name: Nearer, Kind: SamplerComparison, ComparisonOp: LessEqual}]
Results: [{Rule: BufferExact, Actual: Out, Expected: WantedOut}, {Rule: BufferExact, Actual: Image, Expected: WantedImage}]
DescriptorSets:
  - Resources:
    - {Name: Out, Kind: RWStructuredBuffer, HasCounter: true, DirectXBinding: {Register: 0, Space: 0}}
    - {Name: Image, Kind: RWTexture2DArray, DirectXBinding: {Register: 0, Space: 1}}
    - {Name: Pictures, Kind: Texture2D, DirectXBinding: {Register: 4, Space: 0}}
    - {Name: Depths, Kind: Texture2D, DirectXBinding: {Register: 0, Space: 0}}
    - {Name: Smooth, Kind: Sampler, DirectXBinding: {Register: 0, Space: 0}}
    - {Name: Nearer, Kind: Sampler, DirectXBinding: {Register: 1, Space: 0}}
"""
GLSL_COMPUTE = """
// storage_block(0) OutBlock: Out, register(u0, space0)
// storage_block(1) CountBlock: counter of Out, register(u0, space0)
// uniform_block(0) PushBlock: push, push constants
// texture(0) picture: Pictures[1], register(t4, space0); with Smooth, register(s0, space0)
// texture(1) depths: Depths; with Nearer, register(s1, space0)
// image(0) image: Image, register(u0, space1)
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer OutBlock { float results[]; };
layout(std430, binding = 1) buffer CountBlock { uint count; };
layout(std140, binding = 0) uniform PushBlock { float pushed; };
layout(binding = 0) uniform highp sampler2D picture;
layout(binding = 1) uniform highp sampler2DShadow depths;
layout(binding = 0, r32i) uniform highp iimage2DArray image;
void main() {
    results[0] = textureLod(picture, vec2(0.5), 0.0).x;
    results[1] = textureLod(depths, vec3(0.75, 0.5, 0.5), 0.0);
    results[2] = pushed + float(SPEC_CONSTANT_3);
    count += 7u;
    imageStore(image, ivec3(1, 0, 1), -imageLoad(image, ivec3(1, 0, 0)));
}
"""
WGSL_COMPUTE = """// entry: compute main
// storage(0, 0) results: Out, register(u0, space0)
// storage(0, 1) count: counter of Out, register(u0, space0)
// uniform(0, 2) pushed: push, push constants
// texture(0, 3) picture: Pictures[1], register(t4, space0)
// depth_texture(0, 4) depths: Depths
// sampler(0, 5) blend: Smooth, register(s0, space0)
// comparison_sampler(0, 6) nearer: Nearer, register(s1, space0)
// storage_texture(2, 0) image: Image, register(u0, space1)
@group(0) @binding(0) var<storage, read_write> results: array<f32>;
@group(0) @binding(1) var<storage, read_write> count: u32;
@group(0) @binding(2) var<uniform> pushed: f32;
@group(0) @binding(3) var picture: texture_2d<f32>;
@group(0) @binding(4) var depths: texture_depth_2d;
@group(0) @binding(5) var blend: sampler;
@group(0) @binding(6) var nearer: sampler_comparison;
@group(2) @binding(0) var image: texture_storage_2d_array<r32sint, read_write>;
@id(3) override more: i32 = 0;
@compute @workgroup_size(1) fn main() {
    results[0] = textureSampleLevel(picture, blend, vec2(0.5), 0).x;
    results[1] = textureSampleCompareLevel(depths, nearer, vec2(0.75, 0.5), 0.5);
    results[2] = pushed + f32(more);
    count += 7;
    textureStore(image, vec2(1, 0), 1, -textureLoad(image, vec2(1, 0), 0));
}
"""
# A clockwise triangle over the upper pixel alone.
DRAW = """
Shaders: [{Stage: Vertex, Entry: main}, {Stage: Pixel, Entry: main}]
Draw: {Vertices: 3, Instances: 1, Attributes: {1: Corners}, Targets: {0: Picture}}
Buffers:
  - {Name: Corners, Format: Float32, Channels: 2, Data: [-1, 0, -1, 3, 3, 0]}
  - {Name: Picture, Format: UInt32, FillSize: 8, OutputProps: {Width: 1, Height: 2}}
  - {Name: Wanted, Format: UInt32, Data: [5, 0]}
Results: [{Rule: BufferExact, Actual: Picture, Expected: Wanted}]
"""
GLSL_DRAW = [
    "// attribute(1) corner: POSITION0\nin vec2 corner; void main() { gl_Position = vec4(corner.x, -corner.y, 0, 1); }",
    "layout(location = 0) out highp uint colour; void main() { colour = gl_FrontFacing ? 5u : 6u; }",
]
WGSL_DRAW = [
    "// entry: vertex v\n@vertex fn v(@location(1) at: vec2f) -> @builtin(position) vec4f { return vec4(at, 0, 1); }",
    "// entry: fragment f\n@fragment fn f(@builtin(front_facing) is: bool) -> @location(0) u32 { return 6 - u32(is); }",
]


class Runners(unittest.TestCase):
    def answer(self, runner: str, pipeline: str, *shaders: str) -> tuple[int, str]:
        with tempfile.TemporaryDirectory() as scratch:
            files = [Path(scratch, str(at)) for at in range(1 + len(shaders))]
            for file, text in zip(files, [pipeline, *shaders], strict=True):
                file.write_text(text)
            done = subprocess.run([TOOLS / runner, *files], capture_output=True, text=True, check=False)
        if done.returncode == 2 and "CI" not in os.environ:
            self.skipTest(done.stderr)
        self.assertNotIn("Traceback", done.stderr)
        return done.returncode, done.stderr or " ".join(done.stdout.split())

    def check(self, runner: str, compute: str, draw: list[str]) -> None:
        for pipeline, shaders, status, words in [
            (COMPUTE, [compute], 0, "Counter: 7"),
            (COMPUTE, [compute.replace("pushed + ", "")], 1, "Out[2]: expected 1100, got 100"),
            (COMPUTE, [compute.replace("count +=", "nothing +=")], 1, "nothing"),
            (COMPUTE, [compute.replace("space1", "space2")], 1, "binds nothing"),
            (
                COMPUTE.replace("Stage: Compute", "Stage: Mesh"),
                [compute.replace("y: compute", "y: vertex")],
                3,
                "neither",
            ),
            (DRAW, draw, 0, "Data: [ 5, 0 ]"),
        ]:
            found, text = self.answer(runner, pipeline, *shaders)
            self.assertTrue(found == status and words in text, f"expected {status} and '{words}', got {found}: {text}")

    def test_glsl(self) -> None:
        for version in ("#version 460\n", "#version 310 es\n"):
            self.check("glsl-run", version + GLSL_COMPUTE, [version + text for text in GLSL_DRAW])

    def test_wgsl(self) -> None:
        self.check("wgsl-run", WGSL_COMPUTE, WGSL_DRAW)
