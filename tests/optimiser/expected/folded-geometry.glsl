#version 460
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 1) in;

layout(std430, binding = 0) buffer Out_block { float Out[][3]; };

void store_Out(uint index, vec3 value) {
    if (index < uint(Out.length())) {
        Out[index] = float[3](value.x, value.y, value.z);
    }
}

void main() {
    store_Out(0u, vec3(-3.0, 6.0, -3.0));
    store_Out(1u, vec3(0.0, 0.6, 0.8));
    store_Out(2u, vec3(5.0, 2.0, abs(float(gl_LocalInvocationIndex) - 1.0)));
    store_Out(3u, vec3(1.0, 0.0, 1.0));
}
