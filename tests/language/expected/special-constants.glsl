#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 1) readonly buffer In_block { uint In[]; };
layout(std430, binding = 0) buffer Out_block { float Out[]; };

uint load_In(uint index) {
    return index < uint(In.length()) ? In[index] : 0u;
}

void store_Out(uint index, float value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

bool is_nan_float(float x) {
    return (floatBitsToUint(x) & 0x7fffffffu) > 0x7f800000u;
}

void main() {
    store_Out(0u, bool(load_In(0u)) ? 1.0 : uintBitsToFloat(0x7f800000u));
    store_Out(1u, bool(load_In(1u)) ? uintBitsToFloat(0xff800000u) : 1.0);
    store_Out(2u, float(is_nan_float(bool(load_In(2u)) ? uintBitsToFloat(0x7fc00000u) : 1.0)));
}
