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
    alignas(16) float2 place;
    alignas(16) float weight;
};

kernel void vertex_main(
    uint3 thread_position_in_grid [[thread_position_in_grid]],
    uint3 threads_per_grid [[threads_per_grid]],
    device vertex_main_vertex* vertices [[buffer(0)]])
{
    device vertex_main_vertex& output = vertices[thread_position_in_grid.y * threads_per_grid.x + thread_position_in_grid.x];
    output.place = float2(float(thread_position_in_grid.x == 2u), float(thread_position_in_grid.x == 1u)) * 4.0 - 1.0;
    output.weight = float(thread_position_in_grid.x);
}
// Written by hlslc.
// language: Metal 2.1
// entry: kernel hull_main
// threads: 3 x 1 x 1
// patch: triangle, 3 vertices to 3 control points
// tessellator: integer, clockwise, factors up to 64
// buffer(0): vertices, of which 32 bytes are read
// buffer(1): vertex stride
// buffer(2): control points, 32 bytes each
// buffer(3): patch constants, 48 bytes each
// buffer(4): tessellation factors

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct hull_main_vertex {
    alignas(16) float2 place;
    alignas(16) float weight;
};

struct hull_main_point {
    alignas(16) float2 place;
    alignas(16) float weight;
};

struct hull_main_patch {
    alignas(16) array<float, 3> edges;
    alignas(16) float inside;
    alignas(16) float total;
};

[[max_total_threads_per_threadgroup(3)]]
kernel void hull_main(
    uint thread_index_in_threadgroup [[thread_index_in_threadgroup]],
    uint3 threadgroup_position_in_grid [[threadgroup_position_in_grid]],
    const device char* vertices [[buffer(0)]],
    constant uint& vertex_stride [[buffer(1)]],
    device hull_main_point* points [[buffer(2)]],
    device hull_main_patch* patches [[buffer(3)]],
    device MTLTriangleTessellationFactorsHalf* factors [[buffer(4)]])
{
    vertices += threadgroup_position_in_grid.x * 3 * vertex_stride;
    points += threadgroup_position_in_grid.x * 3;
    points[thread_index_in_threadgroup].place = ((const device hull_main_vertex*)(vertices + thread_index_in_threadgroup * vertex_stride))->place;
    points[thread_index_in_threadgroup].weight = ((const device hull_main_vertex*)(vertices + thread_index_in_threadgroup * vertex_stride))->weight * 2.0;
    threadgroup_barrier(mem_flags::mem_device);
    if (thread_index_in_threadgroup == 0) {
        float t = points[0].weight + points[1].weight + points[2].weight;
        patches[threadgroup_position_in_grid.x].edges = array<float, 3>{2.0, 2.0, 2.0};
        patches[threadgroup_position_in_grid.x].inside = 3.0;
        patches[threadgroup_position_in_grid.x].total = t;
        factors[threadgroup_position_in_grid.x].edgeTessellationFactor[0] = half(patches[threadgroup_position_in_grid.x].edges[0]);
        factors[threadgroup_position_in_grid.x].edgeTessellationFactor[1] = half(patches[threadgroup_position_in_grid.x].edges[1]);
        factors[threadgroup_position_in_grid.x].edgeTessellationFactor[2] = half(patches[threadgroup_position_in_grid.x].edges[2]);
        factors[threadgroup_position_in_grid.x].insideTessellationFactor = half(patches[threadgroup_position_in_grid.x].inside);
    }
}
// Written by hlslc.
// language: Metal 2.0
// entry: vertex domain_main
// patch: triangle, 3 control points
// buffer(0): control points, 32 bytes each
// buffer(1): patch constants, 48 bytes each

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct domain_main_point {
    alignas(16) float2 place;
    alignas(16) float weight;
};

struct domain_main_patch {
    alignas(16) array<float, 3> edges;
    alignas(16) float inside;
    alignas(16) float total;
};

struct domain_main_out {
    float4 position [[position]];
    float4 color [[user(COLOR_0)]];
};

[[patch(triangle, 3)]]
vertex domain_main_out domain_main(
    uint patch_id [[patch_id]],
    const device domain_main_point* points [[buffer(0)]],
    const device domain_main_patch* patches [[buffer(1)]],
    float3 location [[position_in_patch]])
{
    domain_main_out out = {};
    points += patch_id * 3;
    float2 place = points[0].place * location.x + points[1].place * location.y + points[2].place * location.z;
    out.position = float4(place, 0.0, 1.0);
    out.color = float4(place, patches[patch_id].total, patches[patch_id].inside);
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
