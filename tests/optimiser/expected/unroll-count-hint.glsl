#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 1) readonly buffer In_block { int In[]; };
layout(std430, binding = 0) buffer Out_block { int Out[]; };

void store_Out(uint index, int value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

void main() {
    ivec3 t = ivec3(8, 0, 0);
    for (int j = 0; j < (0u < uint(In.length()) ? In[0] : 0); j++) {
        t.y = t.y + 1;
    }
    store_Out(0u, t.x);
    store_Out(1u, t.y);
    store_Out(2u, t.z + 4);
}
