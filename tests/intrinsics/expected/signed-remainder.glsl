#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 1) readonly buffer In_block { int In[]; };
layout(std430, binding = 0) buffer Out_block { ivec4 Out[]; };

int load_In(uint index) {
    return index < uint(In.length()) ? In[index] : 0;
}

ivec4 remainder_int4(ivec4 a, ivec4 b) {
    bvec4 t = equal(b, ivec4(0));
    bvec4 t_1 = equal(a, ivec4(int(0x80000000)));
    bvec4 t_2 = equal(b, ivec4(-1));
    bvec4 t_3 = bvec4(t.x || (t_1.x && t_2.x), t.y || (t_1.y && t_2.y), t.z || (t_1.z && t_2.z), t.w || (t_1.w && t_2.w));
    ivec4 b_1 = mix(b, ivec4(1), t_3);
    return mix(a - a / b_1 * b_1, ivec4(-1), t);
}

void main() {
    int In_value = load_In(0u);
    int In_value_1 = load_In(1u);
    int In_value_2 = load_In(2u);
    int In_value_3 = load_In(3u);
    ivec4 remainder_int4_result = remainder_int4(ivec4(In_value, In_value_1, In_value, In_value_1), ivec4(In_value_2, In_value_3, In_value_3, In_value_2));
    if (0u < uint(Out.length())) {
        Out[0] = remainder_int4_result;
    }
}
