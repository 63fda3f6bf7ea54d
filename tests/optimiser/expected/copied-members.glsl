#version 460
// storage_block(1) Lights_block: register(t0)
// storage_block(0) Out_block: register(u0)

layout(local_size_x = 4) in;

struct Light {
    uint kind;
    uint count;
    uint near;
    uint far;
};

layout(std430, binding = 1) readonly buffer Lights_block { Light Lights[]; };
layout(std430, binding = 0) buffer Out_block { uint Out[]; };

uint reach(Light light) {
    return light.kind == 1u ? light.near : light.far;
}

void main() {
    uint t = 7u;
    if (gl_LocalInvocationIndex < 3u) {
        uint t_1 = (gl_LocalInvocationIndex + 1u) * 1000u;
        bool is_in_Lights = gl_LocalInvocationIndex < uint(Lights.length());
        Light light = Light(0u, 0u, 0u, 0u);
        if (is_in_Lights) {
            light = Lights[gl_LocalInvocationIndex];
        }
        uint sum = t_1 + reach(light);
        uint kind_value = is_in_Lights ? Lights[gl_LocalInvocationIndex].kind : 0u;
        if (kind_value != 2u) {
            uint sum_1 = sum;
            for (uint i = 0u; i < (is_in_Lights ? Lights[gl_LocalInvocationIndex].count : 0u); i++) {
                if (i == 0u) {
                    sum_1 += (is_in_Lights ? Lights[gl_LocalInvocationIndex].near : 0u) + (i < uint(Lights.length()) ? Lights[i].kind : 0u);
                } else {
                    uint t_2 = kind_value == 0u ? 0u : (is_in_Lights ? Lights[gl_LocalInvocationIndex].near : 0u) - (i < uint(Lights.length()) ? Lights[i].near : 0u) + 20u;
                    sum_1 += t_2 + (i < uint(Lights.length()) ? Lights[i].far : 0u);
                }
            }
            t = sum_1;
        } else {
            t = sum;
        }
    }
    if (gl_LocalInvocationIndex < uint(Out.length())) {
        Out[gl_LocalInvocationIndex] = t;
    }
}
