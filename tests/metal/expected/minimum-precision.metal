// Written by hlslc.
// language: Metal 2.1
// entry: kernel main0
// threads: 1 x 1 x 1
// buffer(0): Scene, register(b0, space0)
// buffer(1): Lights, register(t0, space0)
// buffer(2): Bytes, register(u1, space0)
// buffer(3): Out, register(u0, space0)
// buffer(4): buffer sizes

#if __METAL_VERSION__ >= 320 && defined(__FAST_MATH__)
#pragma METAL fp math_mode(relaxed)
#endif
#include <metal_stdlib>
using namespace metal;

struct Light_packed {
    packed_float3 colour;
    array<packed_float2, 2> turn;
};

struct Scene_packed {
    float gain;
    packed_float2 shift;
};

static half2x2 decode_min16float2x2(array<packed_float2, 2> value) {
    return transpose(half2x2(half2(float2(value[0])), half2(float2(value[1]))));
}

static half load_Bytes_min16float(uint at, device char* Bytes, uint Bytes_size) {
    return Bytes_size >= 4u && at <= Bytes_size - 4u ? half(as_type<float>(*(device uint*)(Bytes + at))) : 0.0h;
}

static void store_Bytes_min16float(uint at, half value, device char* Bytes, uint Bytes_size) {
    if (Bytes_size >= 4u && at <= Bytes_size - 4u) {
        *(device uint*)(Bytes + at) = as_type<uint>(float(value));
    }
}

[[max_total_threads_per_threadgroup(1)]]
kernel void main0(
    constant Scene_packed& Scene [[buffer(0)]],
    const device Light_packed* Lights [[buffer(1)]],
    device char* Bytes [[buffer(2)]],
    device packed_float3* Out [[buffer(3)]],
    constant uint* buffer_sizes [[buffer(4)]])
{
    uint Lights_size = buffer_sizes[1];
    uint Bytes_size = buffer_sizes[2];
    uint Out_size = buffer_sizes[3];
    bool is_in_Lights = 0u < Lights_size / uint(sizeof(Light_packed));
    half gain_value = half(Scene.gain);
    half3 lit = (is_in_Lights ? half3(float3(Lights[0].colour)) : half3(0.0h)) * gain_value;
    if (0u < Out_size / uint(sizeof(packed_float3))) {
        Out[0] = packed_float3(float3(lit));
    }
    half2x2 turn_value = half2x2(0.0h);
    if (is_in_Lights) {
        turn_value = decode_min16float2x2(Lights[0].turn);
    }
    half2 t = half2(float2(Scene.shift));
    half2 t_1 = t * turn_value;
    half3 t_2 = half3(t_1, min(t.y, 65504.0h));
    if (1u < Out_size / uint(sizeof(packed_float3))) {
        Out[1] = packed_float3(float3(t_2));
    }
    store_Bytes_min16float(4u, gain_value * load_Bytes_min16float(0u, Bytes, Bytes_size), Bytes, Bytes_size);
}
