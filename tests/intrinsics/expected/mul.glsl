#version 460
// storage_block(1) In_block: register(t0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 1) readonly buffer In_block { float In[]; };
layout(std430, binding = 0) buffer Out_block { float Out[]; };

float load_In(uint index) {
    return index < uint(In.length()) ? In[index] : 0.0;
}

void main() {
    float In_value = load_In(0u);
    float In_value_1 = load_In(1u);
    vec3 In_value_2 = vec3(In_value, In_value_1, load_In(2u));
    mat2x3 m = mat2x3(In_value_2, vec3(load_In(3u), load_In(4u), load_In(5u)));
    vec2 column = In_value_2 * m;
    vec3 row = m * vec2(In_value, In_value_1);
    mat2 square = transpose(m) * m;
    float all_[9] = float[9](column.x, column.y, row.x, row.y, row.z, square[0].x, square[0].y, square[1].x, square[1].y);
    for (int i = 0; i < 9; i++) {
        float all_value = all_[i];
        uint i_1 = uint(i);
        if (i_1 < uint(Out.length())) {
            Out[i_1] = all_value;
        }
    }
}
