#version 460
// storage_block(1) Result_block: register(u1)
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require

layout(local_size_x = 4, local_size_y = 2) in;

layout(std430, binding = 1) buffer Result_block { float Result[][3]; };

void main() {
    uint t = gl_LocalInvocationIndex % 8u;
    uvec2 t_1 = uvec2((((t >> 2u) << 1u) | (t & 1u)) - t % 4u, ((t >> 1u) & 1u) - t / 4u);
    uvec2 t_2 = gl_GlobalInvocationID.xy + t_1;
    uint t_3 = gl_LocalInvocationIndex % 8u;
    uint t_4 = (((t_3 >> 1u) & 1u) - t_3 / 4u) * 4u + ((((t_3 >> 2u) << 1u) | (t_3 & 1u)) - t_3 % 4u);
    uint t_5 = gl_LocalInvocationIndex + t_4;
    float value = float(t_2.x + t_2.y * (t_2.x + 10u));
    uint t_6 = gl_SubgroupInvocationID & 2u;
    float t_7 = subgroupShuffle(value, (gl_SubgroupInvocationID & 0xfffffffcu) | (t_6 | 1u));
    float t_8 = subgroupShuffle(value, (gl_SubgroupInvocationID & 0xfffffffcu) | t_6);
    float t_9 = t_7 - t_8;
    uint t_10 = gl_SubgroupInvocationID & 1u;
    float t_11 = subgroupShuffle(value, (gl_SubgroupInvocationID & 0xfffffffcu) | (t_10 | 2u));
    float t_12 = subgroupShuffle(value, (gl_SubgroupInvocationID & 0xfffffffcu) | t_10);
    float t_13 = t_11 - t_12;
    uint t_14 = subgroupQuadSwapHorizontal(t_5);
    float t_15 = float(t_14);
    if (t_5 < uint(Result.length())) {
        Result[t_5] = float[3](t_9, t_13, t_15);
    }
}
