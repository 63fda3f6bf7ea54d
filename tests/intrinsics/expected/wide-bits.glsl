#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)
#extension GL_ARB_gpu_shader_int64 : require

layout(local_size_x = 3) in;

layout(std430, binding = 1) readonly buffer In_block { uint In[]; };
layout(std430, binding = 0) buffer Out_block { int Out[]; };

uint widen_uint(int x) {
    return uint(x);
}

void store_Out(uint index, int value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

void main() {
    uint64_t t = gl_LocalInvocationIndex < uint(In.length()) / 2u ? (uint64_t(In[gl_LocalInvocationIndex * 2u + 1u]) << uint(32ul)) | uint64_t(In[gl_LocalInvocationIndex * 2u]) : 0ul;
    uint t_1 = gl_LocalInvocationIndex * 3u;
    store_Out(t_1, int(uint(bitCount(uint(t))) + uint(bitCount(uint(t >> uint(32ul))))));
    int t_2 = int(min(widen_uint(findLSB(uint(t))), widen_uint(findLSB(uint(t >> uint(32ul)))) | 32u));
    store_Out(t_1 + 1u, t_2);
    int t_3 = max(int(widen_uint(findMSB(uint(t)))), int(widen_uint(findMSB(uint(t >> uint(32ul)))) | 32u));
    store_Out(t_1 + 2u, int(uint(t_3)));
}
