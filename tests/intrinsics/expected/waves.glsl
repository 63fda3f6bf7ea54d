#version 460
// storage_block(0) Out_block: register(u0)
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_shuffle : require

layout(local_size_x = 4) in;

layout(std430, binding = 0) buffer Out_block { uvec4 Out[]; };

void main() {
    uint t = subgroupAdd(gl_LocalInvocationIndex);
    uint t_1 = subgroupExclusiveAdd(gl_LocalInvocationIndex);
    uint t_2 = subgroupBallotBitCount(subgroupBallot(gl_LocalInvocationIndex > 1u));
    uint t_3 = subgroupShuffle(gl_LocalInvocationIndex, gl_LocalInvocationIndex ^ 1u);
    uvec4 t_4 = uvec4(t, t_1, t_2, t_3);
    if (gl_LocalInvocationIndex < uint(Out.length())) {
        Out[gl_LocalInvocationIndex] = t_4;
    }
}
