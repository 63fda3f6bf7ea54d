// Written by hlslc.
// language: Metal 2.4
// entry: kernel main0
// threads: 4 x 1 x 1
// buffer(0): Scene, register(t0, space0)
// buffer(1): Out, register(u0, space0)
// buffer(2): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

static raytracing::intersection_params ray_parameters(uint flags) {
    using namespace raytracing;
    intersection_params params;
    if (flags & 0x003) params.force_opacity(flags & 0x001 ? forced_opacity::opaque : forced_opacity::non_opaque);
    if (flags & 0x004) params.accept_any_intersection(true);
    if (flags & 0x030) params.set_triangle_cull_mode(flags & 0x010 ? triangle_cull_mode::back : triangle_cull_mode::front);
    if (flags & 0x0c0) params.set_opacity_cull_mode(flags & 0x040 ? opacity_cull_mode::opaque : opacity_cull_mode::non_opaque);
    if (flags & 0x300) params.set_geometry_cull_mode(flags & 0x100 ? geometry_cull_mode::triangle : geometry_cull_mode::bounding_box);
    return params;
}

[[max_total_threads_per_threadgroup(4)]]
kernel void main0(
    raytracing::instance_acceleration_structure Scene [[buffer(0)]],
    device float4* Out [[buffer(1)]],
    uint lane [[thread_index_in_threadgroup]],
    constant uint* buffer_sizes [[buffer(2)]])
{
    uint Out_size = buffer_sizes[1];
    raytracing::intersection_query<raytracing::instancing, raytracing::triangle_data> query;
    query.reset(raytracing::ray(float3(float(lane) + 0.25, 0.5, 0.0), float3(0.0, 0.0, 1.0), 0.0, 100.0), Scene, 0xffu & 0xffu, ray_parameters(0u));
    while (query.next()) {
        if (uint(query.get_candidate_intersection_type() == raytracing::intersection_type::bounding_box) == 1u) {
            query.commit_bounding_box_intersection(4.5);
        } else if (query.get_candidate_primitive_id() == 0u) {
            query.commit_triangle_intersection();
        }
    }
    bool is_in_Out = lane < Out_size / 16u;
    if (is_in_Out) {
        Out[lane] = float4(0.0);
    }
    if (uint(query.get_committed_intersection_type()) != 0u) {
        float4 t = float4(float(uint(query.get_committed_intersection_type())), query.get_committed_distance(), float(query.get_committed_user_instance_id()), transpose(query.get_committed_object_to_world_transform())[2].z);
        if (is_in_Out) {
            Out[lane] = t;
        }
    }
}
