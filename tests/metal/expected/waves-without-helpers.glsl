#version 460

void main() {
    uint id_value = uint(gl_VertexID);
    gl_Position = vec4(id_value == 1u ? 1.5 : -1.0, -(id_value == 2u ? -1.5 : 1.0), -1.0, 1.0);
}
#version 460
// storage_block(1) Count_block: register(u1)
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require

layout(location = 0) out vec4 o_SV_TARGET0;

layout(std430, binding = 1) buffer Count_block { uint Count[]; };

void main() {
    uint place = uint(gl_FragCoord.x) + uint(gl_FragCoord.y) * 2u;
    if (float(place) - 0.5 < 0.0) {
        discard;
    }
    bool t = gl_HelperInvocation;
    bool t_1 = subgroupAny(!t);
    uint survivors = subgroupBallotBitCount(subgroupBallot(t && t_1 ? false : true));
    bool t_2 = gl_HelperInvocation;
    bool t_3 = subgroupAny(!t_2);
    uint t_4 = gl_SubgroupInvocationID;
    uint t_5 = subgroupMin(t_2 && t_3 ? 0xffffffffu : t_4);
    if (t_4 == t_5) {
        if (0u < uint(Count.length())) {
            atomicAdd(Count[0], survivors);
        }
    }
    bool t_6 = gl_HelperInvocation;
    bool t_7 = subgroupAny(!t_6);
    uint t_8 = subgroupAdd(t_6 && t_7 ? 0u : place);
    bool t_9 = gl_HelperInvocation;
    bool t_10 = subgroupAny(!t_9);
    uint t_11 = gl_SubgroupInvocationID;
    uint t_12 = subgroupMin(t_9 && t_10 ? 0xffffffffu : t_11);
    bool t_13 = gl_HelperInvocation;
    bool t_14 = subgroupAny(!t_13);
    uint t_15 = subgroupMin(t_13 && t_14 ? 0xffffffffu : gl_SubgroupInvocationID);
    uint t_16 = subgroupShuffle(place, t_15);
    o_SV_TARGET0 = vec4(float(survivors), float(t_8), float(t_11 == t_12), float(t_16));
}
