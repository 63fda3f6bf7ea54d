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

static half2x2 load_half2x2(const device array<packed_float2, 2>& stored) {
    half2x2 value;
    value[0] = half2(half(stored[0][0]), half(stored[1][0]));
    value[1] = half2(half(stored[0][1]), half(stored[1][1]));
    return value;
}

static half load_half(device char* buffer, uint size, uint at) {
    if (size >= 4 && at <= size - 4) return half(as_type<float>(*(device uint*)(buffer + at)));
    return 0.0h;
}

static void store_half(device char* buffer, uint size, uint at, half value) {
    if (size >= 4 && at <= size - 4) return void(*(device uint*)(buffer + at) = as_type<uint>(float(value)));
}

struct Scene_packed {
    float gain;
    packed_float2 shift;
    char _pad12[4];
};

struct Light_packed {
    packed_float3 colour;
    array<packed_float2, 2> turn;
};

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
    bool is_in_Lights = 0u < Lights_size / 28u;
    half3 lit = (is_in_Lights ? half3(float3(Lights[0].colour)) : half3(0.0h)) * half(Scene.gain);
    if (0u < Out_size / 12u) {
        Out[0] = float3(lit);
    }
    half2x2 turn_value = half2x2(0.0h);
    if (is_in_Lights) {
        turn_value = load_half2x2(Lights[0].turn);
    }
    half2 t = half2(float2(Scene.shift)) * turn_value;
    half3 t_1 = half3(t, min(half2(float2(Scene.shift)).y, 65504.0h));
    if (1u < Out_size / 12u) {
        Out[1] = float3(t_1);
    }
    store_half(Bytes, Bytes_size, 4, half(Scene.gain) * load_half(Bytes, Bytes_size, 0));
}
