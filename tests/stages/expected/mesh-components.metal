// Written by hlslc.
// language: Metal 3.0
// entry: mesh mesh_main
// threads: 3 x 1 x 1

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct mesh_main_vertex {
    float4 position [[position]];
    float4 value [[user(VALUE_0)]];
    float4 distances [[user(SV_CLIPDISTANCE_0)]];
    float4 distances_1 [[user(SV_CLIPDISTANCE_1)]];
    float clip_distance [[clip_distance]] [2];
};

[[max_total_threads_per_threadgroup(3)]]
[[mesh]] void mesh_main(
    uint lane [[thread_index_in_threadgroup]],
    mesh<mesh_main_vertex, void, 3, 1, topology::triangle> output)
{
    threadgroup array<uint3, 1> triangles;
    threadgroup uint vertex_count;
    threadgroup uint primitive_count;
    threadgroup array<float4, 3> position;
    threadgroup array<float2, 3> value;
    threadgroup array<float, 3> distances;
    threadgroup array<float, 3> distances_1;
    if (lane == 0u) {
        vertex_count = 0u;
        primitive_count = 0u;
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
    vertex_count = 3u;
    primitive_count = 1u;
    float x = lane == 2u ? 3.0 : -1.0;
    ((threadgroup float*)&position[lane])[0] = x;
    ((threadgroup float*)&position[lane])[1] = lane == 1u ? 3.0 : 0.0;
    ((threadgroup float*)&position[lane])[2] = 0.0;
    ((threadgroup float*)&position[lane])[3] = 1.0;
    for (uint at = 0u; at < 2u; at++) {
        float value_1 = float(at + 5u);
        if (at == 0u) {
            ((threadgroup float*)&value[lane])[0] = value_1;
        }
        if (at == 1u) {
            ((threadgroup float*)&value[lane])[1] = value_1;
        }
        float distances_2 = bool(at) ? x : 1.0;
        if (at == 0u) {
            distances[lane] = distances_2;
        }
        if (at == 1u) {
            distances_1[lane] = distances_2;
        }
    }
    if (lane == 0u) {
        triangles[0] = uint3(0u, 1u, 2u);
    }
    threadgroup_barrier(mem_flags::mem_threadgroup);
    if (lane == 0) output.set_primitive_count(primitive_count);
    for (uint i = lane; i < vertex_count; i += 3) {
        mesh_main_vertex out = {};
        out.position = position[i];
        out.value.xy = value[i];
        out.distances.x = distances[i];
        out.distances_1.x = distances_1[i];
        out.clip_distance[0] = out.distances.x;
        out.clip_distance[1] = out.distances_1.x;
        output.set_vertex(i, out);
    }
    for (uint i = lane; i < primitive_count; i += 3) {
        output.set_index(i * 3 + 0, uchar(triangles[i].x));
        output.set_index(i * 3 + 1, uchar(triangles[i].y));
        output.set_index(i * 3 + 2, uchar(triangles[i].z));
    }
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
    float4 value [[user(VALUE_0)]];
};

struct pixel_main_out {
    float4 target [[color(0)]];
};

fragment pixel_main_out pixel_main(
    pixel_main_in in [[stage_in]])
{
    pixel_main_out out = {};
    out.target = float4(in.value.xy, 0.0, 1.0);
    return out;
}
