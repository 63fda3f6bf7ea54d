#version 460
// uniform_block(0) Constants: register(b0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std140, binding = 0) uniform Constants {
    mat2 a;
    mat2 b;
    mat2 c;
};

layout(std430, binding = 0) buffer Out_block { vec4 Out[]; };

void store_Out(uint index, vec4 value) {
    if (index < uint(Out.length())) {
        Out[index] = value;
    }
}

void main() {
    mat2 t = transpose(a * b);
    store_Out(0u, vec4(t[0], t[1]));
    mat2 t_1 = transpose(t);
    store_Out(1u, vec4(t_1[0], t_1[1]));
    mat2 t_2 = transpose(transpose(a) * b);
    store_Out(2u, vec4(t_2[0], t_2[1]));
    mat2 t_3 = c * transpose(a);
    store_Out(3u, vec4(t_3[0], t_3[1]));
}
