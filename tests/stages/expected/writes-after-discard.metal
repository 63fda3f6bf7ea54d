// Written by hlslc.
// language: Metal 2.0
// entry: vertex vertex_

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct vertex_out {
    float4 position [[position]];
};

vertex vertex_out vertex_(
    uint base_vertex [[base_vertex]],
    uint vertex_id [[vertex_id]])
{
    vertex_out out = {};
    uint t = vertex_id - base_vertex;
    out.position = float4(t == 1u ? 7.0 : -2.0, t == 2u ? 7.0 : -2.0, 0.0, 1.0);
    return out;
}
// Written by hlslc.
// language: Metal 2.3
// entry: fragment pixel
// buffer(0): Marks, register(u1, space0)
// buffer(1): Count, register(u2, space0)
// buffer(2): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct pixel_out {
    float4 target [[color(0)]];
};

static void mark(uint at, uint bits, device uint* Marks, uint Marks_size, thread bool& has_discarded) {
    bool is_in_Marks = at < Marks_size / 4u;
    uint t = bits | (is_in_Marks ? Marks[at] : 0u);
    if (!has_discarded) {
        if (is_in_Marks) {
            Marks[at] = t;
        }
    }
}

fragment pixel_out pixel(
    device uint* Marks [[buffer(0)]],
    device uint* Count [[buffer(1)]],
    constant uint* buffer_sizes [[buffer(2)]],
    float4 raster_position [[position]])
{
    bool has_discarded = false;
    uint Marks_size = buffer_sizes[0];
    uint Count_size = buffer_sizes[1];
    pixel_out out = {};
    uint index = uint(raster_position.y) * 2u + uint(raster_position.x);
    mark(index, 1u, Marks, Marks_size, has_discarded);
    if (raster_position.x - 1.0 < 0.0) {
        has_discarded = true;
        discard_fragment();
    }
    mark(index, 2u, Marks, Marks_size, has_discarded);
    bool is_in_Count = 0u < Count_size / 4u;
    if (!has_discarded) {
        if (is_in_Count) {
            atomic_fetch_add_explicit((device atomic_uint*)&Count[0], 1u, memory_order_relaxed);
        }
    }
    float t = dfdx(raster_position.x * raster_position.x);
    out.target = float4(t, 0.0, 0.0, 1.0);
    return out;
}
