// Written by hlslc.
// language: Metal 2.0
// entry: kernel vertex_main
// buffer(0): vertices, 32 bytes each

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct vertex_main_vertex {
    alignas(16) float weight;
    alignas(16) float4 extra;
};

kernel void vertex_main(
    uint3 thread_position_in_grid [[thread_position_in_grid]],
    uint3 threads_per_grid [[threads_per_grid]],
    device vertex_main_vertex* vertices [[buffer(0)]])
{
    device vertex_main_vertex& output = vertices[thread_position_in_grid.y * threads_per_grid.x + thread_position_in_grid.x];
    output.weight = float(thread_position_in_grid.x + 20u);
    output.extra = float4(-1.0);
}
// Written by hlslc.
// language: Metal 2.1
// entry: kernel hull_main
// threads: 4 x 1 x 1
// patch: quad, 3 vertices to 4 control points
// tessellator: integer, clockwise, factors up to 64
// buffer(0): vertices, of which 16 bytes are read
// buffer(1): vertex stride
// buffer(2): control points, 16 bytes each
// buffer(3): patch constants, 48 bytes each
// buffer(4): tessellation factors

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct hull_main_vertex {
    alignas(16) float weight;
};

struct hull_main_point {
    alignas(16) float2 place;
};

struct hull_main_patch {
    alignas(16) array<float, 4> edges;
    alignas(16) array<float, 2> inside;
    alignas(16) float total;
};

[[max_total_threads_per_threadgroup(4)]]
kernel void hull_main(
    uint thread_index_in_threadgroup [[thread_index_in_threadgroup]],
    uint3 threadgroup_position_in_grid [[threadgroup_position_in_grid]],
    const device char* vertices [[buffer(0)]],
    constant uint& vertex_stride [[buffer(1)]],
    device hull_main_point* points [[buffer(2)]],
    device hull_main_patch* patches [[buffer(3)]],
    device MTLQuadTessellationFactorsHalf* factors [[buffer(4)]])
{
    vertices += threadgroup_position_in_grid.x * 3 * vertex_stride;
    points += threadgroup_position_in_grid.x * 4;
    points[thread_index_in_threadgroup].place = float2(float(thread_index_in_threadgroup & 1u), float(thread_index_in_threadgroup >> 1u)) * 2.0 - 1.0;
    threadgroup_barrier(mem_flags::mem_device);
    if (thread_index_in_threadgroup == 0) {
        patches[threadgroup_position_in_grid.x].edges = array<float, 4>{2.0, 2.0, threadgroup_position_in_grid.x == 0u ? 2.0 : 0.0, 2.0};
        patches[threadgroup_position_in_grid.x].inside = array<float, 2>{2.0, 2.0};
        patches[threadgroup_position_in_grid.x].total = ((const device hull_main_vertex*)(vertices + 0 * vertex_stride))->weight + ((const device hull_main_vertex*)(vertices + 1 * vertex_stride))->weight + ((const device hull_main_vertex*)(vertices + 2 * vertex_stride))->weight;
        factors[threadgroup_position_in_grid.x].edgeTessellationFactor[0] = half(patches[threadgroup_position_in_grid.x].edges[0]);
        factors[threadgroup_position_in_grid.x].edgeTessellationFactor[1] = half(patches[threadgroup_position_in_grid.x].edges[1]);
        factors[threadgroup_position_in_grid.x].edgeTessellationFactor[2] = half(patches[threadgroup_position_in_grid.x].edges[2]);
        factors[threadgroup_position_in_grid.x].edgeTessellationFactor[3] = half(patches[threadgroup_position_in_grid.x].edges[3]);
        factors[threadgroup_position_in_grid.x].insideTessellationFactor[0] = half(patches[threadgroup_position_in_grid.x].inside[0]);
        factors[threadgroup_position_in_grid.x].insideTessellationFactor[1] = half(patches[threadgroup_position_in_grid.x].inside[1]);
    }
}
// Written by hlslc.
// language: Metal 2.0
// entry: vertex domain_main
// patch: quad, 4 control points
// buffer(0): control points, 16 bytes each
// buffer(1): patch constants, 48 bytes each

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct domain_main_point {
    alignas(16) float2 place;
};

struct domain_main_patch {
    alignas(16) array<float, 4> edges;
    alignas(16) array<float, 2> inside;
    alignas(16) float total;
};

struct domain_main_out {
    float4 color [[user(COLOR_0)]];
    float4 position [[position]];
};

static float2 lerp_float2(float2 a, float2 b, float2 t) {
    return a + t * (b - a);
}

[[patch(quad, 4)]]
vertex domain_main_out domain_main(
    uint patch_id [[patch_id]],
    const device domain_main_point* points [[buffer(0)]],
    const device domain_main_patch* patches [[buffer(1)]],
    float2 location [[position_in_patch]])
{
    domain_main_out out = {};
    points += patch_id * 4;
    float2 at_value = float2(location.x, location.x);
    float2 lerp_float2_result = lerp_float2(lerp_float2(points[0].place, points[1].place, at_value), lerp_float2(points[2].place, points[3].place, at_value), float2(location.y, location.y));
    out.color = float4(location, float(patch_id), patches[patch_id].total);
    out.position = float4(lerp_float2_result, 0.0, 1.0);
    return out;
}
// Written by hlslc.
// language: Metal 2.0
// entry: fragment pixel_main

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct pixel_main_in {
    float4 color [[user(COLOR_0)]];
};

struct pixel_main_out {
    float4 target [[color(0)]];
};

fragment pixel_main_out pixel_main(
    pixel_main_in in [[stage_in]])
{
    pixel_main_out out = {};
    out.target = in.color;
    return out;
}
